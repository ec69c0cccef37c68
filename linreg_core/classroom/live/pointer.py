"""Turn what a mouse or a finger does into drags, in the coordinates of a panel."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .svg import UNITS, SvgRenderer

AtPoint = Callable[[float, float], object]


@dataclass
class Pointer:
    """What a mouse or a finger does in one panel. `grab` starts a drag, unless it returns False.

    With `handles`, a drag starts only near one of that line's points, and a finger scrolls the
    page from anywhere else. The functions then get the handle's place, not the finger's.
    """

    axes: Axes
    move: AtPoint
    grab: AtPoint | None = None
    double_click: AtPoint | None = None
    handles: Line2D | None = None
    _dragging: bool = field(default=False, init=False)

    def describe(self, renderer: SvgRenderer) -> dict[str, Any]:
        """Return where a drag can start, which the browser must know without asking."""
        (left, bottom), (right, top) = renderer.units(self.axes.bbox.get_points()).tolist()
        places = None
        if self.handles is not None:
            pixels = self.handles.get_transform().transform(np.asarray(self.handles.get_xydata()))
            places = renderer.units(pixels).tolist()
        return {"box": [left, top, right, bottom], "handles": places}

    def handle(self, kind: str, across: float, down: float) -> None:
        """Act on a "grab", "move" or "double" at a place in the picture's units."""
        pixel = across / UNITS, self.axes.figure.bbox.height - down / UNITS
        x, y = self.axes.transData.inverted().transform(pixel).tolist()
        if kind == "double":
            if self.double_click:
                self.double_click(x, y)
        elif kind == "grab":
            self._dragging = self.grab is None or self.grab(x, y) is not False
            if self._dragging and self.handles is None:
                self.move(x, y)
        elif self._dragging:
            self.move(x, y)
