"""The exact answer, by fractions, and how many of its digits a computed answer has."""

from fractions import Fraction

import numpy as np

from ..checks.inputs import Array, Data, as_matrix, as_vector


def exact_weights(X_b: Data, y: Data) -> Array:
    """Solve XᵀXw = Xᵀy with no rounding until the very end. Slow, so for small tables only.

    >>> exact_weights([[1, 0], [1, 2]], [4, 10])
    array([4., 3.])
    """
    columns = [_as_integers(column) for column in [*as_matrix(X_b).T, as_vector(y)]]
    rows = [[Fraction(a @ b, p * q) for b, q in columns] for a, p in columns[:-1]]
    for i, pivot in enumerate(rows):  # Gauss-Jordan elimination
        if pivot[i] == 0:
            raise ValueError("The columns are dependent, so there is no single exact answer.")
        for row in rows:
            if row is not pivot:
                factor = row[i] / pivot[i]
                row[:] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return np.array([float(row[-1] / row[i]) for i, row in enumerate(rows)])


def correct_digits(computed: Data, exact: Data) -> float:
    """Count the digits that are right in the worst entry, from 0 to 15.

    Where the exact value is 0, this counts the zeros after the decimal point.

    >>> round(correct_digits([3.1416, 2.0], [np.pi, 2.0]))
    6
    """
    error = np.max(np.abs(np.subtract(computed, exact)) / np.where(exact, np.abs(exact), 1))
    return float(-np.log10(max(error, 1e-15))) if error < 1 else 0.0


def _as_integers(column: Array) -> tuple[Data, int]:
    """Return whole numbers and their common denominator; every float is such a fraction."""
    ratios = [value.as_integer_ratio() for value in column.tolist()]
    common = max(below for _, below in ratios)
    return np.array([above * (common // below) for above, below in ratios], object), common
