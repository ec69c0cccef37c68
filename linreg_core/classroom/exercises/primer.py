"""Exercises for numpy_primer."""

import numpy as np

from ..checker.samples import SIGNED
from .kinds import Mistake, Question, task

TABLES = ((3, 2), (4, 3), (5, 2), (7, 4), (9, 3), *SIGNED)  # wide enough to tell the axes apart


@task(
    inputs=lambda s: (s.y, s.X[:, 0]),
    why="Both `-` and `**` work entry by entry, so no loop is needed.",
    hints=[
        "`a - b` is an array of the differences.",
        "`** 2` squares. Use brackets, so that the subtraction comes first.",
    ],
    mistakes=[
        Mistake(
            "squared_first",
            "squared before subtracting",
            lambda a, b: a**2 - b**2,
            "That is the difference of the squares. Subtract first, then square the result.",
        ),
        Mistake(
            "squared_b_only",
            "squared only b",
            lambda a, b: a - b**2,
            "Only `b` is squared. `**` comes before `-`, unless brackets say otherwise.",
        ),
        Mistake(
            "not_squared",
            "did not square",
            lambda a, b: a - b,
            "Those are the differences. Now square them.",
        ),
    ],
)
def squared_differences(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return (a - b) ** 2


@task(
    inputs=lambda s: (s.X_b * s.y.reshape(-1, 1),),
    sizes=TABLES,
    why="`:` keeps every row, and `1:` keeps the columns from number 1 to the end.",
    hints=[
        "Inside the square brackets, the rows come before the comma and the columns after it.",
        "You want all the rows, which is `:`. For the columns, look at how `amounts[1:]` worked.",
    ],
    mistakes=[
        Mistake(
            "dropped_a_row",
            "dropped the first row",
            lambda table: table[1:],
            "That drops the first row. Columns are chosen after a comma: `table[rows, columns]`.",
        ),
        Mistake(
            "one_column",
            "kept only column 1",
            lambda table: table[:, 1],
            "That is column 1 alone. A colon after the number means “from here to the end”.",
        ),
        Mistake(
            "kept_the_first",
            "kept the first column",
            lambda table: table[:, 0],
            "That is the one column to leave out. Return all the others.",
        ),
    ],
)
def without_first_column(table: np.ndarray) -> np.ndarray:
    return table[:, 1:]


@task(
    inputs=lambda s: (s.X,),
    sizes=TABLES,
    why="`axis=0` works down the rows, and leaves one number for each column.",
    hints=[
        "`.mean` takes an `axis`, just as `.sum` does.",
        "The axis that you name disappears. You want the rows to disappear.",
    ],
    mistakes=[
        Mistake(
            "row_means",
            "averaged each row",
            lambda table: table.mean(axis=1),
            "That is one mean for each row. Name the axis that should disappear.",
        ),
        Mistake(
            "one_mean",
            "averaged the whole table",
            lambda table: table.mean(),
            "That is one mean for the whole table. Give an `axis`.",
        ),
        Mistake(
            "totals",
            "added up each column",
            lambda table: table.sum(axis=0),
            "Those are the columns' totals. The direction is right; now make them means.",
        ),
    ],
)
def column_means(table: np.ndarray) -> np.ndarray:
    return table.mean(axis=0)


@task(
    inputs=lambda s: (s.X, s.y),
    sizes=TABLES,
    why="`baskets.T` has a row for each fruit, and `@` takes each row's dot product with `visits`.",
    hints=[
        "For apples you need the dot product of the apples' column with `visits`.",
        "`@` takes a dot product with each row of the table on its left, not each column.",
        "`.T` turns the columns into rows.",
    ],
    mistakes=[
        Mistake(
            "not_added_up",
            "multiplied without adding up",
            lambda baskets, visits: baskets.T * visits,
            "Those are the right products, but they are not added up. `@` does both.",
        ),
        Mistake(
            "one_visit",
            "counted one visit each",
            lambda baskets, visits: baskets.sum(axis=0),
            "That counts each basket once. A shopper buys it again on each of their `visits`.",
        ),
    ],
)
def fruit_sold(baskets: np.ndarray, visits: np.ndarray) -> np.ndarray:
    return baskets.T @ visits


Question(
    name="shape_of_a_product",
    right="b",
    explanations={
        "a": "That is the shape of `X @ X.T`: (100, 3) @ (3, 100). Here the transpose comes first.",
        "b": "(3, 100) @ (100, 3): the inner sizes match and disappear, and the outer ones stay.",
        "c": "That is the shape of `X` itself. Write both shapes down, with `X.T` on the left.",
        "d": "`X @ X` would be an error. But `X.T` has shape (3, 100), so the inner sizes match.",
    },
    hints=["What is the shape of `X.T`?", "Write the two shapes side by side: (3, 100) (100, 3)."],
)


def _flat_totals(table: np.ndarray) -> np.ndarray:
    totals = table.sum(axis=1)
    return table / totals


@task(
    inputs=lambda s: (s.X_b * s.y.reshape(-1, 1),),
    sizes=TABLES,
    starter=_flat_totals,
    why="As a column, the totals are copied sideways, so each row meets its own total.",
    hints=[
        "The totals are right. Which way does NumPy lay a flat array against a table?",
        "A flat array acts as a row. You need the totals as a column, of shape (rows, 1).",
        "Look at what `.reshape(-1, 1)` did to the coupons.",
    ],
    mistakes=[
        Mistake(
            "flat_totals",
            "left the totals flat",
            _flat_totals,
            "The totals are still flat, so NumPy lays them along a row. They must form a column.",
        ),
        Mistake(
            "column_shares",
            "divided by the columns' totals",
            lambda table: table / table.sum(axis=0),
            "Now each column adds up to 1, not each row. Keep the rows' totals, and change "
            "their shape.",
        ),
        Mistake(
            "grand_total",
            "divided by the grand total",
            lambda table: table / table.sum(),
            "Now the whole table adds up to 1. Each row needs its own total.",
        ),
        Mistake(
            "left_transposed",
            "left the shares transposed",
            lambda table: table.T / table.sum(axis=1),
            "The shares are right, but rows and columns have changed places. Turn them back.",
        ),
    ],
)
def row_shares(table: np.ndarray) -> np.ndarray:
    totals = table.sum(axis=1)
    return table / totals.reshape(-1, 1)
