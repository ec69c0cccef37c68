"""An instructor's own exercises, as docs/exercises.md describes them."""

import re
from pathlib import Path

import numpy as np
import pytest

from harness.cells import run_cell
from linreg_core.classroom import exercise
from linreg_core.classroom.exercises.kinds import EXERCISES, Number, Question, task

MANUAL = Path(__file__).parents[3] / "docs" / "exercises.md"


def test_the_manuals_examples_print_what_it_says(capsys):
    notebook, before = run_cell(""), dict(EXERCISES)
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    for example in examples:
        run_cell(example, notebook)
    promised = re.findall(r"^print\(.*  # (.*)$", "".join(examples), re.M)
    assert len(promised) > 5 and capsys.readouterr().out.splitlines() == promised
    assert before == EXERCISES


def total(y):
    return y.sum()


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"inputs": lambda s: s.y}, "must return a tuple"),
        ({"inputs": lambda s: (s.y, s.y)}, "solution raises TypeError"),
        ({"sizes": []}, "is empty"),
        ({"sizes": [(2, 5)]}, "too few"),
        ({"hints": "Add."}, "list of strings"),
        ({"mistakes": [(np.sum, "Oh.")]}, "right on all"),
        ({"mistakes": [(lambda a, b: a, "Oh.")]}, "same arguments"),
        ({"starter": np.sum}, "right on all"),
        ({"name": "rmse"}, "week1.rmse"),
        ({"watch": lambda function, y: np.random.rand()}, "two runs"),
    ],
)
def test_a_faulty_task_raises_for_its_author(fault, message):
    with pytest.raises(ValueError, match=message):
        task(**{"inputs": lambda s: (s.y,), "why": ""} | fault)(total)
    assert exercise("rmse").answer.__name__ == "rmse"


def test_faulty_questions_and_numbers_raise():
    with pytest.raises(ValueError, match="lacks the right choice"):
        Question(name="mine", right="e", explanations={"a": "No."})
    with pytest.raises(ValueError, match="must hold numbers"):
        Number(name="mine", right="3", why="")
    with pytest.raises(ValueError, match="no wrong number"):
        Number(name="mine", right=3, why="", mistakes=[(3.0, "No.")])


def test_text_and_other_things_among_inputs_and_results():
    @task(
        inputs=lambda s: ("rows", {"table": s.X}, len, object()),
        why="Yes.",
    )
    def label(unit, data, count, unused):
        return [f"{count(data['table'])} {unit}"]

    check = exercise("label").check
    assert check(lambda unit, data, *_: [str(len(data["table"])) + " " + unit]).passed
    assert check(lambda unit, *_: ["3 rows"]).verdict.state == "failed"


def test_a_message_keeps_its_own_braces():
    task(inputs=lambda s: (s.y,), why="", mistakes=[(np.mean, "{a}, {}, {rows}.")])(total)
    assert exercise("total").check(lambda y: y.mean()).text == "{a}, {}, 100."


def test_a_question_takes_letters_in_either_case():
    question = Question(name="mine", right="B", explanations={"A": "No.", "B": "Yes."})
    assert question.check("b").passed and question.check("B").passed
    assert question.check("A").cause == "chose_a"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ((0.33, 2), "✓"),
        (np.array([1 / 3, 2]), "✓"),
        ([0.3, 2], "Work through"),
        (..., "○"),
        ("0.33, 2", "no quotes"),
        (10**400, "This is a number"),
        ([np.nan, 2], "✗"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_number(answer, expected):
    number = Number(name="mine", right=[1 / 3, 2], why="", tolerance=0.005)
    assert expected in number.check(answer).message


def test_a_comma_or_empty_brackets_get_feedback_and_no_traceback():
    assert "splits a number" in exercise("by_hand_prediction").check(10, 400).message
    assert not exercise("by_hand_gram").check(35, 5).passed
    assert "square brackets" in Number(name="mine", right=[1, 2], why="").check(1, 2).message
    assert "one answer" in exercise("column_of_twos").check("b", "c").message
    for name in ("by_hand_gram", "column_of_twos", "gram_matrix"):
        assert exercise(name).check().verdict.state == "waiting"


def test_help_is_folded_under_every_verdict_but_a_pass():
    html = exercise("gram_matrix").check(lambda X: X)._repr_html_()
    assert re.findall("<summary.*?>(.*?)<", html) == [
        *(f"Hint {i} of 3" for i in "123"),
        "Solution",
    ]
    assert html.endswith("</details>" * 4 + "</div>")
    assert "<details" not in exercise("gram_matrix").check(lambda X: X.T @ X)._repr_html_()
    task(inputs=lambda s: (s.y,), why="Secret.", show_solution=False)(total)
    shown = exercise("total").check(lambda y: 0), exercise("total").solution()
    assert not any("Secret" in part._repr_html_() or "sum" in part.block for part in shown)
