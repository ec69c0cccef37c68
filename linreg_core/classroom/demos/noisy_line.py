"""Recover y = 4 + 3x from samples of different sizes and different noise."""

import numpy as np

from ... import datasets, predict, rmse, train_linear_regression
from .. import style
from ..labels import OutOfView
from ..live.controls import Hidden, choice, slider
from ..live.demo import Demo

KINDS = ("randn (Gaussian)", "rand (uniform)")


def noisy_line(rows: int = 100, noise: float = 1.0, kind: str = KINDS[0], seed: int = 42) -> Demo:
    """Fit a sample of the noisy line, beside a histogram of the noise that went into it."""
    figure = style.new_figure()
    axes = style.panel(figure, 0, 0.62, xlim=(0, 2), ylim=(-4, 19), xlabel="x", ylabel="y")
    axes.set(xticks=[0, 0.5, 1, 1.5, 2], yticks=[0, 4, 10, 15])
    points, line = style.moving(axes, "cloud"), style.moving(axes, "model", label="fitted line")
    style.set_line(style.moving(axes, "truth", label="true line, 4 + 3x"), 4, 3)
    style.legend(axes)
    OutOfView(axes, {points: "point", line: "the fitted line"})
    side = style.panel(figure, 0.62, 1, xlim=(-6, 6), ylim=(0, 1.15), title="The noise")
    side.set(xlabel="amount added to y", ylabel="how often", xticks=range(-6, 7, 3), yticks=[])
    side.axvline(0, color=style.FAINT)
    edges = np.linspace(-6, 6, 25)
    (bars,) = side.fill([0], [0], color=style.ERROR, alpha=0.7, linewidth=0, animated=True)
    amounts = style.moving(side, "data", marker="")
    OutOfView(side, {amounts: "row"}, corner=(1, 1))

    def draw(rows: int, noise: float, kind: str, seed: int) -> str:
        X, y = datasets.noisy_line(rows, noise if kind == KINDS[0] else 0, seed)
        x = X[:, 0]
        if kind == KINDS[1]:  # the draws that follow those used for x
            y = y + noise * np.random.RandomState(seed).rand(2 * rows)[rows:]
        w0, w = train_linear_regression(X, y)
        points.set_data(x, y)
        style.set_line(line, w0, w[0])
        added = y - (4 + 3 * x)
        amounts.set_data(added, np.zeros(rows))
        counts = np.histogram(added, edges)[0]
        heights = counts / max(counts.max(), 1)
        bars.set_xy(np.c_[np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0]])
        return (
            f"Fitted {style.equation(w0, w[0])}, RMSE {rmse(y, predict(X, w0, w)):.2f}. "
            f"The noise averages {style.number(added.mean())}."
        )

    controls = {
        "rows": slider("rows", rows, 2, 500),
        "noise": slider("noise size", noise, 0, 3, 0.1),
        "kind": choice("noise from", kind, KINDS),
        "seed": Hidden(value=seed),
    }
    demo = Demo(
        "Noisy points around the true line y = 4 + 3x, the line fitted to them, "
        "and a histogram of the noise.",
        figure,
        draw,
        controls,
        {"New sample": lambda: demo.set(seed=demo.values["seed"] + 1)},
        fold=0.62,
    )
    return demo
