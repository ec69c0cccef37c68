"""The noisy line's MSE as a contour map, shared by `loss_bowl` and `descent`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import add_bias_column, datasets, gram_matrix, normal_equation
from ...checks.inputs import Array
from .. import style

W0_RANGE, W1_RANGE = (-1, 9), (-1, 7)


class Bowl:
    def __init__(self) -> None:
        X, self.y = datasets.noisy_line()
        self.X_b = add_bias_column(X)
        self.best = normal_equation(self.X_b, self.y)
        self._G, self._Xty = gram_matrix(self.X_b), self.X_b.T @ self.y

    def mse(self, weights: Array) -> Array:
        """Return the MSE of many lines at once; the last axis holds w0 and w1."""
        return np.mean((weights @ self.X_b.T - self.y) ** 2, axis=-1)

    def gradient(self, w_full: Array) -> Array:
        return 2 / len(self.y) * (self._G @ w_full - self._Xty)

    def panel(self, figure: Figure, start: float, end: float) -> Axes:
        # Equal scales, or the gradient would not look square to the contours.
        axes = style.panel(figure, start, end, xlim=W0_RANGE, ylim=W1_RANGE, aspect="equal")
        axes.set(xlabel="intercept w₀", ylabel="slope w₁", title="MSE of every line (★ lowest)")
        w0, w1 = np.meshgrid(np.linspace(*W0_RANGE, 70), np.linspace(*W1_RANGE, 70))
        heights = self.mse(np.dstack([w0, w1]))
        levels = [1, 2, 5, 10, 20, 40]
        contours = axes.contour(w0, w1, heights, levels, colors=style.ERROR, linewidths=1)
        beside = [self.best + np.array([1, 0.6]) * far for far in (0.7, 1.3, 1.9, 2.8, 4)]
        axes.clabel(contours, manual=beside, fontsize=11, fmt="%g")
        style.fixed(axes, "best", *self.best)
        return axes
