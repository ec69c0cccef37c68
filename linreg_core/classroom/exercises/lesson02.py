"""Exercises for 02_gram_matrix."""

import numpy as np

from ..checker.samples import SIGNED, Sample
from .kinds import Mistake, Number, Question, task


@task(
    inputs=lambda s: (s.X_b, s.m % (s.n + 1), (s.m + 1) // 2 % (s.n + 1)),
    why="`X[:, i]` is column i, and `@` multiplies two columns entry by entry and adds up.",
    hints=[
        "The entry is a dot product of two columns.",
        "`X[i]` is a row. For a column, take every row: `X[:, i]`.",
        "Put `@` between column i and column j.",
    ],
    mistakes=[
        Mistake(
            "rows",
            "used rows for columns",
            lambda X, i, j: X[i] @ X[j],
            "You use rows i and j. A column is `X[:, i]`.",
        ),
        Mistake(
            "not_added",
            "did not add the products up",
            lambda X, i, j: X[:, i] * X[:, j],
            "Those are the right products, but `*` does not add them up. `@` does.",
        ),
        Mistake(
            "same_column",
            "used column i twice",
            lambda X, i, j: X[:, i] @ X[:, i],
            "You use column i twice. The second is column j.",
        ),
        Mistake(
            "whole_row",
            "returned a whole row of XᵀX",
            lambda X, i, j: X[:, i] @ X,
            "You pair column i with all of `X`, which gives a whole row of the Gram matrix. Pair "
            "it with column j alone.",
        ),
        Mistake(
            "summed_first",
            "added before multiplying",
            lambda X, i, j: X[:, i].sum() * X[:, j].sum(),
            "You add each column up and then multiply. Multiply pair by pair first.",
        ),
    ],
)
def gram_entry(X: np.ndarray, i: int, j: int) -> float:
    return X[:, i] @ X[:, j]


@task(
    inputs=lambda s: (s.X_b,),
    sizes=((3, 1), (3, 2), (5, 2), *SIGNED, (7, 4), (9, 3)),
    why="The rows of `X.T` are the columns of `X`, so each entry is a dot product of two columns.",
    hints=[
        "The result has one row and one column for each column of `X`.",
        "`X.T` is the transpose, and `@` is the matrix product.",
        "The transpose goes on the left.",
    ],
    mistakes=[
        Mistake(
            "rows_by_rows",
            "wrote XXᵀ",
            lambda X: X @ X.T,
            "For {rows} cars your result is {rows}×{rows}, one row per car. That is XXᵀ, which "
            "pairs rows. The Gram matrix, XᵀX, pairs columns.",
        ),
        Mistake(
            "entry_by_entry",
            "used * for the matrix product",
            lambda X: X.T * X,
            "`*` multiplies entry by entry, which needs matching shapes and adds nothing up. The "
            "matrix product is `@`.",
        ),
        Mistake(
            "squared",
            "squared each entry",
            lambda X: X * X,
            "You square each entry. The Gram matrix is a matrix product: use the transpose and "
            "`@`.",
        ),
        Mistake(
            "no_transpose",
            "left out the transpose",
            lambda X: X @ X,
            "The transpose is missing: `X @ X` exists only if X is square.",
        ),
        Mistake(
            "inverted",
            "went on to the inverse",
            lambda X: np.linalg.inv(X.T @ X),
            "That is the inverse of the Gram matrix. Stop one step earlier.",
        ),
        Mistake(
            "ones_again",
            "added the ones again",
            lambda X: np.c_[np.ones(len(X)), X].T @ np.c_[np.ones(len(X)), X],
            "You add a column of ones, but this `X` has one already. Use it as it comes.",
        ),
        Mistake(
            "diagonal_only",
            "filled only the diagonal",
            lambda X: np.diag(np.diag(X.T @ X)),
            "Only your diagonal is filled. Every column must be paired with every other, too.",
        ),
        *[
            Mistake(
                "one_triangle",
                "filled only one triangle",
                lambda X, half=half: half(X.T @ X),
                "Only one triangle of your matrix is filled. Entry (j, i) needs its value as well "
                "as (i, j).",
            )
            for half in (np.triu, np.tril)
        ],
    ],
)
def gram_matrix(X: np.ndarray) -> np.ndarray:
    return X.T @ X


def _invert_2x2(G: np.ndarray) -> np.ndarray:
    (a, b), (c, d) = G
    return np.array([[a, -b], [-c, d]]) / (a * d - b * c)


def _two_by_two(s: Sample) -> tuple[np.ndarray]:
    """Return a matrix that is not symmetric, so that `b` and `c` can be told apart."""
    G = s.G[:2, :2] + [[0, 1], [0, 0]]
    return (G * s.random.choice([-1.5, 1], (2, 2)) if s.m > 4 else G,)


@task(
    inputs=_two_by_two,
    starter=_invert_2x2,
    why="Swap the diagonal, negate the other two entries, and divide by the determinant.",
    hints=[
        "Try it on the three points, and compare each entry with `np.linalg.inv`.",
        "The signs and the determinant are right.",
        "Look at where `a` and `d` stand in the formula.",
    ],
    mistakes=[
        Mistake(
            "not_swapped",
            "did not swap a and d",
            _invert_2x2,
            "The signs and the determinant are right, but the two diagonal entries have not "
            "changed places.",
        ),
        Mistake(
            "one_over",
            "turned each entry over",
            lambda G: 1 / G,
            "That turns each entry over separately. The inverse must undo the whole product.",
        ),
        Mistake(
            "no_determinant",
            "did not divide by the determinant",
            lambda G: np.linalg.inv(G) * np.linalg.det(G),
            "The entries are in the right places. Now divide by the determinant.",
        ),
        Mistake(
            "swapped_all",
            "swapped b and c too",
            lambda G: np.linalg.inv(G).T,
            "You swapped `b` and `c` too. They only change sign.",
        ),
        Mistake(
            "swapped_wrong_pair",
            "swapped b and c instead of a and d",
            lambda G: _invert_2x2(G).T,
            "You swapped `b` and `c`, which only change sign. It is the other pair that changes "
            "places.",
        ),
        Mistake(
            "signs_lost",
            "dropped the minus signs",
            lambda G: np.linalg.inv(G) * [[1, -1], [-1, 1]],
            "The diagonal is right, but `b` and `c` have lost their minus signs.",
        ),
        Mistake(
            "negated",
            "had every sign reversed",
            lambda G: -np.linalg.inv(G),
            "Every entry has the wrong sign. The determinant is ad − bc, in that order, and the "
            "minus signs go on `b` and `c`.",
        ),
        Mistake(
            "changed_signs",
            "changed signs and did not swap a and d",
            lambda G: -_invert_2x2(G),
            "You changed signs that were right, in the determinant or in the matrix. The bug is "
            "that the diagonal entries have not changed places.",
        ),
        Mistake(
            "changed_signs",
            "changed signs and did not swap a and d",
            lambda G: G / np.linalg.det(G),
            "The minus signs on `b` and `c` were right. The bug is that the diagonal entries have "
            "not changed places.",
        ),
    ],
)
def invert_2x2(G: np.ndarray) -> np.ndarray:
    (a, b), (c, d) = G
    return np.array([[d, -b], [-c, a]]) / (a * d - b * c)


Question(
    name="square_means_invertible",
    right="c",
    explanations={
        "a": "Being square is needed, but it is not enough. If every x is 2, three points give "
        "[[3, 6], [6, 12]], whose determinant is 0.",
        "b": "XᵀX is always symmetric. So is [[3, 6], [6, 12]], whose determinant is 0.",
        "c": "If one column can be built from the others, weight can move between them without "
        "changing any prediction. Then no single w is best, and XᵀX has no inverse.",
        "d": "More rows do not help if they all repeat the pattern: a million points with x = 2 "
        "still say nothing about the slope.",
    },
    hints=[
        "Work out XᵀX for three points that all have x = 2.",
        "Its determinant is 3 · 12 − 6 · 6. How is the x column related to the ones?",
    ],
)

Number(
    name="by_hand_gram",
    right=35,
    why="It is the x column dotted with itself: 1 + 9 + 25.",
    hints=[
        "Each entry is the dot product of two columns of X.",
        "Bottom right pairs the last column, (1, 3, 5), with itself.",
        "Multiply pair by pair, then add.",
    ],
    mistakes=[
        Mistake(
            "off_diagonal",
            "gave an entry off the diagonal",
            9,
            "That is the ones dotted with x, an entry off the diagonal. Which two columns meet at "
            "the bottom right?",
        ),
        Mistake(
            "top_left",
            "gave the top left entry",
            3,
            "That is the top left entry, the ones dotted with themselves.",
        ),
        Mistake(
            "squared_the_sum",
            "added first, then squared",
            81,
            "That is (1 + 3 + 5)². Multiply first, and add afterwards.",
        ),
        Mistake(
            "doubled",
            "doubled instead of squaring",
            18,
            "That is each x doubled. Multiply each x by itself.",
        ),
        Mistake(
            "rows",
            "worked out XXᵀ",
            26,
            "That is the last row dotted with itself, an entry of XXᵀ. XᵀX pairs columns.",
        ),
        Mistake(
            "one_point",
            "used only the last point",
            25,
            "That is the last point's term alone. Every point adds one.",
        ),
        Mistake(
            "copied_example",
            "gave an entry of X or of the worked example",
            5,
            "5 is the bottom right entry of X itself, and of the worked example's XᵀX. Here you "
            "need a sum over the three new points.",
        ),
    ],
)
