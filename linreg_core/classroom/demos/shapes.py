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
Texts = list[tuple[float, float, str]]  # each with its x and y

SHAPES = {str(shape): shape for shape in [(2,), (3,), (3, 1), (2, 3), (3, 2)]}
CELL_WIDTH, CELL_HEIGHT, MIDDLE = 68, 54, 185  # in pixels
LEFT, RIGHT, ANSWER = 140, 435, 735  # the centres of the three arrays


def shapes(a: str = "(3, 2)", operator: str = "@", b: str = "(2,)") -> Demo:
    """Multiply or subtract two small arrays. Give each shape as text, such as "(3, 1)"."""
    figure = style.new_figure()
    sheet = style.sheet(figure)
    given, answer = Boxes(sheet, style.DATA), Boxes(sheet, style.MODEL)
    copied = Boxes(sheet, style.INK, size=style.FONT, lw=1, ls=":", zorder=1)
    signs = Labels(sheet, size=style.FONT + 9)

    def draw(a: str, operator: str, b: str) -> str:
        A, B = 10 * _counting(SHAPES[a]), _counting(SHAPES[b])
        try:
            result = A @ B if operator == "@" else A - B
        except ValueError:
            result = None
        stretch_to = result.shape if operator == "-" and result is not None else None
        own_a, copies_a = _cells(A, LEFT, stretch_to)
        own_b, copies_b = _cells(B, RIGHT, stretch_to)
        copies = copies_a + copies_b
        given.show(own_a + own_b, _title("a", A, LEFT) + _title("b", B, RIGHT))
        copied.show(copies, [(288, 320, "Numbers in brackets are copies." if copies else "")])
        own = [] if result is None else _cells(result, ANSWER)[0]
        answer.show(own, _title(f"a {operator} b", result, ANSWER))
        signs.show([(288, MIDDLE, operator.replace("-", "−")), (585, MIDDLE, "=")])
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


class Boxes:
    """Numbers in boxes, and words that go with them, all in one colour."""

    def __init__(self, sheet: Axes, color: str, size: float = style.FONT + 2, **look: object):
        self._text = Labels(sheet, color, size)
        self._outlines = style.moving(sheet, "error", color=color, **{"lw": 2} | look)

    def show(self, cells: Texts, words: Texts) -> None:
        self._text.show(words + cells)
        across = np.array([-1, 1, 1, -1, -1, np.nan]) * CELL_WIDTH / 2
        down = np.array([-1, -1, 1, 1, -1, np.nan]) * CELL_HEIGHT / 2
        x, y = np.reshape([cell[:2] for cell in cells], (-1, 2, 1)).swapaxes(0, 1)
        self._outlines.set_data((x + across).ravel(), (y + down).ravel())


def _cells(values: Array, centre: float, stretch_to: Shape | None = None) -> tuple[Texts, Texts]:
    """Place an array's own numbers, and the copies that stretch it. A flat array lies as a row."""
    own, copies = [], []
    rows, columns = np.atleast_2d(values).shape
    drawn = np.atleast_2d(np.broadcast_to(values, stretch_to or values.shape))
    for (i, j), value in np.ndenumerate(drawn):
        x = centre + (j - (drawn.shape[1] - 1) / 2) * CELL_WIDTH
        y = MIDDLE + (i - (len(drawn) - 1) / 2) * CELL_HEIGHT
        if i < rows and j < columns:
            own.append((x, y, style.number(value, 0)))
        else:
            copies.append((x, y, f"({value:g})"))
    return own, copies


def _title(name: str, values: Array | None, centre: float) -> Texts:
    below = (MIDDLE, "ValueError") if values is None else (76, f"shape {values.shape}")
    return [(centre, 46, name), (centre, *below)]


def _counting(shape: Shape) -> Array:
    return np.arange(1.0, prod(shape) + 1).reshape(shape)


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
