"""What a model remembers of its table, so that it can take raw rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..checks.diagnosis import listed
from ..checks.inputs import Array, Data
from .columns import Categories, Kind, Numbers
from .notes import Question
from .selection import headings, select


@dataclass(frozen=True)
class Encoding:
    """How raw rows become rows of X: what each feature holds, and each category's column."""

    target: Numbers
    features: tuple[Kind, ...]

    @property
    def labels(self) -> list[str]:
        """The names of X's columns. A baseline has none."""
        return [label for kind in self.features for label in labels_of(kind)]

    def __call__(self, rows: Data) -> pd.DataFrame:
        """Encode a table, or one row as a dict or a Series. Refuse what the fit has not seen."""
        table = self._as_table(rows)
        columns = self.read(table)
        for kind, values in zip(self.features, columns, strict=True):
            if (faulty := np.isnan(values) | is_unseen(kind, values)).any():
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


def labels_of(kind: Kind) -> list[str]:
    if isinstance(kind, Categories):
        return [f"{kind.name}={level}" for level in kind.levels[1:]]
    return [kind.name]


def is_unseen(kind: Kind, values: Array) -> Data:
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
