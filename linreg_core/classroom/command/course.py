"""The notebooks that the course ships, and what the subcommands need to know about a notebook."""

import json
from pathlib import Path
from typing import Any, TypeAlias

from ..checker.record import CHECK

Cell: TypeAlias = dict[str, Any]
Notebook: TypeAlias = dict[str, Any]

FIRST_LESSON = "00_start_here.ipynb"
LECTURE = "lecture.ipynb"

# A wheel carries the notebooks inside the package; a checkout has them beside it.
PACKAGE = Path(__file__).parents[2]
LESSONS = PACKAGE / "notebooks"
if not LESSONS.is_dir():
    LESSONS = PACKAGE.parent / "notebooks"


def shipped() -> list[Path]:
    return sorted(LESSONS.glob("*.ipynb"))


def parse(data: bytes) -> Notebook:
    """Read a notebook without running it. Raise ValueError if it is not one."""
    try:
        notebook: Notebook = json.loads(data)
        for cell in notebook["cells"]:
            source(cell)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("it is cut short, or is not a notebook") from None
    return notebook


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def exercise_in(cell: Cell) -> str | None:
    """Return the name of the exercise that this cell checks, if any."""
    found = CHECK.search(source(cell)) if cell.get("cell_type") == "code" else None
    return found[1] if found else None
