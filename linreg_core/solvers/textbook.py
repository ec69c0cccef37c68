"""What keeps the textbook route right or makes it refuse, out of the way of the formula."""

from collections.abc import Callable
from functools import wraps
from math import inf, sqrt

import numpy as np

from ..checks.diagnosis import NoSingleAnswer, require_enough_rows
from ..checks.inputs import Array, Data, as_examples, require_finite, require_in_range
from ..checks.labels import require_same_order, with_names
from . import careful
from .problem import ROUNDING, Factor, Problem, Solution, lengths

# float64 holds about 16 digits, and a condition number of 10ᵏ costs about k of them.
WORST_CONDITION = 1e10
# A sum of products below this is too near float64's underflow to have all its digits.
TINY = 1e-300
# Every weight is held to six digits, with one to spare.
TOLERANCE = 1e-7
# A weight of zero has no digits. Rounding error in its place reads as zero if it is this small,
# both in itself and as a share of y.
LIKE_ZERO, LIKE_ZERO_IN_Y = 1e-9, 1e-11


class TooFewDigits(ValueError):
    """The Gram matrix has no inverse that can be trusted."""


def require_six_digits(G: Array, units: Array) -> None:
    """Raise if inverting G / units would leave fewer than about six good digits."""
    if units.min() > TINY:
        sizes = np.linalg.svd(G / units, compute_uv=False, hermitian=bool((G == G.T).all()))
        if sizes[0] <= WORST_CONDITION * sizes[-1]:
            return
    raise TooFewDigits(
        "Inverting this Gram matrix would leave fewer than six good digits: a column of X is "
        "zero or a combination of the others, or almost (as a timestamp is almost a multiple "
        "of the bias column). Use fit(X, y): it will find the weights or name the columns."
    )


def correct_rounding(w_full: Array, X_b: Array, y: Array, G: Array, G_inv: Array) -> Array:
    """Take out what rounding put in. With exact arithmetic this would change nothing."""
    # The same formula, applied to what the weights leave over, gives what they are missing.
    residuals = y - X_b @ w_full
    step = G_inv @ (X_b.T @ residuals)
    w_full = w_full + step
    require_in_range(w_full)

    # The residuals were rounded too. How far can that, and G⁻¹'s own error, move each weight?
    column_lengths, y_length = np.sqrt(G.diagonal()), _length_at_most(y)
    in_residuals = np.sqrt(G_inv.diagonal()) * (y_length + lengths(column_lengths * w_full))
    in_step = _length_at_most(residuals) + lengths(column_lengths * step)
    error = ROUNDING * in_residuals + np.abs(G_inv) @ (ROUNDING * column_lengths * in_step + TINY)
    size, negligible = np.abs(w_full), LIKE_ZERO_IN_Y * y_length / column_lengths
    is_zero = (size <= error) & (error <= np.minimum(LIKE_ZERO, negligible))
    if (is_zero | (error <= TOLERANCE * size)).all():
        return w_full

    # Too far: repeat the correction, with residuals that have extra digits.
    factor = Factor(np.zeros(len(G)), np.linalg.cholesky(G, upper=True))
    slack = ROUNDING * float(G.diagonal() @ G_inv.diagonal())
    draft = Solution(w_full, factor, slack, inf, y_length, 0.0, inf)
    return careful.refined(Problem(X_b, y, False, 0.0, X_b), draft).w_full


def checks_input(formula: Callable[[Data, Data], Array]) -> Callable[[Data, Data], Array]:
    """Hand the formula float64 arrays, and if XᵀX has no inverse, say which columns are why."""

    @wraps(formula)
    @np.errstate(all="ignore")  # an overflow is refused in words
    def checked(X_b: Data, y: Data) -> Array:
        matrix, targets = as_examples(X_b, y)
        try:
            return formula(matrix, targets)
        except ValueError as refusal:
            require_finite(matrix, X_b, "X")
            require_finite(targets, y, "y")
            if isinstance(refusal, TooFewDigits):
                has_ones = matrix.shape[1] > 1 and bool((matrix[:, 0] == 1).all())
                _blame_columns(matrix[:, 1:] if has_ones else matrix, targets, has_ones, X_b)
            raise

    return checked


def keeps_names(
    train: Callable[[Data, Data], tuple[float, Array]],
) -> Callable[[Data, Data], tuple[float, Array]]:
    """Keep a table's column names, which the bias column step drops, for w and for messages."""

    @wraps(train)
    def named(X: Data, y: Data) -> tuple[float, Array]:
        require_same_order(X, y)
        try:
            w0, w = train(X, y)
        except NoSingleAnswer:
            _blame_columns(*as_examples(X, y), True, X)
            raise
        return w0, with_names(w, X)

    return named


def _blame_columns(X: Array, y: Array, intercept: bool, source: Data) -> None:
    """If no method at all could fit X, raise the error that says why."""
    try:
        require_enough_rows(len(X), X.shape[1], intercept)
        careful.independent_triangle(Problem(X, y, intercept, 0.0, source))
    except NoSingleAnswer as error:
        raise error from None  # the vaguer error before it would only distract


def _length_at_most(vector: Array) -> float:
    return sqrt(len(vector)) * float(max(vector.max(), -vector.min()))
