"""The mechanism under every demo: controls in, pictures out."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from html import escape
from time import perf_counter
from typing import Any

import ipywidgets as widgets
from ipyevents import Event
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure
from traitlets import Unicode

from .controls import Control
from .frames import FINE, QUICK, Bundle, Frames
from .pointer import EVENTS, Pointer

REST = 0.25  # seconds of stillness before the fine picture is sent
HEAD_START = 0.008  # seconds that the picture has before the readout and the controls follow


class Demo:
    """A figure that follows its controls. As a cell's last line, it displays itself.

    Parameters
    ----------
    description
        What the picture shows, for readers who cannot see it.
    figure
        Artists that move should be made with `animated=True`; all else is drawn only once.
    draw
        Takes the controls' values by name, moves the artists and returns a line of text.
        If there is no answer it may raise ValueError, whose message becomes that line.
    controls
        Widgets by name, as made by `slider`, `choice` and `switch`.
    buttons
        What to call when the button with each label is pressed. Reset is added for you.
    pointer
        What the mouse does on the picture.
    below
        A further widget, to go under the line of text.
    """

    def __init__(
        self,
        description: str,
        figure: Figure,
        draw: Callable[..., str],
        controls: Mapping[str, Control],
        buttons: Mapping[str, Callable[[], object]] | None = None,
        pointer: Pointer | None = None,
        below: widgets.Widget | None = None,
    ):
        self.description, self.figure, self.draw = description, figure, draw
        self.controls, self.pointer = dict(controls), pointer
        start = self.values
        self.buttons = {**(buttons or {}), "Reset": lambda: self.set(**start)}
        self.readout = ""
        self._frames = Frames(figure)
        self._timer: asyncio.TimerHandle | None = None
        self._busy_until, self._holding, self._dirty = 0.0, False, False
        self._move_artists()
        self._build_widgets(below)
        _retire_earlier_runs(self)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Change several controls, and draw once."""
        with self._one_frame():
            for name, value in values.items():
                self.controls[name].value = value

    def press(self, label: str) -> None:
        """Do what the button with this label does."""
        with self._one_frame():
            self.buttons[label]()

    def mouse(self, event: dict[str, Any]) -> None:
        """Act on a mouse event from the browser."""
        assert self.pointer is not None
        with self._picture_first():
            self.pointer.handle(event)

    def close(self) -> None:
        """Free the widgets and the picture, which ipywidgets would otherwise keep for ever."""
        if self._timer:
            self._timer.cancel()
        for part in [*self._events, *_family(self.widget)]:
            part.close()
        description = self.description
        vars(self).clear()  # IPython's Out[n] still holds this object
        self.description = description

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_: Any) -> Bundle | None:
        if not hasattr(self, "widget"):
            return None
        data, metadata = self._frames.still(self.description)
        return self.widget._repr_mimebundle_() | data, metadata

    def _build_widgets(self, below: widgets.Widget | None) -> None:
        # The lecture sets the variable, to fill a slide.
        width = f"var(--linreg-width, {self.figure.get_figwidth() * QUICK:.0f}px)"
        self.image = _TitledImage(
            value=self._frames.data_url(FINE),
            format="url",
            tooltip=self.description,
            layout={"width": width, "max_width": "100%", "margin": "4px 0"},
        )
        self._text = widgets.HTML(_as_html(self.readout))
        row = [c for c in self.controls.values() if isinstance(c, widgets.Widget)]
        for label in self.buttons:
            row.append(widgets.Button(description=label, layout={"width": "auto"}))
            row[-1].on_click(lambda button: self.press(button.description))
        for control in self.controls.values():
            control.observe(self._changed, "value")
            if isinstance(control, widgets.Widget):
                # One change from the browser is one frame, even if it sets other controls too.
                control.set_state = self._picture_first()(control.set_state)
                # By default it is also echoed back, and the picture would queue behind the echo.
                control._value_metadata = control._index_metadata = {"echo_update": False}
        self._events = []
        if self.pointer:
            events = Event(source=self.image, watched_events=EVENTS, prevent_default_action=True)
            events.wait = 30
            events.on_dom_event(self.mouse)
            self._events.append(events)
        bar = widgets.Box(row, layout={"flex_flow": "row wrap"})
        self.widget = widgets.VBox([bar, self.image, self._text, *([below] if below else [])])
        self.widget.add_class("linreg-demo")
        self._after_picture = [self._text, *row, *(_family(below) if below else [])]

    @contextmanager
    def _one_frame(self) -> Iterator[None]:
        """Gather all the changes made inside into one picture."""
        nested, self._holding = self._holding, True
        try:
            with self._reporting():
                yield
        finally:
            self._holding = nested
        if self._dirty:
            self._changed()

    @contextmanager
    def _picture_first(self) -> Iterator[None]:
        """Answer the browser with one picture, and hold back all that it would lay out first."""
        with ExitStack() as held:
            for part in self._after_picture:
                held.enter_context(part.hold_sync())
            with self._one_frame():
                yield
            if loop := _kernel_loop():
                loop.call_later(HEAD_START, held.pop_all().close)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Show a fault in the demo itself: a notebook hides errors raised in callbacks."""
        try:
            yield
        except Exception as error:
            self.readout = f"Something went wrong ({type(error).__name__}: {error}). Try Reset."
            self._text.value = _as_html(self.readout)
            raise

    def _changed(self, _: object = None) -> None:
        self._dirty = True
        if self._holding:
            return
        # A change that arrives on the heels of a frame waits a moment, so that any queued
        # behind it can overtake it. Only the last of them is drawn.
        wait = self._busy_until - perf_counter()
        if wait <= 0 or not self._later(wait, self._send_quick):
            self._send_quick()

    def _send_quick(self) -> None:
        start, self._dirty = perf_counter(), False
        with self._reporting():
            self._move_artists()
            self.image.value = self._frames.data_url(QUICK)
        self._text.value = _as_html(self.readout)
        self._busy_until = 2 * perf_counter() - start
        self._later(REST, self._send_fine)

    def _send_fine(self) -> None:
        self.image.value = self._frames.data_url(FINE)

    def _move_artists(self) -> None:
        try:
            self.readout = self.draw(**self.values)
        except ValueError as refusal:
            self.readout = f"No answer. {refusal}"

    def _later(self, seconds: float, action: Callable[[], None]) -> bool:
        """Replace whatever was scheduled. Outside a kernel nothing can be, so return False."""
        if self._timer:
            self._timer.cancel()
        if loop := _kernel_loop():
            self._timer = loop.call_later(seconds, action)
        return loop is not None


class _TitledImage(widgets.Image):
    """An image has no alt text but its tooltip, and a tooltip crashes without a description."""

    description = Unicode().tag(sync=True)


def _kernel_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def _as_html(readout: str) -> str:
    return f'<p class="linreg-readout" style="font-size: 1.2em; margin: 0">{escape(readout)}</p>'


def _family(widget: widgets.Widget) -> list[widgets.Widget]:
    parts = [getattr(widget, name) for name in ("layout", "style") if hasattr(widget, name)]
    descendants = [part for child in getattr(widget, "children", ()) for part in _family(child)]
    return [widget, *parts, *descendants]


_by_cell: dict[str, tuple[str, list[Demo]]] = {}


def _retire_earlier_runs(demo: Demo) -> None:
    """Close the demos that the running cell made last time; their output is gone."""
    request = getattr(get_ipython(), "parent_header", None)
    if not request or "code" not in request["content"]:
        return
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    run = request["header"]["msg_id"]
    last_run, made = _by_cell.get(cell, (run, []))
    while last_run != run and made:
        made.pop().close()
    _by_cell[cell] = (run, [*made, demo])
