from dataclasses import astuple

import numpy as np
import pytest

from linreg_core.classroom import homework


@pytest.mark.parametrize("draw", [homework.first, homework.second])
def test_data_follow_the_id_however_it_is_typed(draw):
    np.testing.assert_equal(astuple(draw("ab123")), astuple(draw(" AB １２３")))
    np.testing.assert_equal(astuple(draw(123)), astuple(draw("123")))
    assert repr(draw("ab123")) != repr(draw("ab124"))


def test_a_blank_id_is_pointed_out(capsys):
    homework.first(" ")
    assert "practice data" in capsys.readouterr().out


def test_a_typed_id_warns_that_the_outputs_below_are_stale(capsys):
    homework.first("AB 123")
    said = capsys.readouterr().out
    assert "ab123" in said and "Run All Cells" in said


def test_the_checklist_names_each_fault_of_form(capsys):
    answers = {
        "student_id": "A1",
        "rows_and_mean": (7, np.array([2.5])),
        "hidden_line": 3,
        "misprint": [1, ...],
        "per_square_foot": "1,5",
        "new_rent": ...,
    }
    homework.checklist(1, answers)
    assert capsys.readouterr().out.splitlines() == [
        "student_id: a1",
        "rows_and_mean: [7.0, 2.5]",
        "hidden_line: should be 2 numbers in square brackets, and holds 1",
        "misprint: should be 2 numbers in square brackets",
        "per_square_foot: should be one number",
        "new_rent: not answered",
        "my_gain: not answered",
    ]


def test_try_out_leaves_the_example_as_it_was(capsys):
    x = np.array([1.0, 2])
    homework.try_out(lambda x: np.add(x, 1, out=x), x)
    assert capsys.readouterr().out.endswith("[2. 3.]\n") and list(x) == [1, 2]
