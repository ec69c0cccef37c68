"""Move a line, watch the squared errors shrink, then see the formula win."""

import numpy as np
from matplotlib.collections import PolyCollection

from ... import datasets, mse, predict, train_linear_regression
from .. import style
from ..labels import Labels, OutOfView
from ..live.controls import nearest, slider, switch
from ..live.demo import Demo
from ..live.pointer import Pointer

TALLEST = 3.6  # of the bars, to leave room for the number on top


def fit_by_hand(intercept: float = 5.5, slope: float = 0.0, show_best: bool = False) -> Demo:
    """Fit the taxi rides by hand. Drag the line by its middle or by either end."""
    x, y = datasets.rides()
    w0, w = train_linear_regression(x, y)
    lowest = mse(y, predict(x, w0, w))

    figure = style.new_figure()
    axes = style.panel(figure, 0, 0.62, xlim=(-1, 14), ylim=(0, 9), aspect="equal")
    axes.set(xlabel="distance (km)", ylabel="fare (€)", title="Each miss, drawn as a square")
    style.fixed(axes, "data", x, y)
    squares = PolyCollection([], color=style.ERROR, alpha=0.25, animated=True)
    axes.add_collection(squares)
    line, handles = style.moving(axes, "model"), style.moving(axes, "handle")
    best_line = style.moving(axes, "truth", color=style.INK)
    style.set_line(best_line, w0, w[0])
    OutOfView(axes, {line: "your line", handles: "diamond"})
    score = style.panel(figure, 0.62, 1, xlim=(-0.6, 1.6), ylim=(0, 4), title="Average square")
    score.set(ylabel="MSE", yticks=range(5))
    score.set_xticks([0, 1], ["your line", "formula"])
    bars = score.bar([0, 1], 0, 0.6, color=[style.MODEL, style.INK], animated=True)
    totals = Labels(score)

    def draw(intercept: float, slope: float, show_best: bool) -> str:
        fitted = predict(x, intercept, [slope])
        error, far = mse(y, fitted), x + np.abs(y - fitted)
        squares.set_verts(
            np.array([[x, y], [far, y], [far, fitted], [x, fitted]]).transpose(2, 0, 1).tolist()
        )
        style.set_line(line, intercept, slope)
        handles.set_data([0, 5, 10], intercept + slope * np.array([0, 5, 10]))
        best_line.set_visible(show_best)
        bars[0].set_height(min(error, TALLEST))
        bars[1].set_height(lowest if show_best else 0)
        yours = (0, min(error, TALLEST) + 0.2, f"{error:.3f}{' ↑' if error > TALLEST else ''}")
        totals.show([yours, (1, lowest + 0.2, f"{lowest:.3f}" if show_best else "?")])
        readout = f"Your line, {style.equation(intercept, slope)}, has MSE {error:.3f}."
        # More decimals than the sliders have, or a line that is only close would read the same.
        best = f" The formula's dashed line, {style.equation(w0, w[0], 3)}, has {lowest:.3f}."
        return readout + best if show_best else readout

    controls = {
        "intercept": slider("intercept", intercept, -2, 9, 0.05),
        "slope": slider("slope", slope, -1, 1.5, 0.01),
        "show_best": switch("show the formula's line", show_best),
    }
    held = {"handle": 0, "height": 0.0}

    def grab(at_x: float, _: float) -> None:
        held["handle"] = int(np.clip(round(at_x / 5), 0, 2))
        # Holding one end turns the line about the other.
        pivot = 10 if held["handle"] == 0 else 0
        held["height"] = demo.values["intercept"] + pivot * demo.values["slope"]

    def move(at_x: float, at_y: float) -> None:
        new_slope = demo.values["slope"]
        if held["handle"] != 1:
            run = max(at_x, 1) if held["handle"] else min(at_x - 10, -1)
            new_slope = nearest(controls["slope"], (at_y - held["height"]) / run)
        through = held["height"] if held["handle"] == 2 else at_y - new_slope * at_x
        demo.set(slope=new_slope, intercept=nearest(controls["intercept"], through))

    demo = Demo(
        "Eight taxi rides and a line to drag. Each miss is a square; a bar shows their average.",
        figure,
        draw,
        controls,
        pointer=Pointer(axes, move, grab),
        fold=0.62,
    )
    return demo
