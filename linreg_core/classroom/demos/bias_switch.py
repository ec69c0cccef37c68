"""Without the column of ones, the line is pinned to the origin."""

from ... import add_bias_column, datasets, mse, normal_equation
from .. import style
from ..labels import Matrix
from ..live.controls import slider, switch
from ..live.demo import Demo


def bias_switch(ones: bool = False, fee: float = 0.0) -> Demo:
    """Fit the taxi rides with or without a bias column; `fee` is added to every fare."""
    x, fares = datasets.rides()
    figure = style.new_figure()
    sheet = style.sheet(figure)
    table = Matrix(sheet, "X", 24, 70, 54, style.DATA)
    weights = Matrix(sheet, "weights", 180, 70, 66, style.MODEL)
    axes = style.panel(figure, 0.32, 1, xlim=(0, 11), ylim=(0, 15), yticks=range(0, 16, 5))
    axes.set(xlabel="distance (km)", ylabel="fare (€)", title="The best line that X allows")
    points, misses, line = (style.moving(axes, look) for look in ("data", "error", "model"))
    start = style.moving(axes, "model", marker="o", markersize=11, mfc="white", clip_on=False)

    def draw(ones: bool, fee: float) -> str:
        X, y = add_bias_column(x) if ones else x[:, None], fares + fee
        w_full = normal_equation(X, y)
        w0 = w_full[0] if ones else 0.0
        table.show(X, 1)
        weights.show(w_full, 2)
        points.set_data(x, y)
        misses.set_data(*style.segments(x, y, x, X @ w_full))
        style.set_line(line, w0, w_full[-1])
        start.set_data([0], [w0])
        return (
            f"{'With' if ones else 'Without'} the ones, the best line is "
            f"{style.equation(w0, w_full[-1])}, with MSE {mse(y, X @ w_full):.2f}."
        )

    return Demo(
        "The matrix X, with or without a column of ones, beside the best line for the taxi rides. "
        "Without the ones, the line passes through the origin.",
        figure,
        draw,
        {"fee": slider("extra fee (€)", fee, -2.5, 6, 0.1), "ones": switch("column of ones", ones)},
        fold=0.32,
    )
