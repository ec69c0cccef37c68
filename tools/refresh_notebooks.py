"""Run notebooks again and save their outputs in the form we commit.

The saved form depends on neither the machine nor the clock, so a notebook that has not
changed is written back byte for byte.
"""

import argparse
import copy
import hashlib
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
VARYING_TAG = "nbval-ignore-output"
PORTABLE_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path, force: bool = False) -> None:
    """Run one notebook and save it. If a cell fails, the file is left as it was."""
    saved = nbformat.read(path, as_version=4)
    notebook = copy.deepcopy(saved)
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        timeout=600,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    ).execute()

    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(PORTABLE_METADATA)
    for cell, saved_cell in zip(notebook.cells, saved.cells, strict=True):
        if cell.cell_type == "code":
            keep_varying_output(cell, saved_cell, force)
            make_portable(cell)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def keep_varying_output(cell: NotebookNode, saved_cell: NotebookNode, force: bool) -> None:
    """Timings and rounding noise differ on every run: renew them only when the code changes."""
    output_of = cell.metadata.pop("output_of", None)
    if VARYING_TAG in cell.metadata.get("tags", []):
        cell.metadata.output_of = hashlib.sha256(cell.source.encode()).hexdigest()[:12]
        if output_of == cell.metadata.output_of and saved_cell.outputs and not force:
            cell.outputs = saved_cell.outputs


def make_portable(cell: NotebookNode) -> None:
    """Drop whatever only makes sense in the kernel, or on the machine, that ran the cell."""
    cell.metadata.pop("execution", None)
    if cell.source.endswith("progress()"):  # our "0 passed" would look like a student's lost work
        cell.outputs = []
    for output in cell.outputs:
        output.get("data", {}).pop(WIDGET_VIEW, None)
        if output.output_type == "execute_result":  # a kept output may have moved down the page
            output.execution_count = cell.execution_count
        if output.output_type == "error":  # the frames hold this machine's paths
            output.traceback = [f"{output.ename}: {output.evalue}"]
    cell.outputs = [output for output in cell.outputs if output.get("data") != {}]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="default: all of notebooks/")
    parser.add_argument("--force", action="store_true", help=f"renew {VARYING_TAG} cells too")
    args = parser.parse_args()
    for path in args.paths or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(path.name, flush=True)
        try:
            refresh(path, args.force)
        except (CellExecutionError, FileNotFoundError) as error:
            sys.exit(f"{error}\n{path} was not refreshed.")


if __name__ == "__main__":
    main()
