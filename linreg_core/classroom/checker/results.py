"""Say how wrong results are related to the right ones, when that holds on every input."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from .causes import Cause, Finding
from .values import as_numbers, form, same, shown

Relation = Callable[[np.ndarray], Any]  # from the right result to the student's

RELATIONS: list[tuple[Relation, Cause, str]] = [
    (np.negative, Cause.WRONG_SIGN, "Your result has the right size and the wrong sign."),
    (np.square, Cause.MISSING_STEP, "Your result is the square of the right one."),
    (np.sqrt, Cause.SPARE_STEP, "Your result is the square root of the right one."),
    (np.transpose, Cause.TRANSPOSE, "Your result has its rows and columns exchanged."),
    (np.flip, Cause.WRONG_ORDER, "You have the right numbers in reverse order."),
    (
        lambda right: right[:, None],
        Cause.FLAT_OR_COLUMN,
        "You have the right numbers in a column, and they should be in a flat array.",
    ),
    (
        lambda right: right[None],
        Cause.FLAT_OR_COLUMN,
        "You have the right result, wrapped in an extra array or list.",
    ),
    (np.ravel, Cause.FLAT_OR_COLUMN, "You have the right numbers, but flattened."),
    (
        lambda right: right[1:],
        Cause.WRONG_INDEX,
        "Your result is right but for its first entry, which is missing.",
    ),
    (
        lambda right: right[:-1],
        Cause.WRONG_INDEX,
        "Your result is right but for its last entry, which is missing.",
    ),
    (
        lambda right: right[0],
        Cause.WRONG_INDEX,
        "You return only the first entry of the right result.",
    ),
    (
        lambda right: right[-1],
        Cause.WRONG_INDEX,
        "You return only the last entry of the right result.",
    ),
]
MOST_DECIMALS = 8  # beyond this, a rounded result passes


def is_constant(results: Sequence[Any]) -> bool:
    """Many different slips give the same False, 0 or nan every time, so it is evidence of none."""
    return not isinstance(results[0], str) and all(same(result, results[0]) for result in results)


def rounded(got: Sequence[Any], right: Sequence[Any]) -> Finding | None:
    for decimals in range(MOST_DECIMALS):
        if not is_constant(got) and _related(got, right, partial(np.round, decimals=decimals)):
            return Finding(Cause.ROUNDED, "That is right, but rounded. Round only when you print.")
    return None


def relation(got: Sequence[Any], right: Sequence[Any], first: int, rows: Sequence[int]) -> Finding:
    """Describe wrong results. `first` is the first input on which they are wrong."""
    if len(got) > 1 and is_constant(got) and form(got[0]) == form(right[0]):
        return Finding(None, f"Your function returns `{shown(got[0])}` for every input.")
    for change, cause, text in RELATIONS:
        if _related(got, right, change):
            return Finding(cause, text)
    theirs, ours = form(got[first], right[first]), form(right[first])
    if (theirs, ours) == ("a number", "True or False"):
        return Finding(
            Cause.MISSING_STEP,
            "You return a number. A comparison is missing, to turn it into True or False.",
        )
    if theirs == "text" != ours:
        return Finding(Cause.TEXT, f"You return text, which is only for reading. Return {ours}.")
    if theirs != ours:
        text = f"In one trial you return {theirs}, and it should be {ours}."
        return Finding(None, text, shapes=text)
    return _factor(got, right, rows) or Finding(None, "")


def _factor(got: Sequence[Any], right: Sequence[Any], rows: Sequence[int]) -> Finding | None:
    """Find results that are a fixed multiple of the right ones, or one that grows with the rows."""
    a, b = as_numbers(got[0]), as_numbers(right[0])
    if a is None or b is None or a.shape != b.shape or a.dtype == bool:
        return None
    for power, of_rows in ((0, ""), (1, "·m"), (-1, "/m")):
        factor = float(np.sum(a * b) / np.sum(b * b)) / rows[0] ** power
        if (
            factor
            and np.isfinite(factor)
            and all(
                _related([x], [y], partial(np.multiply, factor * m**power))
                for x, y, m in zip(got, right, rows, strict=True)
            )
        ):
            text = f"Your result is always {factor:.4g}{of_rows} times the right one"
            return Finding(Cause.WRONG_FACTOR, f"{text}, for m rows." if power else f"{text}.")
    return None


def _related(got: Any, right: Any, change: Relation) -> bool:
    def changed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        return change(np.asarray(value, float))

    try:
        return all(same(a, changed(b)) for a, b in zip(got, right, strict=True))
    except (IndexError, TypeError, ValueError):  # the relation does not apply to such a result
        return False
