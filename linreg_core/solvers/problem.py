"""What the solvers are given, and what they return.

They centre the columns first, because a column far from zero looks like the bias column.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..checks.inputs import Array, Data

# The relative error of a float64 sum: a few roundings of 2⁻⁵³ each.
ROUNDING = 2.0**-50
# Below this many rows the careful route costs next to nothing, so more digits are demanded.
SMALL = 1000
SMALL_TOLERANCE, LARGE_TOLERANCE = 1e-12, 1e-8
# Any point amid the data will do as a centre, so the median of this many rows is enough.
SAMPLE = 128


class Problem:
    """X and y, read as the columns [ones, X, y] a few rows at a time, so X is never copied whole.

    The ones are there only with an intercept. `source` is X as the user gave it, for messages.
    """

    def __init__(self, X: Array, y: Array, intercept: bool, ridge: float, source: Data) -> None:
        self.X, self.y, self.intercept, self.ridge, self.source = X, y, intercept, ridge, source
        self.features = slice(1 if intercept else 0, None)  # where in w_full their weights are
        self.unknowns = self.features.start + X.shape[1]
        self.is_small = len(X) < SMALL
        self.tolerance = SMALL_TOLERANCE if self.is_small else LARGE_TOLERANCE
        self.penalty = np.zeros(self.unknowns)
        self.penalty[self.features] = ridge
        self.centre = np.zeros(self.unknowns + 1)
        if intercept:
            self.centre[1:-1], self.centre[-1] = _middle(X), _middle(y)

    def blocks(self, rows: int, centre: Array) -> Iterator[Array]:
        """Yield ([ones, X, y] - centre)ᵀ, `rows` rows at a time. Each overwrites the last."""
        first = self.features.start
        block = np.empty((self.unknowns + 1, min(rows, len(self.X))))
        for start in range(0, len(self.X), rows):
            part = block[:, : len(self.X) - start]
            part[:first] = 1
            np.subtract(self.X[start : start + rows].T, centre[first:-1, None], out=part[first:-1])
            np.subtract(self.y[start : start + rows], centre[-1], out=part[-1])
            yield part

    def uncentred(self, w: Array) -> Array:
        """Given weights for the centred columns, move the intercept back to x = 0."""
        w_full = w.copy()
        w_full[0] += self.centre[-1] - self.centre[:-1] @ w
        return w_full


class Factor:
    """The centred columns' XᵀX as RᵀR, with R triangular, and all that follows from it."""

    def __init__(self, centre: Array, R: NDArray[Any]) -> None:
        self.centre, self.R = centre, R
        self.R_inv: NDArray[Any] = np.linalg.inv(R)
        # The square roots of the diagonal of (XᵀX)⁻¹: how far noise in y moves each weight.
        self.sensitivity = lengths(self.R_inv)
        self.sensitivity[0] = lengths(self.R_inv[0] - centre @ self.R_inv)

    def root(self) -> Array:
        """Return F such that (XᵀX)⁻¹ = FFᵀ, for the columns as they were before centring."""
        return np.vstack([self.R_inv[0] - self.centre @ self.R_inv, self.R_inv[1:]])


class Solution(NamedTuple):
    w_full: Array
    factor: Factor
    slack: float  # the relative error that forming XᵀX left in the factor; 0 after QR
    residual_length: float  # ‖y - predictions‖
    y_length: float  # ‖y - mean of y‖, or ‖y‖ without an intercept
    y_mean: float  # 0 without an intercept
    doubt: float  # an estimate of the worst relative error, in a weight or in the residuals


def lengths(rows: Array) -> Array:
    """Return the length of each row, even where its squares would overflow."""
    return np.hypot.reduce(rows, axis=-1, initial=0.0)


def _middle(values: Array) -> Array:
    sample = values[:: 1 + len(values) // SAMPLE].copy()
    sample.sort(axis=0)
    return sample[len(sample) // 2]
