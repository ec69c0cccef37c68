"""Exercises for 09_what_it_costs."""

import numpy as np

from ..checker.samples import Sample
from .kinds import Question, task

Chunks = tuple[tuple[np.ndarray, np.ndarray], ...]


@task(
    inputs=lambda s: (s.m, s.n + 1),
    why="XᵀX has n × n entries, and each is a dot product of two columns of length m.",
    hints=[
        "How many entries does XᵀX have, and what does one entry cost?",
        "One entry is a dot product of two columns, each m long.",
        "Multiply m by the number of entries.",
    ],
    mistakes=[
        (lambda m, n: m * m * n, "That is the cost of XXᵀ. XᵀX is n×n, and its sums have m terms."),
        (lambda m, n: m * n, "That is one row of XᵀX, and there are n rows."),
        (lambda m, n: n * n, "That counts the entries. Each takes m multiplications."),
        (lambda m, n: n**3, "That is the inversion. Forming XᵀX has to read all m rows."),
        (
            lambda m, n: m * n * (n + 1) // 2,
            "You used the symmetry, as a good library does. Here, count every entry.",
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


@task(
    inputs=lambda s: (s.X_b, s.y, 0.002, s.m),
    starter=lambda X, y, rate, steps: steps * _walk(X, y, rate, 1),
    why="The downhill direction changes as w moves, so each step needs fresh residuals.",
    hints=[
        "It walks in a straight line, past the bottom and on for ever.",
        "Which values depend on `w`, and when are they computed?",
        "Move the `residuals` line inside the loop.",
    ],
    mistakes=[
        (
            lambda X, y, rate, steps: _walk(X, y, -rate, steps),
            "You step along the gradient, which is uphill. Subtract it.",
        ),
        (
            lambda X, y, rate, steps: _walk(X, y, rate, 1),
            "You take only one step. Is the update inside the loop, and the `return` outside it?",
        ),
    ],
)
def descend(X_b: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    w = np.zeros(X_b.shape[1])
    for _ in range(steps):
        residuals = y - X_b @ w
        gradient = -2 / len(y) * X_b.T @ residuals
        w = w - rate * gradient
    return w


def _chunks(s: Sample) -> tuple[Chunks]:
    return (tuple((part.X_b, part.y) for part in (Sample(s.m + i, s.n) for i in range(s.n + 1))),)


@task(
    inputs=_chunks,
    why="XᵀX and Xᵀy are sums over rows, so they can be added up a chunk at a time, exactly.",
    hints=[
        "Every entry of XᵀX is a sum with one term for each row. So is every entry of Xᵀy.",
        "Keep two running totals, and solve only once, at the end.",
        "In `for X_b, y in chunks:`, add `X_b.T @ X_b` to one total and `X_b.T @ y` to the other.",
    ],
    mistakes=[
        (
            lambda chunks: np.mean([np.linalg.lstsq(*chunk)[0] for chunk in chunks], axis=0),
            "You average the chunks' own fits, which is not the fit of all the rows. "
            "Add up XᵀX and Xᵀy instead, and solve once.",
        ),
        (
            lambda chunks: np.linalg.lstsq(*chunks[-1])[0],
            "That fits the last chunk alone. Add to your totals instead of replacing them.",
        ),
    ],
)
def fit_in_chunks(chunks: tuple[tuple[np.ndarray, np.ndarray], ...]) -> np.ndarray:
    G = sum(X_b.T @ X_b for X_b, y in chunks)
    Xty = sum(X_b.T @ y for X_b, y in chunks)
    return np.linalg.solve(G, Xty)
