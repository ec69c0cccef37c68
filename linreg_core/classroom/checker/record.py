"""Read the verdicts that `check` left in saved notebooks. No code in them is run."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

State = Literal["passed", "failed", "waiting"]

METADATA_KEY = "linreg_course"
# A symbol and a word carry the verdict, so that colour only has to repeat it.
HEADINGS: dict[State, str] = {
    "passed": "✓ Correct.",
    "failed": "✗ Not yet.",
    "waiting": "○ Not attempted yet.",
}
CHECK = re.compile(r"""^[^#\n]*\bexercise\(["']([\w.]+)["']\)\.check\(""", re.MULTILINE)
LESSON_FILE = re.compile(r"(\d\d_[a-z_]+|numpy_primer)\.ipynb")  # not "04_…-Copy1.ipynb"


class Verdict(NamedTuple):
    exercise: str
    state: State
    cause: str | None = None


def verdicts(notebook: dict[str, Any]) -> list[Verdict]:
    """Return one verdict for each exercise in a notebook, in the order of its cells.

    An exercise whose cell holds no verdict is waiting. Of several verdicts on one exercise a
    pass counts first, and then the lowest attempt on the page.
    """
    found: dict[str, Verdict] = {}
    try:
        for cell in notebook["cells"]:
            for verdict in _in_cell(cell):
                best = found.setdefault(verdict.exercise, verdict)
                if best.state != "passed" and verdict.state != "waiting":
                    found[verdict.exercise] = verdict
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError("It is not laid out as a Jupyter notebook.") from error
    return list(found.values())


def read_verdicts(path: Path) -> list[Verdict]:
    """Return the verdicts in a file. Raise OSError or ValueError if it cannot be read."""
    return verdicts(json.loads(path.read_bytes()))


def lessons_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if LESSON_FILE.fullmatch(path.name))


def last_worked(folder: Path) -> Path | None:
    """Return the most recently saved lesson in which a task was tried, if there is one."""
    readable = [path for path in lessons_in(folder) if path.is_file()]
    for path in sorted(readable, key=lambda path: (path.stat().st_mtime, path), reverse=True):
        try:
            if any(verdict.state != "waiting" for verdict in read_verdicts(path)):
                return path
        except (OSError, ValueError):
            continue
    return None


def _in_cell(cell: dict[str, Any]) -> Iterator[Verdict]:
    if cell["cell_type"] != "code":
        return
    names = CHECK.findall("".join(cell["source"]))
    yield from (Verdict(name, "waiting") for name in names)
    for output in cell["outputs"]:
        if stored := output.get("metadata", {}).get(METADATA_KEY):
            if stored["state"] in HEADINGS:
                cause = str(stored.get("cause") or "")  # JupyterLite drops a None
                yield Verdict(str(stored["exercise"]), stored["state"], cause or None)
        elif names:  # notebooks saved by version 0.1 have only the text
            text = "".join(output.get("data", {}).get("text/plain", ""))
            yield from (Verdict(names[-1], s) for s in HEADINGS if text.startswith(HEADINGS[s]))
