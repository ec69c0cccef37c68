"""Exercises for 07_how_close."""

import numpy as np

from ..checker.samples import TALL
from .kinds import Mistake, Question, task


@task(
    inputs=lambda s: (s.X_b, s.m / 4),
    why="The variances are on the diagonal of σ²(XᵀX)⁻¹, and a standard error is the root of one.",
    hints=[
        "You need one number for each weight, and `covariance` is a whole matrix.",
        "`np.diag` picks out the diagonal, which holds the variances.",
        "Take `np.sqrt` of that diagonal.",
    ],
    mistakes=[
        Mistake(
            "variances",
            "returned the variances",
            lambda X, sigma: sigma**2 * np.diag(np.linalg.inv(X.T @ X)),
            "Those are the variances. A standard error is the square root of a variance.",
        ),
        Mistake(
            "whole_matrix",
            "took the root of the whole matrix",
            lambda X, sigma: sigma * np.sqrt(np.linalg.inv(X.T @ X)),
            "You take the root of the whole matrix. Only its diagonal holds variances.",
        ),
        Mistake(
            "covariance",
            "returned the covariance matrix",
            lambda X, sigma: sigma**2 * np.linalg.inv(X.T @ X),
            "That is the whole covariance matrix. Pick out the variances, and then take their "
            "roots.",
        ),
        Mistake(
            "diagonal_first",
            "turned over the diagonal of XᵀX",
            lambda X, sigma: sigma / np.sqrt(np.diag(X.T @ X)),
            "You turn over the diagonal of XᵀX. Invert the whole matrix, then take the diagonal.",
        ),
        Mistake(
            "divided_by_rows",
            "divided by √m again",
            lambda X, sigma: sigma * np.sqrt(np.diag(np.linalg.inv(X.T @ X)) / len(X)),
            "You divide by the root of the number of rows, as for a mean. (XᵀX)⁻¹ has allowed for "
            "the rows already.",
        ),
    ],
)
def standard_errors(X_b: np.ndarray, sigma: float) -> np.ndarray:
    covariance = sigma**2 * np.linalg.inv(X_b.T @ X_b)
    return np.sqrt(np.diag(covariance))


def _squares(X_b: np.ndarray, y: np.ndarray, w_full: np.ndarray) -> float:
    return np.sum((y - X_b @ w_full) ** 2)


@task(
    inputs=lambda s: (s.X_b, s.y, s.best),
    sizes=TALL,
    why="Each fitted weight soaks up one row's worth of noise, so it costs one row in the divisor.",
    hints=[
        "It is the RMSE with a different divisor.",
        "The divisor is the number of rows minus the number of weights, whatever that is.",
        "Divide the sum of squared residuals by `len(y) - len(w_full)`, then take the root.",
    ],
    mistakes=[
        Mistake(
            "rmse",
            "divided by m",
            lambda X, y, w: (_squares(X, y, w) / len(y)) ** 0.5,
            "That is the RMSE, which divides by all m rows. It runs low because the fit has bent "
            "towards the noise. Take the number of weights off the divisor.",
        ),
        Mistake(
            "two_weights",
            "divided by m − 2",
            lambda X, y, w: (_squares(X, y, w) / (len(y) - 2)) ** 0.5,
            "You divide by m − 2. That is right for a line, which has two weights, but here there "
            "may be more.",
        ),
        Mistake(
            "one_weight",
            "divided by m − 1",
            lambda X, y, w: (_squares(X, y, w) / (len(y) - 1)) ** 0.5,
            "You divide by m − 1, which allows for the intercept alone. Every weight costs a row.",
        ),
        Mistake(
            "intercept_not_counted",
            "did not count the intercept",
            lambda X, y, w: (_squares(X, y, w) / (len(y) - len(w) + 1)) ** 0.5,
            "Your divisor takes off only the number of features. The intercept is a weight too.",
        ),
        Mistake(
            "intercept_counted_twice",
            "counted the intercept twice",
            lambda X, y, w: (_squares(X, y, w) / (len(y) - len(w) - 1)) ** 0.5,
            "Your divisor takes off one too many. The weights, like the columns of `X_b`, include "
            "the intercept already.",
        ),
        Mistake(
            "no_root",
            "estimated σ²",
            lambda X, y, w: _squares(X, y, w) / (len(y) - len(w)),
            "That estimates σ². Take the square root.",
        ),
        Mistake(
            "mse",
            "returned the MSE",
            lambda X, y, w: _squares(X, y, w) / len(y),
            "That is the MSE. Take the number of weights off the divisor, and then take the root.",
        ),
        Mistake(
            "divided_twice",
            "divided the mean square again",
            lambda X, y, w: (_squares(X, y, w) / len(y) / (len(y) - len(w))) ** 0.5,
            "You divide twice: a mean has divided by m already. Start from the sum of the squares.",
        ),
        Mistake(
            "spread_of_y",
            "measured the spread of y",
            lambda X, y, w: np.std(y),
            "That is the spread of y itself, which includes the trend. The noise shows in the "
            "residuals.",
        ),
    ],
)
def estimate_sigma(X_b: np.ndarray, y: np.ndarray, w_full: np.ndarray) -> float:
    residuals = y - X_b @ w_full
    return np.sqrt(residuals @ residuals / (len(y) - len(w_full)))


def _coverage(estimates: np.ndarray, errors: np.ndarray, truth: float) -> float:
    low, high = estimates - 2 * errors, estimates + 2 * errors
    return np.mean((low <= truth) | (truth <= high))


@task(
    inputs=lambda s: (s.y, abs(s.X[:, 0]) / 2 + 0.1, -4.0 if s.signed else 14.0 + s.n),
    sizes=(*TALL, (60, 1)),
    starter=_coverage,
    why="The truth is inside only if it is above the low end and below the high end.",
    hints=[
        "Can you think of any truth for which it would report a miss?",
        "For arrays, `|` means “or” and `&` means “and”.",
        "Both conditions must hold.",
    ],
    mistakes=[
        Mistake(
            "either_end",
            "accepted either condition",
            _coverage,
            "With `|`, one of the two conditions is enough, and one always holds. The truth is "
            "inside only if both do.",
            seen=r"<=? truth\)? \| \(?truth <",
        ),
        Mistake(
            "one_error",
            "reached one standard error each way",
            lambda e, errors, truth: np.mean(np.abs(e - truth) <= errors),
            "Your intervals reach one standard error each way. They should reach two.",
        ),
        Mistake(
            "count",
            "returned the count",
            lambda e, errors, truth: np.sum(np.abs(e - truth) <= 2 * errors),
            "That is the count of hits. Return their share.",
        ),
        Mistake(
            "percent",
            "returned a percentage",
            lambda e, errors, truth: 100 * np.mean(np.abs(e - truth) <= 2 * errors),
            "That is a percentage. Return a share, between 0 and 1.",
        ),
        Mistake(
            "misses",
            "returned the share of misses",
            lambda e, errors, truth: np.mean(np.abs(e - truth) > 2 * errors),
            "That is the share of misses. Return the share of hits.",
        ),
        Mistake(
            "one_end",
            "tested one end",
            lambda e, errors, truth: np.mean(e - 2 * errors <= truth),
            "Only the low end counts in your test. The truth must also be below the high end.",
        ),
        Mistake(
            "one_end",
            "tested one end",
            lambda e, errors, truth: np.mean(truth <= e + 2 * errors),
            "Only the high end counts in your test. The truth must also be above the low end.",
        ),
    ],
)
def coverage(estimates: np.ndarray, errors: np.ndarray, truth: float) -> float:
    low, high = estimates - 2 * errors, estimates + 2 * errors
    return np.mean((low <= truth) & (truth <= high))


Question(
    name="pin_down_the_slope",
    right="c",
    explanations={
        "a": "Twice the rows halves the variance. The standard error, its root, falls by only 29%.",
        "b": "With every x near 1 you learn the height there, and almost nothing about the tilt. "
        "The standard error would grow.",
        "c": "Points far apart hold a line as two hands hold a pole. Three times the spread of x "
        "gives a third of the standard error, provided that the truth is still a line out there.",
        "d": "Copies carry no new information. The formula would report a smaller error only "
        "because it takes each row's noise to be independent, which is no longer true.",
    },
    hints=[
        "Try each plan with your `standard_errors`, on an `X_b` that you make up.",
        "Would you steady a long pole with your hands close together, or far apart?",
    ],
)
