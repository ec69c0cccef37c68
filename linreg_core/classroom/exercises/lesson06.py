"""Exercises for 06_why_it_works."""

import numpy as np

from ..checker.samples import TALL, Sample
from .kinds import Mistake, Question, task


@task(
    inputs=lambda s: (s.X_b, s.y, s.w_full),
    why="`X_b.T @ residuals` holds one dot product for each column, and so one slope per weight.",
    hints=[
        "The gradient has one entry for each weight.",
        "The formula is −(2/m) Xᵀr, and m is `len(y)`.",
        "Multiply `X_b.T @ residuals` by `-2 / len(y)`.",
    ],
    mistakes=[
        Mistake(
            "downhill",
            "had the sign reversed",
            lambda X, y, w: 2 / len(y) * _dot_products(X, y, w),
            "The sign is reversed: yours points downhill. The gradient points uphill.",
        ),
        Mistake(
            "no_two",
            "lost the factor 2",
            lambda X, y, w: -_dot_products(X, y, w) / len(y),
            "Yours is half the gradient. The slope of r² is 2r, so a 2 is missing.",
        ),
        Mistake(
            "no_mean",
            "did not divide by the rows",
            lambda X, y, w: -2 * _dot_products(X, y, w),
            "That is the gradient of the sum of squares. For the mean, divide by the rows.",
        ),
        Mistake(
            "no_factor",
            "left out −2/m",
            lambda X, y, w: _dot_products(X, y, w),
            "That is Xᵀr alone. The factor −2/m in front is missing.",
        ),
        Mistake(
            "divided_by_weights",
            "divided by the number of weights",
            lambda X, y, w: -2 / len(w) * _dot_products(X, y, w),
            "You divide by the number of weights, or columns. m is the number of rows.",
        ),
    ],
)
def gradient(X_b: np.ndarray, y: np.ndarray, w_full: np.ndarray) -> np.ndarray:
    residuals = y - X_b @ w_full
    return -2 / len(y) * X_b.T @ residuals


# For each size of Sample, the residuals' dot products with the columns. Each fools a weaker test.
LEANS: dict[tuple[int, int], list[float]] = {
    (5, 2): [0, 0, 100],
    (6, 1): [-100, 0],
    (8, 1): [100, -100],
    (9, 3): [0, -0.5, 0, 0],
}


def _best_or_not(s: Sample) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    if s.m == 10:  # its predictions are at right angles to anything
        return s.X_b, s.y, np.zeros(s.n + 1)
    leans = LEANS.get((s.m, s.n), [0] * (s.n + 1))
    # Rounding noise is put in on purpose, so that `==` fails on every processor.
    return s.X_b, s.y, s.best - np.linalg.solve(s.G, leans) + 1e-14


def _dot_products(X_b: np.ndarray, y: np.ndarray, w_full: np.ndarray) -> np.ndarray:
    return X_b.T @ (y - X_b @ w_full)


def _is_best_fit(X_b: np.ndarray, y: np.ndarray, w_full: np.ndarray) -> bool:
    residuals = y - X_b @ w_full
    return np.allclose(residuals.sum(), 0)


@task(
    inputs=_best_or_not,
    sizes=TALL,
    starter=_is_best_fit,
    why="A zero sum is a right angle with the ones only. The best fit has one with every column.",
    hints=[
        "The sum of the residuals is their dot product with which column?",
        "Any line through the middle of the points passes this test, whatever its slope.",
        "Every entry of `X_b.T @ residuals` must be close to zero.",
    ],
    mistakes=[
        Mistake(
            "ones_only",
            "tested only the sum of the residuals",
            _is_best_fit,
            "A sum or a mean of zero is a right angle with the ones only. The other columns are "
            "not tested.",
        ),
        Mistake(
            "exact",
            "tested for exact equality",
            lambda X, y, w: False,
            "You test for exact equality, so even the best fit fails. Its dot products are zero "
            "only up to rounding.",
            seen=r"(?s)^(?=.*(@ residuals|residuals @|dot|inv|solve)).*(==|array_equal)",
        ),
        Mistake(
            "perfect_fit",
            "asked for residuals of zero",
            lambda X, y, w: False,
            "You ask for the residuals themselves to be zero, which only a perfect fit achieves. "
            "The best fit has residuals whose dot products with the columns are zero.",
            seen=r"close\((residuals, 0|y, X_b @ w|X_b @ w\w*, y)"
            r"|abs\(residuals\)|residuals \*\* 2|residuals @ residuals|norm\(residuals\)",
        ),
        Mistake(
            "products_cancel",
            "added the dot products up",
            lambda X, y, w: abs(_dot_products(X, y, w).sum()) < 1e-6,
            "You add the dot products up, so they can cancel. Each must be zero by itself.",
        ),
        Mistake(
            "no_abs",
            "forgot that dot products can be negative",
            lambda X, y, w: _dot_products(X, y, w).max() < 1e-6,
            "You catch dot products above zero, but one far below zero passes. Each must be close "
            "to zero, on either side.",
        ),
        Mistake(
            "one_column",
            "tested one column",
            lambda X, y, w: abs(_dot_products(X, y, w)[1]) < 1e-6,
            "You test one column. The residual must be at right angles to all of them.",
        ),
        Mistake(
            "two_columns",
            "tested two columns",
            lambda X, y, w: np.allclose(_dot_products(X, y, w)[:2], 0),
            "You test the first two columns. There may be more, and the residual must be at right "
            "angles to all of them.",
        ),
        Mistake(
            "predictions_only",
            "tested only against the predictions",
            lambda X, y, w: abs(w @ _dot_products(X, y, w)) < 1e-6,
            "You test one right angle, with the predictions, which even weights of zero pass. "
            "There must be one with every column.",
        ),
        Mistake(
            "skipped_ones",
            "did not test the ones",
            lambda X, y, w: np.allclose(_dot_products(X, y, w)[1:], 0),
            "You test every column but the ones. They count too.",
        ),
    ],
)
def is_best_fit(X_b: np.ndarray, y: np.ndarray, w_full: np.ndarray) -> bool:
    # Xᵀr = 0 with a term on each side, so that the tolerance suits any units.
    return np.allclose(X_b.T @ (X_b @ w_full), X_b.T @ y)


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
        "The shadow of y is `X_b @ w_full`.",
        "Replace `w_full` with the normal equation.",
        "You now have four factors. Return the product of the three that are not y.",
    ],
    mistakes=[
        Mistake(
            "weights_matrix",
            "stopped at the weights",
            lambda X: np.linalg.pinv(X),
            "That matrix turns y into the weights. One more factor turns weights into predictions.",
        ),
        Mistake(
            "no_inverse",
            "left out (XᵀX)⁻¹",
            lambda X: X @ X.T,
            "The shape is right, but (XᵀX)⁻¹ is missing from the middle.",
        ),
        Mistake(
            "residual_matrix",
            "built the matrix for the residual",
            lambda X: np.eye(len(X)) - X @ np.linalg.pinv(X),
            "That matrix turns y into the residual, the part that is not in the shadow.",
        ),
        Mistake(
            "cancelled",
            "multiplied XᵀX by its own inverse",
            lambda X: np.eye(X.shape[1]),
            "Your factors cancel to the identity, since XᵀX meets its own inverse. The order "
            "matters: X comes first of all.",
        ),
    ],
)
def shadow_matrix(X_b: np.ndarray) -> np.ndarray:
    return X_b @ np.linalg.inv(X_b.T @ X_b) @ X_b.T
