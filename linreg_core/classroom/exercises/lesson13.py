"""Exercises for 13_other_libraries. They need NumPy alone, as every lesson imports this file."""

import numpy as np

from ..checker.samples import TALL
from .kinds import Mistake, Question, task


def _with_ones(X: np.ndarray) -> np.ndarray:
    return np.c_[np.ones(len(X)), X]


@task(
    inputs=lambda s: (s.X, s.y),
    sizes=TALL,
    without=["fit"],
    why="`lstsq` fits just the columns that it is given, and the weights come first in its answer.",
    hints=[
        "`lstsq` adds no ones, so add them first.",
        "`np.c_[np.ones(len(X)), X]` is the table to give it.",
        "It returns four things. `[0]` picks the first.",
    ],
    mistakes=[
        Mistake(
            "no_ones",
            "left out the ones",
            lambda X, y: np.linalg.lstsq(X, y)[0],
            "That fit has no intercept. `lstsq` does not add the column of ones for you.",
        ),
        Mistake(
            "all_four",
            "returned all four results",
            lambda X, y: np.linalg.lstsq(_with_ones(X), y),
            "That is all four things that `lstsq` returns. Keep only the weights.",
        ),
        Mistake(
            "all_four_and_no_ones",
            "returned all four results, and left out the ones",
            lambda X, y: np.linalg.lstsq(X, y),
            "Two things: `lstsq` returns more than the weights, and it does not add the ones.",
        ),
        Mistake(
            "ones_last",
            "put the intercept last",
            lambda X, y: np.linalg.lstsq(np.c_[X, np.ones(len(X))], y)[0],
            "The numbers are right, but the intercept is last. Put the ones in the first column.",
        ),
        Mistake(
            "intercept_dropped",
            "dropped the intercept",
            lambda X, y: np.linalg.lstsq(_with_ones(X), y)[0][1:],
            "Those are the features' weights. Keep the intercept in front of them.",
        ),
    ],
)
def fit_with_lstsq(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    X_b = np.c_[np.ones(len(X)), X]
    return np.linalg.lstsq(X_b, y)[0]


def _intercept_first(x: np.ndarray, y: np.ndarray, x_new: np.ndarray) -> np.ndarray:
    w0, w1 = np.polyfit(x, y, 1)
    return w0 + w1 * x_new


@task(
    inputs=lambda s: (s.X[:, 0], s.y, s.w_full),
    sizes=TALL,
    starter=_intercept_first,
    why="`polyfit` lists the highest power first, so its intercept comes last.",
    hints=[
        "Compare the two lines that the cell above printed.",
        "Which of `polyfit`'s two numbers is the intercept?",
    ],
    mistakes=[
        Mistake(
            "slope_as_intercept",
            "took polyfit's slope for the intercept",
            _intercept_first,
            "The slope and the intercept are still in each other's places.",
        ),
        Mistake(
            "old_rows",
            "predicted at the fitted rows",
            lambda x, y, x_new: np.polyval(np.polyfit(x, y, 1), x),
            "The line is right, but those are its predictions at `x`. Predict at `x_new`.",
        ),
        Mistake(
            "x_from_y",
            "swapped x and y",
            lambda x, y, x_new: _intercept_first(y, x, x_new),
            "Now `x` is fitted from `y`. The arguments were in the right order; look at the order "
            "of what comes back.",
        ),
    ],
)
def predict_with_polyfit(x: np.ndarray, y: np.ndarray, x_new: np.ndarray) -> np.ndarray:
    w1, w0 = np.polyfit(x, y, 1)
    return w0 + w1 * x_new


Question(
    name="large_p_value",
    right="c",
    explanations={
        "a": "Zero is in the interval, but so is 14 grams a millimetre. Failing to rule zero out "
        "does not prove it.",
        "b": "The p-value supposes that the weight is zero, and gives the chance of data like "
        "ours. It is not the chance that the weight is zero.",
        "c": "The interval holds zero, and some sizeable weights too. It speaks only of this "
        "model, in which the other two features are already known.",
        "d": "Each weight is measured with the other features held fixed. Alone, bill length does "
        'predict mass: try `fit(birds["bill_length_mm"], y)`.',
    },
    hints=[
        "Read the interval at the end of that row. Which weights does it allow?",
        "Lesson 10 showed that a weight depends on which other features are in the model.",
    ],
)

Question(
    name="forgotten_constant",
    right="a",
    explanations={
        "a": "As in lesson 01, the model is pinned to the origin. Its R² even rises, because it is "
        "then measured against predicting zero, not the mean. Look for the row called `const`.",
        "b": "The other weights must make up for the missing intercept, so they change too.",
        "c": "scikit-learn and our `fit` add the ones for you. `sm.OLS` does not.",
        "d": "A model with no intercept is allowed, so nothing stops you.",
    },
    hints=[
        "In this respect `sm.OLS` is like `lstsq`.",
        "What did lesson 01's line do without its column of ones?",
    ],
)
