"""The mechanism under every demo: controls in, shapes out."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from IPython.display import publish_display_data
from matplotlib.figure import Figure

from .controls import Control, Details, File
from .frames import DRAWING, Frames
from .pointer import Pointer
from .still import Bundle, still
from .view import Event, View, running_cell

NOTE = "This is a still picture. To bring it to life, choose <em>Run ▸ Run All Cells</em>."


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
        Controls by name, as made by `slider`, `choice`, `switch` and their kin.
    buttons
        What to call when the button with each label is pressed. Reset is added for you.
    pointer
        What a mouse or a finger does on the picture.
    below
        HTML to go under the line of text.
    fold
        Where a narrow screen may cut the figure and stack the parts, as a share of its width.
    """

    def __init__(
        self,
        description: str,
        figure: Figure,
        draw: Callable[..., str],
        controls: Mapping[str, Control],
        buttons: Mapping[str, Callable[[], object]] | None = None,
        pointer: Pointer | None = None,
        below: Details | None = None,
        fold: float | None = None,
    ):
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise ValueError(f"Make the control '{name}' with slider, choice or switch.")
        self.description, self.figure, self.draw = description, figure, draw
        self.controls, self.pointer = dict(controls), pointer
        self.below, self.fold = below or Details(), fold
        start = self.values
        self.buttons = {**(buttons or {}), "Reset": lambda: self.set(**start)}
        self.readout = ""
        self.frames = Frames(figure)
        self.views: list[View] = []
        self._changing = False
        with self.one_frame():
            for control in self.controls.values():
                control.around_change = self.one_frame

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Change several controls, and draw once."""
        with self.one_frame():
            for name, value in values.items():
                self.controls[name].value = value

    def press(self, label: str) -> None:
        """Do what the button with this label does."""
        with self.one_frame():
            self.buttons[label]()

    def answer(self, events: list[Event], request: str = "") -> None:
        """Act on all that happened in the browser since its last request, and draw once."""
        with self.one_frame(answered=request):
            for event in events:
                match event:
                    case {"type": "set", "name": name, "value": value}:
                        self.controls[name].receive(value)
                    case {"type": "file", "name": name, "file": file, "content": content}:
                        self.controls[name].value = File(file, content)
                    case {"type": "press", "name": label}:
                        self.press(label)
                    case {"type": kind, "x": x, "y": y} if self.pointer:
                        self.pointer.handle(kind, x, y)

    def still(self) -> Bundle:
        """Return the picture as it is now, in the form that a notebook saves."""
        return still(self.frames, self.description, NOTE)

    def open_view(self) -> View:
        """Return a new view, which follows this demo."""
        self.views.append(View(self.answer, **self._state()))
        return self.views[-1]

    def __repr__(self) -> str:
        return self.description

    def _ipython_display_(self) -> None:
        # Two outputs: the still outlives the kernel, and the widget covers it while it lives.
        with DRAWING:
            view = _succeed_earlier_run(self)
            publish_display_data(*self.still())
        data, metadata = view.screen._repr_mimebundle_() or ({}, {})
        del data["text/plain"]  # an address in memory, which would show wherever widgets do not
        publish_display_data(data, metadata)

    @contextmanager
    def one_frame(self, **also: str) -> Iterator[None]:
        """Gather all the changes made inside into one frame."""
        with DRAWING:
            if self._changing:
                yield
                return
            self._changing = True
            try:
                yield
                self._redraw()
            except Exception as error:  # a notebook hides errors raised in callbacks
                self.readout = f"Something went wrong ({type(error).__name__}: {error}). Try Reset."
                raise
            finally:
                self._changing = False
                for view in self.views:
                    view.show(self._state() | also)

    def _redraw(self) -> None:
        try:
            self.readout = self.draw(**self.values)
        except ValueError as refusal:
            self.readout = f"No answer. {refusal}"
        self.frames.update()

    def _state(self) -> dict[str, Any]:
        inputs = {name: control for name, control in self.controls.items() if control.kind}
        recipes = [
            each.describe() | {"name": name} if each.visible else {"kind": "hidden"}
            for name, each in inputs.items()
        ]
        buttons = [{"kind": "button", "name": each, "label": each} for each in self.buttons]
        return {
            "picture": {
                "description": self.description,
                "size": self.frames.size,
                "fold": self.fold,
                "backdrop": self.frames.backdrop,
            },
            "controls": recipes + buttons,
            "details": self.below.value,
            "frame": {
                "marks": self.frames.marks,
                "readout": self.readout,
                "values": {name: control.shown() for name, control in inputs.items()},
                "drag": self.pointer.describe(self.frames.renderer()) if self.pointer else None,
            },
        }


# For each cell: the run, and for each demo shown, its view and the values that it came with.
_shown: dict[str, list[tuple[int, Demo, View, dict[str, Any]]]] = {}


def _succeed_earlier_run(demo: Demo) -> View:
    """Return a view of `demo` in place of the one that the running cell showed last time.

    A click on a demo selects its cell, so the next Shift+Enter runs it again. The student's
    settings must survive that, unless the cell now asks for others.
    """
    (cell, run), given = running_cell(), demo.values
    shown = _shown.setdefault(cell, [])
    if shown and shown[0][0] != run:
        _, earlier, view, given_then = shown.pop(0)
        earlier.views.remove(view)
        view.close()
        same = (earlier.description, repr(given_then)) == (demo.description, repr(given))
        if same and repr(earlier.values) != repr(given):
            try:
                demo.set(**earlier.values)
            except ValueError:  # such as a table that is no longer on offer
                demo.set(**given)
    shown.append((run, demo, demo.open_view(), given))
    return demo.views[-1]
