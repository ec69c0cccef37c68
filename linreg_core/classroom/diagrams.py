"""Still pictures that each explain one idea in a lesson, and so take no data."""

import numpy as np
from matplotlib.axes import Axes

from .. import datasets, mse
from ..checks.inputs import Array
from . import style
from .plots import Picture


def three_lines() -> Picture:
    """Draw a low, a flat and the best line through the three points, with their residuals."""
    x, y = datasets.three_points()
    lines = {"Too low": (0, 1), "Too flat": (3, 0), "Balanced": (2, 1)}
    figure, sentences = style.new_figure(), []
    for i, (name, (w0, w1)) in enumerate(lines.items()):
        axes = style.panel(figure, i / 3, (i + 1) / 3, title=name)
        _draw_three_points(axes)
        _draw_line(axes, w0, w1)
        residuals = y - (w0 + w1 * x)
        labels = [style.number(residual, 0) for residual in residuals]
        style.fixed(axes, "error", *style.segments(x, y, x, y - residuals), linewidth=2.5)
        for left, height, label in zip(x + 0.1, y - residuals / 2, labels, strict=True):
            _write(axes, left, height, label, style.ERROR, va="bottom")
        sentences.append(f"{name}: the residuals are {', '.join(labels)}.")
    return Picture(figure, " ".join(["Three lines through the same three points.", *sentences]))


def parabola() -> Picture:
    """Draw two lines through the origin, and where each stands on the curve of the MSE."""
    x, y = datasets.three_points()
    figure = style.new_figure()
    points = style.panel(figure, 0, 0.45, title="Two lines")
    _draw_three_points(points)
    curve = style.panel(figure, 0.45, 1, xlabel="weight w₁", ylabel="MSE", ylim=(0, 12))
    curve.set_title("The MSE of every line")
    weights = np.linspace(0, 4.4)
    style.fixed(curve, "error", weights, [mse(y, w1 * x) for w1 in weights], linewidth=2.5)
    best = float(x @ y / (x @ x))
    for w1, word, dashes in ((1, "downhill", ":"), (best, "level", "-")):
        _draw_line(points, 0, w1, dashes, label=f"w₁ = {w1:g}")
        height, steepness = mse(y, w1 * x), -2 * np.mean(x * (y - w1 * x))
        reach = np.array([-0.6, 0.6])
        style.fixed(curve, "model", w1 + reach, height + steepness * reach, linestyle=dashes)
        style.fixed(curve, "handle", [w1], [height], markersize=9)
        _write(curve, w1, height - 0.5, f"{word}\nat {w1:g}", style.MODEL, ha="right", va="top")
    style.legend(points, "lower right")
    return Picture(
        figure,
        "Two lines through the origin, beside a U-shaped curve of the MSE against the weight. "
        f"The curve runs downhill at 1, and is level at its lowest point, {best:g}.",
    )


def nearly_parallel() -> Picture:
    """Reach one target by steps along two columns: at a right angle, then nearly parallel."""
    target, second = np.array([2, 1]), np.array([1, 0])
    cases = [
        ("At a right angle", np.array([0, 1]), 0, 0.369, 2.4),
        ("Nearly parallel", np.array([1, 0.2]), 0.369, 1, 5.2),
    ]
    figure, sentences = style.new_figure(), []
    for name, first, start, end, width in cases:
        axes = style.panel(figure, start, end, xlim=(-0.2, width), ylim=(-0.2, 2.5), title=name)
        axes.set(aspect="equal", xlabel="row 1", ylabel="row 2", yticks=[0, 1, 2])
        axes.set_xticks(range(int(width) + 1))
        weights = np.linalg.solve(np.column_stack([first, second]), target).round().astype(int)
        turn = _draw_steps(axes, np.zeros(2), first, weights[0], style.DATA, "-")
        _draw_steps(axes, turn, second, weights[1], style.MODEL, "--")
        style.fixed(axes, "best", *target[:, None])
        _write(axes, target[0], target[1] + 0.28, "y", style.INK, ha="center")
        style.legend(axes)
        sentences.append(f"{name}, the weights are {weights[0]} and {weights[1]}.")
    return Picture(
        figure, " ".join(["Steps along two columns reach the point (2, 1).", *sentences])
    )


def _draw_three_points(axes: Axes) -> None:
    axes.set(xlim=(-0.3, 2.6), ylim=(-0.5, 6), xticks=[0, 1, 2], xlabel="x", ylabel="y")
    style.fixed(axes, "data", *datasets.three_points(), zorder=5)


def _draw_line(axes: Axes, w0: float, w1: float, dashes: str = "-", label: str = "") -> None:
    style.set_line(style.fixed(axes, "model", [], [], linestyle=dashes, label=label), w0, w1)


def _draw_steps(
    axes: Axes, start: Array, column: Array, count: int, color: str, dashes: str
) -> Array:
    """Draw one arrow for each step along a column, and return where the last one ends."""
    stops = start + np.outer(np.linspace(0, count, abs(count) + 1), column)
    label = f"{style.number(count, 0)} × column ({column[0]:g}, {column[1]:g})"
    style.fixed(axes, "model", *stops.T, color=color, linestyle=dashes, linewidth=2, label=label)
    head = {"arrowstyle": "-|>", "color": color, "linewidth": 0, "mutation_scale": 24}
    for tail, tip in zip(stops, stops[1:], strict=False):
        axes.annotate("", tip, tail, arrowprops=head)
    return stops[-1]


def _write(
    axes: Axes, x: float, y: float, text: str, color: str, ha: str = "left", va: str = "center"
) -> None:
    axes.text(x, y, text, color=color, fontsize=style.FONT, ha=ha, va=va)
