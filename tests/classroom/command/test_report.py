import csv
import json
import zipfile

import pytest

from linreg_core.classroom import command, exercise
from linreg_core.classroom.checker.record import METADATA_KEY
from linreg_core.classroom.command import handins

LESSON = "02_gram_matrix.ipynb"


def right(X):
    return X.T @ X


def rows_by_rows(X):
    return X @ X.T


def notebook(answer, source='exercise("gram_matrix").check(f)'):
    feedback = exercise("gram_matrix").check(answer)
    state = "passed" if feedback.passed else "failed"
    stored = {METADATA_KEY: {"exercise": "gram_matrix", "state": state, "cause": feedback.cause}}
    cell = {"cell_type": "code", "source": source, "outputs": [{"metadata": stored}]}
    return json.dumps({"cells": [cell]})


@pytest.fixture
def report(tmp_path, capsys):
    def run(files):
        for name, text in files.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_text(text)
        command.main(["report", str(tmp_path / "in"), "--csv", str(tmp_path / "class.csv")])
        with open(tmp_path / "class.csv", encoding="utf-8-sig", newline="") as file:
            rows = {row["student"]: row["gram_matrix"] for row in csv.DictReader(file)}
        return " ".join(capsys.readouterr().out.split()), rows

    return run


def test_it_counts_passes_and_names_the_commonest_mistake(report):
    printed, rows = report(
        {
            f"a/{LESSON}": notebook(right),
            f"a/backup/{LESSON}": notebook(rows_by_rows),
            f"b/lessons/{LESSON}": notebook(rows_by_rows),
            f"c/{LESSON}": notebook(rows_by_rows),
            f"c/.ipynb_checkpoints/{LESSON}": notebook(right),
            f"d/{LESSON}": '{"cells": []}',
        }
    )
    assert "gram_matrix 1 2 1" in printed and "04_normal" not in printed
    assert "2 of 4 wrote XXᵀ in gram_matrix; show demos.gram_builder()" in printed
    assert rows == {"a": "passed", "b": "tried", "c": "tried", "d": ""}


@pytest.mark.parametrize(
    ("pattern", "student"),
    [
        ("one_1{i}_99{n}0_{lesson}.ipynb", "one 10"),
        ("one_LATE_1{i}_99{n}0_{lesson}-1.ipynb", "one 10"),
        ("No One_1{i}_assignsubmission_file_{lesson}.ipynb", "No One 10"),
        ("download/No One_1{i}_assignsubmission_file/{lesson}.ipynb", "No One 10"),
        ("Week 1_u1{i}x_attempt_2030-01-0{n}-12-00-00_{lesson}.ipynb", "u10x"),
        ("1{i}-55 - No One - Jan {n}, 2030 100 PM - {lesson}.ipynb", "No One 10"),
        ("{lesson} - Zoë {i}x.ipynb", "Zoë 0x"),
        ("u{i}x_{lesson} ({n}).ipynb", "u0x"),
    ],
)
def test_a_platforms_download_gives_one_row_a_student(report, pattern, student):
    lessons = enumerate(["01_bias_column", "02_gram_matrix"])
    names = [pattern.format(i=i, n=n, lesson=name) for n, name in lessons for i in range(2)]
    _, rows = report(dict.fromkeys(names, notebook(right)))
    assert len(rows) == 2 and rows[student] == "passed"


def test_a_students_zip_is_read_in_place(report, tmp_path):
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in" / "one_12_3456_work.zip", "w") as archive:
        archive.writestr(f"work/{LESSON}", notebook(right))
        archive.writestr(f"__MACOSX/work/._{LESSON}", "litter")
    printed, rows = report({})
    assert rows == {"one 12": "passed"} and "Skipped" not in printed


def test_a_broken_file_is_named_and_skipped(report, monkeypatch):
    monkeypatch.setattr(handins, "MAX_BYTES", 1000)
    broken = {
        "a/cut.ipynb": '{"cells": [',
        "a/list.ipynb": "[]",
        "a/odd.ipynb": '{"cells": [{"source": ""}]}',
        "a/large.ipynb": notebook(right) + " " * 1000,
        "b.zip": "not a zip",
        LESSON: notebook(right),
    }
    printed, rows = report(broken | {f"c/{LESSON}": notebook(right)})
    assert all(f"Skipped {name}: " in printed for name in broken) and rows == {"c": "passed"}


def test_names_stay_text_and_no_code_runs(report, tmp_path):
    names = ["=1+1", "@a", "-b", "007", "May 1", 'a,"b"', "a\x1b[0m"]
    text = notebook(right, source=f"open({str(tmp_path / 'ran')!r}, 'w')")
    _, rows = report({f"{name}/{LESSON}": text for name in names})
    assert set(rows) == {"'=1+1", "'@a", "'-b", "'007", "'May 1", 'a,"b"', "a?[0m"}
    assert not (tmp_path / "ran").exists()


def test_it_says_why_there_is_no_report(tmp_path):
    with pytest.raises(SystemExit, match="holds no student's notebook"):
        command.main(["report", str(tmp_path)])
    with pytest.raises(SystemExit, match="is not a folder"):
        command.main(["report", str(tmp_path / "class.zip")])
