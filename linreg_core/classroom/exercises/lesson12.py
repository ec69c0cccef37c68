"""Exercises for 12_trusting_a_prediction."""

import numpy as np

from ..checker.samples import TALL
from .kinds import Mistake, Question, task


def _h(X_b: np.ndarray, row: np.ndarray) -> float:
    return row @ np.linalg.inv(X_b.T @ X_b) @ row


def _shadow(X_b: np.ndarray) -> np.ndarray:
    return X_b @ np.linalg.inv(X_b.T @ X_b) @ X_b.T


@task(
    inputs=lambda s: (s.X_b, np.r_[1, s.w + 4], 1.5 + s.n),
    why="The noise's variance, σ², and the line's, σ²h, add up. The root undoes the squares.",
    hints=[
        "First find h. It needs the inverse of the Gram matrix of `X_b`.",
        "h is `row @ G_inv @ row`, once you have made `G_inv` inside the function.",
        "Then turn σ√(1 + h) into NumPy, with `np.sqrt`.",
    ],
    mistakes=[
        Mistake(
            "line_only",
            "left out the new point's noise",
            lambda X_b, row, sigma: sigma * np.sqrt(_h(X_b, row)),
            "That is the doubt about the line alone. A new point brings its own noise as well.",
        ),
        Mistake(
            "spreads_added",
            "added standard deviations",
            lambda X_b, row, sigma: sigma + sigma * np.sqrt(_h(X_b, row)),
            "You add the two standard deviations. It is their squares that add up.",
        ),
        Mistake(
            "variance",
            "returned the variance",
            lambda X_b, row, sigma: sigma**2 * (1 + _h(X_b, row)),
            "That is the variance. Its square root is the standard deviation.",
        ),
        Mistake(
            "half_the_interval",
            "returned two standard deviations",
            lambda X_b, row, sigma: 2 * sigma * np.sqrt(1 + _h(X_b, row)),
            "That is two standard deviations, the reach of the 95% interval. Return one.",
        ),
        Mistake(
            "not_inverted",
            "did not invert XᵀX",
            lambda X_b, row, sigma: sigma * np.sqrt(1 + row @ X_b.T @ X_b @ row),
            "Your h is made from XᵀX itself, so more rows would mean more doubt. Use its inverse.",
        ),
    ],
)
def prediction_spread(X_b: np.ndarray, row: np.ndarray, sigma: float) -> float:
    h = row @ np.linalg.inv(X_b.T @ X_b) @ row
    return sigma * np.sqrt(1 + h)


Question(
    name="a_million_rides",
    right="b",
    explanations={
        "a": "More rows shrink h towards 0. But look at σ√(1 + h): what is left when h is 0?",
        "b": "h falls towards 0, so the line is pinned down. The 1 in σ√(1 + h) stays: no amount "
        "of data tells you the next ride's own noise.",
        "c": "It is the other way round. Which of σ√h and σ√(1 + h) goes to 0 with h?",
        "d": "More rows make XᵀX larger and its inverse smaller, so h does shrink.",
    },
    hints=["More rows make h smaller.", "Put h = 0 into σ√h, and into σ√(1 + h)."],
)


def _row_totals(X_b: np.ndarray) -> np.ndarray:
    P = X_b @ np.linalg.inv(X_b.T @ X_b) @ X_b.T
    return P.sum(axis=1)


@task(
    inputs=lambda s: (s.X_b,),
    sizes=TALL,
    starter=_row_totals,
    why="Entry (i, i) of P is the say that row i's target has in row i's own prediction.",
    hints=[
        "`P` is right. Its row i holds the say of every target in prediction i.",
        "From row i you want only entry i.",
        "`np.diag` picks those entries out.",
    ],
    mistakes=[
        Mistake(
            "all_ones",
            "gave every row 1",
            _row_totals,
            "Every row still gets 1, which is what each row or column of P adds up to. You need "
            "one entry from each row.",
        ),
        Mistake(
            "whole_matrix",
            "returned all of P",
            _shadow,
            "That is the whole of P. Pick one entry from each row.",
        ),
        Mistake(
            "first_row",
            "returned one row of P",
            lambda X_b: _shadow(X_b)[0],
            "That is each target's say in the first prediction, not its say in its own.",
        ),
        Mistake(
            "averaged",
            "gave every row 1/m",
            lambda X_b: _shadow(X_b).mean(axis=1),
            "Every row now gets 1/m, as each row of P adds up to 1. Pick one entry from each row.",
        ),
        Mistake(
            "total",
            "added up the leverages",
            lambda X_b: np.trace(_shadow(X_b)),
            "That is the total of the leverages, the number of weights. Return one for each row.",
        ),
    ],
)
def leverages(X_b: np.ndarray) -> np.ndarray:
    P = X_b @ np.linalg.inv(X_b.T @ X_b) @ X_b.T
    return np.diag(P)


Question(
    name="read_the_fan",
    right="c",
    explanations={
        "a": "The residuals average zero in every fit that has a bias column, good or bad. Look "
        "at how far they spread.",
        "b": "That would mend B, whose residuals bend. C's stay centred on zero all the way along.",
        "c": "One σ is estimated for all the rows. It is too large for the quiet ones on the left, "
        "and too small for the noisy ones on the right.",
        "d": "One σ is estimated for all the rows, and it lies between the extremes. Is it too "
        "small for the rows on the left?",
    },
    hints=[
        "Does the middle of C's cloud leave the zero line? Does its height change?",
        "The formula σ√(1 + h) has only one σ.",
    ],
)
