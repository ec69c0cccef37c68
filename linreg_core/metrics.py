"""How far the predictions are from the truth."""

import numpy as np

from .checks.inputs import Data, as_vector
from .checks.labels import require_same_order


def mse(y: Data, predictions: Data) -> float:
    """Return the mean squared error.

    >>> mse([1, 2, 3], [1, 2, 6])
    3.0
    """
    require_same_order(y, predictions)
    y, predictions = as_vector(y), as_vector(predictions, "predictions")
    if len(y) != len(predictions):
        raise ValueError(f"y has {len(y)} values but there are {len(predictions)} predictions.")
    residuals = y - predictions
    return float(residuals @ residuals) / len(y)


def rmse(y: Data, predictions: Data) -> float:
    """Return the root mean squared error: a typical miss, in the units of y.

    >>> rmse([10, 20], [13, 17])
    3.0
    """
    return float(np.sqrt(mse(y, predictions)))


def r_squared(y: Data, predictions: Data) -> float:
    """Return the share of y's variance that the predictions explain; NaN if y never varies.

    >>> r_squared([0, 4], [1, 3])
    0.75
    """
    error = mse(y, predictions)
    y = as_vector(y)
    variance = float(np.var(y - y[0]))  # subtracting y[0] makes a constant y exactly zero
    return 1 - error / variance if variance else np.nan
