"""Read a CSV file as a spreadsheet saved it or a person typed it. pandas does the parsing."""

import io
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from . import layout
from .cells import GROUPING, MISSING, tidy

MAX_BYTES = 20_000_000
MAX_LINES = 1_048_576  # a full Excel sheet
MAX_CELLS = 5_000_000  # pandas needs about 35 bytes a cell while it parses
SAMPLE_LINES = 200  # the layout is judged from this many lines; every row is then held to it

_SHRINK = "Save a part of it, or use pandas.read_csv on a computer with memory to spare."
_TOTAL = re.compile(r"(grand |sub)?totals?:?|(sum|average|mean):?", re.IGNORECASE)


def read_table(
    source: str | os.PathLike[str] | IO[bytes],
    *,
    separator: str | None = None,
    decimal: str | None = None,
    thousands: str | None = None,
    header_line: int | None = None,
    last_line: int | None = None,
    encoding: str = "utf-8-sig",
) -> pd.DataFrame:
    r"""Read a CSV file of up to 20 MB. If it needs an option, the error says which.

    Parameters
    ----------
    source : path or binary file
        A file on this computer, or an upload wrapped in ``io.BytesIO``.
    separator : str, optional
        The character between cells. Comma, semicolon, tab and ``|`` are found for you.
    decimal : {".", ","}, optional
        The decimal mark. Found for you unless the numbers can be read both ways.
    thousands : {",", ".", " ", "'"}, optional
        The mark that groups digits, as in 1,234,567.
    header_line : int, optional
        The line with the column names, counting from 1; 0 if the file has none.
    last_line : int, optional
        The last line of data, to leave out totals or footnotes.
    encoding : str, default "utf-8-sig"
        How the text was saved. The default is UTF-8, with or without a byte-order mark.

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
    >>> read_table(io.BytesIO(b"My cars\nfuel;price\ngas;1,5\n\ndiesel;n/a\n"))
         fuel  price
    0     gas    1.5
    1  diesel    NaN
    """
    if decimal not in (None, ".", ",") or thousands not in (None, *GROUPING.keys() - {decimal}):
        raise ValueError("decimal= is '.' or ','. thousands= is the other, a space or \"'\".")
    if separator is not None and not re.fullmatch(r"[ !#-~\t]", separator):
        raise ValueError("separator= is one character, such as ';' or '\\t'.")
    if (header_line or 0) < 0 or (last_line is not None and last_line < 1):
        raise ValueError("header_line= and last_line= count the file's lines from 1.")

    text = _read_text(source, encoding)
    if last_line is not None:
        text = "\n".join(text.split("\n")[:last_line])
    if declared := re.match(r'"?sep=([\t !#-~]).*', text, re.IGNORECASE):  # Excel's own hint
        separator, text = separator or declared[1], text[declared.end() :]
    top = min(max((header_line or 0) - 1, 0), MAX_LINES)
    head = [line + "\n" for line in text.split("\n", top + SAMPLE_LINES)[top : top + SAMPLE_LINES]]
    separator = separator or layout.find_separator(head)
    sample = list(layout.split_rows(head, separator, top))
    names, top = layout.find_header(sample, header_line)
    if thousands in (".", ","):
        decimal = "," if thousands == "." else "."
    decimal = decimal or layout.find_decimal([row for row in sample if row[0] >= top], separator)
    body, line_numbers = layout.data_lines(text, separator, top, len(names))
    if (cells := len(line_numbers) * len(names)) > MAX_CELLS:
        raise ValueError(
            f"The file has {cells:,} cells, over the limit of {MAX_CELLS:,}. {_SHRINK}"
        )

    table = pd.read_csv(
        io.BytesIO(body),
        sep=separator,
        decimal=decimal,  # but not thousands: pandas would read the date 01.02.2024 as 1022024
        header=None,
        usecols=range(len(names)),
        na_values=[form for word in MISSING for form in (word, word.upper())],
        keep_default_na=False,  # pandas' own list has "None", which is often a real category
        skipinitialspace=True,
        skip_blank_lines=False,
        low_memory=False,  # one type for a whole column
    )
    labels = layout.label_columns(names)
    table.columns = pd.Index(labels)
    for label, dtype in zip(labels, table.dtypes, strict=True):
        if dtype.kind not in "biuf":
            table[label] = tidy(table[label], line_numbers, decimal, thousands)
    if last_line is None:
        _refuse_totals(table, line_numbers)
    filled = table.notna().to_numpy().any(axis=1)
    if not filled.any():
        raise ValueError(layout.NO_ROWS)
    if not filled.all():
        table = table.loc[np.flatnonzero(filled).tolist()].reset_index(drop=True)
    unnamed = [label for label, name in zip(labels, names, strict=True) if not name]
    table = table.drop(columns=[label for label in unnamed if table[label].isna().all()])
    if names[0] == "" and labels[0] in table:  # how pandas and R save their row labels
        table = table.set_index(labels[0]).rename_axis(None)
    return table


def _read_text(source: str | os.PathLike[str] | IO[bytes], encoding: str) -> str:
    if isinstance(source, str | os.PathLike):
        if "://" in str(source):
            raise ValueError("read_table does not download. Save the file, then give its path.")
        path = Path(os.path.expanduser(source)).absolute()
        try:
            with path.open("rb") as file:
                return _read_text(file, encoding)
        except OSError as error:
            raise ValueError(f"Cannot open '{path}': {error.strerror}. Check the path.") from None
    if not isinstance(source, io.IOBase) or isinstance(source, io.TextIOBase):
        raise ValueError("Give a path, or a binary file such as open(path, 'rb') or io.BytesIO.")
    if source.seekable():
        source.seek(0)  # so that a second try, with an option added, sees the whole file
    data = source.read(MAX_BYTES + 1)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("This is a workbook or a zip file. Open it and save it as 'CSV UTF-8'.")
    too_large = ValueError(
        f"The file is over the limit of {MAX_BYTES // 10**6} MB or {MAX_LINES:,} lines. {_SHRINK}"
    )
    if len(data) > MAX_BYTES:
        raise too_large
    advice = (
        "Save it as 'CSV UTF-8', or name its encoding: encoding='cp1252' for Excel's plain CSV "
        "in Western Europe and the Americas, encoding='utf-16' for its 'Unicode Text'."
    )
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"Cannot read the file as {encoding} text ({error}). {advice}") from None
    if "\0" in text:
        raise ValueError(f"The file is not {encoding} text: it holds zero bytes. {advice}")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise too_large
    return text.lstrip("\ufeff")


def _refuse_totals(table: pd.DataFrame, line_numbers: Sequence[int]) -> None:
    """Check the last row with numbers in it: totals would be fitted as one huge observation."""
    values = table.select_dtypes("number").to_numpy(float)
    last = len(values) - 1 - int(np.isfinite(values).any(axis=1)[::-1].argmax())
    labelled = any(_TOTAL.fullmatch(str(cell)) for cell in table.iloc[last])
    with np.errstate(all="ignore"):
        is_sum = abs(np.nansum(values[:last], axis=0) / values[last] - 1) < 1e-6
    # Among a few numbers a sum may be chance, and an empty cell says nothing.
    sums = is_sum[((abs(values) > 0).sum(axis=0) > 3) & ~np.isnan(values[last])].tolist()
    if labelled or sum(sums) > 1 or sums == [True]:
        line = line_numbers[last]
        raise ValueError(
            f"Line {line} looks like a row of totals or averages. Pass last_line={line - 1} to "
            f"leave it out, or last_line={line} if it is data."
        )
