"""Exercises for 10_real_data."""

import numpy as np

from ... import fit, rmse
from ..checker.samples import TALL, Sample
from .kinds import Mistake, Question, task


def _with_gaps(s: Sample) -> tuple[np.ndarray, np.ndarray]:
    s.X[1, s.m % s.n] = s.y[-1] = np.nan
    if s.m > 8:
        s.X[2, 0] = s.y[2] = np.nan  # a gap in both
    return s.X, s.y


def _without(drop: np.ndarray, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return X[~drop], y[~drop]


def _gap_in(X: np.ndarray) -> np.ndarray:
    return np.isnan(X).any(axis=1)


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
        Mistake(
            "equals_nan",
            "compared with nan",
            lambda X, y: _without(_gap_in(X), X, y),
            "A gap in y is still there, because comparing cannot find one: nan equals nothing, "
            "not even nan. Use `np.isnan`.",
            seen=r"(==|\bis) (np\.nan|None|float)",
        ),
        Mistake(
            "gap_in_y",
            "missed the gaps in y",
            lambda X, y: _without(_gap_in(X), X, y),
            "A gap in y is still there. Drop a row if either array has one.",
        ),
        Mistake(
            "gap_in_x",
            "missed the gaps in X",
            lambda X, y: _without(np.isnan(y), X, y),
            "A gap in X is still there. Drop a row if either array has one.",
        ),
        Mistake(
            "both",
            "dropped only rows with a gap in both",
            lambda X, y: _without(_gap_in(X) & np.isnan(y), X, y),
            "You drop a row only if both X and y have a gap. One is enough: use “or”, not “and”.",
        ),
        Mistake(
            "kept_gaps",
            "kept the rows with gaps",
            lambda X, y: _without(~(_gap_in(X) | np.isnan(y)), X, y),
            "You keep the rows with gaps and drop the complete ones. `drop` should be True for a "
            "gap, since `~` turns it round afterwards.",
        ),
    ],
)
def complete_rows(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    gap_in_X = np.isnan(X).any(axis=1)
    drop = gap_in_X | np.isnan(y)
    return X[~drop], y[~drop]


def _held_out_rmse(X: np.ndarray, y: np.ndarray, held_out: np.ndarray) -> float:
    model = fit(X, y)
    return rmse(y[held_out], model.predict(X[held_out]))


@task(
    inputs=lambda s: (s.X, s.y, np.arange(s.m) % 3 == s.n % 3),
    sizes=((9, 1), (12, 2, True), (15, 3), (20, 2)),
    starter=_held_out_rmse,
    why="The model must not see the rows that it is tested on.",
    hints=[
        "Which rows does the model learn from?",
        "`~held_out` is True wherever `held_out` is False.",
        "Fit on `X[~held_out]` and `y[~held_out]`.",
    ],
    mistakes=[
        Mistake(
            "saw_test_rows",
            "fitted on all the rows",
            _held_out_rmse,
            "The model that you score was fitted on all the rows, the held-out ones too.",
        ),
        Mistake(
            "scored_training_rows",
            "scored the rows they fitted",
            lambda X, y, held: fit(X[~held], y[~held]).rmse,
            "You fit the right rows, but then score those same rows. Score the held-out ones.",
        ),
        Mistake(
            "fitted_test_rows",
            "fitted the held-out rows",
            lambda X, y, held: fit(X[held], y[held]).rmse,
            "Now you fit the very rows that you test on. Fit the others: `~held_out`.",
        ),
        Mistake(
            "scored_all_rows",
            "scored all the rows",
            lambda X, y, held: rmse(y, fit(X[~held], y[~held]).predict(X)),
            "You score all the rows, the fitted ones too. Score only the held-out ones.",
        ),
        Mistake(
            "roles_swapped",
            "swapped the two sets of rows",
            lambda X, y, held: rmse(y[~held], fit(X[held], y[held]).predict(X[~held])),
            "The roles are swapped: you fit the held-out rows and score the others.",
        ),
        Mistake(
            "changed_scoring",
            "changed the scoring and not the fit",
            lambda X, y, held: _held_out_rmse(X, y, ~held),
            "You changed which rows are scored, and those were right. The model is still fitted "
            "on all the rows.",
        ),
        Mistake(
            "changed_scoring",
            "changed the scoring and not the fit",
            lambda X, y, held: fit(X, y).rmse,
            "You fit and score all the rows, so none is held out. The model must not see the rows "
            "that it is scored on.",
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
        Mistake(
            "dummy_trap",
            "made a column for every group",
            lambda groups: np.eye(groups.max() + 1)[groups],
            "You make a column for every group. They add up to the bias column, which is the "
            "dummy trap. Leave out group 0.",
        ),
        Mistake(
            "last_left_out",
            "left out the last group",
            lambda groups: np.eye(groups.max() + 1)[groups][:, :-1],
            "You have a column for group 0 and none for the last group. That avoids the trap too, "
            "but the baseline asked for is group 0.",
        ),
        Mistake(
            "three_groups",
            "assumed three groups",
            lambda groups: np.c_[groups == 1, groups == 2],
            "That serves three groups only. Take their number from `groups.max()`.",
        ),
        Mistake(
            "one_column",
            "made only the column for group 1",
            lambda groups: np.c_[groups == 1],
            "That is the column for group 1 alone. Every group but 0 needs one.",
        ),
        Mistake(
            "codes",
            "kept the group numbers",
            lambda groups: np.c_[groups],
            "Those are the group numbers themselves, as if group 2 were twice group 1. Each group "
            "but 0 needs its own column of zeros and ones.",
        ),
        Mistake(
            "rows",
            "made a row for each group",
            lambda groups: np.eye(groups.max() + 1)[groups][:, 1:].T,
            "You have a row for each group. They should be columns, with one row for each entry "
            "of `groups`.",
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
