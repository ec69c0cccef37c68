"""What Otter's tests call once it has run a submission. Each raises if the marks are not earned."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from linreg_core.classroom.checker.samples import Sample
from linreg_core.classroom.homework import borrowed, plain_id, read_numbers

from . import homework_1, homework_2
from .key import Code, Value

KEYS = {1: homework_1, 2: homework_2}
TOLERANCE = 1e-3  # the notebooks ask for four significant digits
ID_LINE = "Marked with the ID: "

# Otter runs the tests in the submission's folder, and Gradescope names the student above it.
SUBMITTED_BY = Path("../submission_metadata.json")

Variables = Mapping[str, Any]


def check_id(variables: Variables) -> None:
    print(f"\n{ID_LINE}{_own_id(variables)}")  # for the sheet of marks
    _given_id(variables)


def check_answer(homework: int, name: str, variables: Variables) -> None:
    question = KEYS[homework].QUESTIONS[name]
    if isinstance(question, Code):
        _own_id(variables)
        _check_code(question, variables.get(name))
    else:
        _check_value(homework, name, question, variables)


def _check_code(question: Code, function: Any) -> None:
    feedback = question.task().check(function)
    if not feedback.passed:
        raise AssertionError(f"{feedback.heading} {feedback.text}\n{feedback.block}")
    for size in question.sizes:
        if helper := borrowed(function, question.inputs(Sample(*size))):
            raise AssertionError(f"Your function calls {helper}. That step was yours to write.")


def _check_value(homework: int, name: str, question: Value, variables: Variables) -> None:
    # Drawn afresh: the notebook's own copy of the data may have been changed.
    right = np.ravel(question.solution(KEYS[homework].draw(_given_id(variables))))
    given = read_numbers(homework, name, variables)
    if not np.allclose(given, right, rtol=TOLERANCE, atol=1e-9):
        raise AssertionError(f"You gave {given}. For your data it is {right}.")
    if question.needs:
        needed = question.needs.__name__
        try:
            check_answer(homework, needed, variables)
        except AssertionError:
            raise AssertionError(f"Right, but it counts only with your own {needed}.") from None


def _given_id(variables: Variables) -> str:
    if student := _own_id(variables):
        return student
    raise AssertionError("student_id is blank. Type your ID, redo the numbers, and hand in again.")


def _own_id(variables: Variables) -> str:
    """Return the notebook's ID, unless Gradescope says that someone else handed it in."""
    student = plain_id(variables.get("student_id"))
    users = json.loads(SUBMITTED_BY.read_text(encoding="utf-8")).get("users", [])
    known = [plain_id(user[key]) for user in users for key in ("sid", "email") if user.get(key)]
    if student and known and student not in known:
        raise AssertionError(
            f"The notebook's ID is {student}, and yours is {' or '.join(known)}. "
            "Nothing is marked until you use your own."
        )
    return student
