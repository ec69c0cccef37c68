"""What is said about a table: notes on what was assumed, and questions where nothing could be."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..checks.diagnosis import listed

Options = dict[str, Any]  # keyword arguments of read_table
Choices = Mapping[str, Options]
SPELLED_OUT = 3  # a message spells out this many choices; a demo has room to offer them all


@dataclass(frozen=True)
class Note:
    """A sentence, and the other readings. Each is a clause that can stand alone, and its options.

    >>> print(Note("Row 9 was left out.", {"row 9 is data": {"keep_rows": [9]}}))
    Row 9 was left out. If row 9 is data, pass keep_rows=[9] to read_table.
    """

    text: str
    choices: Choices = field(default_factory=dict)

    def __str__(self) -> str:
        advice = [
            f"If {clause}, pass {', '.join(f'{k}={v!r}' for k, v in options.items())}"
            for clause, options in list(self.choices.items())[:SPELLED_OUT]
        ]
        if advice:
            advice[0] += " to read_table"
        return " ".join([self.text, *(f"{sentence}." for sentence in advice)])


class Question(ValueError):
    """The table can be read in more than one way, and only its owner knows which is meant."""

    def __init__(self, text: str, choices: Choices | None = None):
        super().__init__(text, choices)
        self.note = Note(text, choices or {})

    def __str__(self) -> str:
        return str(self.note)

    def as_left_out(self) -> Note:
        """Return what to say instead, where the column in question can be spared."""
        return Note(f"{self.note.text} It was left out.", self.note.choices)


class NotAFeature(Question):
    """A column with no mistake in it that is no use to a regression, such as an ID."""


def as_gap(cell: str) -> dict[str, Options]:
    return {f"{cell[:20]!r} stands for a gap": {"missing": [cell]}}


def as_categories(name: str) -> dict[str, Options]:
    return {f"{name!r} holds categories": {"categories": [name]}}


def left_out(rows: list[int], label: str | None, what: str) -> Note:
    """Say that these rows are not data, and how to keep them. `label` is the first one's text."""
    which = listed([str(row) for row in rows])
    if len(rows) > 1:
        said = f"Rows {which} were left out, each as {what}."
        return Note(said, {f"rows {which} are data": {"keep_rows": rows}})
    called = f" ({label[:40]!r})" if label else ""
    said = f"Row {which}{called} was left out, as {what}."
    return Note(said, {f"row {which} is data": {"keep_rows": rows}})
