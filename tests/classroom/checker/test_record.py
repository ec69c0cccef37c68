import copy
import json
import os

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from linreg_core.classroom import exercise, progress
from linreg_core.classroom.checker.record import METADATA_KEY, last_worked, verdicts
from linreg_core.classroom.exercises import mistake_phrase
from linreg_core.classroom.exercises.kinds import EXERCISES


def cell(name, answer):
    data, metadata = exercise(name).check(answer)._repr_mimebundle_()
    output = new_output("execute_result", data=data, metadata=metadata)
    return new_code_cell(f'exercise("{name}").check(answer)', outputs=[output])


@pytest.fixture
def folder(tmp_path):
    lessons = {
        "00_start_here": [],
        "01_bias_column": [cell("column_of_twos", "b"), cell("by_hand_prediction", 10400)],
        "02_gram_matrix": [cell("gram_matrix", lambda X: X @ X.T), cell("by_hand_gram", 35)],
        "02_gram_matrix-Copy1": [cell("by_hand_gram", 35)],
        "03_identity_check": [cell("by_hand_identity", ...)],
    }
    for minute, (name, cells) in enumerate(lessons.items()):
        nbformat.write(new_notebook(cells=cells), tmp_path / f"{name}.ipynb")
        os.utime(tmp_path / f"{name}.ipynb", (0, 60 * minute))
    (tmp_path / "04_normal_equation.ipynb").write_text('{"cells": [')
    for item in EXERCISES.values():
        item.latest = None  # as in a new kernel
    return tmp_path


def test_a_saved_verdict_leads_to_a_phrase(folder):
    wrong, right = verdicts(json.loads((folder / "02_gram_matrix.ipynb").read_bytes()))
    assert (wrong.state, right) == ("failed", ("by_hand_gram", "passed", None))
    assert mistake_phrase(wrong.exercise, wrong.cause) == "wrote XXᵀ"
    assert mistake_phrase("rmse", "caret") == "wrote ^ for a power"


def test_cells_saved_by_version_0_1_or_by_jupyterlite_or_cleared():
    old, lite, cleared = cell("theta_zero", "a"), cell("uniform_noise", "b"), cell("sign_flip", "d")
    old.outputs[0].metadata.clear()
    del lite.outputs[0].metadata[METADATA_KEY]["cause"]
    cleared.outputs.clear()
    states = [verdict.state for verdict in verdicts(new_notebook(cells=[old, lite, cleared]))]
    assert states == ["failed", "passed", "waiting"]


@pytest.mark.parametrize("notebook", [[], {}, {"cells": [1]}, {"cells": [{"cell_type": "code"}]}])
def test_what_is_no_notebook_is_refused(notebook):
    with pytest.raises(ValueError, match="not laid out"):
        verdicts(notebook)


def test_progress_counts_each_lesson_and_links_to_the_next(folder):
    assert repr(progress(folder)).split("\n") == [
        "01 bias column      2 of 2 passed",
        "02 gram matrix      1 of 2 passed, 1 more tried",
        "03 identity check   0 of 1 passed",
        "04 normal equation  cannot be read",
        "Your next open task is in 02 gram matrix.",
    ]
    exercise("gram_matrix").check(lambda X: X.T @ X)  # not saved yet
    assert 'task is in <a href="03_identity_check.ipynb">' in progress(folder)._repr_html_()


def test_the_last_lesson_worked_on(folder):
    assert last_worked(folder).name == "02_gram_matrix.ipynb"
    assert last_worked(folder / "nowhere") is None


@pytest.mark.parametrize("help", ["hint", "solution"])
def test_help_as_the_last_line_shows_and_stores_the_verdict_before_it(help):
    task = copy.copy(exercise("gram_matrix"))  # other tests count its hints
    verdict, last_line = task.check(lambda X: X @ X.T), getattr(task, help)()
    data, metadata = last_line._repr_mimebundle_()
    assert data["text/plain"] == f"{verdict.message}\n\n{last_line.message}"
    assert data["text/html"] == verdict._repr_html_() + last_line._repr_html_()
    assert metadata[METADATA_KEY]["cause"] == "rows_by_rows"
    data, metadata = getattr(task, help)()._repr_mimebundle_()  # in a later cell
    assert "Not yet" not in data["text/plain"] and not metadata
