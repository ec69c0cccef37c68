"""`fit`, the route for real work: right wherever float64 allows."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, nan, sqrt
from numbers import Real

import numpy as np

from . import steps, summary
from .checks.diagnosis import nearly_dependent, require_enough_rows
from .checks.inputs import Array, Data, as_examples, as_new_rows, require_finite
from .checks.labels import column_names, in_order
from .solvers import solve
from .solvers.problem import Problem, Solution
from .solvers.student import t_multiplier

# If the terms of w0 + Xw are this many times y, adding them up would waste as many of its digits.
CANCELLING = 1e4
# Below this R², "1 minus the unexplained share" would lose two digits or more.
LITTLE_EXPLAINED = 0.01


@dataclass(frozen=True, repr=False, eq=False)
class Fit:
    """A fitted model. It prints as a summary table.

    Attributes
    ----------
    w_full
        Every fitted number: the intercept, if there is one, then one weight per feature.
    standard_errors
        In the order of `w_full`. NaN under ridge, whose weights are shrunk on purpose,
        and when no rows are spare to estimate the noise from.
    r_squared, rmse
        Measured on the fitted rows. Without an intercept R² is uncentred.
    names
        The features' names, if X had any.
    notes
        Sentences that the summary prints under its table.
    encode
        If given, new rows pass through it to become features.
    """

    w_full: Array
    standard_errors: Array
    r_squared: float
    rmse: float
    names: tuple[str, ...] | None
    rows: int
    has_intercept: bool
    ridge: float
    _solution: Solution
    notes: tuple[str, ...] = ()
    encode: Callable[[Data], Data] | None = None

    @property
    def intercept(self) -> float:
        """w0, which is 0 in a model without an intercept."""
        return float(self.w_full[0]) if self.has_intercept else 0.0

    @property
    def weights(self) -> Array:
        """One weight per feature."""
        return self.w_full[1:] if self.has_intercept else self.w_full

    @property
    def named_weights(self) -> dict[str, float]:
        """The weights by name; features without names are x1, x2 and so on."""
        names = self.names or [f"x{j + 1}" for j in range(len(self.weights))]
        return dict(zip(names, self.weights.tolist(), strict=True))

    @property
    def covariance(self) -> Array:
        """σ²(XᵀX)⁻¹, in the order of `w_full`. Its diagonal is the standard errors, squared."""
        root = self._noise() * self._solution.factor.root()
        return root @ root.T

    @property
    def nearly_dependent(self) -> list[str]:
        """The features that so nearly repeat each other that a standard error grows tenfold."""
        factor, names = self._solution.factor, list(self.named_weights)
        part = slice(-len(names), None)  # without the ones, R is that of columns with mean 0
        return [names[j] for j in nearly_dependent(factor.R[part, part], factor.R_inv[part, part])]

    def confidence_intervals(self, level: float = 0.95) -> Array:
        """Return a row of (low, high) for each entry of `w_full`, by Student's t.

        >>> fit([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).confidence_intervals().round(2)
        array([[-0.79,  5.19],
               [-0.3 ,  1.5 ]])
        """
        return self._interval(self.w_full, self.standard_errors, level)

    def predict(self, X: Data) -> Array:
        """Return one prediction per row. A table's columns are matched by name."""
        X, factor, w = self._features(X), self._solution.factor, self.weights
        y_mean, y_spread = self._solution.y_mean, self._solution.y_length / sqrt(self.rows)
        if np.abs(factor.centre) @ np.abs(self.w_full) <= CANCELLING * (abs(y_mean) + y_spread):
            return steps.predict(X, self.intercept, w)
        # Columns far from zero: start from the means, which the line passes through.
        at_centre = y_mean - factor.R[0, 1:] @ w / factor.R[0, 0]
        return steps.predict(self._rows(X) - factor.centre[1:], at_centre, w)

    def predict_interval(self, X: Data, level: float = 0.95, mean: bool = False) -> Array:
        """Return a row of (low, high) for each row of X: where a new y should fall.

        With `mean=True` it is the narrower band for the line itself, without a new row's noise.

        >>> fit([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).predict_interval([3]).round(2)
        array([[0.88, 7.12]])
        """
        noise, leverage = self._noise(), self.leverage(X)
        errors = noise * np.sqrt(leverage if mean else 1 + leverage)
        return self._interval(self.predict(X), errors, level)

    def leverage(self, X: Data) -> Array:
        """Return xᵀ(XᵀX)⁻¹x for each row x: how far it lies from the rows that were fitted.

        >>> fit([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).leverage([3, 5, 10]).round(2)
        array([0.2, 0.6, 5.1])
        """
        self._require_no_ridge()
        rows, factor = self._rows(self._features(X)), self._solution.factor
        centred = (steps.add_bias_column(rows) if self.has_intercept else rows) - factor.centre
        reach = centred @ factor.R_inv
        return np.vecdot(reach, reach)

    def _rows(self, X: Data) -> Array:
        rows = as_new_rows(X, len(self.weights))
        require_finite(rows, X, "X")
        return rows

    def _features(self, X: Data) -> Data:
        return in_order(self.encode(X) if self.encode else X, self.names)

    def _interval(self, middle: Array, errors: Array, level: float) -> Array:
        if not (isinstance(level, Real) and 0 < level < 1):
            raise ValueError(f"level must lie between 0 and 1, as 0.95 does, not {level!r}.")
        reach = t_multiplier(float(level), self._spare_rows()) * errors
        return np.column_stack([middle - reach, middle + reach])

    def _noise(self) -> float:
        return self.rmse * sqrt(self.rows / self._spare_rows())

    def _spare_rows(self) -> int:
        self._require_no_ridge()
        if self.rows == len(self.w_full):
            raise ValueError(
                "With as many weights as rows, the fit passes through every point, and nothing "
                "is left to estimate the noise from. Add rows or drop features."
            )
        return self.rows - len(self.w_full)

    def _require_no_ridge(self) -> None:
        if self.ridge:
            raise ValueError(
                "Ridge shrinks the weights on purpose, so the formulas built on (XᵀX)⁻¹ do not "
                "hold for them. Fit with ridge=0, or judge this model on held-out rows."
            )

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)


def fit(X: Data, y: Data, intercept: bool = True, ridge: float = 0.0) -> Fit:
    """Find the weights with the smallest sum of squared residuals.

    Parameters
    ----------
    X, y
        Arrays, lists or tables. A flat X is one feature.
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
    (m, n), names, intercept = matrix.shape, column_names(X), bool(intercept)
    if not (isinstance(ridge, int | float | np.number) and 0 <= ridge < inf):
        raise ValueError(f"ridge must be zero or a positive number, not {ridge!r}.")
    ridge = float(ridge)
    if names and len(set(names)) < n:
        twice = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"Two columns are called '{twice}'. Drop or rename one of them.")
    if not ridge:
        require_enough_rows(m, n, intercept)

    problem = Problem(matrix, targets, intercept, ridge, X)
    try:
        solution = solve(problem)
    except ValueError:
        require_finite(matrix, X, "X")  # looking for gaps only now saves a pass over X
        require_finite(targets, y, "y")
        raise

    missed, spare_rows = solution.residual_length, m - len(solution.w_full)
    noise = missed / sqrt(spare_rows) if spare_rows > 0 and not ridge else nan
    return Fit(
        w_full=solution.w_full,
        standard_errors=noise * solution.factor.sensitivity,
        r_squared=_r_squared(problem, solution),
        rmse=missed / sqrt(m),
        names=names,
        rows=m,
        has_intercept=intercept,
        ridge=ridge,
        _solution=solution,
    )


def _r_squared(problem: Problem, solution: Solution) -> float:
    if not solution.y_length:
        return nan
    share = 1 - (solution.residual_length / solution.y_length) ** 2
    if share > LITTLE_EXPLAINED:
        return share
    w = solution.w_full[problem.features] / solution.y_length
    explained = solution.factor.R[problem.features, problem.features] @ w
    return float(explained @ explained + problem.ridge * w @ w)
