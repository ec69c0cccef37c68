"""The controls of a demo: ordinary ipywidgets, with their starting values checked."""

from collections.abc import Sequence
from math import floor, log10
from typing import Any

import ipywidgets as widgets
from traitlets import Any as AnyTrait
from traitlets import HasTraits

Control = Any  # anything with a `value` trait: a widget, or Hidden


class Hidden(HasTraits):
    """A value that has no widget, but is followed and reset like the others."""

    value = AnyTrait()


class _FloatSlider(widgets.FloatSlider):
    """A slider that keeps out the browser's rounding errors, which turn 5.45 into 5.4499…"""

    continuous_update: bool

    def set_state(self, sync_data: dict[str, Any]) -> None:
        if "value" in sync_data:
            sync_data = sync_data | {"value": _tidy(self, sync_data["value"])}
        super().set_state(sync_data)

    def send_state(self, key: Any = None) -> None:
        # The browser would report its version of our value as a move. On a slow link that
        # arrives after the next real move, and undoes it.
        if not (key and "value" in key):
            return super().send_state(key)
        live, self.continuous_update = self.continuous_update, False
        super().send_state(key)
        self.continuous_update = live


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Control:
    """Return a slider; of whole numbers if `step` is an int."""
    whole = isinstance(step, int)
    is_number = hasattr(value, "__float__")
    if not (is_number and low <= value <= high) or (whole and value % 1):
        kind = "a whole number" if whole else "a number"
        raise ValueError(f"'{label}' must be {kind} from {low} to {high}, not {value!r}.")
    make = widgets.IntSlider if whole else _FloatSlider
    return make(value, min=low, max=high, step=step, **labelled(label))


def choice(label: str, value: Any, options: Sequence[Any]) -> Control:
    """Return a row of buttons for words, or a slider that stops at the given numbers."""
    if value not in options:
        raise ValueError(f"'{label}' must be one of {list(options)}, not {value!r}.")
    if not isinstance(value, str):
        return widgets.SelectionSlider(value=value, options=options, **labelled(label))
    # Not a drop-down menu, whose arrow keys JupyterLab takes for moving between cells.
    buttons = widgets.ToggleButtons(value=value, options=options, **labelled(label, "auto"))
    buttons.style.button_width = "auto"
    return buttons.add_class("widget-inline-hbox")  # the label beside the buttons, not above


def switch(label: str, value: bool) -> Control:
    """Return a checkbox."""
    return widgets.Checkbox(bool(value), indent=False, **labelled(label, width="auto"))


def labelled(label: str, width: str = "21em") -> dict[str, Any]:
    """Return the arguments that give any widget the course's look."""
    layout = {"width": width, "max_width": "95%", "margin": "2px 14px 2px 0"}
    return {"description": label, "style": {"description_width": "initial"}, "layout": layout}


def nearest(control: Control, value: float) -> float:
    """Return the slider's stop that is closest to `value`."""
    steps = round((min(max(value, control.min), control.max) - control.min) / control.step)
    return _tidy(control, control.min + steps * control.step)


def _tidy(control: Control, value: float) -> float:
    """Round away whatever is below a millionth of the slider's step."""
    return round(value, 6 - floor(log10(control.step)))
