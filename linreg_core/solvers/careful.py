"""The careful route, for hard data: QR, then refinement."""

from collections.abc import Callable

import numpy as np

from ..checks.inputs import Array
from . import exact
from .solution import Factor, Solution

Diagnosis = Callable[[Array, Array], None]


def by_qr(X: Array, y: Array, bias: bool, ridge: float, diagnose: Diagnosis) -> Solution:
    """Factor the centred columns as QR, which never squares them, then refine the answer.

    `diagnose` is given the columns and their R, and raises if they are dependent.
    """
    m, n = X.shape
    A = np.column_stack([np.ones(m), X]) if bias else X
    y_centre = y[0] if bias and (y == y[0]).all() else 0.0  # a constant y gets exact zeros
    b = y - y_centre
    if ridge:  # a penalty is n extra rows, each asking one weight to be zero
        A = np.vstack([A, np.sqrt(ridge) * np.eye(bias + n)[bias:]])
        b = np.concatenate([b, np.zeros(n)])
    # Dividing by a power of two changes no digit.
    units, y_unit = _power_of_two(A), _power_of_two(b)
    scaled, b = np.divide(A, units, order="F"), b / y_unit

    centre = scaled[:m].mean(axis=0) * bias
    centre[0] = 0
    Q, R = np.linalg.qr(scaled - np.outer(centre, scaled[:, 0]).T)
    diagnose(A, R + np.outer(R[:, 0], centre))
    R_inv = np.linalg.inv(R)
    w, residuals = _refine(scaled, b, Q, R_inv, centre)

    w = w * y_unit / units
    w[0] += y_centre
    spread = b[:m] - b[:m].mean() * bias
    return Solution(
        w,
        Factor(centre * units, units, R, R_inv),
        float(np.linalg.norm(residuals[:m]) * y_unit),
        float(np.linalg.norm(spread) * y_unit),
    )


def _refine(A: Array, b: Array, Q: Array, R_inv: Array, centre: Array) -> tuple[Array, Array]:
    """Correct w and the residuals r until r = b - Aw and Aᵀr = 0 hold as well as they can.

    Each round measures how far the two equations are from true, with extra digits,
    and solves for the correction with Q and R (Björck's iterative refinement).
    """
    slices = exact.cut(A, len(A))
    w, r = np.zeros(A.shape[1]), np.zeros(len(A))
    gap, lean = b, np.zeros(A.shape[1])
    for _ in range(12):
        along = Q.T @ gap + (lean - centre * lean[0]) @ R_inv
        step = R_inv @ along
        step[0] -= centre @ step
        w, r = w + step, r + (gap - Q @ along)
        if (np.abs(step) <= 1e-14 * np.abs(w) + 1e-24).all():
            break
        gap = exact.add([b, -r, *exact.products(slices, -w, len(A))])
        lean = exact.add(exact.products([piece.T for piece in slices], r, len(A)))
    return w, r


def _power_of_two(values: Array) -> Array:
    """Return, for each column, the largest power of two that its largest entry reaches."""
    return np.ldexp(1.0, np.frexp(np.abs(values).max(axis=0))[1] - 1)
