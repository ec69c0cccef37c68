"""Find columns that carry the same information, and say so in a student's words."""

from collections.abc import Sequence

import numpy as np

from .inputs import Array, Data
from .labels import column_names, column_types

# Columns that agree this closely differ only by the rounding of their own entries.
FLOAT64_ROUNDING = 64 * 2.0**-52
FLOAT32_ROUNDING = 2.0**-23
# A column's part in a combination counts if it is this many times the rounding.
ABOVE_ROUNDING = 1000
# Columns are nearly dependent once they make a standard error this many times larger.
INFLATION = 10
# A column is named with an inflated one if it makes up this share of it.
SHARE = 0.1
# More names than this would bury the advice that follows them.
MOST_NAMES = 8


class NoSingleAnswer(ValueError):
    """Many sets of weights fit the data equally well."""


def require_enough_rows(rows: int, features: int, intercept: bool) -> None:
    """Raise if there are more weights to find than rows to find them from."""
    needed, also = (features + 1, " and an intercept") if intercept else (features, "")
    if rows < needed:
        raise NoSingleAnswer(
            f"{counted(rows, 'row')} cannot settle the weights of {counted(features, 'feature')}"
            f"{also}: that takes at least {needed} rows. Add rows, drop features or use "
            "fit(X, y, ridge=1.0)."
        )


def require_independent(X: Array, R: Array, intercept: bool, ridge: float, source: Data) -> None:
    """Raise if a column of X can be built from the others, and the ones if there is an intercept.

    R is a small square matrix whose columns have the same lengths and angles as those.
    `source` is X as the user gave it, perhaps with the ones in front.
    """
    rounding = FLOAT32_ROUNDING if _is_float32(source) and not ridge else FLOAT64_ROUNDING
    lengths = np.hypot.reduce(R, initial=0.0)
    unit = R / np.where(lengths, lengths, 1)  # units of measurement must not matter
    sizes = np.linalg.svd(unit, compute_uv=False)
    if sizes[-1] > rounding * sizes[0]:
        return
    if ridge:
        raise ValueError(
            f"Some columns are dependent, and so large that ridge={ridge:g} is lost in their "
            "rounding. Raise it, or centre and rescale the columns."
        )
    recipe = np.abs(_first_recipe(unit, rounding * sizes[0]))
    involved = recipe > ABOVE_ROUNDING * rounding * recipe.max()
    culprits = np.flatnonzero(involved[1:] if intercept else involved)
    labels = _labels(source, X.shape[1])
    with_ones = intercept and bool(involved[0])
    columns = [X[:, j] for j in culprits]
    raise NoSingleAnswer(_explain(columns, [labels[j] for j in culprits], with_ones))


def nearly_dependent(R: Array, R_inv: Array) -> list[int]:
    """Return the columns that others nearly reproduce, and those others, given XᵀX = RᵀR."""
    root = R_inv * np.hypot.reduce(R, initial=0.0)[:, None]
    inflated = root[np.linalg.norm(root, axis=1) > INFLATION]
    # A row of (XᵀX)⁻¹, divided by its diagonal entry, builds that column from the others.
    recipes = inflated @ root.T / np.vecdot(inflated, inflated)[:, None]
    return np.flatnonzero((np.abs(recipes) > SHARE).any(axis=0)).tolist()


def counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def listed(labels: Sequence[str]) -> str:
    if len(labels) > MOST_NAMES:
        labels = [*labels[: MOST_NAMES - 1], f"{len(labels) - MOST_NAMES + 1:,} more"]
    return f"{', '.join(labels[:-1])} and {labels[-1]}" if labels[1:] else labels[0]


def _first_recipe(unit: Array, tolerance: float) -> Array:
    """Return multiples of the first few columns that add up to zero, using as few as will do."""
    independent, dependent = 0, len(unit)
    while dependent - independent > 1:
        middle = (independent + dependent) // 2
        if np.linalg.svd(unit[:middle, :middle], compute_uv=False)[-1] <= tolerance:
            dependent = middle
        else:
            independent = middle
    return np.linalg.svd(unit[:dependent, :dependent]).Vh[-1]


def _explain(columns: list[Array], labels: list[str], with_ones: bool) -> str:
    if len(labels) == 1:
        if (columns[0] == 1).all():
            return (
                f"Column {labels[0]} is all ones, so there are two bias columns. "
                "The bias column is added for you: pass X without it."
            )
        return (
            f"Column {labels[0]} has the same value in every row (to within rounding), "
            "so nothing can be learned about its weight. Drop it."
        )
    are_dummies = all(((column == 0) | (column == 1)).all() for column in columns)
    if with_ones and are_dummies and np.all(sum(columns) == 1):
        return (
            f"The 0/1 columns {listed(labels)} add up to the bias column, so no single set of "
            "weights is best. Drop one of them: its group becomes the baseline."
        )
    also = " and the bias column" if with_ones else ""
    return (
        f"Columns {listed(labels)}{also} carry the same information, so no "
        "single set of weights is best. Drop one of them, or use fit(X, y, ridge=1.0)."
    )


def _labels(source: Data, features: int) -> list[str]:
    """Return what to call each feature. They are the last columns of `source`."""
    names = column_names(source)
    if names:
        return [f"'{name}'" for name in names[-features:]]
    columns = np.size(source[:1])
    name = "X" if columns == features else "X_b"
    return [f"{name}[:, {j}]" for j in range(columns - features, columns)]


def _is_float32(X: Data) -> bool:
    """Tell whether all the decimals in X were stored with only about seven digits."""
    decimals = {kind for kind in column_types(X) if kind.startswith(("float", "double"))}
    return decimals in ({"float32"}, {"float"})  # the second is pyarrow's word
