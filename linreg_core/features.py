"""Turn a table into the X and y of a regression: encode categories and drop incomplete rows."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .tables.columns import NotAFeature, read_column
from .tables.layout import MAX_COLUMNS

MAX_X_CELLS = 10_000_000  # 80 MB of float64


class Prepared(NamedTuple):
    """What `prepare` returns: float64 data to fit, and sentences on what was done to get it."""

    X: pd.DataFrame
    y: pd.Series
    notes: list[str]


def prepare(table: pd.DataFrame, target: str, features: Iterable[str] | None = None) -> Prepared:
    """Build X and y from a table, printing nothing and leaving the table as it is.

    Parameters
    ----------
    table : pandas.DataFrame
        The data, one row for each observation.
    target : str
        The column of numbers to predict.
    features : list of str, optional
        The columns to predict it from. By default, all others but IDs, dates and empty ones.

    Returns
    -------
    Prepared
        ``X`` and ``y``, with the table's row labels, and the ``notes``. Each category but the
        first in sorted order, the baseline, gets a 0/1 column.

    Raises
    ------
    ValueError
        If a column is unknown or unusable, no row is complete, or X would be too large.

    Examples
    --------
    >>> table = pd.DataFrame({"fuel": ["gas", "diesel", "Gas ", "gas"], "price": [3, 5, 4, 2]})
    >>> X, y, notes = prepare(table, "price")
    >>> X["fuel=gas"].tolist()
    [1.0, 0.0, 1.0, 1.0]
    """
    target, headings = str(target), _headings(table)
    if features is None:
        wanted = [name for name in headings if name != target]
    else:
        wanted = (
            [features] if isinstance(features, str) else list(dict.fromkeys(map(str, features)))
        )
    if target in wanted:
        raise ValueError(f"{target!r} is the target, so it cannot be a feature too. Remove it.")
    y = read_column(_select(table, headings, target), target)
    if y.levels is not None:
        raise ValueError(
            f"The target {target!r} holds text or categories, such as {y.levels[0]!r}. Linear "
            "regression predicts a number, so choose a column of numbers."
        )

    columns, notes = {}, []
    for name in wanted:
        try:
            columns[name] = read_column(_select(table, headings, name), name)
        except NotAFeature as reason:
            if features is not None:
                raise
            notes.append(f"{reason} It was left out.")

    gaps = {name: np.isnan(column.values) for name, column in {target: y, **columns}.items()}
    keep = ~np.any(list(gaps.values()), axis=0)
    rows = int(keep.sum())
    if rows < len(table):
        where = ", ".join(f"{name!r} ({gap.sum():,})" for name, gap in gaps.items() if gap.any())
        if rows == 0:
            raise ValueError(f"No rows are left: values are missing in {where}. Use fewer columns.")
        dropped = len(table) - rows
        notes.append(f"Dropped {dropped:,} of {len(table):,} rows for missing values in {where}.")

    # Plan X before building it, so that its size is known first.
    plan: list[tuple[str, NDArray[np.float64], int | None]] = []
    for name, (values, levels) in columns.items():
        values = values[keep]
        if levels is None:
            plan.append((name, values, None))
            continue
        first, *others = np.flatnonzero(np.bincount(values.astype(int))).tolist()
        plan += [(f"{name}={levels[level]}", values, level) for level in others]
        notes.append(
            f"The baseline for {name!r} is {levels[first]!r}: other categories are compared to it."
            if others
            else f"Column {name!r} is {levels[first]!r} in every row used. It was left out."
        )
    labels = [label for label, _, _ in plan]
    if not plan:
        raise ValueError(" ".join([*notes, "There are no features to fit. Choose at least one."]))
    if len(plan) > MAX_COLUMNS or rows * len(plan) > MAX_X_CELLS:
        raise ValueError(
            f"X would have {rows:,} rows and {len(plan):,} columns; the limits are {MAX_COLUMNS:,} "
            f"columns and {MAX_X_CELLS:,} cells. Use fewer rows, features or categories."
        )
    if len(set(labels)) < len(labels):
        clash = Counter(labels).most_common(1)[0][0]
        raise ValueError(f"X would have two columns named {clash!r}. Rename one in the table.")

    X = np.empty((rows, len(plan)), order="F")
    for j, (_, values, level) in enumerate(plan):
        X[:, j] = values if level is None else values == level
    index = table.index[keep]
    return Prepared(
        pd.DataFrame(X, index=index, columns=labels, copy=False),
        pd.Series(y.values[keep], index=index, name=target, copy=False),
        notes,
    )


def features_and_target(
    table: pd.DataFrame, target: str, features: Iterable[str] | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Build X and y from a table, and print which rows were dropped and what the baselines are.

    Parameters
    ----------
    table, target, features
        As for `prepare`.

    Returns
    -------
    X : pandas.DataFrame
    y : pandas.Series

    Examples
    --------
    >>> table = pd.DataFrame({"fuel": ["gas", "diesel", "gas"], "price": [3, 5, None]})
    >>> X, y = features_and_target(table, target="price", features=["fuel"])
    Dropped 1 of 3 rows for missing values in 'price' (1).
    The baseline for 'fuel' is 'diesel': other categories are compared to it.
    """
    X, y, notes = prepare(table, target, features)
    for note in notes:
        print(note)
    return X, y


def usable_columns(table: pd.DataFrame) -> tuple[list[str], list[str]]:
    """List the columns that `prepare` accepts.

    Parameters
    ----------
    table : pandas.DataFrame

    Returns
    -------
    numbers, categories : list of str
        Either kind can be a feature; only numbers can be the target.

    Examples
    --------
    >>> usable_columns(pd.DataFrame({"id": list("abc"), "x": [1, 2, 3], "side": list("LRL")}))
    (['x'], ['side'])
    """
    numbers, categories, headings = [], [], _headings(table)
    for name in headings:
        try:
            levels = read_column(_select(table, headings, name), name).levels
        except ValueError:
            continue
        if levels is None:
            numbers.append(name)
        elif len(levels) > 1:
            categories.append(name)
    return numbers, categories


def _headings(table: pd.DataFrame) -> list[str]:
    if not isinstance(table, pd.DataFrame):
        raise ValueError("The table must be a pandas DataFrame, such as read_table returns.")
    return [str(name) for name in table.columns.tolist()]


def _select(table: pd.DataFrame, headings: list[str], name: str) -> pd.Series:
    if name not in headings:
        folded = {heading.casefold(): heading for heading in headings}
        near = get_close_matches(name.casefold(), folded, n=1)
        listed = ", ".join(map(repr, headings[:20])) + (", ..." if len(headings) > 20 else ".")
        hint = f"Did you mean {folded[near[0]]!r}?" if near else f"The columns are {listed}"
        raise ValueError(f"There is no column {name!r}. {hint}")
    if headings.count(name) > 1:
        raise ValueError(f"More than one column is named {name!r}. Rename them.")
    column: pd.Series = table[table.columns[headings.index(name)]]
    return column
