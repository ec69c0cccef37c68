"""`fit`, the route for real work: right wherever float64 allows."""

from dataclasses import dataclass
from functools import partial
from math import inf, nan, sqrt

import numpy as np

from . import steps, summary
from .checks import diagnosis
from .checks.inputs import (
    Array,
    Data,
    as_examples,
    column_labels,
    column_names,
    in_order,
    is_float32,
    require_finite,
)
from .solvers.careful import by_qr
from .solvers.quick import by_gram


@dataclass(frozen=True, repr=False, eq=False)
class Fit:
    """A fitted model. It prints as a summary table.

    Attributes
    ----------
    intercept, weights
        w0, and one weight per feature. Without an intercept, w0 is 0.
    standard_errors
        One per fitted number, the intercept's first. NaN under ridge, whose weights are
        shrunk on purpose, and when no rows are spare to estimate the noise from.
    r_squared, rmse
        Measured on the fitted rows. Without an intercept R² is uncentred.
    names
        The features' names, if X had any.
    """

    intercept: float
    weights: Array
    standard_errors: Array
    r_squared: float
    rmse: float
    names: tuple[str, ...] | None
    rows: int
    has_intercept: bool
    ridge: float

    @property
    def named_weights(self) -> dict[str, float]:
        """The weights by name; features without names are x1, x2 and so on."""
        names = self.names or [f"x{j + 1}" for j in range(len(self.weights))]
        return dict(zip(names, self.weights.tolist(), strict=True))

    def predict(self, X: Data) -> Array:
        """Return one prediction per row. A table's columns are matched by name."""
        return steps.predict(in_order(X, self.names), self.intercept, self.weights)

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)


def fit(X: Data, y: Data, intercept: bool = True, ridge: float = 0.0) -> Fit:
    """Find the weights with the smallest sum of squared residuals.

    Parameters
    ----------
    X, y
        Arrays, lists or pandas objects. A flat X is one feature.
    intercept
        Whether to learn w0. The bias column is added for you.
    ridge
        Adds ridge · (w1² + … + wn²) to that sum. The intercept is spared.

    Examples
    --------
    >>> model = fit([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
    >>> model
    Least squares on 5 rows: R² = 0.6, RMSE = 0.69282
               weight  standard error
    intercept     2.2           0.938
    x1            0.6           0.283
    >>> model.predict([10]).round(6)
    array([8.2])
    """
    matrix, targets = as_examples(X, y)
    (m, n), names, bias = matrix.shape, column_names(X), bool(intercept)
    if not (isinstance(ridge, int | float | np.number) and 0 <= ridge < inf):
        raise ValueError(f"ridge must be zero or a positive number, not {ridge!r}.")
    ridge = float(ridge)
    if names and len(set(names)) < n:
        twice = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"Two columns are called '{twice}'. Drop or rename one of them.")
    if not ridge:
        diagnosis.require_enough_rows(m, n, bias)

    with np.errstate(all="ignore"):  # the quick route gives up on whatever would warn
        solution = by_gram(matrix, targets, bias, ridge)
    if solution is None:
        require_finite(matrix, X, "X")
        require_finite(targets, y, "y")
        solution = by_qr(matrix, targets, bias, ridge, partial(_diagnose, X, bias, ridge))

    w, sensitivity, residual_length, y_length = solution
    spare_rows = m - len(w)
    noise = residual_length / sqrt(spare_rows) if spare_rows > 0 and not ridge else nan
    return Fit(
        intercept=float(w[0]) if bias else 0.0,
        weights=w[bias:],
        standard_errors=noise * sensitivity,
        r_squared=1 - (residual_length / y_length) ** 2 if y_length else nan,
        rmse=residual_length / sqrt(m),
        names=names,
        rows=m,
        has_intercept=bias,
        ridge=ridge,
    )


def _diagnose(X: Data, bias: bool, ridge: float, A: Array, R: Array) -> None:
    rounding = diagnosis.FLOAT32_ROUNDING if is_float32(X) and not ridge else diagnosis.ROUNDING
    try:
        diagnosis.require_independent(A, R, bias, column_labels(X), rounding)
    except diagnosis.NoSingleAnswer:
        if not ridge:
            raise
        raise ValueError(
            f"Some columns are dependent, and so large that ridge={ridge:g} is lost in their "
            "rounding. Raise it, or centre and rescale the columns."
        ) from None
