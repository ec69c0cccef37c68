"""How the lecture and the homework are stored. nbval runs them."""

from pathlib import Path

import nbformat
import pytest

FOLDER = Path(__file__).parents[1] / "notebooks"


@pytest.mark.parametrize("name", ["lecture", "homework_1", "homework_2"])
def test_stored_form(name):
    text = (FOLDER / f"{name}.ipynb").read_text(encoding="utf-8")
    assert len(text) < 400_000 and "vnd.jupyter.widget" not in text
    for cell in nbformat.reads(text, as_version=4).cells:
        if cell.cell_type == "code":
            assert cell.execution_count and cell.source.count("\n") < 10
            assert not any(output.get("name") == "stderr" for output in cell.outputs)


def test_every_demo_follows_a_show_of_hands_and_both_have_a_cue():
    cells = nbformat.read(FOLDER / "lecture.ipynb", as_version=4).cells
    demos = [i for i, cell in enumerate(cells) if cell.source.startswith("demos.")]
    assert len(demos) == 7
    for i in demos:
        kinds = [cell.metadata.slideshow.slide_type for cell in cells[i - 2 : i + 2]]
        assert kinds == ["slide", "notes", "slide", "notes"]
        assert cells[i - 2].source.startswith("## Hands up")
