"""Each student's own data for the two homeworks, and checks of form. No solution is here."""

import hashlib
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from ..checks.inputs import Array
from .checker.trial import Function
from .checker.values import form

# The variables that are marked in each homework, and how many numbers each holds.
NUMBERS = {
    1: {
        "rows_and_mean": 2,
        "hidden_line": 2,
        "misprint": 2,
        "per_square_foot": 1,
        "new_rent": 1,
        "my_gain": 1,
    },
    2: {
        "lost_residuals": 2,
        "rows_needed": 1,
        "seconds_needed": 1,
        "best_curve": 2,
        "new_leverage": 1,
    },
}

# What would do the student's work for them. `grading` is the package that holds the solutions.
LIBRARIES = ("linreg_core", "grading", "scipy", "sklearn", "statsmodels")
NUMPY_FITTERS = ("lstsq", "pinv", "polyfit")


@dataclass(frozen=True)
class First:
    G: Array
    Xty: Array
    M: Array
    M_inv: Array
    area: Array
    distance: Array
    rent: Array


@dataclass(frozen=True)
class Second:
    positions: Array
    residuals: Array
    sunshine: Array
    energy: Array
    rows: int
    features: int
    seconds: float
    x: Array
    y: Array
    x_val: Array
    y_val: Array


def first(student_id: object) -> First:
    """Draw a student's data for homework 1. The same ID gives the same data on any machine."""
    random = _generator(1, student_id)
    x = np.r_[1, random.randint(2, 10, random.randint(5, 20))]  # the 1 keeps x from being constant
    X_b = np.c_[np.ones(len(x)), x]
    y = random.randint(5, 30) + random.randint(2, 9) * x + random.randint(-4, 5, len(x))

    table = random.randint(-4, 5, (8, 5))
    M = table.T @ table + np.eye(5)  # the identity keeps it invertible
    M_inv = np.linalg.inv(M)
    M_inv[random.randint(5), random.randint(5)] += random.uniform(0.0001, 0.0003)

    area, distance = random.uniform(25, 120, 40).round(), random.uniform(0.5, 15, 40).round(1)
    usual = random.uniform(500, 900) + random.uniform(7, 16) * area
    rent = usual - random.uniform(10, 25) * distance + random.uniform(40, 90) * random.randn(40)
    return First(X_b.T @ X_b, X_b.T @ y, M, M_inv, area, distance, rent.round())


def second(student_id: object) -> Second:
    """Draw a student's data for homework 2."""
    random = _generator(2, student_id)
    residuals = np.r_[random.randint(-9, 10, 4) / 10, np.nan, np.nan]
    positions = np.array([0.0, 1, 2, 3, 5, 6]) + random.randint(1, 5)

    sunshine = random.uniform(0, 12, 30).round(1)
    energy = 9 + random.uniform(1.5, 4) * sunshine + random.uniform(1.5, 3) * random.randn(30)
    rows, features = 1000 * random.randint(2, 10), 100 * random.randint(2, 10)
    seconds = random.randint(20, 99) / 100

    x = np.r_[np.linspace(-1, 1, 15), random.uniform(-1, 1, 15)].round(2)
    wave = np.sin(random.uniform(2, 4) * x + random.uniform(0, 6))
    y = (20 + 10 * wave + 2 * random.randn(30)).round(1)
    return Second(
        positions, residuals, sunshine, energy.round(1), rows, features, seconds,
        x[:15], y[:15], x[15:], y[15:],
    )  # fmt: skip


def try_out(function: Function, *arguments: Any) -> None:
    """Print what the function returns, and warn if it leans on something that earns no marks."""
    result = function(*deepcopy(arguments))
    if result is ... or result is None:
        print("No result yet: end the function with `return` and your answer.")
        return
    print(f"It returns {form(result)}:")
    print(f"{result:.6g}" if isinstance(result, float) else result)
    if helper := borrowed(function, arguments):
        print(f"No marks as it stands: it calls {helper}. Write that step yourself.")


def checklist(homework: int, variables: Mapping[str, Any]) -> None:
    """List the ID and the numbers that will be marked. This does not say whether they are right."""
    student = plain_id(variables.get("student_id"))
    print(f"student_id: {student or 'missing, so your numbers cannot be marked'}")
    for name in NUMBERS[homework]:
        try:
            print(f"{name}: {read_numbers(homework, name, variables).tolist()}")
        except ValueError as fault:
            print(fault)


def read_numbers(homework: int, name: str, variables: Mapping[str, Any]) -> Array:
    """Return an answer as a flat array, or raise ValueError to say what is amiss with its form."""
    answer, count = variables.get(name, ...), NUMBERS[homework][name]
    if answer is ... or answer is None:
        raise ValueError(f"{name}: not answered")
    wanted = "one number" if count == 1 else f"{count} numbers in square brackets"
    try:
        numbers = np.hstack([np.ravel(part) for part in _parts(answer)]).astype(float)
    except (TypeError, ValueError):
        raise ValueError(f"{name}: should be {wanted}") from None
    if len(numbers) != count:
        raise ValueError(f"{name}: should be {wanted}, and holds {len(numbers)}")
    return numbers


def borrowed(function: Function, arguments: Sequence[Any]) -> str | None:
    """Run the function, and name the first ready-made routine that it calls, if any."""
    found = []

    def note(frame: FrameType, event: str, _: Any) -> None:
        package, name = frame.f_globals.get("__name__", "").partition(".")[0], frame.f_code.co_name
        ready_made = package in LIBRARIES or (package == "numpy" and name in NUMPY_FITTERS)
        if event == "call" and ready_made:
            found.append(f"{package}'s {name}")

    copies, before = deepcopy(arguments), sys.getprofile()
    sys.setprofile(note)
    try:
        function(*copies)
    finally:
        sys.setprofile(before)
    return found[0] if found else None


def plain_id(student_id: object) -> str:
    """Ignore capitals and spaces, so that an ID typed again tomorrow draws the same data.

    >>> plain_id(" AB 123 "), plain_id(123), plain_id(...)
    ('ab123', '123', '')
    """
    text = "" if student_id is ... or student_id is None else str(student_id)
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _parts(answer: Any) -> Sequence[Any]:
    return answer if isinstance(answer, list | tuple) else [answer]


def _generator(homework: int, student_id: object) -> np.random.RandomState:
    student = plain_id(student_id)
    if not student:
        print("No ID yet, so these are practice data. Type yours between the quotes and run again.")
    else:
        # The outputs further down still show the practice data, and are worked from on paper.
        print(f"Drew the data for {student}. If that ID is new, choose Run ▸ Run All Cells now:")
        print("until then, the numbers printed below are not yours.")
    digest = hashlib.sha256(f"{homework}:{student}".encode()).digest()
    # NumPy promises that RandomState's stream never changes.
    return np.random.RandomState(np.frombuffer(digest, "<u4"))
