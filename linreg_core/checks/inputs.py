"""The one place where input becomes a checked float64 array.

The result may be the caller's own array, so nothing in the package writes to it.
"""

from typing import Any, TypeAlias

import numpy as np

from .labels import column_names, column_types, is_pandas, require_same_order

Array: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Data: TypeAlias = Any  # an array, a nested list, or a table or one of its columns

# How pandas, polars and pyarrow begin the names of types that would pass for plain numbers.
CATEGORIES = ("categor", "enum", "dictionary")
TIMES = ("date", "time", "duration")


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


def require_finite(values: Array, source: Data, name: str) -> None:
    """Raise if `values`, converted from `source`, holds a NaN or an infinity."""
    if not np.isfinite(values).all():
        place = tuple(np.argwhere(~np.isfinite(values))[0])
        what = "a missing value (NaN)" if np.isnan(values[place]) else "an infinity"
        raise ValueError(
            f"{name} has {what} {_where(source, place)}. Drop that row or fill in the value."
        ) from None  # whatever went wrong before, this was the cause


def require_in_range(values: Array) -> None:
    """Raise if a result overflowed."""
    if not np.isfinite(values).all():
        raise ValueError("These numbers lead to results too large for float64. Use other units.")


def _as_floats(source: Data, name: str, finite: bool) -> Array:
    if isinstance(source, np.ndarray):
        # A masked entry is a missing one; np.asarray would uncover the number beneath it.
        values = np.ma.filled(source.astype(float), np.nan) if hasattr(source, "mask") else source
    else:
        _require_plain_types(source, name)
        values = source
    try:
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


def _require_plain_types(source: Data, name: str) -> None:
    for j, kind in enumerate(column_types(source)):
        if kind.startswith(CATEGORIES + TIMES):
            names = column_names(source)
            what = f"Column '{names[j]}'" if names else name
            raise ValueError(
                f"{what} holds dates or times. To get numbers, count the days since the first one."
                if kind.startswith(TIMES)
                else f"{what} holds categories. To encode each as a 0/1 column, use fit_table or "
                "datasets.features_and_target; if they are amounts, convert them to numbers."
            )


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
        row = source.index[place[0]] if is_pandas(source) else place[0]
        return f"in row {row}, column '{column}'"
    position = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), place, strict=False))
    return f"in {position or 'row 0'} (counting from 0)"
