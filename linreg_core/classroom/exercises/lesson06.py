"""Exercises for 06_why_it_works."""

import numpy as np

from ..checker.samples import TALL, Sample
from .kinds import Question, task


@task(
    inputs=lambda s: (s.X_b, s.y, s.w_full),
    why="`X_b.T @ residuals` holds one dot product for each column, and so one slope per weight.",
    hints=[
        "The gradient has one entry for each weight.",
        "The formula is −(2/m) Xᵀr, and m is `len(y)`.",
        "Multiply `X_b.T @ residuals` by `-2 / len(y)`.",
    ],
    mistakes=[
        (
            lambda X, y, w: 2 / len(y) * X.T @ (y - X @ w),
            "The sign is reversed: yours points downhill. The gradient points uphill.",
        ),
        (
            lambda X, y, w: -X.T @ (y - X @ w) / len(y),
            "Yours is half the gradient. The slope of r² is 2r, so a 2 is missing.",
        ),
        (
            lambda X, y, w: -2 * X.T @ (y - X @ w),
            "That is the gradient of the sum of squares. For the mean, divide by the rows.",
        ),
    ],
)
def gradient(X_b: np.ndarray, y: np.ndarray, w: np.ndarray) -> np.ndarray:
    residuals = y - X_b @ w
    return -2 / len(y) * X_b.T @ residuals


def _best_or_not(s: Sample) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the best weights, or ones whose residuals lean on just one or two columns."""
    leans = {5: [0, 0, 1], 6: [1, 0], 8: [1, -1], 9: [0, 0, 1, 0]}.get(s.m, np.zeros(s.n + 1))
    return s.X_b, s.y, s.best - np.linalg.solve(s.G, leans) * 100 + 1e-14


@task(
    inputs=_best_or_not,
    sizes=TALL,
    starter=lambda X, y, w: np.allclose(np.sum(y - X @ w), 0),
    why="A zero sum is a right angle with the ones only. The best fit has one with every column.",
    hints=[
        "The sum of the residuals is their dot product with which column?",
        "Any line through the middle of the points passes this test, whatever its slope.",
        "Every entry of `X_b.T @ residuals` must be close to zero.",
    ],
    mistakes=[
        (
            lambda X, y, w: np.allclose(y - X @ w, 0),
            "You say False even for the best fit. Its residuals need not be zero, and their dot "
            "products with the columns are zero only up to rounding.",
        ),
        (
            lambda X, y, w: np.allclose(np.sum(X.T @ (y - X @ w)), 0),
            "You add the dot products up, so they can cancel. Each must be zero by itself.",
        ),
        (
            lambda X, y, w: np.allclose(X[:, 1] @ (y - X @ w), 0),
            "You test one column. The residual must be at right angles to all of them.",
        ),
    ],
)
def is_best_fit(X_b: np.ndarray, y: np.ndarray, w: np.ndarray) -> bool:
    # Xᵀr = 0 with a term on each side, so that the tolerance suits any units.
    return np.allclose(X_b.T @ (X_b @ w), X_b.T @ y)


Question(
    name="residuals_sum_to_zero",
    right="c",
    explanations={
        "a": "The derivation assumed nothing about the noise. The sum is zero for any y at all.",
        "b": "The sum is zero for three points as well: −1 + 2 − 1.",
        "c": "The residual is at right angles to every column, and its dot product with the ones "
        "is its sum. Without a bias column the sum is usually not zero.",
        "d": "Least squares makes the squares small. Fit the taxi rides without the ones, and the "
        "residuals do not add up to zero.",
    },
    hints=["Write out the first row of Xᵀr = 0.", "What is the dot product of r with (1, 1, 1)?"],
)


@task(
    inputs=lambda s: (s.X_b,),
    sizes=TALL,
    why="The shadow is Xw = X(XᵀX)⁻¹Xᵀy. Everything in front of y is the matrix.",
    hints=[
        "The shadow of y is `X_b @ w`.",
        "Replace w with the normal equation.",
        "You now have four factors. Return the product of the three that are not y.",
    ],
    mistakes=[
        (
            lambda X: np.linalg.pinv(X),
            "That matrix turns y into the weights. One more factor turns weights into predictions.",
        ),
        (lambda X: X @ X.T, "The shape is right, but (XᵀX)⁻¹ is missing from the middle."),
        (
            lambda X: np.eye(len(X)) - X @ np.linalg.pinv(X),
            "That matrix turns y into the residual, the part that is not in the shadow.",
        ),
    ],
)
def shadow_matrix(X_b: np.ndarray) -> np.ndarray:
    return X_b @ np.linalg.inv(X_b.T @ X_b) @ X_b.T
