"""Hold every row to the header's width. pandas would pad a short row, or cut a long one."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..checks.diagnosis import counted
from .cells import amount
from .files import MAX_CELLS, require_at_most
from .layout import CLOSE_LOOK, Row, split_rows
from .notes import Note, Question, left_out

NO_ROWS = "There are no rows of data below the column names."
_NEWLINE, _QUOTE = b'\n"'


class Body(NamedTuple):
    """The rows of data, and where in the file each one is."""

    data: bytes
    lines: NDArray[np.intp]  # as a text editor counts
    rows: NDArray[np.intp]  # as a spreadsheet counts, where a cell can hold several lines


class _Lines:
    """The lines of a text, found without making a million strings."""

    def __init__(self, data: bytes):
        self.data = data
        self.edges = np.r_[0, np.flatnonzero(np.frombuffer(data, np.uint8) == _NEWLINE) + 1]
        self.count = len(self.edges) - 1

    def between(self, start: int, stop: int) -> bytes:
        return self.data[self.edges[start] : self.edges[stop]]

    def onwards(self, start: int) -> Iterator[str]:
        return (self.between(line, line + 1).decode() for line in range(start, self.count))


def find_body(
    text: str, separator: str, top: int, width: int, keep_rows: Collection[int], notes: list[Note]
) -> Body:
    """Return the rows below the `top` lines, without empty rows and footnotes."""
    lines = _Lines(text.encode())
    cells, has_quote = _count_cells(lines.data, separator)
    wanted = np.diff(lines.edges) > cells  # more than separators
    wanted[:top] = False
    require_at_most(MAX_CELLS, int(wanted.sum()) * width, "cells")

    starts_row = np.ones(lines.count, bool)
    misfits: list[Row] = []
    for row in _rows_at(lines, has_quote | (wanted & (cells != width)), separator, width):
        starts_row[row.start + 1 : row.stop] = False
        wanted[row.start : row.stop] = wanted[row.start] and row.filled > 0
        if wanted[row.start] and (len(row.cells) < width or any(row.cells[width:])):
            misfits.append(row)
        if len(misfits) > CLOSE_LOOK:  # too many to be footnotes
            break

    row_numbers = np.cumsum(starts_row)
    last_few = np.flatnonzero(wanted & starts_row)[-CLOSE_LOOK:].tolist()
    remarks = _footnotes(lines, last_few, separator, width)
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
    return Body(b"".join(lines.between(*run) for run in runs), starts + 1, row_numbers[starts])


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


def _rows_at(lines: _Lines, mask: NDArray[np.bool_], separator: str, width: int) -> Iterator[Row]:
    """Yield the rows that start in the marked lines."""
    done = 0
    for start in np.flatnonzero(mask).tolist():
        if start >= done:
            row = _row_at(lines, start, separator, width)
            done = row.stop
            yield row


def _row_at(lines: _Lines, start: int, separator: str, width: int) -> Row:
    # An open quote swallows all that follows it, even one more line added on purpose.
    row = next(split_rows(chain(lines.onwards(start), ["\n"]), separator, start))
    if row.stop > lines.count:
        raise ValueError(f'Line {start + 1} opens a quote (") that is never closed. Remove it.')
    if row.stop > start + 1:
        # A cell may span lines, but not lines that are each a whole row.
        inside = [line.split(separator) for line in islice(lines.onwards(start), row.stop - start)]
        widths = {len(cells) for cells in inside if len(cells) > 1 or cells[0].strip()}
        is_alone = '"' in map(str.strip, inside[0])
        if width > 1 and (widths == {width} or (is_alone and min(widths) >= width)):
            raise ValueError(
                f'Line {start + 1} has a quote (") that would swallow the rows down to line '
                f"{row.stop}. If it is a ditto mark, write out the value instead."
            )
    return row


def _footnotes(lines: _Lines, starts: list[int], separator: str, width: int) -> list[Row]:
    """Return the remarks at the foot of the table."""
    found: list[Row] = []
    for start, above in zip(starts[:0:-1], starts[-2::-1], strict=True):
        row = _row_at(lines, start, separator, width)
        words = next(filter(None, row.cells), "")
        is_remark = row.filled == 1 or (": " in words and row.filled <= width / 2)
        if not is_remark or amount(words):
            return found
        # In a narrow table, a name alone may be a row whose number is missing.
        if len(row.cells) >= width and width <= 2 and start == above + 1 and " " not in words:
            return found
        found.insert(0, row)
    return []
