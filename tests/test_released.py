"""The notebooks that students saved with version 0.1 still run, and update with nothing lost."""

import io
import subprocess
import tarfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from linreg_core.classroom import command
from linreg_core.classroom.command import course

RELEASE = "5177587"
NAMES = [path.name for path in course.shipped() if path.name < "11" or path.name == course.LECTURE]


@pytest.fixture
def folder(tmp_path):
    git = ["git", "archive", f"{RELEASE}:notebooks"]
    result = subprocess.run(git, cwd=Path(__file__).parents[1], capture_output=True)
    if result.returncode:
        pytest.skip("this copy lacks the repository's history")
    with tarfile.open(fileobj=io.BytesIO(result.stdout)) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def cells(folder):
    paths = sorted(folder.glob("*.ipynb"))
    return [cell for path in paths for cell in nbformat.read(path, as_version=4).cells]


@pytest.mark.kernel
@pytest.mark.parametrize("name", NAMES)
def test_a_saved_notebook_runs_and_its_tasks_are_still_waiting(folder, name):
    notebook = nbformat.read(folder / name, as_version=4)
    NotebookClient(notebook, store_widget_state=False).execute()
    for cell in filter(course.exercise_in, notebook.cells):
        assert cell.outputs[0].data["text/plain"].startswith("○ Not attempted yet")


def test_an_update_gives_the_new_lessons_with_every_answer_and_note(folder):
    answers = {}
    for name in NAMES:
        notebook = nbformat.read(folder / name, as_version=4)
        for cell in filter(course.exercise_in, notebook.cells):
            cell.source = answers[course.exercise_in(cell)] = f"# my answer\n{cell.source}"
        notebook.cells.insert(5, nbformat.v4.new_markdown_cell("my note"))
        nbformat.write(notebook, folder / name)
    command.main(["update", str(folder)])

    updated = [cell.source for cell in cells(folder)]
    expected = [answers.pop(course.exercise_in(c), c.source) for c in cells(course.LESSONS)]
    assert [source for source in updated if source != "my note"] == expected
    assert updated.count("my note") == len(NAMES) and not answers
