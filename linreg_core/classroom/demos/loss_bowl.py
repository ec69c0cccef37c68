"""A line on the left is a point on the right; the gradient shows the way down."""

import numpy as np

from ... import mse
from .. import style
from ..live.controls import nearest, slider
from ..live.demo import Demo
from ..live.pointer import Pointer
from .bowl import W0_RANGE, W1_RANGE, Bowl


def loss_bowl(intercept: float = 2.0, slope: float = 1.5) -> Demo:
    """Link a line to its place on the MSE contours. Drag the diamond."""
    bowl, figure = Bowl(), style.new_figure()
    x, y = bowl.X_b[:, 1], bowl.y
    axes = style.panel(figure, 0, 0.5, xlim=(0, 2), ylim=(-4, 14), xlabel="x", ylabel="y")
    axes.set(title="One line and its residuals", xticks=[0, 1, 2], yticks=[0, 5, 10])
    style.fixed(axes, "cloud", x, y)
    misses, line = style.moving(axes, "error", linewidth=0.7), style.moving(axes, "model")
    contours = bowl.panel(figure, 0.5, 1)
    here = style.moving(contours, "handle", clip_on=False)
    arrow = style.moving(contours, "model", color=style.INK)

    def draw(intercept: float, slope: float) -> str:
        w_full = np.array([intercept, slope])
        fitted, gradient = bowl.X_b @ w_full, bowl.gradient(w_full)
        style.set_line(line, *w_full)
        misses.set_data(*style.segments(x, y, x, fitted))
        here.set_data([intercept], [slope])
        arrow.set_data(*style.arrow(w_full, w_full - 0.18 * gradient, head=0.4))
        return (
            f"{style.equation(*w_full)} has MSE {mse(y, fitted):.2f}. The gradient is "
            f"({', '.join(map(style.number, gradient))}); the arrow points downhill."
        )

    w0, w1 = slider("w₀", intercept, *W0_RANGE, 0.02), slider("w₁", slope, *W1_RANGE, 0.02)
    demo = Demo(
        "A line through the noisy points, beside a contour map of the MSE on which that line is "
        "one point. An arrow leads downhill, and a star marks the bottom.",
        figure,
        draw,
        {"intercept": w0, "slope": w1},
        pointer=Pointer(
            contours, lambda a, b: demo.set(intercept=nearest(w0, a), slope=nearest(w1, b))
        ),
        fold=0.5,
    )
    return demo
