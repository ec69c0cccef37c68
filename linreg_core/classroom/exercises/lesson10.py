"""Exercises for 10_real_data."""

import numpy as np

from ... import fit, rmse
from ..checker.samples import TALL, Sample
from .kinds import Question, task


def _with_gaps(s: Sample) -> tuple[np.ndarray, np.ndarray]:
    s.X[1, -1] = s.y[-1] = np.nan
    return s.X, s.y


@task(
    inputs=_with_gaps,
    sizes=TALL,
    why="One mask, used on both arrays, keeps each row of X beside its own y.",
    hints=[
        "A row must go if its X has a gap, or if its y is one.",
        "`np.isnan(y)` marks the gaps in y, and `|` means “or”.",
        "Join `gap_in_X` and `np.isnan(y)` with `|`.",
    ],
    mistakes=[
        (
            lambda X, y: (X[~np.isnan(X).any(axis=1)], y[~np.isnan(X).any(axis=1)]),
            "A gap in y is still there. Find it with `np.isnan(y)`; `y == np.nan` is never True.",
        ),
        (
            lambda X, y: (X[~np.isnan(y)], y[~np.isnan(y)]),
            "A gap in X is still there. Drop a row if either array has one.",
        ),
        (lambda X, y: (X, y), "Nothing was dropped. One gap is enough: use “or”, not “and”."),
    ],
)
def complete_rows(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    gap_in_X = np.isnan(X).any(axis=1)
    drop = gap_in_X | np.isnan(y)
    return X[~drop], y[~drop]


@task(
    inputs=lambda s: (s.X, s.y, np.arange(s.m) % 3 == 0),
    sizes=((9, 1), (15, 3), (20, 2)),
    starter=lambda X, y, held: rmse(y[held], fit(X, y).predict(X[held])),
    why="The model must not see the rows that it is tested on.",
    hints=[
        "Which rows does the model learn from?",
        "`~held_out` is True wherever `held_out` is False.",
        "Fit on `X[~held_out]` and `y[~held_out]`.",
    ],
    mistakes=[
        (
            lambda X, y, held: fit(X[~held], y[~held]).rmse,
            "You fit the right rows, but then score those same rows. Score the held-out ones.",
        ),
        (
            lambda X, y, held: fit(X[held], y[held]).rmse,
            "Now you fit the very rows that you test on. Fit the others: `~held_out`.",
        ),
        (
            lambda X, y, held: rmse(y, fit(X[~held], y[~held]).predict(X)),
            "You score all the rows, the fitted ones too. Score only the held-out ones.",
        ),
    ],
)
def held_out_rmse(X: np.ndarray, y: np.ndarray, held_out: np.ndarray) -> float:
    model = fit(X[~held_out], y[~held_out])
    return rmse(y[held_out], model.predict(X[held_out]))


@task(
    inputs=lambda s: (s.random.permutation(np.arange(s.m) % (s.n + 1)),),
    why="Group 0 is the row of all zeros, so the columns never add up to the bias column.",
    hints=[
        "`groups == 1` is the column for group 1. You need one for each group except 0.",
        "The groups that get a column are `range(1, groups.max() + 1)`.",
        "Make a list of those columns, and pass it to `np.column_stack`.",
    ],
    mistakes=[
        (
            lambda groups: np.eye(groups.max() + 1)[groups],
            "You made a column for every group. They add up to the bias column, which is the "
            "dummy trap. Leave out group 0.",
        ),
        (
            lambda groups: np.eye(groups.max() + 1)[groups][:, :-1],
            "You left out the last group. That avoids the trap too, but the baseline asked for "
            "is group 0.",
        ),
        (
            lambda groups: np.c_[groups == 1, groups == 2],
            "That serves three groups only. Take their number from `groups.max()`.",
        ),
    ],
)
def dummy_columns(groups: np.ndarray) -> np.ndarray:
    return np.column_stack([groups == g for g in range(1, groups.max() + 1)]).astype(float)


Question(
    name="sign_flip",
    right="d",
    explanations={
        "a": "Both standard errors are small beside their weights. Neither sign is an accident.",
        "b": "The arithmetic is sound in both fits, and exact fractions would agree with them.",
        "c": "A regression compares birds. It does not say what would happen if you changed one.",
        "d": "A weight compares rows that agree on all the other features. Among all penguins a "
        "deep bill suggests a light species; within a species it suggests a big bird.",
    },
    hints=[
        "Where are the Gentoos in the plots?",
        "You must guess a penguin's mass from its bill. Does it help to know its species?",
    ],
)
