"""Text that changes in every frame.

Matplotlib lays out each string afresh, and a matrix is dozens of strings. These labels go to the
browser as they are.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text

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


class OutOfView(Text):
    """A notice in a corner of a panel that appears when something has left the panel.

    `subjects` gives each its name. Points are counted, so name one of them: "point". A line is
    reported when none of it shows: "your line". `corner` is in shares of the panel.
    """

    def __init__(
        self, axes: Axes, subjects: Mapping[Line2D, str], corner: tuple[int, int] = (1, 0)
    ):
        across, up = corner
        super().__init__(abs(across - 0.02), abs(up - 0.03), color=INK, size=FONT - 2, zorder=8)
        self.set(ha=("left", "right")[across], va=("bottom", "top")[up], transform=axes.transAxes)
        self.set(animated=True, bbox={"facecolor": "white", "linewidth": 0, "pad": 2})
        self._panel, self._subjects = axes, subjects
        axes.add_artist(self).set_clip_on(False)

    def draw(self, renderer: RendererBase) -> None:
        lost = [words for line in self._subjects if (words := self._lost(line))]
        self.set_text(f"out of view: {', '.join(lost)}" if lost else "")
        super().draw(renderer)

    def _lost(self, line: Line2D) -> str:
        name, view = self._subjects[line], self._panel.bbox.padded(1e-6)
        path = line.get_transform().transform_path(line.get_path())
        pixels = np.asarray(path.vertices)
        pixels = pixels[~np.isnan(pixels).any(axis=1)]
        if line.get_linestyle() != "None":
            return name if len(pixels) and not path.intersects_bbox(view, filled=False) else ""
        count = len(pixels) - view.count_contains(pixels)
        return f"{count} {name}{'s' if count > 1 else ''}" if count else ""
