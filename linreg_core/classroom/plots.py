"""The lessons' still pictures."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..checks.inputs import Data, as_vector
from . import style
from .live.frames import Frames
from .live.still import Bundle, still


class Picture:
    """A figure and its description. As a cell's last line, it displays itself."""

    def __init__(self, figure: Figure, description: str):
        frames = Frames(figure)
        frames.update()
        self._bundle = still(frames, description)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return self._bundle


def fitted_line(
    x: Data,
    y: Data,
    w0: float,
    w1: float,
    labels: tuple[str, str] = ("x", "y"),
    truth: tuple[float, float] | None = None,
) -> Picture:
    """Draw points, the line w0 + w1·x, and either the true line or the residuals."""
    x, y, figure = as_vector(x, "x"), as_vector(y), style.new_figure()
    axes = style.panel(figure, 0, 0.8, xlabel=labels[0], ylabel=labels[1])
    ends = np.array([min(0, x.min()), x.max()])
    style.fixed(axes, "data" if len(x) < 30 else "cloud", x, y, label="data")
    style.fixed(axes, "model", ends, w0 + w1 * ends, label=style.equation(w0, w1))
    if truth:
        style.fixed(axes, "truth", ends, truth[0] + truth[1] * ends, label="true line")
    else:
        style.fixed(axes, "error", *style.segments(x, y, x, w0 + w1 * x), label="residuals")
    style.legend(axes)
    return Picture(
        figure, f"Plot of {labels[1]} against {labels[0]}, with the line {style.equation(w0, w1)}."
    )


def by_group(
    x: Data, y: Data, groups: Data, labels: tuple[str, str], lines: Data = (), zero: bool = False
) -> Picture:
    """Draw points with one marker per group, and any (w0, w1) lines, one per group or in all."""
    x, y, groups, figure = as_vector(x, "x"), as_vector(y), np.asarray(groups), style.new_figure()
    axes = style.panel(figure, 0.04, 0.82, xlabel=labels[0], ylabel=labels[1])
    names = sorted(set(groups))
    looks = [("o", "#56B4E9"), ("^", style.INK), ("s", style.DATA)]
    for i, name in enumerate(names):
        marker, color = looks[i % len(looks)]
        mine = groups == name
        style.fixed(
            axes, "cloud", x[mine], y[mine], marker=marker, color=color, ms=5, label="group"
        )
    for i, (w0, w1) in enumerate(lines):
        span = x[groups == names[i]] if len(lines) == len(names) else x
        ends = np.array([span.min(), span.max()])
        style.fixed(axes, "model", ends, w0 + w1 * ends, label=None if i else "fit")
    if zero:
        axes.axhline(0, color=style.INK, linewidth=1)
    # Named afterwards, since matplotlib reads "$" in a label as a formula and "_" as hidden.
    for text, name in zip(style.legend(axes, (1.02, 0.6)).get_texts(), names, strict=False):
        text.set(text=name, parse_math=False)
    listed = ", ".join(map(str, names))
    return Picture(figure, f"Plot of {labels[1]} against {labels[0]} for {listed}.")


def curves(
    x: Data, y: Data, grid: Data, predictions: dict[str, Data], labels: tuple[str, str]
) -> Picture:
    """Draw points, and up to three named models by their predictions along `grid`."""
    figure = style.new_figure()
    axes = style.panel(figure, 0.03, 0.76, xlabel=labels[0], ylabel=labels[1])
    axes.axhline(0, color=style.FAINT, linewidth=1)
    style.fixed(axes, "data" if len(x) < 30 else "cloud", x, y, label="data")
    dashes = ["--", ":", "-"][-len(predictions) :]  # the last model is the solid one
    for (name, values), dash in zip(predictions.items(), dashes, strict=True):
        style.fixed(axes, "model", grid, values, linestyle=dash, label=name)
    style.legend(axes, (1.02, 0.6))
    names = " and ".join(predictions)
    return Picture(figure, f"Plot of {labels[1]} against {labels[0]}, with the curves: {names}.")


def residuals(fits: dict[str, tuple[Data, Data]]) -> Picture:
    """Draw residual plots side by side, from each fit's name and (predictions, residuals)."""
    figure = style.new_figure()
    reach = 1.05 * max(np.abs(misses).max() for _, misses in fits.values())
    for i, (name, (predictions, misses)) in enumerate(fits.items()):
        axes = style.panel(figure, i / len(fits), (i + 1) / len(fits), ylim=(-reach, reach))
        axes.set(title=name, xlabel="prediction", ylabel="residual")
        axes.axhline(0, color=style.INK, linewidth=1)
        style.fixed(axes, "cloud", predictions, misses, color=style.ERROR)
    return Picture(figure, f"Plots of residual against prediction for {', '.join(fits)}.")


def many_lines(x: Data, y: Data, lines: Data, reach: float) -> Picture:
    """Draw points, and a thin line for each (w0, w1), from x = 0 to `reach`."""
    figure, (w0, w1) = style.new_figure(), np.transpose(lines)
    axes = style.panel(figure, 0, 0.8, xlabel="x", ylabel="y")
    style.fixed(axes, "cloud", as_vector(x, "x"), y, label="one sample")
    strokes = style.segments(0, w0, reach, w0 + w1 * reach)
    style.fixed(axes, "model", *strokes, linewidth=0.6, label=f"{len(w0)} fitted lines")
    style.legend(axes)
    return Picture(figure, f"Plot of y against x, with {len(w0)} lines drawn out to x = {reach}.")
