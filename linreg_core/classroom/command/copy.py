"""`linreg-course copy`: put the lessons in a folder."""

import shutil
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"
LECTURE = "lecture.ipynb"

# A wheel carries the notebooks inside the package; a checkout has them beside it.
PACKAGE = Path(__file__).parents[2]
LESSONS = PACKAGE / "notebooks"
if not LESSONS.is_dir():
    LESSONS = PACKAGE.parent / "notebooks"


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks that `folder` lacks. Return the names copied and the names kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for lesson in sorted(LESSONS.glob("*.ipynb")):
        target = folder / lesson.name
        if target.exists() or target.is_symlink():
            kept.append(lesson.name)
        else:
            shutil.copyfile(lesson, target)
            copied.append(lesson.name)
    return copied, kept
