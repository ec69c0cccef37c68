"""Say how wrong results are related to the right ones, when that holds on every input."""

from collections.abc import Callable, Sequence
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
        if not is_constant(got) and _related(got, right, lambda a, d=decimals: np.round(a, d)):  # type: ignore[misc]
            return Finding(Cause.ROUNDED, "That is right, but rounded. Round only when you print.")
    return None


def relation(got: Sequence[Any], right: Sequence[Any], first: int) -> Finding:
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
    a, b = as_numbers(got[first]), as_numbers(right[first])
    if a is not None and b is not None and a.size and a.dtype != bool:
        factor = float(np.sum(a * b) / np.sum(b * b))
        if factor and np.isfinite(factor) and _related(got, right, lambda r: factor * r):
            return Finding(
                Cause.WRONG_FACTOR, f"Your result is always {factor:.4g} times the right one."
            )
    return Finding(None, "")


def _related(got: Any, right: Any, change: Relation) -> bool:
    def changed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        return change(np.asarray(value, float))

    try:
        return all(same(a, changed(b)) for a, b in zip(got, right, strict=True))
    except (IndexError, TypeError, ValueError):  # the relation does not apply to such a result
        return False
