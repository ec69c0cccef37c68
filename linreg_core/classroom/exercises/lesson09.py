"""Exercises for 09_what_it_costs."""

import numpy as np

from ..checker.samples import Sample
from .kinds import Mistake, Question, task

Chunks = list[tuple[np.ndarray, np.ndarray]]


@task(
    inputs=lambda s: (s.m, s.n + 1),
    why="XᵀX has n × n entries, and each is a dot product of two columns of length m.",
    hints=[
        "How many entries does XᵀX have, and what does one entry cost?",
        "One entry is a dot product of two columns, each m long.",
        "Multiply m by the number of entries.",
    ],
    mistakes=[
        Mistake(
            "rows_by_rows",
            "counted for XXᵀ",
            lambda m, n: m * m * n,
            "That is the cost of XXᵀ. XᵀX is n×n, and its sums have m terms.",
        ),
        Mistake(
            "one_row",
            "counted one row of XᵀX",
            lambda m, n: m * n,
            "That is one row of XᵀX, and there are n rows.",
        ),
        Mistake(
            "entries",
            "counted the entries",
            lambda m, n: n * n,
            "That counts the entries. Each takes m multiplications.",
        ),
        Mistake(
            "inversion",
            "counted for the inversion",
            lambda m, n: n**3,
            "That is the inversion. Forming XᵀX has to read all m rows.",
        ),
        Mistake(
            "cubed",
            "took n³ from the inversion",
            lambda m, n: m * n**3,
            "n³ belongs to the inversion. XᵀX has only n × n entries.",
        ),
        Mistake(
            "symmetry",
            "used the symmetry",
            lambda m, n: m * n * (n + 1) // 2,
            "You use the symmetry, as a good library does. Here, count every entry.",
        ),
        Mistake(
            "bias_column",
            "added a bias column",
            lambda m, n: m * (n + 1) ** 2,
            "You allow for a column of ones. Here the matrix has n columns in all.",
        ),
        Mistake(
            "with_inversion",
            "added the cost of the inversion",
            lambda m, n: m * n**2 + n**3,
            "You add the cost of the inversion. Count only what forming XᵀX takes.",
        ),
    ],
)
def multiplications(m: int, n: int) -> int:
    return m * n**2


Question(
    name="cubic_cost",
    right="b",
    explanations={
        "a": "n counts the features, not the rows. The matrix to invert is only about 20×20.",
        "b": "mn² is 400 million and n³ is 8000. Unless n comes close to m, forming XᵀX is nearly "
        "all of the work, and it grows in step with the rows.",
        "c": "The inversion does cost about n³, but that is 8000 steps. Compare it with mn².",
        "d": "Xᵀy takes mn = 20 million steps, a twentieth of what XᵀX takes.",
    },
    hints=["Which of the two numbers is m, and which is n?", "Work out mn², n³ and mn."],
)


def _walk(X: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        w = w + rate * 2 / len(y) * X.T @ (y - X @ w)
    return w


def _descend(X_b: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    w_full = np.zeros(X_b.shape[1])
    residuals = y - X_b @ w_full
    for _ in range(steps):
        gradient = -2 / len(y) * X_b.T @ residuals
        w_full = w_full - rate * gradient
    return w_full


@task(
    inputs=lambda s: (s.X_b, s.y, 0.004 / s.n, s.m),
    starter=_descend,
    why="The downhill direction changes as w moves, so each step needs fresh residuals.",
    hints=[
        "It walks in a straight line, past the bottom and on for ever.",
        "Which values depend on `w_full`, and when are they computed?",
        "Move the `residuals` line inside the loop.",
    ],
    mistakes=[
        Mistake(
            "stale_residuals",
            "left the residuals outside the loop",
            _descend,
            "Every step uses the residuals of the starting weights, so the direction never "
            "changes. They must be worked out afresh inside the loop.",
        ),
        Mistake(
            "stale_and_uphill",
            "flipped the sign and left the residuals",
            lambda X, y, rate, steps: _descend(X, y, -rate, steps),
            "The sign was right, and now you walk uphill. The bug is that every step uses the "
            "residuals of the starting weights.",
        ),
        Mistake(
            "uphill",
            "stepped uphill",
            lambda X, y, rate, steps: _walk(X, y, -rate, steps),
            "The residuals are fresh now, but a sign is reversed, so you walk uphill. Look at the "
            "residuals, the gradient and the update.",
        ),
        Mistake(
            "one_step",
            "took only one step",
            lambda X, y, rate, steps: _walk(X, y, rate, 1),
            "You end up only one step from the start. Is the update inside the loop, the start "
            "before it, and the "
            "`return` after it?",
        ),
    ],
)
def descend(X_b: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    w_full = np.zeros(X_b.shape[1])
    for _ in range(steps):
        residuals = y - X_b @ w_full
        gradient = -2 / len(y) * X_b.T @ residuals
        w_full = w_full - rate * gradient
    return w_full


def _chunks(s: Sample) -> tuple[Chunks]:
    parts = [Sample(s.m + i, s.n, s.signed) for i in range(s.n + 1)]
    return ([(part.X_b, part.y) for part in parts],)


@task(
    inputs=_chunks,
    why="XᵀX and Xᵀy are sums over rows, so they can be added up a chunk at a time, exactly.",
    hints=[
        "Every entry of XᵀX is a sum with one term for each row. So is every entry of Xᵀy.",
        "Keep two running totals, and solve only once, at the end.",
        "In `for X_b, y in chunks:`, add `X_b.T @ X_b` to one total and `X_b.T @ y` to the other.",
    ],
    mistakes=[
        Mistake(
            "averaged_fits",
            "averaged the chunks' own fits",
            lambda chunks: np.mean([np.linalg.lstsq(*chunk)[0] for chunk in chunks], axis=0),
            "You average the chunks' own fits, which is not the fit of all the rows. Add up XᵀX "
            "and Xᵀy instead, and solve once.",
        ),
        Mistake(
            "averaged_fits",
            "averaged the chunks' own fits",
            lambda chunks: np.average(
                [np.linalg.lstsq(*c)[0] for c in chunks], 0, [len(y) for _, y in chunks]
            ),
            "You average the chunks' own fits. Even weighted by their rows, that is not the fit "
            "of all the rows. Add up XᵀX and Xᵀy instead, and solve once.",
        ),
        Mistake(
            "summed_fits",
            "added up the chunks' own fits",
            lambda chunks: sum(np.linalg.lstsq(*chunk)[0] for chunk in chunks),
            "You add up the chunks' own fits. It is XᵀX and Xᵀy that add up; solve once, at the "
            "end.",
        ),
        Mistake(
            "summed_inverses",
            "added up the inverses",
            lambda chunks: (
                np.sum([np.linalg.inv(X.T @ X) for X, _ in chunks], axis=0)
                @ sum(X.T @ y for X, y in chunks)
            ),
            "You add up the chunks' inverses. Add up XᵀX itself, and invert once, at the end.",
        ),
        Mistake(
            "last_chunk",
            "fitted the last chunk alone",
            lambda chunks: np.linalg.lstsq(*chunks[-1])[0],
            "That fits the last chunk alone. Add every chunk to your totals instead of replacing "
            "them.",
        ),
        Mistake(
            "first_chunk",
            "fitted the first chunk alone",
            lambda chunks: np.linalg.lstsq(*chunks[0])[0],
            "That fits the first chunk alone. Every chunk must be added to the totals before you "
            "solve.",
        ),
    ],
)
def fit_in_chunks(chunks: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    G = sum(X_b.T @ X_b for X_b, y in chunks)
    Xty = sum(X_b.T @ y for X_b, y in chunks)
    return np.linalg.solve(G, Xty)
