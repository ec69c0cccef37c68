"""Find the separator, the header and the rows of data. Ask where a guess could be wrong."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from statistics import mode, multimode
from typing import NamedTuple

from .cells import DASHES, MISSING, amount, as_numbers
from .files import MAX_COLUMNS, MAX_LINES, require_at_most
from .notes import Note, Question

SAMPLE_LINES = 200  # the layout is judged from this many lines; every row is then held to it
CLOSE_LOOK = 20  # and of those, this many rows are looked at cell by cell

YEARS = range(1500, 2200)

_ALIGNED = "  "  # two or more spaces, which leaves single ones inside the cells


class Row(NamedTuple):
    start: int  # the file's lines[start:stop] hold these cells
    stop: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def quoted(self) -> str:
        return repr(", ".join(self.cells)[:60])


def split_rows(lines: Iterable[str], separator: str, top: int = 0) -> Iterator[Row]:
    """Yield the rows, empty ones too, from lines that have `top` others above them."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = top
    try:
        for cells in reader:
            stop = top + reader.line_num  # a quoted cell may span lines
            yield Row(start, stop, [cell.strip() for cell in cells])
            start = stop
    except csv.Error:
        raise ValueError(f"Line {start + 1} starts a huge cell. Is a quote left open?") from None


class Head(NamedTuple):
    """What the first few lines say about the table."""

    separator: str
    labels: list[str]
    unnamed: list[str]  # the labels that the file did not give
    top: int  # the number of lines above the data
    columns: list[tuple[str, ...]]  # the first few cells of each


def read_head(text: str, separator: str, header_line: int | None, notes: list[Note]) -> Head:
    """Pass over the titles, the names and the units."""
    skipped = max((header_line or 0) - 1, 0)
    rows = split_rows(_first_lines(text, skipped), separator, skipped)
    sample = list(islice((row for row in rows if row.filled), CLOSE_LOOK))
    if not sample:
        raise ValueError("There is no data: the file is empty, or header_line= is past its end.")
    below = sample if header_line else _skip_titles(sample, notes)
    top, header = below[0].start, None
    if header_line or (header_line is None and _has_header(below, below != sample, notes)):
        header, *below = below
        top = header.stop
    if header and len(below) > 1 and _are_words(below[0], below[1]):
        top = below.pop(0).stop
        notes.append(Note(f"Line {top} has words above the numbers, like units. It was left out."))

    widths = [len(row.cells) for row in below]
    names = (
        _names(header, widths, separator) if header else ["column 1", *[""] * (mode(widths) - 1)]
    )
    require_at_most(MAX_COLUMNS, len(names), "columns")
    labels = [name or f"column {i + 1}" for i, name in enumerate(names)]
    if (count := labels.count(twice := mode(labels))) > 1:
        line = header.start + 1 if header else 0
        raise ValueError(f"Line {line} names {count} columns {twice!r}. Rename them in the file.")
    columns = zip(*(row.cells for row in below if len(row.cells) >= len(names)), strict=False)
    return Head(
        separator, labels, [label for label in labels if label not in names], top, [*columns]
    )


def _first_lines(text: str, top: int) -> list[str]:
    """Return the first few lines below the `top` ones."""
    lines = re.match(rf"(?:.*\n){{0,{min(top, MAX_LINES)}}}+((?:.*\n){{0,{SAMPLE_LINES}}})", text)
    return re.findall(".*\n", lines[1]) if lines else []


def separate(text: str, separator: str | None, header_line: int | None) -> tuple[str, str]:
    """Return the text and the one character between its cells."""
    if declared := re.match(r'"?sep=([\t !#-~]).*', text, re.IGNORECASE):  # Excel's own hint
        separator, text = separator or declared[1], text[declared.end() :]
    separator = separator or _find_separator(_first_lines(text, max((header_line or 0) - 1, 0)))
    return _close_up(text, separator)


def _close_up(text: str, separator: str) -> tuple[str, str]:
    """Return the text without the spaces that line up its columns, and the separator then."""
    if separator == " ":
        return "\n".join([" ".join(line.split()) for line in text.split("\n")]), " "
    if separator == _ALIGNED:
        lines = [line.strip() for line in text.split("\n")]
        return re.sub("  +", "\t", "\n".join(lines)), "\t"
    return text, separator


def _find_separator(lines: list[str]) -> str:
    """Choose the mark that gives names above most rows alike, and cuts fewest numbers in two."""
    lines = [line for line in lines if line.strip()][:CLOSE_LOOK]
    if not lines:
        return ","
    text = "".join(lines)
    splits = {mark: _alike(text, mark) for mark in "\t;|," if mark in text}
    named = {mark: rows for mark, rows in splits.items() if rows and _are_names(rows[0])}
    # If no mark gives a row of names, spaces may be what separates the columns.
    splits = named or splits | {gap: _alike(*_close_up(text, gap)) for gap in (_ALIGNED, " ")}
    splits = {mark: rows for mark, rows in splits.items() if rows}
    if not splits:
        raise ValueError(
            f"No comma, semicolon, tab, | or space splits {lines[0].strip()[:60]!r} into columns. "
            "Save it as CSV, or name the character between the cells, such as separator=':'."
        )
    if len(splits) == 1:
        return next(iter(splits))
    return max(splits, key=lambda mark: sum(1 + _digits(cells) for cells in splits[mark]))


def _are_names(cells: list[str]) -> bool:
    return not any(re.match(r"\W*\d", cell) for cell in cells)


def _alike(text: str, separator: str) -> list[list[str]]:
    """Return the rows of the commonest width, if the separator splits them at all."""
    rows = [row.cells for row in split_rows(re.findall(".*\n", text), separator)]
    usual = max(multimode(map(len, rows)))
    return [cells for cells in rows if len(cells) == usual > 1]


def _digits(cells: list[str]) -> int:
    return sum(sum(map(str.isdigit, found.number)) for found in map(amount, cells) if found)


def _skip_titles(rows: list[Row], notes: list[Note]) -> list[Row]:
    """Return the rows from the first that fills most of its cells. A title fills few."""
    usual = sorted(row.filled for row in rows)[len(rows) * 3 // 4]
    at = next(i for i, row in enumerate(rows) if row.filled > usual / 2)
    if at:
        notes.append(Note(f"The table starts in line {rows[at].start + 1}, below a title."))
    return rows[at:]


def _has_header(rows: list[Row], has_title: bool, notes: list[Note]) -> bool:
    """Tell whether the first row names the columns, or is plainly data."""
    first, *below = rows
    line = first.start + 1
    these_are_names = {f"line {line} has the names": {"header_line": line}}
    if any(map(amount, first.cells)) and not (below and _words_above(first, below[0])):
        is_data = _is_data(first, below)
        if is_data is None or (is_data and has_title):  # the title may be a sparse header
            raise Question(
                f"Line {line} should name the columns, but holds numbers: {first.quoted}.",
                {"the file has no names": {"header_line": 0}} | these_are_names,
            )
        if is_data:
            notes.append(Note(f"Line {line} is data: the columns were numbered.", these_are_names))
            return False
    at = next((i for i, row in enumerate(below) if any(map(amount, row.cells))), 0)
    if at and _are_words(rival := below[at - 1], below[at]):  # the last words above the numbers
        second = rival.start + 1
        raise Question(
            f"Lines {line} and {second} both look like column names: {first.quoted} and "
            f"{rival.quoted}.",
            these_are_names | {f"line {second} has the names": {"header_line": second}},
        )
    return True


def _are_words(row: Row, below: Row) -> bool:
    """Tell whether a row has words above the next one's numbers, and no numbers of its own."""
    return _words_above(row, below) > 1 and not any(map(amount, row.cells))


def _words_above(row: Row, below: Row) -> int:
    over = [a for a, b in zip(row.cells, below.cells, strict=False) if amount(b)]
    return len([cell for cell in over if not amount(cell) and cell.lower() not in MISSING | DASHES])


def _is_data(first: Row, below: list[Row]) -> bool | None:
    """Tell a row like those below from names such as 2019, 2020, 2021. None if it is unclear."""
    own, strangers = [], 0
    for column in zip(*(row.cells for row in [first, *below] if row.filled > 1), strict=False):
        if amount(column[0]) and (numbers := as_numbers(list(filter(amount, column)))):
            value, *others = numbers.values(max(numbers.marks)).tolist()
            low, high = min(others, default=value), max(others, default=value)
            if not 2 * low - high <= value <= 2 * high - low:
                strangers += 1
            own.append(value)
    if len(below) < 2:
        return None
    if len(own) > 1 and all(b == a + 1 for a, b in pairwise(own)):
        return False if own[0] in YEARS and 2 * strangers > len(own) else None
    return True if 2 * strangers < len(own) else None


def _names(header: Row, widths: list[int], separator: str) -> list[str]:
    """Return a name for each column, or "" where the header has none."""
    names = [" ".join(cell.split()) for cell in header.cells]
    if separator in " \t" and set(widths) == {len(names) + 1}:  # R and pandas print row labels
        names.insert(0, "")
    while not names[-1] and len(names) > min(*widths, MAX_COLUMNS, len(names)):
        names.pop()
    return names
