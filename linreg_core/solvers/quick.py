"""The quick route: the normal equation on centred columns, with an estimate of its own error."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from ..checks.inputs import Array
from .problem import ROUNDING, Factor, Problem, Solution, lengths

# Sums of squares between these are far from float64's overflow and underflow.
TINY, HUGE = 1e-250, 1e250
# (XᵀX)⁻¹ loses this factor of its accuracy; up to here the standard errors keep eight digits.
WORST_MAGNIFICATION = 1e6
# A column whose distance from zero is this many times its spread may vary only by rounding.
FARTHEST = 1e10
# Blocks of about this many multiplications stay in the cache, and spare BLAS waking its threads.
BLOCK_WORK, FEWEST_ROWS, MOST_ROWS = 400_000, 448, 10_000
# Below this many columns, plain dot products are faster than a matrix product.
FEW_COLUMNS = 9


def by_gram(problem: Problem) -> Solution | None:
    """Accumulate, invert, solve, move the intercept back. Return None if XᵀX will not do."""
    sums = _accumulate(problem)
    G, Xty, yty = sums[:-1, :-1], sums[-1, :-1], float(sums[-1, -1])
    if problem.ridge:
        G[np.diag_indices_from(G)] += problem.penalty
    squares = sums.diagonal().tolist()
    if not all(TINY < square < HUGE for square in squares):  # which a NaN fails too
        return None
    try:
        factor = Factor(problem.centre[:-1], np.linalg.cholesky(G, upper=True))
    except np.linalg.LinAlgError:
        return None
    magnification = float((np.vecdot(factor.R_inv, factor.R_inv) * G.diagonal()).max())
    distance = factor.sensitivity[0] * sqrt(squares[0])
    if not (magnification < WORST_MAGNIFICATION and distance < FARTHEST):
        return None

    shadow = Xty @ factor.R_inv  # y's shadow on the columns, along perpendicular axes
    w = factor.R_inv @ shadow
    w_full = problem.uncentred(w)
    left = yty - float(shadow @ shadow) - float(problem.penalty * w @ w)
    mean = float(Xty[0]) / len(problem.y) if problem.intercept else 0.0
    y_length = sqrt(yty - mean * float(Xty[0]))

    size_squared = yty + float(G.diagonal() * w @ w)  # of the terms that cancel in y - Xw
    left = max(left, ROUNDING * size_squared)
    wobble = ROUNDING * sqrt(magnification * size_squared)
    doubt = max(_doubt(w_full, factor, wobble), ROUNDING * size_squared / left)
    slack, y_mean = ROUNDING * magnification, problem.centre[-1] + mean
    return Solution(w_full, factor, slack, sqrt(left), y_length, y_mean, doubt)


def corrected(problem: Problem, draft: Solution) -> Solution:
    """Fit what the draft left over, and add that on."""
    factor, w = draft.factor, draft.w_full.copy()
    w[0] += problem.centre[:-1] @ w - problem.centre[-1]  # for the centred columns again
    pull, left = -problem.penalty * w, 0.0
    for block in _blocks(problem):
        residuals = block[-1] - w @ block[:-1]
        pull += block[:-1] @ residuals
        left += float(residuals @ residuals)
    shadow = pull @ factor.R_inv
    step = factor.R_inv @ shadow
    w_full = problem.uncentred(w + step)
    residual_length = sqrt(max(left - gain(shadow, step, w, problem.penalty), TINY))

    size = float(np.hypot(draft.y_length, np.linalg.norm(factor.R * w)))
    wobble = ROUNDING * size + sqrt(ROUNDING * draft.slack) * residual_length
    doubt = max(_doubt(w_full, factor, wobble), ROUNDING * size / residual_length)
    doubt = max(doubt, draft.slack * (float(lengths(shadow)) / residual_length) ** 2)
    return draft._replace(w_full=w_full, residual_length=residual_length, doubt=doubt)


def gain(shadow: Array, step: Array, w: Array, penalty: Array) -> float:
    """Return how much the sum of squared residuals falls when w takes the step to the best fit."""
    return float(shadow @ shadow + (penalty * step) @ (2 * w + step))


def _accumulate(problem: Problem) -> Array:
    """Return XᵀX, bordered by Xᵀy and yᵀy."""
    sums = np.zeros((problem.unknowns + 1, problem.unknowns + 1))
    for block in _blocks(problem):
        sums += np.vecdot(block[:, None], block) if len(block) < FEW_COLUMNS else block @ block.T
    return sums


def _blocks(problem: Problem) -> Iterator[Array]:
    rows = BLOCK_WORK // (problem.unknowns + 1) ** 2
    return problem.blocks(min(max(rows, FEWEST_ROWS), MOST_ROWS), problem.centre)


def _doubt(w_full: Array, factor: Factor, wobble: float) -> float:
    """Return the worst relative change that moving y by `wobble` could make in a weight."""
    return wobble * float((factor.sensitivity / np.abs(w_full)).max())
