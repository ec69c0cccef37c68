"""What either solver returns."""

from typing import NamedTuple

import numpy as np

from ..checks.inputs import Array


class Factor(NamedTuple):
    """XᵀX as RᵀR, for columns that were moved to `centre` and then divided by `units`.

    The columns include the ones, if there is an intercept; their centre is 0.
    """

    centre: Array
    units: Array
    R: Array
    R_inv: Array

    def root(self) -> Array:
        """Return F such that (XᵀX)⁻¹ = FFᵀ, for columns back in place but still in `units`."""
        F = self.R_inv.copy()
        F[0] -= (self.centre * self.units[0] / self.units) @ self.R_inv
        return F


class Solution(NamedTuple):
    w_full: Array
    factor: Factor
    residual_length: float  # ‖y - predictions‖
    y_length: float  # ‖y - mean of y‖, or ‖y‖ without an intercept

    def leverage(self, A: Array) -> Array:
        centre, units, _, R_inv = self.factor
        return np.square((A - centre) / units @ R_inv).sum(axis=1)
