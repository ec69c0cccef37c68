"""Linear regression by the normal equation, small enough to read.

Start with `steps`, the textbook formula, then `fitting`, the route for real work.
"""

from typing import TYPE_CHECKING, Any

from . import datasets
from .fitting import Fit, fit
from .metrics import mse, r_squared, rmse
from .steps import (
    add_bias_column,
    gram_matrix,
    identity_error,
    invert_gram,
    normal_equation,
    predict,
    train_linear_regression,
)

if TYPE_CHECKING:
    from .features import fit_table

__all__ = [
    "Fit",
    "add_bias_column",
    "datasets",
    "fit",
    "fit_table",
    "gram_matrix",
    "identity_error",
    "invert_gram",
    "mse",
    "normal_equation",
    "predict",
    "r_squared",
    "rmse",
    "train_linear_regression",
]


def __getattr__(name: str) -> Any:
    if name != "fit_table":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .features import fit_table  # needs pandas, which is slow to import

    return fit_table


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
