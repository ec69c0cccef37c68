"""The questions and their marking, without a kernel. test_marks.py runs Otter itself."""

import json
import re

import numpy as np
import pytest

from grading import checks
from linreg_core.classroom.homework import NUMBERS

both = pytest.mark.parametrize("homework", [1, 2])


@pytest.fixture(autouse=True)
def handed_in_by(tmp_path, monkeypatch):
    path = tmp_path / "submission_metadata.json"
    path.write_text("{}")
    monkeypatch.setattr(checks, "SUBMITTED_BY", path)
    with np.printoptions():  # the notebooks change them
        yield lambda **user: path.write_text(json.dumps({"users": [user]}))


def run(notebook):
    variables = {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, variables)
    return variables


def lost(homework, variables, names=None):
    reasons = {}
    for name in names or checks.KEYS[homework].QUESTIONS:
        try:
            checks.check_answer(homework, name, variables)
        except (AssertionError, ValueError) as error:
            reasons[name] = str(error)
    return reasons


@both
def test_the_notebook_states_the_keys_points(homework, filled_in):
    text = "\n".join(cell.source for cell in filled_in(homework, "", {}).cells)
    headings = re.findall(r"### Question \d+ \((.*)\)", text)
    stated = [int(points) for heading in headings for points in re.findall(r"\d", heading)]
    questions = checks.KEYS[homework].QUESTIONS
    assert stated == [question.points for question in questions.values()]
    assert sum(stated) == 20
    assert list(NUMBERS[homework]) == [n for n, q in questions.items() if type(q) is checks.Value]


@both
def test_a_right_answer_prints_what_the_question_promises(homework, filled_in, right):
    notebook = filled_in(homework, "a1", right[homework])
    variables, promised, compared = run(notebook), None, 0
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            promised = re.findall(r"`([^`]+)`", cell.source.partition("should give")[2])
        elif call := re.search(r"try_out\((\w+), (.*)\)", cell.source):
            result = eval(f"{call[1]}({call[2]})", variables)
            assert np.ravel(result) == pytest.approx(np.ravel(list(map(eval, promised))), abs=5e-5)
            compared += 1
    assert compared == len(checks.KEYS[homework].QUESTIONS) - len(NUMBERS[homework])


@both
def test_any_id_can_earn_every_point(homework, filled_in, right):
    for student in ["007", "Zoë", "a@example.org", *map(str, range(12))]:
        assert lost(homework, run(filled_in(homework, student, right[homework]))) == {}


@both
def test_a_classmates_numbers_are_seldom_right(homework, filled_in, right):
    theirs = run(filled_in(homework, "a1", right[homework]))
    others = [theirs | {"student_id": f"b{number}"} for number in range(40)]
    wrong = sum(len(lost(homework, other, NUMBERS[homework])) for other in others)
    assert wrong >= 0.95 * len(others) * len(NUMBERS[homework])


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("from linreg_core import normal_equation as mine; return mine(X_b, rent)", "linreg_core"),
        ("return np.linalg.lstsq(X_b, rent)[0]", "lstsq"),
        ("from grading import homework_1 as key; return key.rent_weights(*given)", "grading"),
    ],
)
def test_a_borrowed_fit_earns_nothing_and_the_student_is_told(
    body, named, filled_in, right, capsys
):
    variables = run(filled_in(1, "a1", right[1]))
    setup = "rent = given[2]; X_b = np.c_[np.ones(len(rent)), given[0], given[1]]"
    exec(f"def rent_weights(*given): {setup}; {body}", variables)
    reasons = lost(1, variables)
    assert list(reasons) == ["rent_weights", "per_square_foot"] and named in reasons["rent_weights"]
    variables["homework"].try_out(variables["rent_weights"], *variables["example"])
    assert re.search(f"No marks as it stands: .*{named}", capsys.readouterr().out)


def test_changing_the_data_does_not_change_the_right_answer(filled_in, right):
    answers = right[1] | {"my_gain": "mine.rent[:] = 0; my_gain = rmse_gain(flats, mine.rent)"}
    assert list(lost(1, run(filled_in(1, "a1", answers)))) == ["my_gain"]


def test_on_gradescope_the_id_must_be_the_submitters(filled_in, right, handed_in_by):
    variables = run(filled_in(1, "A1", right[1]))
    for user in ({"sid": "a1", "email": "x@example.org"}, {"sid": None, "email": "a1"}):
        handed_in_by(**user)
        assert lost(1, variables) == {}
    handed_in_by(sid="b2", email="x@example.org")
    assert list(lost(1, variables)) == list(right[1])
    with pytest.raises(AssertionError, match="ID is a1, and yours is b2"):
        checks.check_id(variables)


def test_with_no_id_only_the_functions_count(filled_in, right):
    assert list(lost(1, run(filled_in(1, "", right[1])))) == list(NUMBERS[1])
