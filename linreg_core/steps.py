"""The textbook route, w = (XᵀX)⁻¹Xᵀy, one short function a step. It is right or it refuses."""

from collections.abc import Sequence

import numpy as np

from .checks.diagnosis import NoSingleAnswer, require_enough_rows, require_independent
from .checks.inputs import (
    Array,
    Data,
    as_examples,
    as_matrix,
    as_new_rows,
    as_vector,
    column_labels,
    require_finite,
    require_same_order,
)

# float64 holds about 16 digits, and a condition number of 10ᵏ costs about k of them.
WORST_CONDITION = 1e10


def add_bias_column(X: Data) -> Array:
    """Return a copy of X with a column of ones in front. A flat X is one feature.

    >>> add_bias_column([5, 7])
    array([[1., 5.],
           [1., 7.]])
    """
    X = as_matrix(X)
    return np.column_stack([np.ones(len(X)), X])


def gram_matrix(X: Data) -> Array:
    """Return XᵀX: entry (i, j) is the dot product of columns i and j.

    >>> gram_matrix([[1, 1], [1, 2], [1, 3]])
    array([[ 3.,  6.],
           [ 6., 14.]])
    """
    matrix = as_matrix(X, finite=False)
    with np.errstate(all="ignore"):
        G = matrix.T @ matrix
    if not np.isfinite(G).all():
        require_finite(matrix, X, "X")
        raise ValueError("X is too large to square in float64. Use larger units, or fit(X, y).")
    return G


def invert_gram(G: Data) -> Array:
    """Return G⁻¹, or refuse if it would have fewer than about six good digits.

    >>> invert_gram([[3, 6], [6, 14]]).round(3)
    array([[ 2.333, -1.   ],
           [-1.   ,  0.5  ]])
    """
    G = as_matrix(G, "G")
    if G.shape[0] != G.shape[1]:
        raise ValueError(f"Only a square matrix has an inverse, and G has shape {G.shape}.")
    # Judge and invert G as if X's columns had length 1, so that units do not matter.
    lengths = np.sqrt(np.abs(np.diag(G)))
    units = np.outer(lengths, lengths)
    if lengths.min() < 1e-150 or np.linalg.cond(G / units) > WORST_CONDITION:
        raise ValueError(
            "Inverting this Gram matrix would leave fewer than six good digits: a column of X is "
            "zero or a combination of the others, or almost (as a timestamp is almost a multiple "
            "of the bias column). Use fit(X, y): it will find the weights or name the columns."
        )
    return np.linalg.inv(G / units) / units


def identity_error(G: Data, G_inv: Data) -> float:
    """Return the largest entry of |G G⁻¹ - I|. A small value does not prove that G is right.

    >>> identity_error([[2, 0], [0, 4]], [[0.5, 0], [0, 0.5]])
    1.0
    """
    G, G_inv = as_matrix(G, "G"), as_matrix(G_inv, "G_inv")
    if not G.shape == G_inv.shape == G.T.shape:
        raise ValueError(f"G and G_inv must be square and alike, not {G.shape} and {G_inv.shape}.")
    return float(np.abs(G @ G_inv - np.eye(len(G))).max())


def normal_equation(X_b: Data, y: Data, labels: Sequence[str] | None = None) -> Array:
    """Return (XᵀX)⁻¹Xᵀy, one weight per column of X_b.

    `labels` are what error messages call the features.

    >>> normal_equation([[1, 1], [1, 2], [1, 3]], [1, 2, 2]).round(3)
    array([0.667, 0.5  ])
    """
    A, targets = as_examples(X_b, y)
    require_finite(targets, y, "y")
    G = gram_matrix(X_b)
    bias = bool((A[:, 0] == 1).all())
    try:
        G_inv = invert_gram(G)
    except ValueError:
        _blame_columns(A, bias, labels or column_labels(X_b, "X_b")[bias:])
        raise
    # A y far from zero would drown its own variation, so hand its mean straight to the intercept.
    level = targets.mean() if bias else 0.0
    # G⁻¹ is symmetric, so this is G⁻¹(Xᵀy). From this side, rounding in G⁻¹ does least harm.
    w_full = (A.T @ (targets - level)) @ G_inv
    w_full[0] += level
    return w_full


def train_linear_regression(X: Data, y: Data) -> tuple[float, Array]:
    """Return the intercept w0 and the weights w, one per feature.

    >>> w0, w = train_linear_regression([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
    >>> round(w0, 6), w.round(6)
    (2.2, array([0.6]))
    """
    require_same_order(X, y)
    X_b = add_bias_column(X)
    w_full = normal_equation(X_b, y, column_labels(X))
    return float(w_full[0]), w_full[1:]


def predict(X: Data, w0: float, w: Data) -> Array:
    """Return w0 + Xw, one prediction per row. X's columns must be in the order of w.

    >>> predict([0, 2], 4, [3])
    array([ 4., 10.])
    """
    w, intercept = as_vector(w, "w"), as_vector(w0, "w0")
    if len(intercept) != 1:
        raise ValueError(f"w0 must be one number, not {len(intercept)}. The order is X, w0, w.")
    rows = as_new_rows(X, len(w))
    with np.errstate(invalid="ignore"):
        predictions = rows @ w
    if not (np.isfinite(predictions).all() and w.all()):  # a zero weight can hide a NaN
        require_finite(rows, X, "X")
    predictions += intercept
    return predictions


def _blame_columns(A: Array, bias: bool, labels: Sequence[str]) -> None:
    """If no method at all could fit A, raise the error that says why."""
    try:
        require_enough_rows(len(A), A.shape[1] - bias, bias)
        R = np.linalg.qr(A / np.abs(A).max(axis=0).clip(1e-300)).R
        require_independent(A, R, bias, labels)
    except NoSingleAnswer as error:
        raise error from None  # the vaguer error about digits would only distract
