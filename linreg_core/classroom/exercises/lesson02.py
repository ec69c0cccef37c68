"""Exercises for 02_gram_matrix."""

import numpy as np

from .kinds import Mistake, Number, Question, task


@task(
    inputs=lambda s: (s.X_b, s.m % 2, s.n),
    why="`X[:, i]` is column i, and `@` multiplies two columns entry by entry and adds up.",
    hints=[
        "The entry is a dot product of two columns.",
        "`X[i]` is a row. For a column, take every row: `X[:, i]`.",
        "Put `@` between column i and column j.",
    ],
    mistakes=[
        (lambda X, i, j: X[i] @ X[j], "You used rows i and j. A column is `X[:, i]`."),
        (
            lambda X, i, j: X[:, i] * X[:, j],
            "Those are the right products, but `*` does not add them up. `@` does.",
        ),
        (lambda X, i, j: X[:, i] @ X[:, i], "You used column i twice. The second is column j."),
    ],
)
def gram_entry(X: np.ndarray, i: int, j: int) -> float:
    return X[:, i] @ X[:, j]


@task(
    inputs=lambda s: (s.X_b,),
    sizes=((3, 1), (3, 2), (5, 2), (7, 4), (9, 3)),
    why="The rows of `X.T` are the columns of `X`, so each entry is a dot product of two columns.",
    hints=[
        "The result has one row and one column for each column of `X`.",
        "`X.T` is the transpose, and `@` is the matrix product.",
        "The transpose goes on the left.",
    ],
    mistakes=[
        (
            lambda X: X @ X.T,
            "For {rows} cars your result is {rows}×{rows}, one row per car. That is XXᵀ; the Gram "
            "matrix has one row per column of X, so put the transpose first.",
        ),
        (
            lambda X: X.T * X,
            "`*` multiplies entry by entry, which needs matching shapes and adds nothing up. "
            "The matrix product is `@`.",
        ),
        (lambda X: X * X, "You squared each entry with `*`. Use the transpose and `@`."),
        (lambda X: X @ X, "The transpose is missing: `X @ X` exists only if X is square."),
        (
            lambda X: np.linalg.inv(X.T @ X),
            "That is the inverse of the Gram matrix. Stop one step earlier.",
        ),
        (
            lambda X: np.c_[np.ones(len(X)), X].T @ np.c_[np.ones(len(X)), X],
            "You added a column of ones, but this `X` has one already. Use it as it comes.",
        ),
    ],
)
def gram_matrix(X: np.ndarray) -> np.ndarray:
    return X.T @ X


@task(
    inputs=lambda s: (s.G[:2, :2] + [[0, 1], [0, 0]],),
    starter=lambda G: G * [[1, -1], [-1, 1]] / np.linalg.det(G),
    why="Swap the diagonal, negate the other two entries, and divide by the determinant.",
    hints=[
        "Try it on the three points, and compare each entry with `np.linalg.inv`.",
        "The signs and the determinant are right.",
        "Look at where `a` and `d` stand in the formula.",
    ],
    mistakes=[
        (
            lambda G: 1 / G,
            "`1 / G` turns each entry over separately. The inverse must undo the whole product.",
        ),
        (
            lambda G: np.linalg.inv(G) * np.linalg.det(G),
            "The entries are in the right places. Now divide by the determinant.",
        ),
        (lambda G: np.linalg.inv(G).T, "You swapped `b` and `c` too. They only change sign."),
        (
            lambda G: np.abs(np.linalg.inv(G)),
            "The diagonal is right, but `b` and `c` have lost their minus signs.",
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
            "That is the ones dotted with x, an entry off the diagonal. Which two columns meet at the bottom right?",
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
            "5 is the bottom right entry of X itself, and of the worked example's XᵀX. Here you need a sum over the three new points.",
        ),
    ],
)
