"""Exercises for 01_bias_column."""

import numpy as np

from .kinds import Mistake, Number, Question, task


@task(
    inputs=lambda s: (s.X, s.w),
    why="`@` takes the dot product of each row with `w`, so one line serves any number of rows.",
    hints=[
        "You need one number for each row of `X`.",
        "Each number is the dot product of a row with `w`.",
        "`X[0] @ w` does the first row. Leave out the `[0]`.",
    ],
    mistakes=[
        Mistake(
            "entry_by_entry",
            "multiplied entry by entry",
            lambda X, w: X * w,
            "You multiply entry by entry and add nothing up, so your result is as big as `X`. The "
            "products in each row need adding; `@` does both.",
        ),
        Mistake(
            "one_total",
            "added all the rows together",
            lambda X, w: np.sum(X * w),
            "You add up all the rows together. Each row needs a sum of its own.",
        ),
        Mistake(
            "summed_columns",
            "added down the columns",
            lambda X, w: np.sum(X * w, axis=0),
            "You add the products down each column, which gives one sum for each feature. Add "
            "along each row. Both `axis=0` and Python's own `sum` go down the columns.",
        ),
        Mistake(
            "first_row",
            "used only the first row",
            lambda X, w: X[0] @ w,
            "That is the sum for the first row only. Every row of `X` needs one.",
        ),
        Mistake(
            "summed_first",
            "added the features before weighting them",
            lambda X, w: X.sum(axis=1) * w.sum(),
            "You add the features up before weighting them. Each must meet its own weight first.",
        ),
    ],
)
def weighted_sums(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    return X @ w


@task(
    inputs=lambda s: (s.X,),
    why="`len(X)` counts the rows, and the ones go first so that they meet w₀.",
    hints=[
        "The result has the same rows as `X`, and one more column.",
        "`np.ones(len(X))` makes a one for each row.",
        "Give `np.column_stack` a list of two things: the ones, then `X`.",
    ],
    mistakes=[
        Mistake(
            "no_ones",
            "returned X without the ones",
            lambda X: X,
            "The ones are missing: this is `X` as it came in. Return the stacked array.",
        ),
        Mistake(
            "ones_last",
            "put the ones last",
            lambda X: np.c_[X, np.ones(len(X))],
            "Your ones are the last column. w₀ is the first weight, so they must come first.",
        ),
        Mistake(
            "ones_twice",
            "added two columns of ones",
            lambda X: np.c_[np.ones((len(X), 2)), X],
            "You add two columns of ones. There is one intercept, so one column is enough.",
        ),
        Mistake(
            "table_of_ones",
            "added a whole table of ones",
            lambda X: np.c_[np.ones(X.shape), X],
            "Your ones have the shape of `X`, so you add a column for every feature. There is one "
            "intercept, so one column is enough.",
        ),
        Mistake(
            "zeros",
            "added a column of zeros",
            lambda X: np.c_[np.zeros(len(X)), X],
            "Your new column holds zeros. w₀ · 0 is 0, so the intercept would vanish. Use ones.",
        ),
        Mistake(
            "row_of_ones",
            "added a row of ones",
            lambda X: np.vstack([np.ones(X.shape[1]), X]),
            "You add a row of ones, which is an extra car. The intercept needs a column.",
        ),
        Mistake(
            "added_one",
            "added 1 to every entry",
            lambda X: X + 1,
            "You add 1 to every entry. The ones should be a new column beside `X`, which stays as "
            "it is.",
        ),
        Mistake(
            "overwrote_column",
            "overwrote the first column",
            lambda X: np.c_[np.ones(len(X)), X[:, 1:]],
            "Your ones take the place of the first feature, which is lost. They should be an "
            "extra column.",
        ),
        Mistake(
            "only_ones",
            "returned only the ones",
            lambda X: np.ones(len(X)),
            "Those are the ones alone. Put `X` beside them.",
            seen="ones",
        ),
    ],
)
def add_bias_column(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


def _predict_prices(X: np.ndarray, w0: float, w: np.ndarray) -> np.ndarray:
    X_b = np.c_[np.ones(len(X)), X]
    w_full = np.concatenate([w, [w0]])
    return X_b @ w_full


@task(
    inputs=lambda s: (s.X, s.w0, s.w),
    starter=_predict_prices,
    why="The ones are the first column, so w₀ must be the first weight.",
    hints=[
        "Which weight gets multiplied by the ones?",
        "The columns and the weights are paired in order: first with first.",
        "Change the order inside `np.concatenate`.",
    ],
    mistakes=[
        Mistake(
            "intercept_last",
            "left w0 as the last weight",
            _predict_prices,
            "The ones are the first column and `w0` is the last weight, so they miss each other.",
        ),
        Mistake(
            "no_intercept",
            "dropped the intercept",
            lambda X, w0, w: X @ w,
            "Now the intercept is gone: every prediction is short by `w0`.",
        ),
        Mistake(
            "moved_both",
            "moved both the ones and w0",
            lambda X, w0, w: np.c_[X, np.ones(len(X))] @ np.r_[w0, w],
            "You moved both the ones and `w0`, so they still miss each other. Move only one.",
        ),
        Mistake(
            "intercept_twice",
            "added the intercept twice",
            lambda X, w0, w: X @ w + 2 * w0,
            "The intercept is counted twice. The column of ones adds it already.",
        ),
        Mistake(
            "intercept_one",
            "used 1 for the intercept",
            lambda X, w0, w: X @ w + 1,
            "Your intercept is 1. The column holds ones, but the weight that they meet is `w0`.",
        ),
        Mistake(
            "weights_reversed",
            "reversed all the weights",
            lambda X, w0, w: X @ w[::-1] + w0,
            "`w0` is in its place, but the other weights are now in reverse order, so they meet "
            "the wrong features.",
        ),
    ],
)
def predict_prices(X: np.ndarray, w0: float, w: np.ndarray) -> np.ndarray:
    X_b = np.c_[np.ones(len(X)), X]
    w_full = np.concatenate([[w0], w])
    return X_b @ w_full


Question(
    name="column_of_twos",
    right="b",
    explanations={
        "a": "The weights are chosen after the column is, so they can make up for it. "
        "Which w₀ gives the same line as before?",
        "b": "2 · (w₀/2) is the old intercept, so the same lines are on offer and the same one "
        "wins. We use ones so that w₀ can be read as the intercept itself.",
        "c": "The intercept is now 2 · w₀. Doubling w₀ as well would make it four times too big.",
        "d": "Only a column of zeros would do that. Any other constant can lift the line.",
    },
    hints=[
        "With twos, each prediction is 2 · w₀ + w₁x.",
        "The best line has not changed. If it crosses the axis at 2.6, what must 2 · w₀ be?",
    ],
)

Number(
    name="by_hand_prediction",
    right=10400,
    why="Each feature meets its own weight, and the intercept is added once: "
    "5000 + 2000 + 3000 + 400.",
    hints=[
        "Multiply each feature by its own weight.",
        "The first product is 100 × 20.",
        "Add the three products, then add the intercept once.",
    ],
    mistakes=[
        Mistake(
            "no_intercept",
            "left out the intercept",
            5400,
            "That is the weighted sum alone. Add the intercept.",
        ),
        Mistake(
            "intercept_repeated",
            "added the intercept once per feature",
            20400,
            "That has the intercept three times. It is added once, not once per feature.",
        ),
        Mistake(
            "no_weights",
            "left out the weights",
            5530,
            "That adds the features as they are. Multiply each by its weight first.",
        ),
        Mistake(
            "weights_added",
            "added the weights to the features",
            5651,
            "That adds each weight to its feature. Multiply them.",
        ),
        Mistake(
            "weights_reversed",
            "paired the weights in reverse",
            16100,
            "That pairs the weights in reverse. The first weight goes with the first feature.",
        ),
        Mistake(
            "feature_left_out",
            "left out popularity",
            10000,
            "That leaves out popularity. Its weight is 1, not 0.",
        ),
        Mistake(
            "copied_example",
            "priced the worked example's car",
            11745,
            "That is the price of the table's first car. This car has other features.",
        ),
    ],
)
