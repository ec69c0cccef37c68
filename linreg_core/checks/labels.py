"""What a table knows besides its numbers: the names and types of its columns, and row labels.

Tables are those of pandas, polars and pyarrow, none of which is imported.
"""

from typing import Any

import numpy as np


class NamedWeights(np.ndarray[Any, np.dtype[np.float64]]):
    """An ordinary flat array that remembers which columns its weights belong to."""

    names: tuple[str, ...] | None

    def __array_finalize__(self, parent: Any) -> None:
        alike = isinstance(parent, NamedWeights) and parent.shape == self.shape
        self.names = parent.names if alike else None

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if result.shape == self.shape:
            return _named(result, self.names)
        return np.asarray(result)[()]  # a sum or a product is a plain number or array

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]  # weights picked or reordered by hand go by position

    def round(self, decimals: Any = 0, out: Any = None) -> Any:
        return _named(np.asarray(self).round(decimals, out), self.names)

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (np.asarray(self), self.names)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def with_names(w: Any, X: Any) -> Any:
    """Return w, remembering X's column names if it has any."""
    names = column_names(X)
    return _named(w, names) if names else w


def column_names(X: Any) -> tuple[str, ...] | None:
    """Return the names that a table or column carries, or None."""
    if isinstance(X, np.ndarray):
        return None
    if _has(X, "columns"):
        return tuple(map(str, X.column_names if _has(X, "column_names") else X.columns))
    return (X.name,) if _has(X, "name") and isinstance(X.name, str) and X.name else None


def column_types(X: Any) -> list[str]:
    """Return what its library calls the type of each column, in lower case."""
    if _has(X, "columns"):
        types = X.dtypes if _has(X, "dtypes") else X.schema.types
    else:
        types = [getattr(X, "dtype", getattr(X, "type", ""))]
    return [str(kind).lower() for kind in types]


def in_order(X: Any, names: tuple[str, ...] | None) -> Any:
    """Return the named columns of a table, or of one row of a table, in that order."""
    if names is None:
        return X
    if is_pandas(X) and X.ndim == 1 and (len(names) > 1 or names[0] in X.index):
        X = X.to_frame().T
    present = column_names(X)
    if present is None or present == names:
        return X
    if present == tuple(map(str, range(len(present)))) and set(present).isdisjoint(names):
        return X  # pandas numbers the columns that nobody named
    for name in names:
        if name not in present:
            raise ValueError(
                f"The model needs a column '{name}', which X does not have. "
                "To match the columns by position, pass np.asarray(X)."
            )
        if present.count(name) > 1:
            raise ValueError(f"Two columns are called '{name}'. Drop or rename one of them.")
    _require_same_categories(X, present, names)
    places = [present.index(name) for name in names]
    return X.iloc[:, places] if is_pandas(X) else X.select(list(names))


def require_same_order(X: Any, y: Any) -> None:
    """Raise if the row labels of two pandas objects say that their rows are out of step."""
    if is_pandas(X) and is_pandas(y) and len(X) == len(y) and not X.index.equals(y.index):
        raise ValueError(
            "The two inputs have different row labels, or a different order. If the labels "
            "identify the rows, select the same ones from both; if the rows are already paired "
            "by position, pass y.to_numpy()."
        )


def is_pandas(X: Any) -> bool:
    return _has(X, "iloc")


def _require_same_categories(X: Any, present: tuple[str, ...], names: tuple[str, ...]) -> None:
    """Raise if X has rows in a category that the model would mistake for its baseline."""
    encoded = tuple({name[: name.index("=") + 1] for name in names if "=" in name})
    for name in sorted(set(present) - set(names)):
        if name.startswith(encoded) and np.asarray(X[name]).any():
            raise ValueError(
                f"X has a column '{name}' that the model was not fitted with, so the two were "
                "encoded from different categories. Use fit_table, whose model remembers them."
            )


def _has(X: Any, attribute: str) -> bool:
    """Ask the class, because a pandas table also answers to the name of each of its columns."""
    return hasattr(type(X), attribute)


def _named(w: Any, names: tuple[str, ...] | None) -> NamedWeights:
    named: NamedWeights = w.view(NamedWeights)
    named.names = names
    return named
