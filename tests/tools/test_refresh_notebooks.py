import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.refresh_notebooks import refresh

pytestmark = pytest.mark.kernel

WIDGET_WITH_STILL = """
import ipywidgets

class Demo(ipywidgets.VBox):
    def _repr_mimebundle_(self, **kwargs):
        return {**super()._repr_mimebundle_(), "image/png": "c3RpbGw=", "text/plain": "A still"}

Demo([ipywidgets.IntSlider()])
"""
NEVER_THE_SAME = "import uuid; uuid.uuid4().hex"


def varying(source=NEVER_THE_SAME):
    return new_code_cell(source, metadata={"tags": ["nbval-ignore-output"]})


def save(path, *cells, **metadata):
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), path)


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lesson.ipynb"


def test_the_saved_form_is_portable_and_a_second_run_changes_nothing(path):
    save(
        path,
        new_code_cell(WIDGET_WITH_STILL, metadata={"execution": {"iopub.status.busy": "noon"}}),
        new_code_cell("print(1, flush=True); print(2, flush=True)"),
        new_code_cell("import json; json.loads('')", metadata={"tags": ["raises-exception"]}),
        new_markdown_cell("XᵀX"),
        varying(),
        widgets={"stale": {}},
        title="kept",
    )
    refresh(path)
    first = path.read_bytes()

    notebook = nbformat.read(path, as_version=4)
    demo, prints, error, *_ = notebook.cells
    assert demo.outputs[0].data == {"image/png": "c3RpbGw=", "text/plain": "A still"}
    assert demo.metadata == {}
    assert [output.text for output in prints.outputs] == ["1\n2\n"]
    assert error.outputs[0].traceback == [f"JSONDecodeError: {error.outputs[0].evalue}"]
    assert set(notebook.metadata) == {"kernelspec", "language_info", "title"}
    assert "version" not in notebook.metadata.language_info

    refresh(path)
    assert path.read_bytes() == first


def test_a_varying_output_is_renewed_only_when_edited_cleared_or_forced(path):
    save(path, varying(), varying(), varying(), new_code_cell(NEVER_THE_SAME))
    refresh(path)
    before = [cell.outputs[0].data for cell in cells_of(path)]

    untouched, edited, cleared, untagged = cells_of(path)
    edited.source += "  # edited"
    cleared.outputs = []
    save(path, edited, untouched, cleared, untagged)
    refresh(path)
    edited, untouched, cleared, untagged = cells_of(path)
    assert untouched.outputs[0].data == before[0]
    assert untouched.outputs[0].execution_count == untouched.execution_count == 2
    assert all(cell.outputs[0].data not in before for cell in (edited, cleared, untagged))

    refresh(path, force=True)
    assert cells_of(path)[1].outputs[0].data != before[0]


def test_a_failing_notebook_is_left_as_it_was(path):
    save(path, new_code_cell("1 + 1"), new_code_cell("1 / 0"))
    before = path.read_bytes()
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        refresh(path)
    assert path.read_bytes() == before


def test_nobodys_progress_is_saved(path):
    save(path, varying("def progress(): return '0 of 5 passed'\n\nprogress()"))
    refresh(path)
    assert cells_of(path)[0].outputs == []


def test_a_live_demo_leaves_only_its_still(path):
    save(path, new_code_cell("from linreg_core.classroom import demos\ndemos.bias_switch()"))
    refresh(path)
    (still,) = cells_of(path)[0].outputs
    assert "image/png" in still.data
