"""Run a function on one input, and describe what came of it."""

import dis
import inspect
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from io import StringIO
from numbers import Real
from traceback import extract_tb
from typing import Any

import numpy as np

Function = Callable[..., Any]

# The first entry whose words occur in the error gives its likely cause.
CAUSES = {
    "NameError": "Check the spelling, or define it first. The number of rows is `len(...)`.",
    "must be square": "Only a square matrix has an inverse. Invert `X.T @ X`, not `X`.",
    "Singular matrix": "That matrix has no inverse. Is it the one you meant to invert?",
    "matmul": "In `A @ B`, A needs as many columns as B has rows. Print the shape of each.",
    "not aligned": "A product needs as many columns on the left as there are rows on the right.",
    "broadcast": "Those shapes cannot be paired entry by entry. Is a size written as a fixed "
    "number, or is there a `*` where you meant `@`?",
    "concatenation axis": "The pieces differ in length. Take the length from the input: `len(X)`.",
    "same number of dimensions": "One piece is flat and one is not. Look for a spare pair of "
    "`[ ]`; or, to put a flat column beside a table, use `np.column_stack`.",
    "zero-dimensional": "A single number must be wrapped in a list, as in `[w0]`.",
    "positional argument": "A call has too many or too few arguments. Is a pair of `[ ]` missing?",
    "AxisError": "That array is already flat, or one number. `@` does its own adding up.",
    "IndexError": "That position does not exist. Counting starts at 0, and sizes vary.",
    "AttributeError": "The thing before the dot has no such part. Check the spelling.",
    "not callable": "Round brackets call a function. To pick entries, use square ones.",
    "truth value": "Python's `and`, `or`, `max`, `if` and `a < b < c` are for single values. "
    "For arrays use `&`, `|`, `np.max` and `np.all`.",
    "": "Call your function on the input below, and print each value on that line.",
}


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: bool = False
    changed_input: bool = False

    def matches(self, other: "Outcome") -> bool:
        if self.error or other.error:
            return type(self.error) is type(other.error)
        return same(self.value, other.value)


def attempt(function: Function, arguments: tuple[Any, ...]) -> Outcome:
    """Call the function on copies of the arguments, quietly, and never raise."""
    outcome, copies = Outcome(), deepcopy(arguments)
    with redirect_stdout(StringIO()) as printed, warnings.catch_warnings(action="ignore"):
        try:
            outcome.value = function(*copies)
        except (Exception, SystemExit) as error:
            outcome.error = error
    outcome.printed = bool(printed.getvalue())
    outcome.changed_input = not same(copies, arguments)
    return outcome


def same(got: Any, expected: Any) -> bool:
    """Compare numbers up to rounding. A list will do for a tuple or an array."""
    if isinstance(expected, tuple):
        fits = isinstance(got, tuple | list) and len(got) == len(expected)
        return fits and all(map(same, got, expected))
    a, b = _numbers(got), _numbers(expected)
    if a is None or b is None or a.shape != b.shape:
        return False
    return bool(np.allclose(a, b, rtol=1e-9, atol=1e-8, equal_nan=True))


def form(value: Any, like: Any = None) -> str:
    """Say what kind of thing a result is, and its shape.

    >>> form((1.5, np.zeros(3)))
    'a number, then a flat array of length 3'
    """
    if isinstance(value, tuple | list) and isinstance(value if like is None else like, tuple):
        return ", then ".join(map(form, value))
    numbers = _numbers(value)
    if numbers is None:
        return f"a value of type {type(value).__name__}"
    if numbers.ndim == 0:
        return "True or False" if numbers.dtype == bool else "a number"
    if numbers.ndim == 1:
        return f"a flat array of length {len(numbers)}"
    return f"an array of shape {'×'.join(map(str, numbers.shape))}"


def listing(named: dict[str, Any]) -> str:
    """Lay out values beside their names."""
    width, lines = max(map(len, named), default=0), []
    for name, value in named.items():
        text = _text(value).replace("\n", "\n" + " " * (width + 3))
        lines.append(f"{name:>{width}} = {text}")
    return "\n".join(lines)


def explain_error(error: BaseException, function: Function) -> str:
    """Name the student's line and the likely cause."""
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    theirs = [frame for frame in extract_tb(error.__traceback__) if frame.filename == file]
    where = f"Line {theirs[-1].lineno}" if theirs else "Your function"
    if theirs and theirs[-1].line:
        where += f", `{theirs[-1].line}`,"
    what = f"{type(error).__name__}: {error}"
    cause = next(cause for words, cause in CAUSES.items() if words in what)
    if "matmul" in what:  # NumPy's own words for this are no help to a beginner
        what = f"{type(error).__name__}: the shapes do not fit"
    return f"{where} raised {what[:200].rstrip('. ')}. {cause}"


def rounded(value: Any, decimals: int) -> Any:
    if isinstance(value, tuple):
        return tuple(rounded(part, decimals) for part in value)
    return np.round(np.asarray(value, float), decimals)


def borrowed_arrays(function: Function) -> list[str]:
    """Return the notebook's own arrays that the function refers to."""
    steps = dis.get_instructions(function) if inspect.isfunction(function) else []
    names = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
    return [name for name in names if isinstance(function.__globals__.get(name), np.ndarray)]


def _numbers(value: Any) -> Any:
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.dtype == object and all(isinstance(entry, Real) for entry in array.flat):
        return array.astype(float)  # Python's own integers and fractions
    return array if array.dtype.kind in "biuf" else None


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_text, value))})"
    numbers = _numbers(value)
    if numbers is None:
        return repr(value)[:200]
    return np.array2string(numbers, precision=6, suppress_small=True, threshold=40, separator=", ")
