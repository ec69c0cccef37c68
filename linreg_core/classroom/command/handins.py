"""Find each student's notebooks in a folder of work that was handed in."""

import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from . import course

MAX_BYTES = 50 * 2**20  # a lesson with every output saved is under 1 MB
UNREADABLE = (ValueError, OSError, EOFError, RuntimeError, BadZipFile, zlib.error)

# How learning platforms name a student's file or folder. The groups identify the student.
PLATFORMS = {
    "Moodle": r"(.+)_(\d+)_assignsubmission_file",
    "Blackboard": r".*?_(.+)_attempt_\d{4}-",
    "Brightspace": r"(\d+)-\d+ - (.+?) - ",
    "Canvas": r"([^_]+)_(?:LATE_|late_)?(\d+)_\d{3,}_",
}
LESSON_NAME = "|".join(path.stem for path in course.shipped())


class HandIn(NamedTuple):
    student: str | None
    place: str  # the file, as the instructor would look for it
    read: Callable[[], course.Notebook]  # may raise any of UNREADABLE


def find_hand_ins(folder: Path) -> Iterator[HandIn]:
    """Yield every notebook below `folder`, those in zip files too, the oldest first."""
    files = [path for path in folder.rglob("*") if _is_wanted(path.relative_to(folder))]
    files = sorted(filter(Path.is_file, files), key=lambda path: (path.stat().st_mtime, path))
    top = _top_folder(folder, files)
    for path in files:
        student, place = _student(path.relative_to(top)), str(path.relative_to(folder))
        if path.suffix.lower() == ".ipynb":
            yield HandIn(student, place, partial(_read_file, path))
        else:
            yield from _in_zip(path, student, place)


def _is_wanted(path: PurePath) -> bool:
    hidden = any(part.startswith(".") for part in path.parts)  # checkpoints, and macOS's litter
    return path.suffix.lower() in (".ipynb", ".zip") and not hidden


def _top_folder(folder: Path, files: list[Path]) -> Path:
    """Step into the one folder that unpacking a download often puts round the whole class."""
    first_parts = {path.relative_to(folder).parts[0] for path in files}
    if len(first_parts) == 1 and (inner := folder / first_parts.pop()).is_dir():
        students = {_student(path.relative_to(inner)) for path in files}
        if len(students) > 1 and None not in students:
            return inner
    return folder


def _student(path: PurePath) -> str | None:
    name = path.parts[0]
    for pattern in PLATFORMS.values():
        if found := re.match(pattern, name):
            return " ".join(sorted(found.groups(), key=str.isdigit))
    if len(path.parts) > 1:
        return name
    without_lesson = re.sub(LESSON_NAME, "", path.stem)
    return re.sub(r"\(\d+\)$", "", without_lesson).strip(" _-.") or None


def _read_file(path: Path) -> course.Notebook:
    _require_small(path.stat().st_size)
    return course.parse(path.read_bytes())


def _in_zip(path: Path, student: str | None, place: str) -> Iterator[HandIn]:
    def read(member: ZipInfo) -> course.Notebook:
        _require_small(member.file_size)
        return course.parse(archive.read(member))

    def refuse() -> course.Notebook:
        raise ValueError("it is cut short, or is not a zip file")

    try:
        archive = ZipFile(path)
    except UNREADABLE:
        yield HandIn(student, place, refuse)
        return
    with archive:
        for member in sorted(archive.infolist(), key=lambda member: member.date_time):
            if member.filename.endswith(".ipynb") and _is_wanted(PurePath(member.filename)):
                yield HandIn(student, f"{place}/{member.filename}", partial(read, member))


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES // 2**20} MB")
