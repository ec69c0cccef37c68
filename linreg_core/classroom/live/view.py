"""The widgets that show a demo in the browser, and the cells that they belong to."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from ipywidgets import Widget

Event = dict[str, Any]


class Screen(AnyWidget):
    """Runs view.js, which draws the View with this id.

    The state cannot live here: an anywidget whose script takes over two seconds to load, as on
    a busy tablet, never hears from Python again.
    """

    _esm = Path(__file__).with_name("view.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("view.css").read_text(encoding="utf-8")

    view_id = traitlets.Unicode().tag(sync=True)


class View(Widget):
    """Only the traits that change are sent, so most frames are `frame` alone."""

    picture = traitlets.Dict().tag(sync=True)  # its description, size, fold and backdrop
    controls = traitlets.List(traitlets.Dict()).tag(sync=True)
    details = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)  # marks, readout, values and where to drag
    answered = traitlets.Unicode().tag(sync=True)  # the last request that this state reflects

    def __init__(self, answer: Callable[[list[Event], str], None], **state: Any):
        super().__init__(**state)
        self._answer = answer
        self._received = bytearray()
        self.on_msg(self._on_request)
        self.screen = Screen(view_id=self.model_id)

    def show(self, state: dict[str, Any]) -> None:
        with self.hold_sync():
            for name, value in state.items():
                setattr(self, name, value)

    def close(self) -> None:
        self.screen.close()
        self.screen.layout.close()
        super().close()

    def _on_request(self, _: object, request: dict[str, Any], buffers: list[memoryview]) -> None:
        events = request["events"]
        if buffers:  # a file comes in pieces, since servers limit the size of a message
            (piece,) = events
            self._received[piece["start"] :] = buffers[0]
            if len(self._received) < piece["size"]:
                self.answered = request["id"]
                return
            piece["content"], self._received = bytes(self._received), bytearray()
        self._answer(events, request["id"])


def running_cell() -> tuple[str, int]:
    """Return a name for the cell that is running, and a number for this run of it."""
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", None) or {}
    # Not every front end names its cells; there, the code has to do.
    name = request.get("metadata", {}).get("cellId") or shell.user_ns["In"][-1]
    return name, shell.execution_count
