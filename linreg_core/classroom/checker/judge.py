"""Decide whether a function is right, wrong or not attempted."""

import ast
import dis
import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .bench import Bench
from .causes import Cause, Finding
from .diagnosis import WrongAnswer
from .feedback import FAILED, PASSED, WAITING, Feedback
from .program import Program
from .reading import blanks
from .source import definition, read
from .trial import Endless, Function, Outcome, changed, undisturbed
from .values import listing

BLANK = Feedback(WAITING, "Replace the `...` with your code.")
UNTOUCHED = Feedback(WAITING, "The bug is still there.")
NO_EFFECT = "Your function gives the same results as the one you started with."


def judge(answer: Any, bench: Bench) -> Feedback:
    """Return the verdict, with what the function printed. A pass has no text yet."""
    name = bench.solution.__name__
    if answer is None or answer is ...:
        return Feedback(WAITING, "")
    if not callable(answer):
        text = f"Pass the function itself, as in `check({name})`, without calling it."
        return _failed(Finding(Cause.NOT_A_FUNCTION, text))
    if not bench.suits(answer):
        text = f"Its first line should be `def {name}({', '.join(bench.named(0))}):`."
        return _failed(Finding(Cause.WRONG_PARAMETERS, text))
    with undisturbed(answer):
        outcomes = bench.run(answer)
        wrong = bench.wrong(outcomes)
        if shortcut := _used_library(outcomes, bench):
            feedback = _failed(shortcut)
        elif wrong:
            feedback = _wrong(answer, outcomes, bench)
        else:
            fault = _changed_input(outcomes, bench)
            feedback = _failed(fault) if fault else Feedback(PASSED, "")
    shown = wrong[0] if wrong else 0
    if not outcomes[shown].printed:
        return feedback
    given = listing(bench.named(shown))
    return replace(
        feedback, printed=outcomes[shown].printed, given="" if given in feedback.block else given
    )


def _wrong(answer: Function, outcomes: Sequence[Outcome], bench: Bench) -> Feedback:
    program = read(answer)
    if _is_blank(answer) or isinstance(outcomes[0].error, NotImplementedError):
        return BLANK
    if program and (left := blanks(program)):
        return _unfinished(program, left, bench)
    like_starter = bench.starter and bench.acts_like(outcomes, bench.starter)
    if bench.starter and like_starter and _same_code(program, bench.starter):
        return UNTOUCHED
    found = WrongAnswer(answer, program, outcomes, bench).diagnose()
    if like_starter:
        found = Finding(found.cause or Cause.BUG_REMAINS, f"{NO_EFFECT} {found.text}", found.block)
    if also := _changed_input(outcomes, bench):
        found = Finding(found.cause or also.cause, f"{found.text} {also.text}", found.block)
    return _failed(found)


def _unfinished(program: Program, left: Sequence[ast.expr], bench: Bench) -> Feedback:
    """A blank means not attempted, unless there is work beside it."""
    owner = program.owner(left[0])
    if owner is not program.main:
        text = f"Your function calls `{owner.name}`, which still has a `...`. Finish that first."
    elif (ours := bench.program) and len(program.outline(ours)) > len(ours.outline(program)):
        text = "A `...` is still there. It only marks a gap, so replace it or delete it."
    else:
        return BLANK
    return _failed(Finding(Cause.BLANK_LEFT, text, program.point(program.span(left[0]))))


def _same_code(program: Program | None, starter: Function) -> bool:
    """Where there is no code to compare, acting like the starter has to do."""
    started = None if starter.__name__ == "<lambda>" else read(starter)
    return not program or not started or program.outline(started) == started.outline(program)


def _used_library(outcomes: Sequence[Outcome], bench: Bench) -> Finding | None:
    ready_made = {bench.solution.__name__, *bench.without} - bench.right[0].library_calls
    for name in sorted(ready_made & set().union(*(o.library_calls for o in outcomes))):
        text = (
            f"That uses the library's own `{name}`. Here the task is to write the steps yourself."
        )
        return Finding(Cause.USED_LIBRARY, text)
    return None


def _changed_input(outcomes: Sequence[Outcome], bench: Bench) -> Finding | None:
    for i, (case, outcome) in enumerate(zip(bench.cases, outcomes, strict=True)):
        if (
            not isinstance(outcome.error, Endless)
            and (written := changed(case, outcome))
            and not changed(case, bench.right[i])
        ):
            name = list(bench.named(i))[written[0]]
            text = (
                f"Your function changes the `{name}` that it was given, so its caller would lose "
                f"data. `-=`, `*=` and `{name}[i] = …` all write into the original. Work on a copy."
            )
            return Finding(Cause.CHANGED_INPUT, text)
    return None


def _is_blank(function: Function) -> bool:
    """Recognise an empty body; and a `...`, if there is no source to look for it in."""
    if not inspect.isfunction(function):
        return False
    operands = [step.argval for step in dis.get_instructions(function) if step.opname != "RESUME"]
    if definition(function) is None and ... in operands:
        return True
    return all(operand is None for operand in operands)


def _failed(found: Finding) -> Feedback:
    return Feedback(FAILED, found.text, found.block, cause=found.cause and found.cause.stored)
