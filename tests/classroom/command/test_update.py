import json

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from linreg_core.classroom import command
from linreg_core.classroom.command import course, editions
from linreg_core.classroom.command.merge import find_work, merge


def task(name, answer="...", **fields):
    return new_code_cell(f'exercise("{name}").check({answer})', **{"id": name} | fields)


def old():
    return [
        new_markdown_cell("old words", id="intro"),
        new_code_cell("x = 1", id="same"),
        new_code_cell("y = 1", id="changed"),
        task("stays"),
        new_markdown_cell("about ridge", id="removed"),
        task("moves"),
    ]


def new():
    return [
        new_markdown_cell("new words", id="intro"),
        new_code_cell("x = 1", id="same"),
        new_code_cell("y = 2", id="changed"),
        new_markdown_cell("a new step", id="added"),
        task("stays", " ... ", id="renamed"),
    ]


def save(path, cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)


def sources(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    save(tmp_path / "course" / "a.ipynb", new())
    save(tmp_path / "course" / "b.ipynb", [task("moves", id="elsewhere")])
    monkeypatch.setattr(course, "LESSONS", tmp_path / "course")
    record = {"a.ipynb": [editions.edition_of({"cells": old()})]}
    monkeypatch.setattr(editions, "recorded", lambda: record)
    return tmp_path / "my lessons"


@pytest.mark.parametrize("ids_kept", [True, False])
def test_answers_and_own_cells_are_carried_over(folder, capsys, ids_kept):
    cells = old()
    cells[3] = task("stays", "42", outputs=[new_output("stream", text="Correct")])
    cells[5] = task("moves", "7")
    cells.insert(5, new_markdown_cell("my note"))
    cells.insert(0, new_code_cell("mine = 1"))
    for number, cell in enumerate([] if ids_kept else cells):
        cell.id = f"other-{number}"
    save(folder / "a.ipynb", cells)
    before = (folder / "a.ipynb").read_bytes()
    command.main(["update", str(folder)])

    ours = [cell.source for cell in new()]
    assert sources(folder / "a.ipynb") == ["mine = 1", *ours[:4], cells[4].source, "my note"]
    assert '"Correct"' in (folder / "a.ipynb").read_text()
    assert sources(folder / "b.ipynb") == ['exercise("moves").check(7)']
    assert [path.read_bytes() for path in folder.glob("backup-*/a.ipynb")] == [before]
    assert "Updated a.ipynb, and kept your answers (1), own cells (2)." in capsys.readouterr().out

    command.main(["update", str(folder)])
    assert capsys.readouterr().out == "Every lesson is up to date.\n"


def test_an_edit_runs_on_only_if_we_left_its_cell_alone(folder):
    cells = old()
    cells[1].source, cells[2].source = "x = 5", "y = 5"
    save(folder / "a.ipynb", cells)
    command.main(["update", str(folder)])
    _, same, changed, quoted, *_ = sources(folder / "a.ipynb")
    assert (same, changed) == ("x = 5", "y = 2") and quoted.endswith("version:*\n\n    y = 5")


def test_a_moved_answer_does_not_replace_a_later_one(folder):
    save(folder / "a.ipynb", [*old()[:5], task("moves", "1")])
    save(folder / "b.ipynb", [task("moves", "2", id="elsewhere")])
    command.main(["update", str(folder)])
    assert 'exercise("moves").check(1)' in sources(folder / "a.ipynb")
    assert sources(folder / "b.ipynb") == ['exercise("moves").check(2)']


def test_a_lesson_cut_short_is_replaced_and_no_backup_is_overwritten(folder, capsys):
    folder.mkdir()
    for text in ['{"cells": [', ""]:
        (folder / "a.ipynb").write_text(text)
        command.main(["update", str(folder)])
        assert "Replaced a.ipynb" in capsys.readouterr().out
    assert sources(folder / "a.ipynb") == [cell.source for cell in new()]
    assert {path.read_text() for path in folder.glob("backup-*/a.ipynb")} == {'{"cells": [', ""}


def test_the_update_is_offered_only_when_it_applies(folder, capsys):
    save(folder / "a.ipynb", [*new()[1:4], task("stays", "42", id="renamed")])
    command.main(["copy", str(folder)])
    assert "linreg-course update" not in capsys.readouterr().out
    save(folder / "a.ipynb", old())
    command.main(["copy", str(folder)])
    assert f"linreg-course update '{folder}'" in capsys.readouterr().out


def test_a_mistyped_folder_is_not_made(folder):
    with pytest.raises(SystemExit, match="holds none of the lessons"):
        command.main(["update", str(folder)])
    assert not folder.exists()


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans(), st.booleans()), max_size=9))
def test_nothing_that_a_student_typed_is_lost(picks):
    """Whatever they deleted, moved, duplicated or edited."""
    began_as, cells, typed = editions.edition_of({"cells": old()}), [], []
    for number, (position, edited, new_id) in enumerate(picks):
        cells.append(cell := old()[position])
        if edited:
            typed.append(f"  # typed {number}.")
            cell.source += typed[-1]
        if new_id:
            cell.id = f"own-{number}"
    merged = merge(new_notebook(cells=new()), began_as, find_work({"cells": cells}, began_as))
    assert all(json.dumps(merged).count(text) == 1 for text in typed)
    ids = [cell["id"] for cell in merged["cells"]]
    assert len(set(ids)) == len(ids) and {cell.id for cell in new()} <= set(ids)


def test_every_notebook_is_on_record():
    """Without its record (`make notebooks` adds it), a later update takes our cells for theirs."""
    for path in course.shipped():
        assert (
            editions.edition_of(course.parse(path.read_bytes())) in editions.recorded()[path.name]
        )
