"""Turn a table into the X and y of a regression, by an encoding that a model can keep."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from .checks.diagnosis import counted, listed
from .checks.inputs import Array, Data
from .fitting import Fit, fit
from .tables.columns import Categories, Column, Kind, Numbers, read_column
from .tables.files import MAX_COLUMNS
from .tables.notes import Note, Question
from .tables.selection import headings, named_features, other_columns, select, useful_features

MAX_X_CELLS = 10_000_000  # 80 MB of float64


@dataclass(frozen=True)
class Encoding:
    """How raw rows become rows of X: what each feature holds, and each category's column."""

    target: Numbers
    features: tuple[Kind, ...]

    @property
    def labels(self) -> list[str]:
        """The names of X's columns. A baseline has none."""
        return [label for kind in self.features for label in _labels(kind)]

    def __call__(self, rows: Data) -> pd.DataFrame:
        """Encode a table, or one row as a dict or a Series. Refuse what the fit has not seen."""
        table = self._as_table(rows)
        columns = self.read(table)
        for kind, values in zip(self.features, columns, strict=True):
            if (faulty := np.isnan(values) | _is_unseen(kind, values)).any():
                raise ValueError(_refusal(table, kind, values, int(faulty.argmax())))
        return self.matrix(columns, table.index)

    def read(self, table: pd.DataFrame) -> list[Array]:
        """Return each feature's numbers, or its places among the categories."""
        names = headings(table)
        if absent := [repr(kind.name) for kind in self.features if kind.name not in names]:
            raise ValueError(
                f"The model needs a value for {listed(absent)}, but was given "
                f"{listed([repr(name) for name in names] or ['nothing'])}."
            )
        try:
            return [kind.read(select(table, names, kind.name)) for kind in self.features]
        except Question as question:  # its choices are for a file, not for new rows
            raise ValueError(question.note.text) from None

    def matrix(self, columns: Iterable[Array], index: pd.Index) -> pd.DataFrame:
        labels = self.labels
        X, j = np.empty((len(index), len(labels)), order="F"), 0
        for kind, values in zip(self.features, columns, strict=True):
            if isinstance(kind, Categories):
                block = values[:, None] == np.arange(1, len(kind.levels))
            else:
                block = values[:, None]
            X[:, j : j + block.shape[1]] = block
            j += block.shape[1]
        return pd.DataFrame(X, index=index, columns=labels, copy=False)

    def _as_table(self, rows: Data) -> pd.DataFrame:
        first, *others = [kind.name for kind in self.features]
        if isinstance(rows, pd.DataFrame):
            return rows
        if isinstance(rows, pd.Series) and (others or first in map(str, rows.index)):
            return pd.DataFrame([rows])
        if isinstance(rows, pd.Series):
            return rows.to_frame(first if rows.name is None else rows.name)
        if isinstance(rows, Mapping):
            return pd.DataFrame(dict(rows) if any(map(np.ndim, rows.values())) else [rows])
        if isinstance(rows, list) and all(isinstance(row, Mapping) for row in rows):
            return pd.DataFrame(rows)
        if not others and np.shape(rows)[1:] in ((), (1,)):
            return pd.DataFrame({first: np.ravel(rows)})
        raise ValueError(f"Give a table, or one row by name: {{{first!r}: ..., and so on}}.")


def _labels(kind: Kind) -> list[str]:
    if isinstance(kind, Categories):
        return [f"{kind.name}={level}" for level in kind.levels[1:]]
    return [kind.name]


def _is_unseen(kind: Kind, values: Array) -> Data:
    return values < 0 if isinstance(kind, Categories) else np.zeros(len(values), bool)


def _refusal(table: pd.DataFrame, kind: Kind, values: Array, at: int) -> str:
    where = f" in row {table.index[at]}" if len(table) > 1 else ""
    advice = " datasets.usable_rows(model, table) leaves such rows out." if where else ""
    if np.isnan(values[at]) or not isinstance(kind, Categories):
        return f"The value of {kind.name!r} is missing{where}.{advice}"
    cell = select(table, headings(table), kind.name).iloc[at]
    return (
        f"{kind.name!r} is {str(cell)!r}{where}, but no fitted row was, so it has no weight. "
        f"The model knows {listed([repr(level) for level in kind.levels])}.{advice}"
    )


class Design(NamedTuple):
    """A table made ready to fit."""

    X: pd.DataFrame
    y: pd.Series
    encoding: Encoding
    notes: list[Note]

    def fit(self, ridge: float = 0.0) -> Fit:
        model = fit(self.X, self.y, ridge=ridge)
        return replace(model, encode=self.encoding, notes=tuple(map(str, self.notes)))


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
    keep = _complete_rows({c.kind.name: c.values for c in [y, *columns]}, notes)
    if not keep.all():
        columns = [column._replace(values=column.values[keep]) for column in columns]
    columns = [_with_baseline(column, notes) for column in columns]

    encoding = Encoding(y.kind, tuple(column.kind for column in columns))
    index = table.index[keep]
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
    return design(table, target, features).fit(ridge)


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
    rows = rows_to_test(encoding, table, notes)
    for note in notes:
        print(note)
    return rows


def rows_to_test(encoding: Encoding, table: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """Do the work of `usable_rows`, and print nothing."""
    names, target = headings(table), encoding.target
    columns = (
        {target.name: target.read(select(table, names, target.name))}
        if target.name in names
        else {}
    )
    columns |= zip((kind.name for kind in encoding.features), encoding.read(table), strict=True)
    keep = _complete_rows(columns, notes)
    for kind in encoding.features:
        if (unseen := keep & _is_unseen(kind, columns[kind.name])).any():
            keep &= ~unseen
            cells = [repr(str(cell)) for cell in select(table, names, kind.name)[unseen].unique()]
            dropped = f"Dropped {counted(int(unseen.sum()), 'row')} whose {kind.name!r}"
            notes.append(Note(f"{dropped} the model has not seen: {listed(cells)}."))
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
        elif _labels(kind):
            others.append(name)
    return numbers, others
