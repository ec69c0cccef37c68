"""What must hold for every exercise of the course."""

import ast
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import linreg_core
from harness.cells import run_cell
from linreg_core.classroom import exercise
from linreg_core.classroom.checker import search
from linreg_core.classroom.checker.authoring import check_task
from linreg_core.classroom.checker.bench import Bench
from linreg_core.classroom.checker.samples import Sample
from linreg_core.classroom.checker.search.edits import edits
from linreg_core.classroom.checker.search.runner import Search
from linreg_core.classroom.checker.search.swaps import functions
from linreg_core.classroom.checker.trial import undisturbed
from linreg_core.classroom.exercises import mistake_phrase
from linreg_core.classroom.exercises.kinds import EXERCISES, Number, Question, Task
from tests.classroom.other_answers import OTHER_ANSWERS


def each(kind):
    found = {name: item for name, item in EXERCISES.items() if isinstance(item, kind)}
    return pytest.mark.parametrize("item", found.values(), ids=found)


@each(Task)
def test_right_answers_pass(item):
    check_task(item.name, item.bench)
    shown = run_cell(item.solution().block, fit=linreg_core.fit, rmse=linreg_core.rmse)
    assert item.check(shown[item.name]).passed
    assert item.check(OTHER_ANSWERS[item.name]).message == f"✓ Correct. {item.why}"


@each(Task)
def test_stubs_are_not_attempted(item):
    def empty(*arguments):
        """A docstring is not an attempt."""

    def unfinished(*arguments):
        raise NotImplementedError

    for stub in filter(None, [empty, unfinished, lambda *_: ..., item.starter]):
        assert item.check(stub).verdict == (item.name, "waiting", None)


def test_the_starters_that_version_0_1_saved_are_not_attempted():
    cells = (Path(__file__).parent / "starters_0_1.txt").read_text().split("\n\n")
    assert len(cells) == 31
    for cell in cells:
        name = ast.parse(cell).body[0].name
        starter = run_cell(cell, fit=linreg_core.fit, rmse=linreg_core.rmse)[name]
        assert exercise(name).check(starter).verdict.state == "waiting", name


@each((Task, Number))
def test_each_mistake_is_told_from_the_others(item):
    for mistake in item.mistakes:
        assert mistake_phrase(item.name, mistake.cause) == mistake.phrase
        if mistake.answer is not getattr(item, "starter", None) and not mistake.seen:
            # Without its source, only its results can identify it.
            wrong = partial(mistake.answer) if isinstance(item, Task) else mistake.answer
            feedback = item.check(wrong)
            assert feedback.cause == mistake.cause and not re.search("{rows}|{form}", feedback.text)


@each(Task)
def test_an_unrelated_error_is_not_taken_for_a_listed_mistake(item):
    for error in (ValueError, np.linalg.LinAlgError, IndexError):

        def broken(*_, error=error):
            raise error("oops")

        assert "oops" in item.check(broken).message


@each(Task)
def test_an_edit_of_the_solution_passes_only_if_it_changes_nothing(item):
    """Whatever the task's own inputs let through must also be right on other, harder ones."""
    random, program = np.random.default_rng(0), item.bench.program

    def rescaled(value):
        return value * random.uniform(0.5, 2) if isinstance(value, float) else value

    cases = [item.inputs(Sample(12 + i, 1 + i % 4, signed=i > 1)) for i in range(10)]
    cases += [tuple(map(rescaled, case)) for case in cases[:4]]
    harder = Search(Bench(item.answer, cases, [], item.watch), program, 0)
    mutants = [*edits(program, search.PYTHON_SLIPS + search.NARROW + search.BROAD)]
    mutants += edits(program, [functions(program)])
    mutants += [e for e in edits(program, search.MISSING_STEPS) if "only its size" in e.message]
    with undisturbed(item.answer):
        assert harder.passes(program.text) and len(mutants) > 10
        own = Search(item.bench, program, 0)
        texts = {program.edited(mutant.changes) or "" for mutant in mutants}
        assert [text for text in texts if own.passes(text) and not harder.passes(text)] == []


@each(Task)
def test_no_argument_is_the_same_in_every_input(item):
    for values in zip(*item.bench.cases, strict=True):
        assert len(set(map(repr, values))) > 1


@each(Question)
def test_each_choice_gets_its_own_explanation(item):
    replies = {letter: item.check(f" ({letter.upper()})") for letter in item.explanations}
    assert [letter for letter, reply in replies.items() if reply.passed] == [item.right]
    assert len({reply.text for reply in replies.values()}) == len(replies) >= 3
    assert "Not attempted yet" in item.check("?").message
    assert "one letter" in item.check(np.arange(3)).message


@each((Task, Question, Number))
def test_hints_come_one_at_a_time(item):
    hints = [exercise(item.name).hint().text for _ in item.hints]
    assert len(hints) >= 2
    assert all(map(str.startswith, hints, item.hints))
    assert "solution()" in hints[-1]


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'gram_matrix'"):
        exercise("gram matrix")
