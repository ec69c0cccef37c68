"""Exercises for 11_more_columns."""

import numpy as np
from numpy.typing import ArrayLike

from ..checker.samples import TALL, Sample
from .kinds import Mistake, Question, task


def _but_first(X_b: np.ndarray) -> np.ndarray:
    return np.r_[0, np.ones(X_b.shape[1] - 1)]


def _solve_with(penalty: ArrayLike, X_b: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(X_b.T @ X_b + penalty, X_b.T @ y)


@task(
    inputs=lambda s: (s.X_b, s.y, 1.5 + s.n),
    without=["fit"],
    why="The penalty goes on the diagonal of XᵀX, except for the intercept's entry.",
    hints=[
        "Start from the normal equation, and change only the matrix that is inverted.",
        "The penalty needs a row and a column for each weight. `X_b.shape[1]` counts the weights.",
        "Make `strength * np.eye(...)`, set its entry `[0, 0]` to 0, and add it to XᵀX.",
    ],
    mistakes=[
        Mistake(
            "whole_block",
            "added λ off the diagonal too",
            lambda X_b, y, strength: _solve_with(
                np.pad(np.full([X_b.shape[1] - 1] * 2, strength), (1, 0)), X_b, y
            ),
            "You spare the intercept, but add the strength to every other entry of XᵀX. It "
            "belongs on the diagonal alone.",
        ),
        Mistake(
            "whole_block",
            "added λ off the diagonal too",
            lambda X_b, y, strength: _solve_with(strength * _but_first(X_b), X_b, y),
            "Your penalties are a flat array, so they are added to every row of XᵀX. They belong "
            "on its diagonal alone.",
        ),
        Mistake(
            "gram_entry_zeroed",
            "zeroed an entry of XᵀX itself",
            lambda X_b, y, strength: _solve_with(
                np.diag(np.where(_but_first(X_b), strength, -len(y))), X_b, y
            ),
            "You set the first entry of the whole sum to 0, which wipes out XᵀX's own entry. Only "
            "the penalty should be 0 there.",
        ),
        Mistake(
            "only_intercept",
            "penalised only the intercept",
            lambda X_b, y, strength: _solve_with(np.diag(strength * (1 - _but_first(X_b))), X_b, y),
            "You penalise the intercept alone. It is the one weight that should be spared.",
        ),
        Mistake(
            "intercept_penalised",
            "penalised the intercept",
            lambda X_b, y, strength: _solve_with(strength * np.eye(X_b.shape[1]), X_b, y),
            "You penalise the intercept too, so the slopes would depend on where y has its zero. "
            "Leave the first entry of the diagonal alone.",
        ),
        Mistake(
            "penalty_everywhere",
            "added λ to every entry",
            lambda X_b, y, strength: _solve_with(strength, X_b, y),
            "You add the strength to every entry of XᵀX. It belongs on the diagonal.",
        ),
        Mistake(
            "no_penalty",
            "left the penalty out",
            lambda X_b, y, strength: _solve_with(0, X_b, y),
            "That is plain least squares: the penalty never reaches XᵀX.",
        ),
    ],
)
def ridge(X_b: np.ndarray, y: np.ndarray, strength: float) -> np.ndarray:
    penalty = strength * np.eye(X_b.shape[1])
    penalty[0, 0] = 0
    return np.linalg.inv(X_b.T @ X_b + penalty) @ X_b.T @ y


Question(
    name="peeking_at_the_test",
    right="c",
    explanations={
        "a": "The weights never saw them, but the choice of degree and λ did. Choosing is a kind "
        "of fitting too.",
        "b": "The model is probably a good one. It is the reported error that cannot be trusted.",
        "c": "The lowest of 84 scores is partly luck, and the luck will not come again. The test "
        "days have become validation days, and a fair report needs fresh ones.",
        "d": "It errs the other way. Picking the lowest of many scores favours the lucky ones.",
    },
    hints=[
        "Why did we not report our own winner's validation error?",
        "After the friend's search, have the test days had a say in the model?",
    ],
)

Question(
    name="weight_of_a_log",
    right="d",
    explanations={
        "a": "The 0.7 is added to the log of the price, not to the price.",
        "b": "A weight reads as a percentage only when it is small. Work out `np.exp(0.7)`.",
        "c": "The factor is not the weight itself, but `np.exp` of the weight.",
        "d": "Adding 0.7 to the log multiplies the price by exp(0.7), which is 2.01.",
    },
    hints=[
        "How did we turn the weight of age into the share of the price that is left after a year?",
        "Run `np.exp(0.7)` in a new cell.",
    ],
)


def _columns_with_gaps(s: Sample) -> tuple[np.ndarray, np.ndarray]:
    """Squares, so that the mean is not the median; the new rows are larger than the others."""
    train = np.append(s.y * abs(s.y), [np.nan] * s.n)
    new = np.append(s.X[:, 0] + (0 if s.signed else 40), [np.nan, np.nan])
    return s.random.permutation(train), s.random.permutation(new)


def _fill(column: np.ndarray, value: ArrayLike) -> np.ndarray:
    return np.where(np.isnan(column), value, column)


@task(
    inputs=_columns_with_gaps,
    why="The filler is learned from the training rows, so it is there even for one new row.",
    hints=[
        "First find the value to fill with. `train` has gaps of its own.",
        "`np.nanmean` skips gaps, and `np.isnan(new)` marks the places to fill.",
        "`np.where(mask, a, b)` takes `a` where the mask is True, and `b` elsewhere.",
    ],
    mistakes=[
        Mistake(
            "mean_of_new_rows",
            "filled from the new rows",
            lambda train, new: _fill(new, np.nanmean(new)),
            "You fill with the mean of the new rows. Learn the value from `train` alone.",
        ),
        Mistake(
            "mean_of_all_rows",
            "filled from all the rows",
            lambda train, new: _fill(new, np.nanmean(np.r_[train, new])),
            "You fill with the mean of both sets of rows. Learn the value from `train` alone.",
        ),
        Mistake(
            "compared_with_nan",
            "looked for gaps with ==",
            lambda train, new: new,
            "The gaps are still there. A NaN equals nothing, not even itself, so only `np.isnan` "
            "finds one.",
            seen=r"(==|is) np\.nan",
        ),
        Mistake(
            "mean_is_nan",
            "took a plain mean of rows with gaps",
            lambda train, new: new,
            "The gaps are still there. `train` has gaps too, so its plain mean is NaN.",
            seen=r"\bmean\(train\)|\btrain\.mean\(",
        ),
        Mistake(
            "gaps_remain",
            "left the gaps",
            lambda train, new: new,
            "The gaps are still there: what you return is equal to `new`.",
        ),
        Mistake(
            "filled_with_zero",
            "filled with zero",
            lambda train, new: _fill(new, 0),
            "You fill with 0, which would be a car with no engine. Use the mean of `train`.",
        ),
        Mistake(
            "filled_training_rows",
            "returned the training column",
            lambda train, new: _fill(train, np.nanmean(train)),
            "That is `train` with its gaps filled. Fill and return `new`.",
        ),
    ],
)
def fill_gaps(train: np.ndarray, new: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(new), np.nanmean(train), new)


def _by_its_own_rows(X_train: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    means, spreads = X_new.mean(axis=0), X_new.std(axis=0)
    return (X_new - means) / spreads


@task(
    inputs=lambda s: (s.X, 3 * s.X[1:] + s.y[1:].reshape(-1, 1)),
    sizes=TALL,
    starter=_by_its_own_rows,
    why="The weights were learned in the training rows' units, so new rows must use the same.",
    hints=[
        "One of the two arguments is never used.",
        "Whose means and spreads were the weights fitted with?",
    ],
    mistakes=[
        Mistake(
            "scaled_by_new_rows",
            "scaled the new rows by their own means and spreads",
            _by_its_own_rows,
            "The means and spreads still come from the new rows. The model knows only those of "
            "its training rows.",
        ),
        Mistake(
            "spreads_of_new_rows",
            "kept the new rows' spreads",
            lambda train, new: (new - train.mean(axis=0)) / new.std(axis=0),
            "The means now come from the training rows, but the spreads still do not.",
        ),
        Mistake(
            "means_of_new_rows",
            "kept the new rows' means",
            lambda train, new: (new - new.mean(axis=0)) / train.std(axis=0),
            "The spreads now come from the training rows, but the means still do not.",
        ),
        Mistake(
            "scaled_training_rows",
            "returned the training rows",
            lambda train, new: (train - train.mean(axis=0)) / train.std(axis=0),
            "Those are the training rows, standardised. Use their means and spreads on `X_new`.",
        ),
    ],
)
def standardise(X_train: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    means, spreads = X_train.mean(axis=0), X_train.std(axis=0)
    return (X_new - means) / spreads
