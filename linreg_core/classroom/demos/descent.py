"""Walk down the bowl, with steps that are too timid, about right or too bold."""

import numpy as np

from .. import style
from ..labels import OutOfView
from ..live.controls import slider
from ..live.demo import Demo
from .bowl import Bowl

MOST_STEPS = 100
FAR_OFF = 1000  # an MSE well beyond the map; further strides would only scribble across it


def descent(rate: float = 0.1, steps: int = 20) -> Demo:
    """Run gradient descent on the noisy line, starting from w = (0, 0)."""
    bowl, figure = Bowl(), style.new_figure()
    lowest = float(bowl.mse(bowl.best))
    contours = bowl.panel(figure, 0, 0.5)
    trail = style.moving(contours, "model", linewidth=1.2, marker="o", markersize=3.5)
    here = style.moving(contours, "handle", markersize=8)
    OutOfView(contours, {here: "diamond"})
    axes = style.panel(figure, 0.5, 1, xlim=(0, MOST_STEPS), yscale="log", ylim=(0.4, 200))
    axes.set(xlabel="step", ylabel="MSE (log scale)", title="MSE along the way")
    axes.set_yticks([1, 10, 100], ["1", "10", "100"])
    axes.minorticks_off()
    style.fixed(
        axes, "truth", [0, MOST_STEPS], [lowest] * 2, color=style.INK, lw=1.5, label="formula"
    )
    curve = style.moving(axes, "model", label="descent")
    style.legend(axes, "upper right")
    each_step = style.moving(axes, "data", marker="")
    OutOfView(axes, {each_step: "step"})

    def draw(rate: float, steps: int) -> str:
        path = np.zeros((steps + 1, 2))
        for i in range(steps):
            path[i + 1] = path[i] - rate * bowl.gradient(path[i])
        errors = bowl.mse(path)
        trail.set_data(*path[errors < FAR_OFF].T)
        here.set_data(*path[-1:].T)
        curve.set_data(np.arange(steps + 1), errors)
        each_step.set_data(*curve.get_data())
        verdict = " Each step overshoots by more than the last." if errors[-1] > errors[0] else ""
        return f"Step {steps}: MSE {errors[-1]:.4g}, against the formula's {lowest:.4g}.{verdict}"

    return Demo(
        "The path of gradient descent across the MSE contours, beside its MSE at each step "
        "and the lowest possible MSE, which the formula gives.",
        figure,
        draw,
        {
            "rate": slider("learning rate", rate, 0.01, 0.55, 0.01),
            "steps": slider("steps", steps, 0, MOST_STEPS),
        },
        fold=0.5,
    )
