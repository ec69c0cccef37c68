"""`linreg-course report`: how far a class has come, and its commonest mistakes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..checker.record import Verdict, lessons_in, verdicts
from . import course
from .copy import write_whole
from .handins import UNREADABLE, find_hand_ins

Class: TypeAlias = dict[str, dict[str, Verdict]]  # by student, then by exercise

MISTAKES_SHOWN = 10  # about what one class meeting can take up
DEMO = re.compile(r"^demos\.(\w+)\(", re.MULTILINE)
LIKE_A_DATE = re.compile(r"(?i)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\W]+")
RANK = {"waiting": 0, "failed": 1, "passed": 2}
IN_CSV = {"waiting": "", "failed": "tried", "passed": "passed"}


class Place(NamedTuple):
    lesson: str
    demo: str | None  # the lesson's demo that is nearest to the task


def read_class(folder: Path) -> tuple[Class, list[str]]:
    """Return each student's best verdicts, and a sentence on each file that was skipped."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Unpack the download, and name its folder.")
    students: Class = {}
    skipped = []
    for student, place, read in find_hand_ins(folder):
        try:
            if student is None:
                raise ValueError("its name does not say whose it is; give each student a folder")
            found = verdicts(read())
        except UNREADABLE as error:
            skipped.append(f"Skipped {_printable(place)}: {str(error).rstrip('.')}.")
            continue
        best = students.setdefault(student, {})
        for verdict in found:
            if RANK[verdict.state] >= RANK[best.get(verdict.exercise, verdict).state]:
                best[verdict.exercise] = verdict
    if not students:
        raise ValueError("\n".join([*skipped, f"{folder} holds no student's notebook."]))
    return students, skipped


def course_tasks() -> dict[str, Place]:
    """Return where each task stands, in the order of the course."""
    places = {}
    for lesson in lessons_in(course.LESSONS):
        cells = course.parse(lesson.read_bytes())["cells"]
        demos = {i: name for i, c in enumerate(cells) for name in DEMO.findall(course.source(c))}
        for position, cell in enumerate(cells):
            if exercise := course.exercise_in(cell):
                nearest = sorted((abs(i - position), name) for i, name in demos.items())
                places[exercise] = Place(lesson.stem, nearest[0][1] if nearest else None)
    return places


def describe(students: Class, tasks: dict[str, Place]) -> Iterator[str]:
    """Yield the report's lines. Lessons that nobody has begun are left out."""
    found = [v for best in students.values() for v in best.values() if v.exercise in tasks]
    counts = Counter((verdict.exercise, verdict.state) for verdict in found)
    begun = {tasks[name].lesson for name, state in counts if state != "waiting"}
    yield f"Students: {len(students)}. Saved outputs can be edited: use this to teach, not to mark."
    if not begun:
        yield "Nobody has tried a task yet, or the outputs were cleared before saving."
    width = 2 + max(map(len, [*tasks, *begun]))
    for lesson in sorted(begun):
        yield f"\n{lesson:<{width}}  passed  not yet  not tried"
        for name in (name for name, place in tasks.items() if place.lesson == lesson):
            passed, failed = counts[name, "passed"], counts[name, "failed"]
            rest = len(students) - passed - failed
            yield f"{'  ' + name:<{width}}  {passed:>6}  {failed:>7}  {rest:>9}"
    yield from _commonest_mistakes(found, len(students), tasks)


def write_csv(path: Path, students: Class, tasks: dict[str, Place]) -> None:
    if path.suffix.lower() != ".csv":
        raise ValueError(f"{path} does not end in .csv, so nothing was written to it.")
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", "tasks passed", "tasks tried", *tasks])
    for student, best in sorted(students.items()):
        marks = [IN_CSV[best[name].state] if name in best else "" for name in tasks]
        table.writerow([as_text(student), marks.count("passed"), marks.count("tried"), *marks])
    write_whole(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8


def _commonest_mistakes(found: list[Verdict], size: int, tasks: dict[str, Place]) -> Iterator[str]:
    from ..exercises import mistake_phrase  # loads NumPy, which no other command needs

    mistakes = Counter((v.exercise, v.cause) for v in found if v.state == "failed" and v.cause)
    if mistakes:
        yield "\nThe commonest mistakes, in each student's last saved attempt:"
    for (name, cause), count in mistakes.most_common(MISTAKES_SHOWN):
        advice = f"; show demos.{demo}()" if (demo := tasks[name].demo) else ""
        yield _printable(f"  {count} of {size} {mistake_phrase(name, cause)} in {name}{advice}")


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def as_text(name: str) -> str:
    """Stop a spreadsheet from reading a name as a formula, a number or a date."""
    name = _printable(name)
    return name if name[0].isalpha() and not LIKE_A_DATE.fullmatch(name) else f"'{name}"
