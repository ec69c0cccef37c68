"""Find columns that carry the same information, and say so in a student's words."""

from collections.abc import Sequence

import numpy as np

from .inputs import Array

# Columns that agree this closely differ only by the rounding of their own entries.
ROUNDING = 64 * 2.0**-52
FLOAT32_ROUNDING = 2.0**-23


class NoSingleAnswer(ValueError):
    """Many sets of weights fit the data equally well."""


def require_enough_rows(rows: int, features: int, bias: bool) -> None:
    """Raise if there are more weights to find than rows to find them from."""
    if rows < features + bias:
        wanted = f"{features} feature{'s' * (features != 1)}{' and an intercept' * bias}"
        raise NoSingleAnswer(
            f"{rows} row{'s' * (rows != 1)} cannot settle the weights of {wanted}: that takes at "
            f"least {features + bias} rows. Add rows, drop features or use fit(X, y, ridge=1.0)."
        )


def require_independent(
    A: Array, R: Array, bias: bool, labels: Sequence[str], rounding: float = ROUNDING
) -> None:
    """Raise if a column of A can be built from the others.

    R is a small square matrix with the same lengths and angles as A: the R of A = QR.
    With `bias`, A's first column is the ones. `labels` are what to call the rest.
    """
    lengths = np.linalg.norm(R, axis=0)
    unit = R / np.where(lengths, lengths, 1)  # units of measurement must not matter
    sizes = np.linalg.svd(unit, compute_uv=False)
    if sizes[-1] > rounding * sizes[0]:
        return
    recipe = np.abs(_first_recipe(unit, rounding * sizes[0]))
    involved = np.flatnonzero(recipe > 1000 * rounding * recipe.max())
    with_bias = bias and involved[0] == 0
    culprits = involved[with_bias * 1 :]
    named = [labels[j - bias] for j in culprits]
    raise NoSingleAnswer(_explain(A[:, culprits], named, bool(with_bias)))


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


def _explain(columns: Array, labels: list[str], with_bias: bool) -> str:
    if len(labels) == 1:
        if (columns == 1).all():
            return (
                f"Column {labels[0]} is all ones, so there are two bias columns. "
                "The bias column is added for you: pass X without it."
            )
        return (
            f"Column {labels[0]} has the same value in every row (to within rounding), "
            "so nothing can be learned about its weight. Drop it."
        )
    listed = f"{', '.join(labels[:-1])} and {labels[-1]}"
    if with_bias and np.isin(columns, (0, 1)).all() and (columns.sum(axis=1) == 1).all():
        return (
            f"The 0/1 columns {listed} add up to the bias column, so no single set of weights "
            "is best. Drop one of them: its group becomes the baseline."
        )
    return (
        f"Columns {listed}{' and the bias column' * with_bias} carry the same information, so no "
        "single set of weights is best. Drop one of them, or use fit(X, y, ridge=1.0)."
    )
