"""`progress()`: how far the student has come, read from their saved lessons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from .record import State, lessons_in, read_verdicts

SYMBOLS: dict[State, str] = {"passed": "✓", "failed": "✗", "waiting": "○"}
KEY = "✓ passed, ✗ tried, ○ not attempted. Other lessons count as you last saved them."
NO_LESSONS = "There are no lessons in this folder, so there is no progress to show."


@dataclass(frozen=True)
class Lesson:
    file: str
    states: Mapping[str, State] | None  # by exercise; None if the file cannot be read

    @property
    def title(self) -> str:
        return self.file.removesuffix(".ipynb").replace("_", " ")

    @property
    def marks(self) -> str:
        return " ".join(SYMBOLS[state] for state in (self.states or {}).values())

    @property
    def score(self) -> str:
        if self.states is None:
            return "cannot be read"
        tried = f", {self.count('failed')} more tried" if self.count("failed") else ""
        return f"{self.count('passed')} of {len(self.states)} passed{tried}"

    def count(self, *wanted: State) -> int:
        return len([state for state in (self.states or {}).values() if state in wanted])


@dataclass(frozen=True, repr=False)
class Progress:
    lessons: tuple[Lesson, ...]

    @property
    def next(self) -> Lesson | None:
        """The first unfinished lesson from the furthest one begun; failing that, an earlier one."""
        course = [lesson for lesson in self.lessons if lesson.file[0].isdigit()]  # not the primer
        begun = [i for i, lesson in enumerate(course) if lesson.count("passed", "failed")]
        furthest = max(begun, default=0)
        ahead_first = course[furthest:] + course[:furthest]
        return next((lesson for lesson in ahead_first if lesson.count("failed", "waiting")), None)

    def __repr__(self) -> str:
        if not self.lessons:
            return NO_LESSONS
        width = max(len(lesson.title) for lesson in self.lessons)
        rows = [f"{lesson.title:{width}}  {lesson.score}" for lesson in self.lessons]
        return "\n".join(
            [*rows, f"Your next open task is in {self.next.title}."] if self.next else rows
        )

    def _repr_html_(self) -> str:
        if not self.lessons:
            return NO_LESSONS
        onward = f"<p>Your next open task is in {_link(self.next)}.</p>" if self.next else ""
        begun = [each for each in self.lessons if not each.states or each.count("passed", "failed")]
        rest = [lesson for lesson in self.lessons if lesson not in begun]
        html = f"{_table(begun)}<p>{KEY}</p>{onward}" if begun else onward
        if rest:
            summary = (
                '<summary style="cursor: pointer; padding: 0.5em 0">Lessons not begun</summary>'
            )
            html += f"<details>{summary}{_table(rest)}</details>"
        return html


def survey(folder: Path, unsaved: Mapping[str, State]) -> Progress:
    """Read the lessons in a folder. Verdicts in `unsaved` are newer than those in the files."""
    lessons = []
    for path in lessons_in(folder):
        try:
            states = {v.exercise: unsaved.get(v.exercise, v.state) for v in read_verdicts(path)}
        except (OSError, ValueError):
            lessons.append(Lesson(path.name, None))
        else:
            if states:
                lessons.append(Lesson(path.name, states))
    return Progress(tuple(lessons))


def _table(lessons: Sequence[Lesson]) -> str:
    cell = '<td style="text-align: left">'
    rows = "".join(
        f"<tr>{cell}{_link(lesson)}</td>{cell}{lesson.marks}</td>{cell}{lesson.score}</td></tr>"
        for lesson in lessons
    )
    return f'<table style="margin-left: 0">{rows}</table>'


def _link(lesson: Lesson) -> str:
    return f'<a href="{escape(lesson.file)}">{escape(lesson.title)}</a>'
