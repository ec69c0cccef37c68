"""The careful route, for hard data: QR, then corrections measured with extra digits."""

from collections.abc import Iterable
from math import inf, sqrt

import numpy as np

from ..checks.diagnosis import require_independent
from ..checks.inputs import Array, require_in_range
from . import exact
from .problem import ROUNDING, Factor, Problem, Solution, lengths
from .quick import gain

# Blocks of this many numbers stay in the cache, and spare BLAS waking its threads for each.
QR_BLOCK, EXACT_BLOCK = 8192, 30_000
# Merging blocks' triangles is wasted work unless a block has more rows than columns.
ROWS_PER_COLUMN = 3
# With fewer rows than this, a block of a wide table is all overhead.
FEWEST_ROWS = 32
# Each round gains a digit or more even on the hardest data, and 30 digits are all there are.
MOST_ROUNDS = 30
# Refinement aims this far inside the tolerance, which on a small table is the last digit or two.
MARGIN = 0.01


def by_qr(problem: Problem) -> Solution:
    """Return a draft from the R of X = QR, which never squares the columns."""
    bordered = independent_triangle(problem)
    factor, shadow = Factor(problem.centre[:-1], bordered[:-1, :-1]), bordered[:-1, -1]
    w_full = problem.uncentred(factor.R_inv @ shadow)
    y_mean = problem.centre[-1] + shadow[0] / factor.R[0, 0] if problem.intercept else 0.0
    y_length = float(lengths(bordered[problem.features, -1]))
    return Solution(w_full, factor, 0.0, abs(bordered[-1, -1]), y_length, y_mean, inf)


def independent_triangle(problem: Problem) -> Array:
    """Return the R of the centred [ones, X, y], or raise if X's columns are dependent."""
    columns = problem.unknowns + 1
    rows = max(QR_BLOCK // columns, ROWS_PER_COLUMN * columns)
    R = _merged(
        (_triangle(part.T) for part in problem.blocks(rows, problem.centre)), rows // columns
    )
    if problem.ridge:  # a penalty is an extra row for each weight, which asks it to be zero
        R = _triangle(R, np.diag(np.sqrt(np.append(problem.penalty, 0))))
    require_in_range(R)
    R = np.vstack([R, np.zeros((columns - len(R), columns))])
    uncentred = _uncentred(R[:-1, :-1], problem.centre[:-1])
    require_independent(problem.X, uncentred, problem.intercept, problem.ridge, problem.source)
    return R


def refined(problem: Problem, draft: Solution) -> Solution:
    """Correct the draft again and again, until a further step could change nothing that counts."""
    # Work with columns of about length 1. Dividing by a power of two changes no digit.
    units = _power_of_two(lengths(_uncentred(draft.factor.R, draft.factor.centre).T))
    y_unit = _power_of_two(np.hypot(draft.y_length, draft.y_mean * sqrt(len(problem.y))))
    root, penalty = draft.factor.root() * units[:, None], problem.penalty / units / units
    sensitivity, tolerance = draft.factor.sensitivity * units, MARGIN * problem.tolerance
    condition = float(lengths(sensitivity))
    survives = draft.slack + ROUNDING * condition  # the share of an error that outlasts a step

    w, w_rest = draft.w_full * units / y_unit, np.zeros_like(units)
    require_in_range(w)
    for _ in range(MOST_ROUNDS):
        pull, left = _measure(problem, np.append(units, y_unit), w, w_rest)
        shadow = (pull - penalty * w) @ root
        step, missed = root @ shadow, float(lengths(shadow))
        left = max(left - gain(shadow, step, w, penalty), 0.0)
        w, w_rest = exact.two_sum(w, w_rest + step)
        # What even the extra digits cannot tell from zero, in the residuals and in the weights.
        blur = exact.ROUNDING * (1 + float(lengths(w)))
        w_blur = sensitivity * (blur + exact.ROUNDING * condition * sqrt(left))
        weights_settled = survives * missed * sensitivity <= tolerance * np.abs(w) + w_blur
        if weights_settled.all() and survives * missed**2 <= tolerance * left + blur**2:
            break

    w_full = np.where(np.abs(w) > w_blur, w, 0.0) * y_unit / units
    require_in_range(w_full)
    residual_length = sqrt(left) * float(y_unit) if left > blur**2 else 0.0
    return draft._replace(w_full=w_full, residual_length=residual_length, doubt=tolerance)


def _measure(problem: Problem, units: Array, w: Array, w_rest: Array) -> tuple[Array, float]:
    """Return Xᵀr and rᵀr for the residuals r = y - X(w + w_rest), with extra digits."""
    recipe = exact.cut(np.append(-w, 1), len(units))
    recipe[-1, :-1] -= w_rest
    pulls: list[Array] = []
    left = 0.0
    for block in problem.blocks(max(EXACT_BLOCK // len(units), FEWEST_ROWS), np.zeros_like(units)):
        block /= units[:, None]
        terms = max(block.shape)
        slices = exact.cut(block, terms)
        residuals, rest = exact.product(recipe, slices)
        residual_slices = exact.cut(residuals, terms)
        residual_slices[-1] += rest
        pulls += exact.product(residual_slices, slices.mT)
        left += float(residuals @ residuals)
    return exact.add(pulls)[:-1], left


def _merged(triangles: Iterable[Array], group: int) -> Array:
    """Return the R of all the triangles. Merging them in groups keeps rounding from piling up."""
    stack: list[Array] = []
    for count, triangle in enumerate(triangles, start=1):
        stack.append(triangle)
        while count % group == 0:  # as a counter carries: groups, then groups of groups
            stack[-group:] = [_triangle(*stack[-group:])]
            count //= group
    return _triangle(*stack) if stack[1:] else stack[0]


def _triangle(*parts: Array) -> Array:
    """Return the R of the parts, stacked one above another."""
    return np.asarray(np.linalg.qr(np.vstack(parts) if parts[1:] else parts[0], mode="r"))


def _uncentred(R: Array, centre: Array) -> Array:
    return R + np.outer(R[:, 0], centre)


def _power_of_two(values: Array) -> Array:
    """Return, for each value, the largest power of two that it reaches."""
    return np.ldexp(1.0, np.frexp(values)[1] - 1)
