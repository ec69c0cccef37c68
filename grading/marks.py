"""Run Otter on every notebook that a class handed in, and collect the marks in one sheet."""

import csv
import io
import json
import multiprocessing
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from otter.api import grade_submission

from linreg_core.classroom.command.course import Notebook
from linreg_core.classroom.command.handins import UNREADABLE, find_hand_ins
from linreg_core.classroom.command.report import as_text

from .autograder import assignment_name, build
from .checks import ID_LINE, KEYS

TIME_LIMIT = 120  # seconds; a notebook needs a few, so one that takes this long is in a loop


@dataclass
class Row:
    student: str  # as the file or folder is named
    place: str
    student_id: str = ""  # as typed in the notebook
    points: dict[str, float] = field(default_factory=dict)
    attention: str = ""

    @property
    def total(self) -> float | None:
        return sum(self.points.values()) if self.points else None


class OtherNotebook(ValueError):
    """A sound notebook that is not this homework."""


def mark_folder(homework: int, folder: Path) -> Iterator[Row]:
    """Yield a row for each copy of the homework, and one for each student who gave none.

    A row that cannot be marked has a reason and no points.
    """
    others: dict[str, Row] = {}  # the site's zip file holds every lesson as well
    marked = set()
    with TemporaryDirectory() as scratch:
        autograder, submission = Path(scratch, "autograder.zip"), Path(scratch, "homework.ipynb")
        build(homework, autograder)
        for hand_in in find_hand_ins(folder):
            row = Row(hand_in.student or hand_in.place, hand_in.place)
            try:
                submission.write_text(_dump(homework, hand_in.read()), encoding="utf-8")
                row.student_id, row.points = _run_apart(submission, autograder)
                marked.add(row.student)
            except UNREADABLE as error:
                row.attention = f"not marked: {error}"
                if isinstance(error, OtherNotebook):
                    others.setdefault(row.student, row)
                    continue
            yield row
    yield from (row for student, row in others.items() if student not in marked)


def flag_ids(rows: list[Row]) -> None:
    """Point out each notebook with no ID, or with one that another student's has too."""
    marked = [row for row in rows if row.points]
    for row in marked:
        sharing = {other.student for other in marked if other.student_id == row.student_id}
        if not row.student_id:
            row.attention = "no ID"
        elif others := sorted(sharing - {row.student}):
            row.attention = f"same ID as {', '.join(others)}"


def sheet(homework: int, rows: list[Row]) -> str:
    names, text = list(KEYS[homework].QUESTIONS), io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", "file", "ID", "attention", "total", *names])
    for row in rows:
        words = [word and as_text(word) for word in (row.student, row.place, row.student_id)]
        table.writerow([*words, row.attention, row.total, *map(row.points.get, names)])
    return text.getvalue()


def _dump(homework: int, notebook: Notebook) -> str:
    name = assignment_name(homework)
    match notebook:
        case {"metadata": {"otter": {"assignment_name": found}} as metadata} if found == name:
            # The browser site, VS Code and Colab may each save a kernel's name that is not here.
            metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
            return json.dumps(notebook)
    raise OtherNotebook(f"it is not a copy of {name}.ipynb")


def _run_apart(submission: Path, autograder: Path) -> tuple[str, dict[str, float]]:
    """Otter has no time limit outside Docker, so it runs in a process that can be ended."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(_run, (submission, autograder)).get(TIME_LIMIT)
        except multiprocessing.TimeoutError:
            raise ValueError(f"it was still running after {TIME_LIMIT} seconds") from None


def _run(submission: Path, autograder: Path) -> tuple[str, dict[str, float]]:
    try:
        results = grade_submission(str(submission), str(autograder), quiet=True)
    except Exception as error:  # whatever one notebook does, the rest of the class is marked
        raise ValueError(f"Otter stopped with {type(error).__name__}") from None
    if results.has_catastrophic_failure():
        raise ValueError("its code stopped Otter's tests from running")
    printed = "".join(output.get("text", "") for output in results.notebook.cells[-1].outputs)
    found = re.search(f"^{ID_LINE}(.*)$", printed, re.MULTILINE)
    if not found:
        raise ValueError("Otter's tests failed before they could read the ID")
    points = {name: results.get_score(name) for name in results.test_files}
    return found[1], points
