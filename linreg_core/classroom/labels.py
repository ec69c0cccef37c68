"""Text that changes in every frame.

Matplotlib lays out and rasterises each string afresh, which takes about a millisecond, and a
matrix is dozens of strings. These labels are assembled from cached outlines of single letters.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import findfont, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from ..checks.inputs import Array, Data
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
        if not self._items:
            return
        places = self.get_transform().transform([item[:2] for item in self._items])
        outlines = [_outline(item[2], self._align) for item in self._items]
        scale = np.asarray(renderer.points_to_pixels(self._size))
        points = [shape * scale + at for (shape, _), at in zip(outlines, places, strict=True)]
        path = Path(np.concatenate(points), np.concatenate([codes for _, codes in outlines]))
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_snap(False)
        renderer.draw_path(pen, path, IdentityTransform(), self._color)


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


@lru_cache(maxsize=2048)
def _outline(text: str, align: float) -> tuple[Array, Data]:
    """Return the outline of a string at size 1, placed about its anchor."""
    shapes, codes, advances = zip(*map(_letter, text), strict=True)
    ends = np.cumsum(advances)
    points = np.concatenate(shapes)
    points[:, 0] += np.repeat(ends - advances - align * ends[-1], [len(s) for s in shapes])
    points[:, 1] -= 0.36  # half the height of a digit
    return points, np.concatenate(codes)


@cache
def _letter(character: str) -> tuple[Array, Data, float]:
    font = get_font(findfont("DejaVu Sans"))
    font.set_size(100, 72)
    glyph = font.load_char(ord(character), flags=LoadFlags.NO_HINTING)
    points, codes = font.get_path()
    return points / 100, codes, glyph.linearHoriAdvance / 65536 / 100
