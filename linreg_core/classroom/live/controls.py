"""The controls of a demo. Each holds a value here, and is a native input in the browser."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from math import floor, log10
from typing import Any

import traitlets

MOST_BYTES = 100 * 2**20  # in an upload; reading a table takes several times its size in memory


class Control(traitlets.HasTraits):
    """A value that a demo follows. Set any trait, and the browser shows the change."""

    kind = ""  # which input view.js builds
    label = traitlets.Unicode()
    value: Any = traitlets.Any()
    visible = traitlets.Bool(True)
    # The demo sets this, so that a change and all that its observers change make one frame.
    around_change: Callable[[], AbstractContextManager[None]] = nullcontext

    def notify_change(self, change: Any) -> None:
        with self.around_change():
            super().notify_change(change)

    def describe(self) -> dict[str, Any]:
        """Return what the browser needs to build the input."""
        return {"kind": self.kind, "label": self.label}

    def shown(self) -> Any:
        """Return the value as the browser holds it."""
        return self.value

    def receive(self, shown: Any) -> None:
        """Take a value from the browser."""
        self.value = shown


class Hidden(Control):
    """A value that has no input, but is followed and reset like the others."""


class Switch(Control):
    kind = "switch"


class TextBox(Control):
    kind = "text"
    placeholder = traitlets.Unicode()

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"placeholder": self.placeholder}


class Slider(Control):
    kind = "slider"
    min: Any = traitlets.Any()
    max: Any = traitlets.Any()
    step: Any = traitlets.Any()

    def describe(self) -> dict[str, Any]:
        ends = {"min": float(self.min), "max": float(self.max), "step": float(self.step)}
        return super().describe() | ends

    @traitlets.validate("value")
    def _within_the_ends(self, proposal: Any) -> float:
        value = min(max(proposal.value, self.min), self.max)
        return round(float(value)) if isinstance(self.step, int) else float(value)

    @traitlets.observe("min", "max")
    def _follow_the_ends(self, _: object) -> None:
        if self.value is not None:
            self.value = self.value


class OneOf(Control):
    """If new options leave the value out, it becomes the first of them, or None."""

    options: Any = traitlets.Tuple()

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"options": list(map(str, self.options))}

    def shown(self) -> Any:
        return str(self.value)

    def receive(self, shown: Any) -> None:
        # The options may have changed while the message was on its way.
        self.value = next((each for each in self.options if str(each) == shown), self.value)

    @traitlets.validate("value")
    def _on_offer(self, proposal: Any) -> Any:
        if proposal.value is None and None not in self.options:
            return next(iter(self.options), None)
        return self._option(proposal.value)

    @traitlets.observe("options")
    def _follow_the_options(self, _: object) -> None:
        if self.value not in self.options:
            self.value = None

    def _option(self, value: Any) -> Any:
        if value not in self.options:
            raise ValueError(f"'{self.label}' must be one of {list(self.options)}, not {value!r}.")
        return self.options[self.options.index(value)]


class ManyOf(OneOf):
    """The value is a tuple, in the order of the options. New options keep what they can of it."""

    kind = "several"

    def shown(self) -> Any:
        return list(map(str, self.value))

    def receive(self, shown: Any) -> None:
        self.value = [each for each in self.options if str(each) in shown]

    @traitlets.validate("value")
    def _on_offer(self, proposal: Any) -> Any:
        chosen = list(map(self._option, proposal.value))
        return tuple(each for each in self.options if each in chosen)

    @traitlets.observe("options")
    def _follow_the_options(self, _: object) -> None:
        self.value = [each for each in self.value or () if each in self.options]


@dataclass(frozen=True, eq=False)  # the same file again is a new upload
class File:
    name: str
    content: bytes = field(repr=False)


class Upload(Control):
    """The value is None, or the last File that was chosen."""

    kind = "upload"
    accept = traitlets.Unicode()

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"accept": self.accept, "most": MOST_BYTES}

    def shown(self) -> Any:
        return None


@dataclass
class Details:
    """HTML to go under a demo's line of text. Set `value` in `draw`, and escape users' text."""

    value: str = ""


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Slider:
    """Return a slider; of whole numbers if `step` is an int."""
    whole = isinstance(step, int)
    is_number = hasattr(value, "__float__")
    if not (is_number and low <= value <= high) or (whole and value % 1):
        kind = "a whole number" if whole else "a number"
        raise ValueError(f"'{label}' must be {kind} from {low} to {high}, not {value!r}.")
    control = Slider(label=label, min=low, max=high, step=step)
    control.value = value
    return control


def choice(label: str, value: Any, options: Sequence[Any]) -> OneOf:
    """Return a row of buttons for words, or a slider that stops at the given numbers."""
    control = menu(label, value, options)
    control.kind = "buttons" if isinstance(value, str) else "stops"
    return control


def menu(label: str, value: Any, options: Sequence[Any]) -> OneOf:
    """Return a drop-down menu. A `value` of None stands for the first option."""
    control = OneOf(label=label, options=tuple(options))
    control.kind, control.value = "menu", value
    return control


def several(label: str, value: Sequence[Any], options: Sequence[Any]) -> ManyOf:
    """Return a checkbox for each option."""
    control = ManyOf(label=label, options=tuple(options))
    control.value = value
    return control


def switch(label: str, value: bool) -> Switch:
    """Return a checkbox."""
    return Switch(label=label, value=bool(value))


def text_box(label: str, value: str = "", placeholder: str = "") -> TextBox:
    """Return a box for one line of text, which reports every key."""
    return TextBox(label=label, value=value, placeholder=placeholder)


def upload(label: str, accept: str = "") -> Upload:
    """Return a button that asks for a file, with `accept` such as ".csv,.tsv"."""
    return Upload(label=label, accept=accept)


def nearest(control: Any, value: float) -> float:
    """Return the slider's stop that is closest to `value`."""
    steps = round((min(max(value, control.min), control.max) - control.min) / control.step)
    # Round away whatever is below a millionth of a step, so that 5.45 is not 5.4499…
    return round(control.min + steps * control.step, 6 - floor(log10(control.step)))
