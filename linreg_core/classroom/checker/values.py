"""Compare results, and put them into words."""

import reprlib
import sys
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

LONGEST_TEXT = 200
DEEPEST = 10  # lists within lists


def as_numbers(value: Any) -> Any:
    """Return the value as an array of numbers, or None if it is anything else."""
    if is_bottomless(value):
        return None
    try:
        array = np.asarray(value)
    except Exception:  # a ragged list, or an object with its own ideas
        return None
    if array.dtype == object and all(isinstance(entry, Real) for entry in array.flat):
        # Python's own integers and fractions, which can be too large for a float.
        return np.vectorize(_to_float, otypes=[float])(array)
    return array if array.dtype.kind in "biuf" else None


def is_bottomless(value: Any) -> bool:
    """Find a list that holds itself, which NumPy would unpack for years."""
    level = [value] if isinstance(value, list | tuple) else []
    for _ in range(DEEPEST):
        if not level:
            return False
        inner = (item for outer in level for item in outer if isinstance(item, list | tuple))
        level = [*{id(item): item for item in inner}.values()]
    return True


def same(got: Any, expected: Any) -> bool:
    """Compare numbers up to rounding, and the rest exactly. A list will do for an array."""
    if is_bottomless(expected):
        return False
    if isinstance(expected, Mapping):
        fits = isinstance(got, Mapping) and got.keys() == expected.keys()
        return fits and all(same(got[key], expected[key]) for key in expected)
    b = None if isinstance(expected, tuple) else as_numbers(expected)
    if b is not None:
        a = as_numbers(got)
        if a is None or a.shape != b.shape:
            return False
        return bool(np.allclose(a, b, rtol=1e-9, atol=1e-8, equal_nan=True))
    if isinstance(expected, tuple):
        fits = isinstance(got, tuple | list) and len(got) == len(expected)
        return fits and all(map(same, got, expected))
    got, expected = _unpacked(got), _unpacked(expected)
    if isinstance(expected, list):
        return same(got, tuple(expected))
    try:
        return bool(got == expected)
    except (TypeError, ValueError):
        return False


def is_constant(results: Sequence[Any]) -> bool:
    """Many different slips give the same False, 0 or nan every time, so it is evidence of none."""
    first, *others = results
    return bool(others) and not isinstance(first, str) and all(same(r, first) for r in others)


def form(value: Any, like: Any = None) -> str:
    """Say what kind of thing a result is, and its shape.

    >>> form((1.5, np.zeros(3)))
    'a number, then a flat array of length 3'
    """
    if isinstance(value, tuple | list) and isinstance(value if like is None else like, tuple):
        return ", then ".join(map(form, value)) if 1 < len(value) < 6 else f"{len(value)} value(s)"
    numbers = as_numbers(value)
    if numbers is None:
        return "text" if isinstance(value, str) else f"a value of type {type(value).__name__}"
    if numbers.ndim == 0:
        return "True or False" if numbers.dtype == bool else "a number"
    if numbers.ndim == 1:
        return f"a flat array of length {len(numbers)}"
    return f"an array of shape {'×'.join(map(str, numbers.shape))}"


def listing(named: Mapping[str, Any]) -> str:
    """Lay out values beside their names."""
    width, lines = max(map(len, named), default=0), []
    for name, value in named.items():
        text = shown(value).replace("\n", "\n" + " " * (width + 3))
        lines.append(f"{name:>{width}} = {text}")
    return "\n".join(lines)


def shown(value: Any) -> str:
    """Return a short text for a value of any size."""
    if isinstance(value, tuple) and len(value) < 6:
        parts = [shown(part) for part in value]
        if any("\n" in part for part in parts):
            return "(" + ",\n".join(parts).replace("\n", "\n ") + ")"
        return f"({', '.join(parts)})"
    if (numbers := as_numbers(value)) is not None:
        return np.array2string(
            numbers, precision=6, suppress_small=True, threshold=40, separator=", "
        )
    try:
        return repr(value[:LONGEST_TEXT]) if isinstance(value, str) else reprlib.repr(value)
    except ValueError:  # it holds an integer too long to print
        return form(value)


def _to_float(number: Any) -> float:
    if abs(number) > sys.float_info.max:
        return np.inf if number > 0 else -np.inf
    return float(number)


def _unpacked(value: Any) -> Any:
    """Turn an array or a pandas table of text into lists."""
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value
