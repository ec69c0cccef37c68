"""What either solver returns."""

from typing import NamedTuple

from ..checks.inputs import Array


class Solution(NamedTuple):
    weights: Array  # the intercept first, if there is one
    sensitivity: Array  # square roots of the diagonal of (XᵀX)⁻¹
    residual_length: float  # ‖y - predictions‖
    y_length: float  # ‖y - mean of y‖, or ‖y‖ without an intercept
