"""Exercises for 07_how_close."""

import numpy as np

from ..checker.samples import TALL
from .kinds import Question, task


@task(
    inputs=lambda s: (s.X_b, 1.5 + s.n),
    why="The variances are on the diagonal of σ²(XᵀX)⁻¹, and a standard error is the root of one.",
    hints=[
        "You need one number for each weight, and `covariance` is a whole matrix.",
        "`np.diag` picks out the diagonal, which holds the variances.",
        "Take `np.sqrt` of that diagonal.",
    ],
    mistakes=[
        (
            lambda X, sigma: sigma**2 * np.diag(np.linalg.inv(X.T @ X)),
            "Those are the variances. A standard error is the square root of a variance.",
        ),
        (
            lambda X, sigma: sigma * np.sqrt(np.linalg.inv(X.T @ X)),
            "You take the root of the whole matrix. Only its diagonal holds variances.",
        ),
        (
            lambda X, sigma: sigma / np.sqrt(np.diag(X.T @ X)),
            "You turn over the diagonal of XᵀX. Invert the whole matrix, then take the diagonal.",
        ),
    ],
)
def standard_errors(X_b: np.ndarray, sigma: float) -> np.ndarray:
    covariance = sigma**2 * np.linalg.inv(X_b.T @ X_b)
    return np.sqrt(np.diag(covariance))


@task(
    inputs=lambda s: (s.X_b, s.y, s.best),
    sizes=TALL,
    why="Each fitted weight soaks up one row's worth of noise, so it costs one row in the divisor.",
    hints=[
        "It is the RMSE with a different divisor.",
        "The divisor is the number of rows minus the number of weights, whatever that is.",
        "Divide the sum of squared residuals by `len(y) - len(w)`, then take the root.",
    ],
    mistakes=[
        (
            lambda X, y, w: np.mean((y - X @ w) ** 2) ** 0.5,
            "That is the RMSE, which runs low because the fit has bent towards the noise. "
            "Take the number of weights off the divisor.",
        ),
        (
            lambda X, y, w: (np.sum((y - X @ w) ** 2) / (len(y) - 2)) ** 0.5,
            "m − 2 is right for a line, which has two weights. Here there may be more.",
        ),
        (
            lambda X, y, w: (np.sum((y - X @ w) ** 2) / (len(y) - 1)) ** 0.5,
            "m − 1 allows for the intercept alone. Every weight costs a row.",
        ),
        (
            lambda X, y, w: (np.sum((y - X @ w) ** 2) / (len(y) - len(w) + 1)) ** 0.5,
            "You subtract the number of features. The intercept is a weight too.",
        ),
        (
            lambda X, y, w: np.sum((y - X @ w) ** 2) / (len(y) - len(w)),
            "That estimates σ². Take the square root.",
        ),
    ],
)
def estimate_sigma(X_b: np.ndarray, y: np.ndarray, w: np.ndarray) -> float:
    residuals = y - X_b @ w
    return np.sqrt(residuals @ residuals / (len(y) - len(w)))


@task(
    inputs=lambda s: (s.y, s.X[:, 0] / 2 + 0.1, 15.0),
    sizes=(*TALL, (60, 1)),
    starter=lambda e, errors, truth: np.mean((e - 2 * errors <= truth) | (truth <= e + 2 * errors)),
    why="The truth is inside only if it is above the low end and below the high end.",
    hints=[
        "Can you think of any truth for which it would report a miss?",
        "For arrays, `|` means “or” and `&` means “and”.",
        "Both conditions must hold.",
    ],
    mistakes=[
        (
            lambda e, errors, truth: np.mean(np.abs(e - truth) <= errors),
            "Your intervals reach one standard error each way. They should reach two.",
        ),
        (
            lambda e, errors, truth: np.sum(np.abs(e - truth) <= 2 * errors),
            "That is the count of hits. Return their share.",
        ),
        (
            lambda e, errors, truth: np.mean(np.abs(e - truth) > 2 * errors),
            "That is the share of misses. Return the share of hits.",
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
