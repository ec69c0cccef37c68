"""`linreg-course update`: bring a folder's lessons up to date, and keep the student's work."""

import json
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from time import strftime
from typing import NamedTuple

from . import course, editions
from .copy import copy_lessons, write_whole
from .course import Notebook
from .merge import Work, find_work, merge


class Lesson(NamedTuple):
    path: Path
    newest: Notebook
    began_as: editions.Edition  # empty if the student's file cannot be read
    work: Work

    @property
    def is_outdated(self) -> bool:
        return self.began_as != editions.edition_of(self.newest)


def survey(folder: Path) -> Iterator[Lesson]:
    """Compare each of the course's notebooks in `folder` with the one that we ship."""
    for ours in course.shipped():
        path, newest = folder / ours.name, course.parse(ours.read_bytes())
        if not path.is_file():
            continue
        try:
            theirs = course.parse(path.read_bytes())
        except ValueError:
            yield Lesson(path, newest, {}, Work({}, {}, [], []))
        else:
            began_as = editions.origin(ours.name, theirs, newest)
            yield Lesson(path, newest, began_as, find_work(theirs, began_as))


def update(folder: Path) -> Iterator[str]:
    """Update `folder`, and yield a sentence on each thing done."""
    if not any((folder / lesson.name).exists() for lesson in course.shipped()):
        raise ValueError(f"{folder} holds none of the lessons. Name the folder that you work in.")
    added, _ = copy_lessons(folder)
    yield from (f"Added {name}." for name in added)
    lessons = list(survey(folder))
    receiving = _move_answers(lessons)
    changing = [each for each in lessons if each.is_outdated or each.path in receiving]
    if not changing:
        yield "Every lesson is up to date."
        return
    backup = _back_up([lesson.path for lesson in changing])
    yield f"Saved the notebooks as they were in {backup}"
    for lesson in changing:
        merged = merge(lesson.newest, lesson.began_as, lesson.work)
        write_whole(lesson.path.resolve(), f"{json.dumps(merged, indent=1)}\n".encode())
        yield _account(lesson)


def _move_answers(lessons: list[Lesson]) -> set[Path]:
    """Send an answer after its task, if that is now in another lesson. Return those lessons."""
    homes = {course.exercise_in(cell): each for each in lessons for cell in each.newest["cells"]}
    receiving = set()
    for lesson in lessons:
        for exercise in list(lesson.work.answers):
            home = homes.get(exercise, lesson)
            if exercise not in home.work.answers:
                home.work.answers[exercise] = lesson.work.answers.pop(exercise)
                receiving.add(home.path)
    return receiving


def _back_up(paths: list[Path]) -> Path:
    today = f"backup-{strftime('%Y-%m-%d')}"
    names = (f"{today}-{number}" if number > 1 else today for number in count(1))
    backup = next(free for name in names if not (free := paths[0].with_name(name)).exists())
    backup.mkdir()
    for path in paths:
        shutil.copy2(path, backup)
    return backup


def _account(lesson: Lesson) -> str:
    if not lesson.began_as:
        return f"Replaced {lesson.path.name}, which was cut short or damaged."
    answers, edits, own, _ = lesson.work
    counts = {"answers": len(answers), "edited cells": len(edits), "own cells": len(own)}
    kept = ", ".join(f"{what} ({number})" for what, number in counts.items() if number)
    return f"Updated {lesson.path.name}" + (f", and kept your {kept}." if kept else ".")
