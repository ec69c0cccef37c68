"""Turn the browser's mouse events into drags, in the coordinates of a panel."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes

AtPoint = Callable[[float, float], object]
EVENTS = ["mousedown", "mousemove", "mouseup", "dblclick"]


@dataclass
class Pointer:
    """What the mouse does in one panel. `grab` starts a drag, unless it returns False."""

    axes: Axes
    move: AtPoint
    grab: AtPoint | None = None
    double_click: AtPoint | None = None
    _dragging: bool = False

    def handle(self, event: dict[str, Any]) -> None:
        kind = event["type"]
        if kind == "mousemove" and not event["buttons"]:
            self._dragging = False  # the button may have been let go outside the picture
            return
        # Fractions of the picture hold however the browser has scaled it.
        across = event["relativeX"] / event["boundingRectWidth"]
        up = 1 - event["relativeY"] / event["boundingRectHeight"]
        pixel = self.axes.figure.transFigure.transform((across, up))
        x, y = self.axes.transData.inverted().transform(pixel).tolist()
        inside = self.axes.bbox.padded(self.axes.figure.dpi / 10).contains(*pixel)
        if kind == "dblclick" and inside and self.double_click:
            self.double_click(x, y)
        if kind == "mousedown" and event["button"] == 0:
            self._dragging = inside and (self.grab is None or self.grab(x, y) is not False)
        if self._dragging:
            self._dragging = kind != "mouseup"
            self.move(x, y)
