"""Hold every row to the header's width. pandas would pad a short row, or cut a long one."""

import re
from collections.abc import Collection
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..checks.diagnosis import counted
from .cells import amount
from .files import MAX_CELLS, require_at_most
from .layout import CLOSE_LOOK, Head, Row, split_rows
from .notes import Note, Question, left_out

NO_ROWS = "There are no rows of data below the column names."
_NEWLINE, _QUOTE = b'\n"'


class _Lines:
    """The lines of a text, found without making a million strings."""

    def __init__(self, data: bytes, separator: str, width: int):
        self.data, self.separator, self.width = data, separator, width
        self.edges = np.r_[0, np.flatnonzero(np.frombuffer(data, np.uint8) == _NEWLINE) + 1]

    def between(self, start: int, stop: int) -> bytes:
        return self.data[self.edges[start] : self.edges[stop]]

    def row_at(self, start: int) -> Row:
        count = len(self.edges) - 1
        onwards = (self.between(line, line + 1).decode() for line in range(start, count))
        # An open quote swallows all that follows it, even one more line added on purpose.
        row = next(split_rows(chain(onwards, ["\n"]), self.separator, start))
        if row.stop > count:
            raise ValueError(f'Line {start + 1} opens a quote (") that is never closed. Remove it.')
        if row.stop > start + 1 and self.width > 1:
            # A cell may span lines, but not lines that are each a whole row.
            lines = self.between(start, row.stop).decode().split("\n")
            inside = [line.split(self.separator) for line in lines]
            widths = {len(cells) for cells in inside if len(cells) > 1 or cells[0].strip()}
            is_alone = '"' in map(str.strip, inside[0])
            if widths == {self.width} or (is_alone and min(widths) >= self.width):
                raise ValueError(
                    f'Line {start + 1} has a quote (") that would swallow the rows down to line '
                    f"{row.stop}. If it is a ditto mark, write out the value instead."
                )
        return row


def find_body(
    data: bytes, head: Head, keep_rows: Collection[int], notes: list[Note]
) -> tuple[bytes, NDArray[np.intp], NDArray[np.intp]]:
    """Return the rows of data, then where a text editor and a spreadsheet show each one."""
    width = len(head.labels)
    lines = _Lines(data, head.separator, width)
    cells, has_quote = _count_cells(data, head.separator)
    wanted = np.diff(lines.edges) > cells  # more than separators
    wanted[: head.top] = False
    require_at_most(MAX_CELLS, int(wanted.sum()) * width, "cells")

    starts_row = np.ones(len(wanted), bool)  # a cell can hold several lines
    misfits: list[Row] = []
    for start in np.flatnonzero(has_quote | (wanted & (cells != width))).tolist():
        if starts_row[start] and len(misfits) <= CLOSE_LOOK:  # more cannot all be footnotes
            row = lines.row_at(start)
            starts_row[start + 1 : row.stop] = False
            wanted[start : row.stop] = wanted[start] and row.filled > 0
            if wanted[start] and (len(row.cells) < width or any(row.cells[width:])):
                misfits.append(row)

    row_numbers = np.cumsum(starts_row)
    remarks = _footnotes(lines, np.flatnonzero(wanted & starts_row)[-CLOSE_LOOK:].tolist())
    if remarks := [row for row in remarks if row_numbers[row.start] not in keep_rows]:
        for row in remarks:
            wanted[row.start : row.stop] = False
        numbers = [int(row_numbers[row.start]) for row in remarks]
        notes.append(left_out(numbers, max(remarks[0].cells, key=len), "a remark below the data"))
    for row in misfits:
        if wanted[row.start]:
            raise _wrong_width(row, width, is_first=not wanted[: row.start].any())
    if not wanted.any():
        raise ValueError(NO_ROWS)
    runs = np.flatnonzero(np.diff(wanted, prepend=False, append=False)).reshape(-1, 2).tolist()
    starts = np.flatnonzero(wanted & starts_row)
    return b"".join(lines.between(*run) for run in runs), starts + 1, row_numbers[starts]


def _wrong_width(row: Row, width: int, is_first: bool) -> Question:
    line = row.start + 1
    return Question(
        f"Line {line} has {counted(len(row.cells), 'cell')}, but there are {width} columns: "
        f"{row.quoted}. Correct that line in the file.",
        {} if is_first else {f"the table ends above line {line}": {"last_line": line - 1}},
    )


def _count_cells(data: bytes, separator: str) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Count each line's cells from its punctuation, and say where a quote makes that unsure."""
    others = bytes(set(range(256)) - set(f'{separator}"\n'.encode()))
    outline = data.translate(None, others).replace(b'""', b"")
    if _QUOTE in outline:  # take out the whole cells in quotes, whose separators do not count
        edge = re.escape(separator.encode()) + b"\n"
        plain = re.sub(rb'"(?<![^%s]")[^"\n]*"(?=[%s])' % (edge, edge), b"", data)
        outline = plain.translate(None, others).replace(b'""', b"")
    marks = np.frombuffer(outline, np.uint8)
    ends = np.flatnonzero(marks == _NEWLINE)
    has_quote = np.zeros(len(ends), bool)
    has_quote[ends.searchsorted(np.flatnonzero(marks == _QUOTE))] = True
    return np.diff(ends, prepend=-1), has_quote


def _footnotes(lines: _Lines, starts: list[int]) -> list[Row]:
    """Return the remarks at the foot of the table."""
    found: list[Row] = []
    for start, above in zip(starts[:0:-1], starts[-2::-1], strict=True):
        row, width = lines.row_at(start), lines.width
        words = next(filter(None, row.cells), "")
        is_remark = row.filled == 1 or (": " in words and row.filled <= width / 2)
        if not is_remark or amount(words):
            return found
        # In a narrow table, a name alone may be a row whose number is missing.
        if len(row.cells) >= width and width <= 2 and start == above + 1 and " " not in words:
            return found
        found.insert(0, row)
    return []
