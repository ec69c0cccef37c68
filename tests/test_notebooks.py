"""What nbval does not check: how the notebooks are stored, and that their tasks can be done."""

import ast
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from linreg_core.classroom import demos
from linreg_core.classroom.exercises.kinds import EXERCISES, Number, Question

FOLDER = Path(__file__).parents[1] / "notebooks"
NUMBERED = sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))
LESSONS = [*NUMBERED, *FOLDER.glob("numpy_primer.ipynb")]
WITH_TASKS = LESSONS[1:]
CHECK = re.compile(r'exercise\("(\w+)"\)\.check\(.*\)')
AFTER_A_BREAK = (
    "**Back after a break?** The outputs below are saved, but Python has forgotten everything. "
    "Choose *Run ▸ Run All Cells* first."
)
NAME_ERROR = re.compile(r"# NameError\? .*hoose Run ▸ Run All Cells\.\n")


def read(path):
    return nbformat.read(path, as_version=4)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def tasks(notebook):
    checks = [(cell, CHECK.search(cell.source)) for cell in code(notebook)]
    return [(cell, EXERCISES[found[1]]) for cell, found in checks if found]


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def above(cell, notebook):
    return notebook.cells[notebook.cells.index(cell) - 1].source


def links(notebook):
    return re.findall(r"\]\((\w+\.ipynb)\)", prose(notebook))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@each(LESSONS)
def test_stored_form(path):
    notebook, text = read(path), path.read_text(encoding="utf-8")
    assert len(text) < 400_000
    assert "widgets" not in notebook.metadata and "vnd.jupyter.widget" not in text
    for cell in code(notebook):
        assert cell.execution_count and NAME_ERROR.sub("", cell.source).count("\n") < 10
        assert all(output.get("name") != "stderr" for output in cell.outputs)
        if cell.source.startswith(("demos.", "diagrams.")):
            (still,) = cell.outputs
            assert {"image/png", "text/plain"} <= set(still.data)


@each(LESSONS)
def test_links_lead_somewhere(path):
    assert [link for link in links(read(path)) if not (FOLDER / link).exists()] == []


def test_the_start_links_to_every_lesson_and_each_lesson_to_the_next():
    assert {path.name for path in WITH_TASKS} <= set(links(read(NUMBERED[0])))
    for path, following in pairwise(NUMBERED):
        assert f"]({following.name})" in prose(read(path)).partition("## Recap")[2], path.name


@each(LESSONS)
def test_a_returning_student_is_told_what_to_do(path):
    notebook = read(path)
    assert above(code(notebook)[0], notebook).endswith(AFTER_A_BREAK)
    for cell, _ in tasks(notebook):
        advice, check = NAME_ERROR.search(cell.source)[0], CHECK.search(cell.source)[0]
        assert advice + check in cell.source
        assert ("quotes" in advice) == check.endswith('("?")')
    last = notebook.cells[-1]
    assert last.source.endswith("progress()") and "nbval-ignore-output" in last.metadata.tags
    assert "## Recap" in above(last, notebook) and not last.outputs


@each(LESSONS)
def test_steps_and_tasks_are_numbered_in_order(path):
    notebook = read(path)
    steps = re.findall(r"^## Step (\d+):", prose(notebook), re.MULTILINE)
    headings = re.findall(r"^### Task (\d+):", prose(notebook), re.MULTILINE)
    assert list(map(int, steps)) == list(range(1, len(steps) + 1))
    assert list(map(int, headings)) == list(range(1, len(tasks(notebook)) + 1))


@each(LESSONS)
def test_the_whole_weight_vector_is_w_full_in_code_and_bold_in_formulas(path):
    notebook = read(path)
    for cell in code(notebook):
        assert not re.search(r"_b @ \(?w\b|\bw = normal_equation", cell.source)
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.arguments):
                assert not {"X_b", "w"} <= {argument.arg for argument in node.args}, cell.source
    for formula in re.findall(r"\$\$.+?\$\$|\$.+?\$", prose(notebook), re.DOTALL):
        assert not re.search(r"(?<![a-z{])w(?![_a-z])", formula)


def test_every_exercise_and_demo_is_used_once():
    used = [item.name for path in LESSONS for _, item in tasks(read(path))]
    assert sorted(used) == sorted(EXERCISES)
    sources = [cell.source for path in LESSONS for cell in read(path).cells]
    assert all(sources.count(f"demos.{demo.__name__}()") == 1 for demo in demos.ALL)


@each(NUMBERED[1:])
def test_tasks_are_of_at_least_three_kinds(path):
    items = [item for _, item in tasks(read(path))]
    assert len({(type(item), bool(getattr(item, "starter", None))) for item in items}) >= 3


@each(NUMBERED[1:5])
def test_the_first_lessons_each_have_a_sum_to_work_by_hand(path):
    assert any(isinstance(item, Number) for _, item in tasks(read(path)))


@each(WITH_TASKS)
def test_tasks_start_unattempted_and_questions_list_their_options(path):
    notebook = read(path)
    for cell, item in tasks(notebook):
        assert cell.outputs[0].data["text/plain"].startswith("○ Not attempted yet")
        if isinstance(item, Question):
            options = re.findall(r"- \*\*(\w)\.\*\*", above(cell, notebook))
            assert options == list(item.explanations)


@pytest.mark.kernel
@each(LESSONS)
def test_with_the_solutions_in_and_every_cell_run_twice(path):
    notebook = read(path)
    for cell, item in tasks(notebook):
        if isinstance(item, Question):
            cell.source = cell.source.replace('"?"', repr(item.right))
        elif isinstance(item, Number):
            cell.source = cell.source.replace("check(...)", f"check({item.right!r})")
        else:
            cell.source = f"{item.solution().block}\n{CHECK.search(cell.source)[0]}"
    committed = [cell for cell in code(notebook) for _ in range(2)]
    notebook.cells = [nbformat.v4.new_code_cell(cell.source) for cell in committed]
    NotebookClient(notebook, coalesce_streams=True, store_widget_state=False).execute()

    def text(cell):
        texts = [output.get("text") or output.data.get("text/plain") for output in cell.outputs]
        return list(filter(None, texts))  # a live widget has no text, and is not saved

    for cell, before in zip(notebook.cells, committed, strict=True):
        if CHECK.search(cell.source):
            assert text(cell)[0].startswith("✓ Correct")
        elif "nbval-ignore-output" not in before.metadata.get("tags", []):
            assert text(cell) == text(before)


@pytest.mark.kernel
def test_nbval_notices_one_wrong_digit(tmp_path):
    text = (FOLDER / "04_normal_equation.ipynb").read_text(encoding="utf-8")
    changed = text.replace("w0 = 30009.2529", "w0 = 30009.2528", 1)
    (tmp_path / "changed.ipynb").write_text(changed, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert re.search(r"\b1 failed", result.stdout) and "30009.2528" in result.stdout
