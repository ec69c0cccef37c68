"""Text that changes in every frame.

Matplotlib lays out each string afresh, and a matrix is dozens of strings. These labels go to the
browser as they are.
"""

from collections.abc import Iterable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties

from ..checks.inputs import Data
from .live.svg import HALF_DIGIT, SvgRenderer, text_width
from .style import FONT, INK, fixed, number


class Labels(Artist):
    """Pieces of plain text at data coordinates; `align` is 0 for left, 0.5 centre, 1 right."""

    zorder = 7

    def __init__(
        self,
        axes: Axes,
        color: str = INK,
        size: float = FONT,
        align: float = 0.5,
        animated: bool = True,
    ):
        super().__init__()
        self._color, self._size, self._align = to_rgba(color), size, align
        self._items: list[tuple[float, float, str]] = []
        self.set_animated(animated)
        axes.add_artist(self)

    def show(self, items: Iterable[tuple[float, float, str]]) -> None:
        """Replace the text with these (x, y, text) items."""
        self._items = [item for item in items if item[2].strip()]
        self.stale = True

    def draw(self, renderer: RendererBase) -> None:
        if not self._items or not self.get_visible():
            return
        size = np.asarray(renderer.points_to_pixels(self._size))
        places = self.get_transform().transform([item[:2] for item in self._items])
        places[:, 1] -= HALF_DIGIT * size
        texts = [item[2] for item in self._items]
        if isinstance(renderer, SvgRenderer):
            return renderer.draw_labels(places, texts, self._color, self._size, self._align)
        pen, font = renderer.new_gc(), FontProperties(size=self._size)
        pen.set_foreground(self._color)
        for (x, y), text in zip(places, texts, strict=True):
            base = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
            renderer.draw_text(pen, x - self._align * size * text_width(text), base, text, font, 0)


class Matrix:
    """Numbers between square brackets, on a `sheet`, with a title above."""

    ROW = 27

    def __init__(
        self,
        axes: Axes,
        title: str,
        x: float,
        y: float,
        column: float,
        color: str = INK,
        animated: bool = True,
    ):
        self.x, self.y, self.column = x, y, column
        self._title, self._heading = title, Labels(axes, color, animated=animated)
        self._numbers = Labels(axes, color, FONT - 1, align=1, animated=animated)
        self._brackets = fixed(axes, "error", [], [], color=color, lw=1.2, animated=animated)

    def show(self, values: Data, decimals: int) -> None:
        """Show a matrix, or a vector as a column. NaN is drawn as a question mark."""
        rows = np.reshape(values, (len(values), -1))
        self._numbers.show(
            (
                self.x + (j + 1) * self.column - 6,
                self.y + (i + 0.5) * self.ROW,
                number(value, decimals).replace("nan", "?"),
            )
            for i, row in enumerate(rows.tolist())
            for j, value in enumerate(row)
        )
        left, right = self.x - 2, self.x + rows.shape[1] * self.column + 2
        top, bottom = self.y, self.y + len(rows) * self.ROW
        self._heading.show([((left + right) / 2, top - 16, self._title)])
        self._brackets.set_data(
            [left + 6, left, left, left + 6, np.nan, right - 6, right, right, right - 6],
            [top, top, bottom, bottom, np.nan, top, top, bottom, bottom],
        )
