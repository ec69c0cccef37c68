"""Choose two shapes, and see what `@` and `-` make of them."""

from math import prod

import numpy as np
from matplotlib.axes import Axes

from ...checks.inputs import Array
from .. import style
from ..labels import Labels
from ..live.controls import choice
from ..live.demo import Demo

Shape = tuple[int, ...]

SHAPES = {str(shape): shape for shape in [(2,), (3,), (3, 1), (2, 3), (3, 2)]}
CELL_WIDTH, CELL_HEIGHT, MIDDLE = 68, 54, 185  # in pixels


def shapes(a: str = "(3, 2)", operator: str = "@", b: str = "(2,)") -> Demo:
    """Multiply or subtract two small arrays. Give each shape as text, such as "(3, 1)"."""
    figure = style.new_figure()
    sheet = style.sheet(figure)
    left, right = Grid(sheet, 140, style.DATA), Grid(sheet, 435, style.DATA)
    answer = Grid(sheet, 735, style.MODEL)
    signs = Labels(sheet, size=style.FONT + 9)
    note = Labels(sheet, size=style.FONT + 1)

    def draw(a: str, operator: str, b: str) -> str:
        A, B = 10 * _counting(SHAPES[a]), _counting(SHAPES[b])
        try:
            result = A @ B if operator == "@" else A - B
        except ValueError:
            result = None
        stretch_to = result.shape if operator == "-" and result is not None else None
        copies = left.show("a", A, stretch_to) + right.show("b", B, stretch_to)
        answer.show(f"a {operator} b", result)
        signs.show([(288, MIDDLE, operator.replace("-", "−")), (585, MIDDLE, "=")])
        note.show([(288, 320, "Numbers in brackets are copies." if copies else "")])
        explain = _explain_product if operator == "@" else _explain_difference
        outcome = "is an error" if result is None else f"has shape {result.shape}"
        return f"{a} {operator} {b} {outcome}. {explain(A, B, result)}"

    return Demo(
        "Two arrays drawn as grids of numbers, and the array that @ or - makes of them.",
        figure,
        draw,
        {
            "a": choice("shape of a", a, list(SHAPES)),
            "operator": choice("operator", operator, ["@", "-"]),
            "b": choice("shape of b", b, list(SHAPES)),
        },
        fold=0.635,
    )


class Grid:
    """An array as boxes of numbers, under its name and shape. A flat array lies as a row."""

    def __init__(self, sheet: Axes, centre: float, color: str):
        self._centre = centre
        self._title = Labels(sheet, color, style.FONT + 2)
        self._numbers = Labels(sheet, color, style.FONT + 2)
        self._copies = Labels(sheet, size=style.FONT)
        self._boxes = style.moving(sheet, "error", color=color, lw=2, zorder=2)
        self._copy_boxes = style.moving(sheet, "error", color=style.INK, lw=1, ls=":")

    def show(self, name: str, values: Array | None, stretch_to: Shape | None = None) -> int:
        """Draw the array, or the lack of one. Return how many numbers the stretching copied."""
        own, copies = [], []
        if values is not None:
            rows, columns = np.atleast_2d(values).shape
            drawn = np.atleast_2d(np.broadcast_to(values, stretch_to or values.shape))
            for (i, j), value in np.ndenumerate(drawn):
                x = self._centre + (j - (drawn.shape[1] - 1) / 2) * CELL_WIDTH
                y = MIDDLE + (i - (len(drawn) - 1) / 2) * CELL_HEIGHT
                if i < rows and j < columns:
                    own.append((x, y, style.number(value, 0)))
                else:
                    copies.append((x, y, f"({value:g})"))
        below = (MIDDLE, "ValueError") if values is None else (76, f"shape {values.shape}")
        self._title.show([(self._centre, 46, name), (self._centre, *below)])
        self._numbers.show(own)
        self._copies.show(copies)
        self._boxes.set_data(*_boxes_around(own))
        self._copy_boxes.set_data(*_boxes_around(copies))
        return len(copies)


def _counting(shape: Shape) -> Array:
    return np.arange(1.0, prod(shape) + 1).reshape(shape)


def _boxes_around(cells: list[tuple[float, float, str]]) -> tuple[Array, Array]:
    across = np.array([-1, 1, 1, -1, -1, np.nan]) * CELL_WIDTH / 2
    down = np.array([-1, -1, 1, 1, -1, np.nan]) * CELL_HEIGHT / 2
    return np.ravel([x + across for x, _, _ in cells]), np.ravel([y + down for _, y, _ in cells])


def _explain_product(A: Array, B: Array, result: Array | None) -> str:
    if result is None:
        return f"The inner sizes, {A.shape[-1]} and {len(B)}, must be equal."
    row, column = np.atleast_2d(A)[0], B.reshape(len(B), -1)[:, 0]
    products = " + ".join(f"{p:g} × {q:g}" for p, q in zip(row, column, strict=True))
    which = "The first entry is" if result.shape else "That means a single number:"
    return f"The inner sizes are both {len(B)}. {which} {products} = {row @ column:g}."


def _explain_difference(A: Array, B: Array, result: Array | None) -> str:
    if result is None:
        pairs = zip(A.shape[::-1], B.shape[::-1], strict=False)
        p, q = next(pair for pair in pairs if pair[0] != pair[1] and 1 not in pair)
        return f"Lined up from the right, {p} meets {q}: they are not equal, and neither is 1."
    stretched = [name for name, part in [("a", A), ("b", B)] if part.shape != result.shape]
    if not stretched:
        return "The shapes are equal, so the entries pair off."
    return f"NumPy stretches {' and '.join(stretched)} to that shape, then the entries pair off."
