"""Read a table as a spreadsheet saved it or a person typed it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks.diagnosis import listed
from . import dates
from .cells import OTHER_MARK
from .files import Source, as_text
from .layout import Head, read_head, separate
from .notes import Note, Options, left_out
from .parsing import Parser
from .rows import NO_ROWS, find_body
from .totals import find_summaries


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_line: int | None = None,
    last_line: int | None = None,
    keep_rows: Collection[int] = (),
    decimal: str | Mapping[str, str] | None = None,
    thousands: str | None = None,
    missing: Collection[str] = (),
    categories: Collection[str] = (),
    day_first: bool | None = None,
) -> pd.DataFrame:
    r"""Read a CSV file, a text table or an .xlsx workbook, and print what was assumed or left out.

    Most files need no option. Where one does, the note or the error says which.

    Parameters
    ----------
    source : path or binary file
        A file on this computer of up to 20 MB, or an upload wrapped in ``io.BytesIO``.
    sheet : str, optional
        The sheet of a workbook. By default, the first that holds anything.
    encoding : str, optional
        How the text was saved, if not as UTF-8, UTF-16 or cp1252.
    separator : str, optional
        The character between cells, if not a comma, semicolon, tab, ``|`` or spaces.
    header_line, last_line : int, optional
        The line with the column names (0 if there is none) and the last line, counting from 1.
    keep_rows : list of int
        Rows that are data, though they look like totals or footnotes, as a spreadsheet counts.
    decimal : ".", "," or dict, optional
        The decimal mark of every column, or of some: ``{"price": ","}``.
    thousands : {",", ".", " ", "'"}, optional
        The mark that groups digits, as in 1,234,567.
    missing : list of str
        Further texts that stand for a missing value.
    categories : list of str
        Columns that hold categories, exactly as they are spelled.
    day_first : bool, optional
        Whether 01/02/2026 is in February.

    Returns
    -------
    pandas.DataFrame
        Columns of numbers or of text, with NaN for missing values.

    Raises
    ------
    ValueError
        If the file is missing, too large or not a table, or could be read in two ways.

    Examples
    --------
    >>> import io
    >>> read_table(io.BytesIO("fuel;price\ngas;1,5 €\n\ndiesel;n/a\n".encode()))
    Column 'price' was read as numbers, in €.
         fuel  price
    0     gas    1.5
    1  diesel    NaN
    """
    options: Options = dict(locals())
    table, _, notes = read(options.pop("source"), Settings(**options))
    for note in notes:
        print(note)
    return table


@dataclass(frozen=True)
class Settings:
    """The options of `read_table`, checked."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_line: int | None = None
    last_line: int | None = None
    keep_rows: Collection[int] = ()
    decimal: str | Mapping[str, str] | None = None
    thousands: str | None = None
    missing: Collection[str] = ()
    categories: Collection[str] = ()
    day_first: bool | None = None

    def __post_init__(self) -> None:
        marks = list(self.decimal.values()) if isinstance(self.decimal, Mapping) else [self.decimal]
        groupers = [mark for mark in ".,' " if mark not in marks]
        if any(mark not in (None, ".", ",") for mark in marks) or (
            self.thousands not in (None, *groupers)
        ):
            raise ValueError("decimal= is '.' or ','. thousands= is the other, a space or \"'\".")
        if self.separator is not None and not re.fullmatch(r"[ !#-~\t]", self.separator):
            raise ValueError("separator= is one character, such as ';' or '\\t'.")
        for name, least in (("header_line", 0), ("last_line", 1)):
            line = getattr(self, name)
            if line is not None and not (isinstance(line, int | np.integer) and line >= least):
                raise ValueError(f"{name}= is a whole number, counting the file's lines from 1.")
        for name, kind in (("keep_rows", int | np.integer), ("missing", str), ("categories", str)):
            given = getattr(self, name)
            is_list = isinstance(given, Collection) and not isinstance(given, str)
            if not (is_list and all(isinstance(entry, kind) for entry in given)):
                raise ValueError(f"{name}= is a list of {'texts' if kind is str else 'numbers'}.")

    def decimal_marks(self, labels: list[str]) -> dict[str, str]:
        """Return the marks that were chosen, by column."""
        named = self.decimal if isinstance(self.decimal, Mapping) else {}
        for name in [*named, *self.categories]:
            if name not in labels:
                raise ValueError(f"There is no column {name!r}. The columns are {listed(labels)}.")
        mark = self.decimal if isinstance(self.decimal, str) else None
        mark = mark or OTHER_MARK.get(self.thousands or "")
        return {**(dict.fromkeys(labels, mark) if mark else {}), **named}


class Reading(NamedTuple):
    table: pd.DataFrame
    rows: NDArray[np.intp]  # where a spreadsheet shows each row of the table
    notes: list[Note]


def read(source: Source, settings: Settings) -> Reading:
    """Do the work of `read_table`, and print nothing."""
    notes: list[Note] = []
    text, separator = as_text(source, settings.encoding, settings.sheet, notes)
    text, declared_as_data = _cut(text, settings.last_line)
    text, separator = separate(text, separator or settings.separator, settings.header_line)
    head = read_head(text, separator, settings.header_line, notes)
    data = text.encode()
    del text  # pandas is about to need the memory
    data, lines, rows = find_body(data, head, settings.keep_rows, notes)

    marks = settings.decimal_marks(head.labels)
    parser = Parser(head, marks, settings.missing, settings.categories, notes)
    table = parser.parse(data)
    del data
    mixed = parser.convert(table, head.labels, lines)
    keep = [*settings.keep_rows, *rows[lines == declared_as_data]]
    if len(kept := _rows_of_data(table, rows, keep, notes)) < len(table):
        table = table.take(kept).reset_index(drop=True)
        parser.convert(table, mixed, lines[kept])  # "Total" may have stood among the years
    return Reading(_finish(table, head, settings), rows[kept], notes)


def _cut(text: str, last_line: int | None) -> tuple[str, int | None]:
    """End the text at `last_line`. Naming the file's very last line says that it is data."""
    if last_line is None:
        return text if text.endswith("\n") else text + "\n", None
    lines = text.split("\n")
    cuts_numbers = re.search(r"(^|[,;\t|])\W*\d", "\n".join(lines[last_line:]), re.MULTILINE)
    return "\n".join(lines[:last_line]) + "\n", None if cuts_numbers else last_line


def _rows_of_data(
    table: pd.DataFrame, rows: NDArray[np.intp], keep: list[int], notes: list[Note]
) -> NDArray[np.intp]:
    """Return the positions of the rows that are neither empty nor a summary of others."""
    wanted = np.zeros(len(table), bool)
    for _, column in table.items():
        if (wanted := wanted | column.notna().to_numpy()).all():
            break
    if not wanted.any():
        raise ValueError(NO_ROWS)
    if summaries := [at for at in find_summaries(table) if wanted[at] and rows[at] not in keep]:
        wanted[summaries] = False
        label = next((cell for cell in table.iloc[summaries[0]] if isinstance(cell, str)), None)
        notes.append(left_out(rows[summaries].tolist(), label, "a total or other summary"))
    return np.flatnonzero(wanted)


def _finish(table: pd.DataFrame, head: Head, settings: Settings) -> pd.DataFrame:
    """Apply the options on columns, and see to the columns that have no name."""
    for label in settings.categories:
        table[label] = table[label].astype("category")
    if settings.day_first is not None:
        for label in head.labels:
            table[label] = dates.with_order(table[label], settings.day_first)
    for label in head.unnamed:
        if table[label].isna().all():
            del table[label]
        elif label == head.labels[0]:  # how pandas and R save their row labels
            table = table.set_index(label).rename_axis(None)
    return table
