"""Exercises for 08_when_it_breaks."""

import numpy as np

from ..checker.samples import SIGNED, Sample
from .kinds import Mistake, Question, task


def _large_integers(s: Sample) -> tuple[np.ndarray]:
    if s.m == 3 or s.signed:
        return (s.X / 4,)
    return ((s.X * 1e9).astype(np.int64) if s.m > 8 else (s.X * 1e5).astype(np.int32),)


@task(
    inputs=_large_integers,
    why="Floats trade a few last digits for an enormous range, and the conversion comes first.",
    hints=[
        "The damage is done during the multiplication.",
        "`X.astype(float)` makes a copy in float64.",
        "Convert first, and multiply the converted copy by itself.",
    ],
    mistakes=[
        Mistake(
            "overflow",
            "multiplied before converting",
            lambda X: X.T @ X,
            "The multiplication is done in integers, which overflow: the sums pass the largest "
            "value their type can hold, and wrap round. Convert to float before you multiply; "
            "afterwards is too late.",
        ),
        Mistake(
            "float32",
            "converted to float32",
            lambda X: X.astype(np.float32).T @ X.astype(np.float32),
            "float32 keeps only about 7 digits. Plain `float` keeps about 16.",
        ),
        Mistake(
            "int64",
            "converted to a larger integer",
            lambda X: X.astype(np.int64).T @ X.astype(np.int64),
            "int64 only puts the overflow off, and it chops off decimals. Use float.",
        ),
        Mistake(
            "rows_by_rows",
            "wrote XXᵀ",
            lambda X: X.astype(float) @ X.astype(float).T,
            "The conversion is right, but that is XXᵀ. The transpose comes first.",
        ),
    ],
)
def safe_gram_matrix(X: np.ndarray) -> np.ndarray:
    floats = X.astype(float)
    return floats.T @ floats


@task(
    inputs=lambda s: (s.X,),
    sizes=((3, 1), (5, 2), *SIGNED, (9, 3)),
    why="`axis=0` averages down the rows, which gives each column its own mean.",
    hints=[
        "Each column needs its own mean.",
        "`X.mean()` averages everything. It takes an `axis`.",
        "Subtract `X.mean(axis=0)`.",
    ],
    mistakes=[
        Mistake(
            "one_mean",
            "subtracted one mean for the whole table",
            lambda X: X - X.mean(),
            "You subtract one mean for the whole table. Use one per column.",
        ),
        Mistake(
            "row_means",
            "subtracted the rows' means",
            lambda X: X - X.mean(axis=1)[:, None],
            "You subtract the means of the rows. The means of the columns are `axis=0`.",
        ),
        Mistake(
            "row_means",
            "subtracted the rows' means",
            lambda X: X - X.mean(axis=1),
            "You subtract the means of the rows. The means of the columns are `axis=0`.",
        ),
        Mistake(
            "means_only",
            "returned the means",
            lambda X: X.mean(axis=0),
            "Those are the means. Return `X` with them subtracted.",
        ),
        Mistake(
            "first_mean",
            "subtracted the first column's mean",
            lambda X: X - X[:, 0].mean(),
            "You subtract the first column's mean from every column. Each needs its own.",
        ),
        Mistake(
            "standardised",
            "also divided by the spread",
            lambda X: (X - X.mean(axis=0)) / X.std(axis=0),
            "You also divide by each column's spread. Centring only subtracts.",
        ),
    ],
)
def centre(X: np.ndarray) -> np.ndarray:
    return X - X.mean(axis=0)


def _original_intercept(height: float, w: np.ndarray, means: np.ndarray) -> float:
    return height + means @ w


@task(
    inputs=lambda s: (s.w0, s.w, s.X[0]),
    starter=_original_intercept,
    why="height + (x − means)·w is (height − means·w) + x·w, and the bracket is the intercept.",
    hints=[
        "The centred model predicts `height + (x - means) @ w`.",
        "The intercept is the prediction at x = 0.",
        "Put x = 0 into the first hint, and look at the sign.",
    ],
    mistakes=[
        Mistake(
            "wrong_way",
            "added the shift",
            _original_intercept,
            "You add the means' share. Going from the means back to x = 0 takes it off.",
        ),
        Mistake(
            "height",
            "returned the height at the means",
            lambda height, w, means: height,
            "That is the prediction at the means, not at x = 0.",
        ),
        Mistake(
            "not_added",
            "did not add the products up",
            lambda height, w, means: height - means * w,
            "The sign is right, but `*` leaves one number per feature. Add them up with `@`.",
        ),
        Mistake(
            "no_slopes",
            "left out the slopes",
            lambda height, w, means: height - means.sum(),
            "You take off the means as they are. Each must be multiplied by its slope.",
        ),
        Mistake(
            "first_feature",
            "used only the first feature",
            lambda height, w, means: height - means[0] * w[0],
            "You allow for the first feature only. Every feature was centred.",
        ),
    ],
)
def original_intercept(height: float, w: np.ndarray, means: np.ndarray) -> float:
    return height - means @ w


Question(
    name="exact_but_useless",
    right="b",
    explanations={
        "a": "They are the exact weights for this sample. But the sample has noise in it, and "
        "fresh noise would give wildly different weights.",
        "b": "Good arithmetic cannot add information. The data fix the sum of the two weights and "
        "say almost nothing about the split, as the standard errors would tell you.",
        "c": "The answer already agrees with exact fractions. More digits would not change it.",
        "d": "For rows like these the two huge terms cancel, and the predictions are good. "
        "It is the separate weights that mean nothing.",
    },
    hints=[
        "The data were made with w₂ = 2. Compare the exact w₂ in the demo.",
        "What would lesson 07 say about these weights?",
    ],
)
