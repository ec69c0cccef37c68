"""Drag a point; X, XᵀX, its inverse, Xᵀy, w and the line all follow."""

import numpy as np

from ... import add_bias_column, datasets, gram_matrix, invert_gram, normal_equation
from ...checks.inputs import Data, as_matrix
from .. import style
from ..labels import Matrix
from ..live.controls import Hidden, nearest, slider
from ..live.demo import Demo
from ..live.pointer import Pointer

MOST, RIGHT, TOP = 8, 6, 8
SAME_PLACE = 0.2  # about the radius of a dot


def formula_walk(points: Data = None) -> Demo:
    """Follow every step of the formula for up to eight (x, y) points.

    Double-click empty space to add a point, or a point to remove it.
    """
    start = np.column_stack(datasets.three_points()) if points is None else as_matrix(points)
    if start.shape[1] != 2 or len(start) > MOST or ((start < 0) | (start > [RIGHT, TOP])).any():
        raise ValueError(f"Give 1 to {MOST} pairs, with x from 0 to {RIGHT} and y from 0 to {TOP}.")

    figure = style.new_figure()
    axes = style.panel(figure, -0.02, 0.4, xlim=(-0.4, RIGHT + 0.4), ylim=(-0.5, TOP + 0.5))
    axes.set(xlabel="x", ylabel="y", xticks=range(RIGHT + 1))
    dots, misses, line = (style.moving(axes, look) for look in ("data", "error", "model"))
    ring = style.moving(axes, "data", markersize=17, mfc="none", mec=style.INK)
    sheet = style.sheet(figure)
    show_X = Matrix(sheet, "X", 366, 70, 44, style.DATA)
    show_y = Matrix(sheet, "y", 480, 70, 44, style.DATA)
    show_G, show_Xty = Matrix(sheet, "XᵀX", 570, 70, 88), Matrix(sheet, "Xᵀy", 782, 70, 84)
    show_inverse = Matrix(sheet, "(XᵀX)⁻¹", 570, 205, 88)
    show_w = Matrix(sheet, "w", 782, 205, 84, style.MODEL)
    sheet.text(718, 300, "w = (XᵀX)⁻¹ Xᵀy", size=style.FONT + 2, ha="center", va="center")

    def draw(points: Data, chosen: int, **_: float) -> str:
        x, y = np.array(points).T
        X_b = add_bias_column(x)
        G = gram_matrix(X_b)
        try:
            G_inv, w_full = invert_gram(G), normal_equation(X_b, y)
            readout = f"The best line for these {len(x)} points is {style.equation(*w_full)}."
        except ValueError:
            G_inv, w_full = np.full((2, 2), np.nan), np.full(2, np.nan)
            readout = (
                f"Every point has x = {x[0]:g}, so any slope fits as well as any other "
                "and XᵀX has no inverse. Move a point sideways, or add one."
            )
        dots.set_data(x, y)
        ring.set_data([x[chosen - 1]], [y[chosen - 1]])
        misses.set_data(*style.segments(x, y, x, X_b @ w_full))
        style.set_line(line, *w_full)
        for matrix, values, decimals in [
            (show_X, X_b, 1),
            (show_y, y, 1),
            (show_G, G, 2),
            (show_Xty, X_b.T @ y, 2),
            (show_inverse, G_inv, 3 if np.abs(G_inv).max() < 100 else 0),
            (show_w, w_full, 2),
        ]:
            matrix.show(values, decimals)
        refusal, editor.refusal = editor.refusal, ""
        return f"{refusal} {readout}".strip()

    editor = PointEditor(start)
    demo = Demo(
        "Points to drag and their best line, beside X, y, XᵀX, its inverse, Xᵀy and w.",
        figure,
        draw,
        editor.controls,
        {"Add a point": editor.add, "Remove it": editor.remove},
        Pointer(axes, editor.move, editor.grab, editor.add_or_remove, handles=dots),
        fold=0.4,
    )
    return demo


class PointEditor:
    """Keeps the list of points and the sliders for the chosen one in step."""

    def __init__(self, start: Data):
        self.points = Hidden(value=tuple(map(tuple, start.tolist())))
        self.refusal = ""  # why the last action did nothing
        self.chosen = slider("point", 1, 1, len(start))
        self.x = slider("its x", start[0, 0], 0, RIGHT, 0.1)
        self.y = slider("its y", start[0, 1], 0, TOP, 0.1)
        self.controls = {"points": self.points, "chosen": self.chosen, "x": self.x, "y": self.y}
        for control in (self.points, self.chosen):
            control.observe(self._load, "value")
        for axis, control in enumerate((self.x, self.y)):
            control.observe(lambda change, axis=axis: self._store(axis, change.new), "value")

    def grab(self, x: float, y: float) -> bool:
        distances = np.linalg.norm(np.subtract(self.points.value, (x, y)), axis=1)
        if distances.min() < SAME_PLACE:
            self.chosen.value = distances.argmin() + 1
        return bool(distances.min() < SAME_PLACE)

    def move(self, x: float, y: float) -> None:
        self.x.value, self.y.value = nearest(self.x, x), nearest(self.y, y)

    def add(self, x: float | None = None, y: float = TOP / 2) -> None:
        points = self.points.value
        if x is None:  # as far from the others as there is room for
            x = max(range(RIGHT + 1), key=lambda free: min(abs(free - p[0]) for p in points))
        if len(points) == MOST:
            self.refusal = f"The matrices have room for {MOST} points, so remove one first."
            return
        self.points.value = (*points, (nearest(self.x, x), nearest(self.y, y)))
        self.chosen.value = len(points) + 1

    def remove(self) -> None:
        points, i = self.points.value, self.chosen.value - 1
        if len(points) == 1:
            self.refusal = "The last point has to stay."
            return
        self.points.value = points[:i] + points[i + 1 :]

    def add_or_remove(self, x: float, y: float) -> None:
        if self.grab(x, y):
            self.remove()
        else:
            self.add(x, y)

    def _load(self, _: object) -> None:
        self.chosen.max = len(self.points.value)
        self.x.value, self.y.value = self.points.value[self.chosen.value - 1]

    def _store(self, axis: int, value: float) -> None:
        points = [list(point) for point in self.points.value]
        points[self.chosen.value - 1][axis] = value
        self.points.value = tuple(map(tuple, points))
