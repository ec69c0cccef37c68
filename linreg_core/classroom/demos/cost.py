"""How long each step takes, measured on this machine."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from ... import gram_matrix
from ...checks.inputs import Array
from .. import style
from ..labels import Labels
from ..live.controls import OneOf, choice
from ..live.demo import Demo
from ..stopwatch import milliseconds, table_size

PREDICTIONS = 20  # timed together: one alone takes less time than reading the clock
STEPS = {
    "form XᵀX": {"color": style.DATA, "marker": "o"},
    "invert it": {"color": style.MODEL, "marker": "s"},
    "predict one row": {"color": style.TRUTH, "marker": "^"},
}


def measure(all_rows: Sequence[int], all_features: Sequence[int]) -> Array:
    """Return milliseconds by rows, features and step. Each is the best of two tries."""
    numbers = np.random.default_rng(0).random(all_rows[-1] * all_features[-1])
    tables = [numbers[: m * n].reshape(m, n) for m in all_rows for n in all_features]
    times = milliseconds(*(step for X in tables for step in _steps(X)), rounds=2)
    return times.reshape(len(all_rows), len(all_features), len(STEPS)) / [1, 1, PREDICTIONS]


def _steps(X: Array) -> list[Callable[[], object]]:
    # The times depend on the sizes alone, so a square corner of X stands in for XᵀX.
    square, row, w = X[: X.shape[1]], X[0], X[1]
    return [
        lambda: gram_matrix(X),
        lambda: np.linalg.inv(square),
        lambda: [row @ w for _ in range(PREDICTIONS)],
    ]


def _sizes(label: str, wanted: float | None, usual: int, doublings: range) -> OneOf:
    """Return a slider over sizes that suit this machine, set to the nearest to `wanted`."""
    sizes = [round(usual * 2.0**power) for power in doublings]
    size = usual if wanted is None else wanted
    if not (isinstance(size, Real) and size > 0):
        raise ValueError(f"'{label}' must be a positive number, not {wanted!r}.")
    return choice(label, min(sizes, key=lambda each: abs(np.log(each / size))), sizes)


def cost(rows: int | None = None, features: int | None = None) -> Demo:
    """Time the steps for many sizes, then show how time grows with m and with n."""
    m, n = table_size()
    controls = {
        "rows": _sizes("rows m", rows, m, range(-2, 2)),
        "features": _sizes("features n", features, n, range(-3, 3)),
    }
    all_rows, all_features = controls["rows"].options, controls["features"].options
    times, figure, curves, markers = measure(all_rows, all_features), style.new_figure(), [], []
    top, captions = times.max() * 3, []
    for start, sizes, label in [(0.025, all_rows, "rows m"), (0.525, all_features, "features n")]:
        axes = style.panel(figure, start, start + 0.475, xscale="log", yscale="log")
        axes.set(xlim=(sizes[0] / 1.15, sizes[-1] * 1.15), ylim=(times.min() / 2, top * 3))
        axes.set(xlabel=label, ylabel="milliseconds")
        axes.set_xticks(sizes, list(map(str, sizes)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        curves.append([style.moving(axes, "model", lw=2, **look) for look in STEPS.values()])
        captions.append(Labels(axes, size=12, align=0))
        markers.append(axes.axvline(sizes[0], color=style.FAINT, zorder=1, animated=True))
    # In two parts, so that no entry lies across the fold.
    look: dict[str, Any] = {"fontsize": 12, "frameon": False, "bbox_to_anchor": (0.5, 1.01)}
    figure.legend(curves[0][:2], list(STEPS)[:2], loc="upper right", ncols=2, **look)
    figure.legend(curves[0][2:], list(STEPS)[2:], loc="upper left", **look)

    def draw(rows: int, features: int) -> str:
        i, j = all_rows.index(rows), all_features.index(features)
        for step, (by_rows, by_features) in enumerate(zip(*curves, strict=True)):
            by_rows.set_data(all_rows, times[:, j, step])
            by_features.set_data(all_features, times[i, :, step])
        captions[0].show([(all_rows[0], top, f"with {features} features")])
        captions[1].show([(all_features[0], top, f"with {rows} rows")])
        markers[0].set_xdata([rows] * 2)
        markers[1].set_xdata([features] * 2)
        spent = ", ".join(
            f"{step} {ms:.3g} ms" for step, ms in zip(STEPS, times[i, j], strict=True)
        )
        return f"With m = {rows} and n = {features}: {spent}."

    return Demo(
        "Measured times for forming XᵀX, inverting it and predicting one row, "
        "against rows on the left and against features on the right.",
        figure,
        draw,
        controls,
        fold=0.5,
    )
