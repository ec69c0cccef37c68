"""Turn a table into the X and y of a regression, by an encoding that a model can keep."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from .checks.diagnosis import counted, listed
from .checks.inputs import Array, Data
from .fitting import Fit, fit
from .tables.columns import Categories, Column, Numbers, read_column
from .tables.encoding import Encoding, is_unseen, labels_of
from .tables.files import MAX_COLUMNS
from .tables.notes import Note, as_categories
from .tables.selection import (
    headings,
    is_code,
    named_features,
    other_columns,
    select,
    useful_features,
)
from .tables.totals import SUSPICIOUS, find_summaries

MAX_X_CELLS = 10_000_000  # 80 MB of float64


class Design(NamedTuple):
    """A table made ready to fit."""

    X: pd.DataFrame
    y: pd.Series
    encoding: Encoding
    notes: list[Note]


def design(table: pd.DataFrame, target: str, features: Iterable[str] | None = None) -> Design:
    """Learn an encoding from a table, and apply it. The table is left as it is."""
    notes: list[Note] = []
    y = read_column(select(table, headings(table), str(target)), str(target))
    if not isinstance(y.kind, Numbers):
        holds = f"text, such as {y.kind.levels[0]!r}" if isinstance(y.kind, Categories) else "dates"
        raise ValueError(
            f"The target {y.kind.name!r} holds {holds}. Linear regression predicts a number, so "
            "choose a column of numbers."
        )
    if features is None:
        columns = other_columns(table, y.kind.name, notes)
        columns = useful_features(columns, ~np.isnan(y.values), table.index, notes)
    else:
        columns = named_features(table, y.kind.name, features)
    notes += [column.note for column in [y, *columns] if column.note]
    for name in [column.kind.name for column in columns if is_code(column)]:
        said = f"Column {name!r} looks like codes, but was fitted as an amount."
        notes.append(Note(said, as_categories(name)))
    keep = _complete_rows({c.kind.name: c.values for c in [y, *columns]}, notes)
    index = table.index
    if not keep.all():
        index, columns = index[keep], [c._replace(values=c.values[keep]) for c in columns]
    columns = [_with_baseline(column, notes) for column in columns]

    encoding = Encoding(y.kind, tuple(column.kind for column in columns))
    _require_fittable(encoding.labels, len(index), notes)
    X = encoding.matrix((column.values for column in columns), index)
    return Design(X, pd.Series(y.values[keep], index, name=y.kind.name), encoding, notes)


def _complete_rows(columns: Mapping[str, Array], notes: list[Note]) -> Data:
    gaps = {name: np.isnan(values) for name, values in columns.items()}
    keep = ~np.any(list(gaps.values()), axis=0)
    if not keep.all():
        where = ", ".join(f"{name!r} ({gap.sum():,})" for name, gap in gaps.items() if gap.any())
        if not keep.any():
            raise ValueError(f"No rows are left: values are missing in {where}. Use fewer columns.")
        dropped = f"Dropped {(~keep).sum():,} of {len(keep):,} rows"
        notes.append(Note(f"{dropped} for missing values in {where}."))
    return keep


def _with_baseline(column: Column, notes: list[Note]) -> Column:
    """Keep only the categories that the fitted rows have. The first is the baseline."""
    kind = column.kind
    if not isinstance(kind, Categories):
        return column
    places = column.values.astype(int)
    seen = np.bincount(places) > 0
    first, *others = levels = tuple(kind.levels[at] for at in np.flatnonzero(seen))
    if others:
        said = f"The baseline for {kind.name!r} is {first!r}: other categories are compared to it."
    else:
        said = f"Column {kind.name!r} is {first!r} in every row used. It was left out."
    notes.append(Note(said))
    return Column(replace(kind, levels=levels), (np.cumsum(seen, dtype=float) - 1)[places])


def _require_fittable(labels: list[str], rows: int, notes: list[Note]) -> None:
    if not labels:
        said = [*map(str, notes), "There are no features to fit. Choose at least one."]
        raise ValueError(" ".join(said))
    if len(labels) > MAX_COLUMNS or rows * len(labels) > MAX_X_CELLS:
        raise ValueError(
            f"X would have {rows:,} rows and {len(labels):,} columns; the limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_X_CELLS:,} cells. Use fewer rows, features or "
            "categories."
        )
    clash, count = Counter(labels).most_common(1)[0]
    if count > 1:
        raise ValueError(f"X would have two columns named {clash!r}. Rename one in the table.")


def fit_table(
    table: pd.DataFrame, target: str, features: Iterable[str] | None = None, ridge: float = 0.0
) -> Fit:
    """Fit a table that may have gaps, categories and dates. The model then takes raw rows.

    Parameters
    ----------
    table : pandas.DataFrame
        The data, one row for each observation. It is left as it is.
    target : str
        The column of numbers to predict.
    features : list of str, optional
        The columns to predict it from. By default, all others but IDs, constant columns and
        those whose gaps would cost many rows.
    ridge : float
        As for `fit`.

    Returns
    -------
    Fit
        Its `notes` say what was left out. Its `predict` takes a table, a dict or a Series.

    Examples
    --------
    >>> cars = pd.DataFrame({"fuel": ["gas", "diesel", "gas"], "price": [3, 5, 4]})
    >>> fit_table(cars, "price").predict({"fuel": "gas"}).round(6)
    array([3.5])
    """
    X, y, encoding, notes = design(table, target, features)
    suspects = table.index[find_summaries(table, SUSPICIOUS)].tolist()
    if totals := [row for row in suspects if row in X.index]:
        said = f"{counted(len(totals), 'fitted row')} may only summarise the others."
        notes.insert(0, Note(f"{said} If so, fit table.drop(index={totals})."))
    return replace(fit(X, y, ridge=ridge), encode=encoding, notes=tuple(map(str, notes)))


def usable_rows(model: Fit, table: pd.DataFrame) -> pd.DataFrame:
    """Return the rows on which a model from `fit_table` can be tested, and print what is left out.

    Those are the rows with no gap in its columns, and no category that it has not seen.

    Examples
    --------
    >>> cars = pd.DataFrame({"fuel": ["gas", "diesel", "gas", "coal"], "price": [3, 5, 4, 9]})
    >>> usable_rows(fit_table(cars[:2], "price"), cars[2:])
    Dropped 1 row whose 'fuel' the model has not seen: 'coal'.
      fuel  price
    2  gas      4
    """
    if not isinstance(encoding := getattr(model, "encode", None), Encoding):
        raise ValueError("usable_rows takes a model from fit_table, and then a table.")
    notes: list[Note] = []
    names, target = headings(table), encoding.target
    columns = {}
    if target.name in names:
        columns[target.name] = target.read(select(table, names, target.name))
    columns |= zip((kind.name for kind in encoding.features), encoding.read(table), strict=True)
    keep = _complete_rows(columns, notes)
    for kind in encoding.features:
        if (unseen := keep & is_unseen(kind, columns[kind.name])).any():
            keep &= ~unseen
            cells = [repr(str(cell)) for cell in select(table, names, kind.name)[unseen].unique()]
            dropped = f"Dropped {counted(int(unseen.sum()), 'row')} whose {kind.name!r}"
            notes.append(Note(f"{dropped} the model has not seen: {listed(cells)}."))
    for note in notes:
        print(note)
    return table.loc[keep]


class Prepared(NamedTuple):
    """What `prepare` returns: float64 data to fit, and sentences on what was done to get it."""

    X: pd.DataFrame
    y: pd.Series
    notes: list[str]


def prepare(table: pd.DataFrame, target: str, features: Iterable[str] | None = None) -> Prepared:
    """Return the X and y of `features_and_target`, and its notes, without printing them."""
    X, y, _, notes = design(table, target, features)
    return Prepared(X, y, [str(note) for note in notes])


def features_and_target(
    table: pd.DataFrame, target: str, features: Iterable[str] | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Build X and y from a table, and print what was left out and what the baselines are.

    The parameters are those of `fit_table`. X and y keep the table's row labels.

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
    """List the columns that can be features: first the numbers, then the categories and dates.

    Only numbers can be the target.

    >>> usable_columns(pd.DataFrame({"id": list("abc"), "x": [1, 2, 3], "side": list("LRL")}))
    (['x'], ['side'])
    """
    numbers, others, names = [], [], headings(table)
    for name in names:
        try:
            kind = read_column(select(table, names, name), name).kind
        except ValueError:
            continue
        if isinstance(kind, Numbers):
            numbers.append(name)
        elif labels_of(kind):
            others.append(name)
    return numbers, others
