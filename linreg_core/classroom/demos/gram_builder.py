"""Pick an entry of XᵀX; see the two columns and the sum that make it."""

import numpy as np
from matplotlib.patches import Rectangle

from ... import add_bias_column, datasets, gram_matrix
from .. import style
from ..labels import Labels, Matrix
from ..live.controls import nearest, slider
from ..live.demo import Demo
from ..live.pointer import Pointer

NAMES = ("ones", *datasets.CAR_FEATURES)


def gram_builder(row: int = 1, column: int = 2) -> Demo:
    """Take the cars' Gram matrix apart. Click an entry, or choose it with the sliders."""
    X_b = add_bias_column(datasets.cars()[0])
    G = gram_matrix(X_b)
    figure = style.new_figure()
    sheet = style.sheet(figure)
    table = Matrix(sheet, "X", 14, 56, 56, style.DATA, animated=False)
    gram = Matrix(sheet, "XᵀX", 520, 123, 87, animated=False)
    table.show(X_b, 0)
    gram.show(G, 0)
    bottom = table.y + len(X_b) * Matrix.ROW
    for j, name in enumerate(["ones", "hp", "mpg", "pop."]):
        sheet.text(table.x + (j + 1) * table.column - 6, bottom + 22, name, ha="right", size=12)
    sheet.text(380, 40, "multiply, then add", ha="center", va="center", size=style.FONT)
    sheet.plot([270, 490], [bottom + 2] * 2, color=style.INK, linewidth=1.2)
    pairs, products = (Labels(sheet, size=style.FONT - 1, align=1) for _ in range(2))
    total = Labels(sheet, style.MODEL, style.FONT + 1, align=1)
    sizes = [(table.column, bottom - table.y)] * 2 + [(gram.column, Matrix.ROW)]
    marks = [Rectangle((0, 0), *size, lw=2, ec=style.MODEL, fc="#E69F0028") for size in sizes]
    for mark in marks:
        sheet.add_patch(mark).set_animated(True)

    def draw(row: int, column: int) -> str:
        marks[0].set_xy((table.x + row * table.column, table.y))
        marks[1].set_xy((table.x + column * table.column, table.y))
        marks[2].set_xy((gram.x + column * gram.column, gram.y + row * Matrix.ROW))
        lines = [
            (table.y + (i + 0.5) * Matrix.ROW, *car[[row, column]]) for i, car in enumerate(X_b)
        ]
        pairs.show((402, y, f"{a:.0f} × {b:.0f} =") for y, a, b in lines)
        products.show((486, y, f"{a * b:.0f}") for y, a, b in lines)
        total.show([(486, bottom + 20, f"sum = {G[row, column]:.0f}")])
        return (
            f"Entry ({row}, {column}) is the dot product of the {NAMES[row]} column and "
            f"the {NAMES[column]} column: {G[row, column]:.0f}."
        )

    controls = {"row": slider("row", row, 0, 3), "column": slider("column", column, 0, 3)}

    # Invisible axes over XᵀX, in which an entry's place is its column and its row.
    width, height = len(G) * gram.column, len(G) * Matrix.ROW
    pixels = np.array([gram.x, style.HEIGHT - gram.y - height, width, height])
    place = tuple(pixels / ([style.WIDTH, style.HEIGHT] * 2))
    entries = figure.add_axes(place, xlim=(-0.5, 3.5), ylim=(3.5, -0.5))
    entries.set_axis_off()

    def move(x: float, y: float) -> None:
        demo.set(row=nearest(controls["row"], y), column=nearest(controls["column"], x))

    demo = Demo(
        "The cars' matrix X with two columns marked, their products row by row, "
        "and the entry of XᵀX that is the sum of those products.",
        figure,
        draw,
        controls,
        pointer=Pointer(entries, move),
        fold=0.575,
    )
    return demo
