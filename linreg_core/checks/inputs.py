"""The one place where input becomes a checked float64 array.

The result may be the caller's own array, so nothing in the package writes to it.
"""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Data: TypeAlias = Any  # an array, a nested list, or a pandas table or column


def as_matrix(X: Data, name: str = "X", *, finite: bool = True) -> Array:
    """Return one row per example and one column per feature; a flat X is one feature.

    With `finite=False` the caller calls `require_finite` if its result holds a NaN,
    which saves one pass over a large X.
    """
    matrix = _as_floats(X, name, finite)
    if matrix.ndim not in (1, 2):
        raise ValueError(f"{name} must have rows and columns, but its shape is {matrix.shape}.")
    return matrix[:, None] if matrix.ndim == 1 else matrix


def as_vector(y: Data, name: str = "y", *, finite: bool = True) -> Array:
    """Return a flat array. An (m, 1) column is flattened, so it cannot broadcast to (m, m)."""
    vector = _as_floats(y, name, finite)
    if vector.ndim > 1 and vector.shape[1:] != (1,):
        raise ValueError(f"{name} must be one column of numbers, but its shape is {vector.shape}.")
    return vector.reshape(-1)


def as_examples(X: Data, y: Data) -> tuple[Array, Array]:
    """Return X and y with matching rows. The caller sees to `require_finite`."""
    matrix, vector = as_matrix(X, finite=False), as_vector(y, finite=False)
    if len(matrix) != len(vector):
        raise ValueError(
            f"X has {len(matrix)} rows but y has {len(vector)} values. Each row needs one y."
        )
    require_same_order(X, y)
    return matrix, vector


def as_new_rows(X: Data, features: int) -> Array:
    """Return rows to predict for; with several features, a flat X is one row."""
    matrix = as_matrix([X] if np.isscalar(X) else X, finite=False)
    if features > 1 and np.ndim(X) == 1:
        matrix = matrix.T
    if matrix.shape[1] != features:
        raise ValueError(
            f"There are {features} feature weights, but each row of X has {matrix.shape[1]} "
            "values. Pass the features that were fitted, without a bias column."
        )
    return matrix


def in_order(X: Data, names: tuple[str, ...] | None) -> Data:
    """Return the named columns of a table, or of one row of a table, in that order."""
    if names is None or not hasattr(X, "iloc"):
        return X
    if X.ndim == 1:
        is_row = len(names) > 1 or names[0] in X.index
        if not is_row and column_names(X) is None:
            return X
        X = X.to_frame().T if is_row else X.to_frame()
    present = column_names(X) or ()
    for name in names:
        if name not in present:
            raise ValueError(f"The model needs a column '{name}', which X does not have.")
    return X if present == names else X.iloc[:, [present.index(name) for name in names]]


def require_finite(values: Array, source: Data, name: str) -> None:
    """Raise if `values`, converted from `source`, holds a NaN or an infinity."""
    if not np.isfinite(values).all():
        place = tuple(np.argwhere(~np.isfinite(values))[0])
        what = "a missing value (NaN)" if np.isnan(values[place]) else "an infinity"
        raise ValueError(
            f"{name} has {what} {_where(source, place)}. Drop that row or fill in the value."
        )


def require_same_order(X: Data, y: Data) -> None:
    """Raise if the row labels of two pandas objects suggest that their rows are out of step."""
    labelled = hasattr(X, "iloc") and hasattr(y, "iloc") and len(X) == len(y)
    if labelled and not X.index.equals(y.index) and X.index.isin(y.index).any():
        raise ValueError(
            "The two inputs have different row labels, or a different order. If the labels "
            "identify the rows, select the same ones from both; if the rows are already paired "
            "by position, pass y.to_numpy()."
        )


def column_labels(X: Data, name: str = "X") -> list[str]:
    """Return what an error message should call each column."""
    names = column_names(X)
    if names:
        return [f"'{column}'" for column in names]
    return [f"{name}[:, {j}]" for j in range(np.size(np.asarray(X[:1])))]


def is_float32(X: Data) -> bool:
    """Tell whether all the decimals in X were stored with only about seven digits."""
    types = X.dtypes if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    return {str(kind).lower() for kind in types if "float" in str(kind).lower()} == {"float32"}


def column_names(X: Data) -> tuple[str, ...] | None:
    """Return the names that a pandas table or column carries, or None."""
    if hasattr(X, "columns"):
        return tuple(map(str, X.columns))
    return (X.name,) if isinstance(getattr(X, "name", None), str) else None


def _as_floats(source: Data, name: str, finite: bool) -> Array:
    try:
        # A masked entry is a missing one; np.asarray would uncover the number beneath it.
        values = source.astype(float).filled(np.nan) if hasattr(source, "filled") else source
        raw = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} do not all have the same length.") from None
    if raw.size == 0:
        raise ValueError(f"{name} is empty: its shape is {raw.shape}.")
    if raw.dtype.kind in "cmM":
        raise ValueError(
            f"{name} holds {raw.dtype} values. Convert them to real numbers first; "
            "for dates, count the days since the first one."
        )
    try:
        floats: Array = raw.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        place = next(place for place, value in np.ndenumerate(raw) if not _is_number(value))
        raise ValueError(
            f"{name} has '{raw[place]}' {_where(source, place)}, where a number is needed. "
            "For a table with categories or gaps, use datasets.features_and_target."
        ) from None
    if finite:
        require_finite(floats, source, name)
    return floats


def _is_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def _where(source: Data, place: tuple[int, ...]) -> str:
    names = column_names(source)
    if names:
        column = names[place[1] if len(place) > 1 else 0]
        return f"in row {source.index[place[0]]}, column '{column}'"
    position = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), place, strict=False))
    return f"in {position or 'row 0'} (counting from 0)"
