"""How long each step takes, measured on this machine."""

from collections.abc import Callable

import numpy as np

from ... import gram_matrix
from ...checks.inputs import Array
from .. import style
from ..labels import Labels
from ..live.controls import choice
from ..live.demo import Demo
from ..stopwatch import milliseconds

ROWS, FEATURES = (1000, 2000, 4000, 8000), (25, 50, 100, 200, 400, 800)
STEPS = {
    "form XᵀX": {"color": style.DATA, "marker": "o"},
    "invert it": {"color": style.MODEL, "marker": "s"},
    "predict all rows": {"color": style.TRUTH, "marker": "^"},
}


def measure() -> Array:
    """Return milliseconds by rows, features and step. Each is the best of two tries."""
    numbers = np.random.default_rng(0).random(ROWS[-1] * FEATURES[-1])
    tables = [numbers[: m * n].reshape(m, n) for m in ROWS for n in FEATURES]
    times = milliseconds(*(step for X in tables for step in _steps(X)), rounds=2)
    return times.reshape(len(ROWS), len(FEATURES), len(STEPS))


def _steps(X: Array) -> list[Callable[[], object]]:
    formed: list[Array] = []  # handed from one step to the next, so that none is kept
    return [
        lambda: formed.append(gram_matrix(X)),
        lambda: np.linalg.inv(formed.pop()),
        lambda: X @ X[0],
    ]


def cost(rows: int = 4000, features: int = 200) -> Demo:
    """Time the steps for many sizes, then show how time grows with m and with n."""
    controls = {
        "rows": choice("rows m", rows, ROWS),
        "features": choice("features n", features, FEATURES),
    }
    times, figure, curves, markers = measure(), style.new_figure(), [], []
    top, captions = times.max() * 1.5, []
    for start, sizes, label in [(0.01, ROWS, "rows m"), (0.5, FEATURES, "features n")]:
        axes = style.panel(figure, start, start + 0.49, xscale="log", yscale="log")
        axes.set(xlim=(sizes[0] / 1.15, sizes[-1] * 1.15), ylim=(times.min() / 2, top * 2))
        axes.set(xlabel=label, ylabel="milliseconds")
        axes.set_xticks(sizes, list(map(str, sizes)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        curves.append([style.moving(axes, "model", lw=2, **look) for look in STEPS.values()])
        captions.append(Labels(axes, size=12, align=0))
        markers.append(axes.axvline(sizes[0], color=style.FAINT, zorder=1, animated=True))
    figure.legend(curves[0], STEPS, loc="upper center", ncols=3, fontsize=12, frameon=False)

    def draw(rows: int, features: int) -> str:
        i, j = ROWS.index(rows), FEATURES.index(features)
        for step, (by_rows, by_features) in enumerate(zip(*curves, strict=True)):
            by_rows.set_data(ROWS, times[:, j, step])
            by_features.set_data(FEATURES, times[i, :, step])
        captions[0].show([(ROWS[0], top, f"with {features} features")])
        captions[1].show([(FEATURES[0], top, f"with {rows} rows")])
        markers[0].set_xdata([rows] * 2)
        markers[1].set_xdata([features] * 2)
        spent = ", ".join(
            f"{step} {ms:.2f} ms" for step, ms in zip(STEPS, times[i, j], strict=True)
        )
        return f"With m = {rows} and n = {features}: {spent}."

    return Demo(
        "Measured times for forming XᵀX, inverting it and predicting, "
        "against rows on the left and against features on the right.",
        figure,
        draw,
        controls,
        fold=0.5,
    )
