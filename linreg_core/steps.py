"""The textbook route, w = (XᵀX)⁻¹Xᵀy, one short function a step. It is right or it refuses."""

import numpy as np

from .checks.inputs import Array, Data, as_matrix, as_new_rows, as_vector, require_finite
from .checks.labels import NamedWeights, in_order
from .solvers.textbook import checks_input, correct_rounding, keeps_names, require_six_digits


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
    require_six_digits(G, units)
    return np.linalg.inv(G.T / units).T / units  # transposed twice, G⁻¹ @ v keeps most digits


def identity_error(G: Data, G_inv: Data) -> float:
    """Return the largest entry of |G G⁻¹ - I|. A small value does not prove that G is right.

    >>> identity_error([[2, 0], [0, 4]], [[0.5, 0], [0, 0.5]])
    1.0
    """
    G, G_inv = as_matrix(G, "G"), as_matrix(G_inv, "G_inv")
    if not G.shape == G_inv.shape == G.T.shape:
        raise ValueError(f"G and G_inv must be square and alike, not {G.shape} and {G_inv.shape}.")
    return float(np.abs(G @ G_inv - np.eye(len(G))).max())


@checks_input
def normal_equation(X_b: Data, y: Data) -> Array:
    """Return (XᵀX)⁻¹Xᵀy, one weight per column of X_b.

    >>> normal_equation([[1, 1], [1, 2], [1, 3]], [1, 2, 2]).round(3)
    array([0.667, 0.5  ])
    """
    G = gram_matrix(X_b)
    G_inv = invert_gram(G)
    w_full = G_inv @ (X_b.T @ y)
    return correct_rounding(w_full, X_b, y, G, G_inv)


@keeps_names
def train_linear_regression(X: Data, y: Data) -> tuple[float, Array]:
    """Return the intercept w0 and the weights w, one per feature.

    >>> w0, w = train_linear_regression([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
    >>> round(w0, 6), w.round(6)
    (2.2, array([0.6]))
    """
    X_b = add_bias_column(X)
    w_full = normal_equation(X_b, y)
    return float(w_full[0]), w_full[1:]


def predict(X: Data, w0: float, w: Data) -> Array:
    """Return w0 + Xw, one prediction per row.

    If w was trained on a table, a table's columns are matched by name; otherwise by position.

    >>> predict([0, 2], 4, [3])
    array([ 4., 10.])
    """
    if isinstance(w, NamedWeights):
        X = in_order(X, w.names)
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
