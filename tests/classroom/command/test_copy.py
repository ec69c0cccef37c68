import os
from pathlib import Path

import pytest

from linreg_core.classroom import command
from linreg_core.classroom.command import copy
from linreg_core.classroom.command import course as ours

ORIGINAL = '{"cells": [{"id": "a", "source": "ours"}]}'


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of two lessons, with the litter that JupyterLab leaves beside them."""
    source = tmp_path / "source"
    (source / ".ipynb_checkpoints").mkdir(parents=True)
    for name in ("a.ipynb", "b.ipynb"):
        (source / name).write_text(ORIGINAL)
        (source / name).chmod(0o444)
    monkeypatch.setattr(ours, "LESSONS", source)
    return tmp_path / "class" / "mine"


def test_a_checkout_uses_its_live_notebooks():
    assert ours.LESSONS.samefile(Path(__file__).parents[3] / "notebooks")


def test_copy_makes_the_folder_and_writable_lessons(course, capsys):
    command.main(["copy", str(course)])
    contents = {path.name: path.read_text() for path in course.iterdir()}
    assert contents == {"a.ipynb": ORIGINAL, "b.ipynb": ORIGINAL}
    assert (course / "a.ipynb").stat().st_mode & 0o200
    assert "2 copied, 0 already there" in capsys.readouterr().out


def test_copy_keeps_a_students_work_and_says_so(course, capsys):
    course.mkdir(parents=True)
    (course / "a.ipynb").write_text("my answers")
    command.main(["copy", str(course)])
    assert (course / "a.ipynb").read_text() == "my answers"
    assert (course / "b.ipynb").read_text() == ORIGINAL
    assert capsys.readouterr().out.splitlines()[-1:] == ["Kept your a.ipynb"]


def test_copy_does_not_write_through_a_broken_link(course):
    course.mkdir(parents=True)
    (course / "a.ipynb").symlink_to(course / "elsewhere")
    assert copy.copy_lessons(course) == (["b.ipynb"], ["a.ipynb"])
    assert not (course / "elsewhere").exists()


@pytest.mark.parametrize(
    ("folder", "message"),
    [("notes", "notes is a file"), ("notes/in", "Cannot use .*in: Not a directory")],
)
def test_copy_names_a_folder_it_cannot_make(tmp_path, folder, message):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match=message):
        command.main(["copy", str(tmp_path / folder)])


def test_an_interrupted_copy_leaves_no_half_of_a_lesson(course, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", interrupt)
        copy.copy_lessons(course)
    assert not list(course.iterdir())
    assert copy.copy_lessons(course) == (["a.ipynb", "b.ipynb"], [])
