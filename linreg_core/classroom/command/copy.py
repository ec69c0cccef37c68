"""`linreg-course copy`: put the lessons in a folder."""

import os
from pathlib import Path

from . import course


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks that `folder` lacks. Return the names copied and the names kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for lesson in course.shipped():
        target = folder / lesson.name
        if target.exists() or target.is_symlink():
            kept.append(lesson.name)
        else:
            write_whole(target, lesson.read_bytes())
            copied.append(lesson.name)
    return copied, kept


def write_whole(target: Path, data: bytes) -> None:
    """Write all of `data` or, if interrupted, leave `target` as it was."""
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
