"""Real Otter, on real kernels."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from grading import marks

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.kernel


def grading(*arguments, folder):
    """Run the documented command, with its files going to `folder` instead of the checkout."""
    command = [sys.executable, "-m", "grading", *arguments]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_right_half_right_and_empty(tmp_path, filled_in, right):
    half = {name: right[1][name] for name in list(right[1])[:4]}
    half |= {"rent_weights": right[1]["rent_weights"].replace("area, distance]", "distance, area]")}
    half |= {"new_rent": "new_rent = undefined"}
    empty = filled_in(1, "=1+1", {})
    empty.cells[-1].outputs[0].text = "student_id: c3\nAll test cases passed!"
    hand_ins = {
        "right": filled_in(1, "A1", right[1]),
        "half": filled_in(1, "a1 ", half),
        "empty": empty,
        "other": filled_in(2, "d4", {}),
    }
    hand_ins["right"].metadata.kernelspec.name = "python"  # as the browser site saves it
    for student, notebook in hand_ins.items():
        (tmp_path / "class" / student).mkdir(parents=True)
        nbformat.write(notebook, tmp_path / "class" / student / "homework_1.ipynb")
    for student in ("right", "other"):
        nbformat.write(nbformat.v4.new_notebook(), tmp_path / "class" / student / "lesson.ipynb")
    (tmp_path / "class" / "broken.ipynb").write_text("{")

    printed = grading("mark", "1", "class", folder=tmp_path).stdout
    with open(tmp_path / "marks_1.csv", encoding="utf-8-sig", newline="") as sheet:
        rows = {r["student"]: (r["ID"], r["total"], r["attention"]) for r in csv.DictReader(sheet)}
    assert rows == {
        "right": ("a1", "20", "same ID as half"),
        "half": ("a1", "9", "same ID as right"),
        "empty": ("'=1+1", "0", ""),
        "other": ("", "", "not marked: it is not a copy of homework_1.ipynb"),
        "broken": ("", "", "not marked: it is cut short, or is not a notebook"),
    }
    assert printed.count("not a copy") == 1
    assert "same ID as right" in printed
    assert "marks_1.csv exists" in grading("mark", "1", "class", folder=tmp_path).stderr


def test_the_zip_shows_a_student_nothing_but_the_id_test(tmp_path, filled_in, right):
    nbformat.write(filled_in(2, "a1", right[2]), tmp_path / "mine.ipynb")
    grading("zip", "2", folder=tmp_path)
    otter = [sys.executable, "-m", "otter", "run", "-a", "autograder_2.zip", "mine.ipynb"]
    subprocess.run(otter, cwd=tmp_path, check=True, capture_output=True)
    public, *tests = json.loads((tmp_path / "results.json").read_text())["tests"]
    assert sum(test["score"] for test in tests) == 20
    assert {test["visibility"] for test in tests} == {"after_published"}
    assert "student_id" in public["output"] and public["status"] == "passed"


def test_an_endless_loop_is_stopped(tmp_path, filled_in, monkeypatch):
    monkeypatch.setattr(marks, "TIME_LIMIT", 2)
    nbformat.write(filled_in(1, "a1", {"misprint": "while True: pass"}), tmp_path / "slow.ipynb")
    (row,) = marks.mark_folder(1, tmp_path)
    assert row.total is None and "still running" in row.attention
