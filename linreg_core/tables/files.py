"""Turn a file into text, within the limits. A workbook's sheet becomes CSV, a line for each row."""

import csv
import io
import os
import re
import warnings
import zipfile
from pathlib import Path
from typing import IO, Any

from .notes import Note, Options, Question

MAX_BYTES = 20_000_000
MAX_LINES = 1_048_576  # a full Excel sheet
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000  # pandas needs about 35 bytes a cell while it parses

Source = str | os.PathLike[str] | IO[bytes]

_UNICODE = {"utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"}
# What Excel's plain CSV is saved in, outside Western Europe and the Americas.
_LATIN = {"Central European": "cp1250", "Turkish": "cp1254", "Baltic": "cp1257"}
_OTHER_SCRIPTS = {
    "Cyrillic": "cp1251",
    "Japanese": "cp932",
    "Simplified Chinese": "gbk",
    "Traditional Chinese": "cp950",
    "Korean": "cp949",
    "Greek": "cp1253",
}


class TooLarge(ValueError):
    """The file is past one of the limits."""


def require_at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise TooLarge(
            f"The file is over the limit of {limit:,} {what}. Save a part of it as CSV, or read "
            "it with pandas on a computer with memory to spare."
        )


def as_text(
    source: Source, encoding: str | None, sheet: str | None, notes: list[Note]
) -> tuple[str, str | None]:
    """Return the file's text, with plain line ends, and its separator if that is known."""
    data = _load(source)
    require_at_most(MAX_BYTES, len(data), "bytes")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(
            "This is an old .xls workbook, or has a password. Save it as .xlsx or CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        text, separator = _unpack(data, sheet, notes), ","
    else:
        text, separator = _decode(data, encoding, notes), None
    if "\0" in text:
        raise ValueError(
            "The file holds zero bytes, so it is not plain text. Save it as 'CSV UTF-8', or name "
            "its encoding, such as encoding='utf-16-le'."
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    require_at_most(MAX_LINES, text.count("\n"), "lines")
    return text.lstrip("\ufeff"), separator


def _load(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        if "://" in str(source):
            raise ValueError("read_table does not download. Save the file, then give its path.")
        path = Path(os.path.expanduser(source)).absolute()
        try:
            with path.open("rb") as file:
                return _load(file)
        except OSError as error:
            raise ValueError(f"Cannot open '{path}': {error.strerror}. Check the path.") from None
    if not isinstance(source, io.IOBase) or isinstance(source, io.TextIOBase):
        raise ValueError("Give a path, or a binary file such as open(path, 'rb') or io.BytesIO.")
    if source.seekable():
        source.seek(0)  # so that a second try, with an option added, sees the whole file
    return source.read(MAX_BYTES + 1)


def _decode(data: bytes, encoding: str | None, notes: list[Note]) -> str:
    from bs4 import UnicodeDammit  # slow to import, and a DataFrame does not need it

    if encoding is not None:
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise ValueError(f"Cannot read the file with encoding={encoding!r}: {error}.") from None
    decoded = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "cp1252"])
    if decoded.original_encoding == "cp1252":
        notes.append(Note("The text was read as Western European.", _other_encodings(data)))
    elif decoded.contains_replacement_characters or decoded.original_encoding not in _UNICODE:
        raise Question(  # anything else is the library's guess, which is often wrong
            "The file is not Unicode or Western European text. Save it as 'CSV UTF-8' or .xlsx.",
            {} if b"\0" in data else _other_encodings(data),
        )
    return decoded.unicode_markup or ""


def _other_encodings(data: bytes) -> dict[str, Options]:
    """Return the few that are worth offering. Only other scripts fill whole words past ASCII."""
    unusual = bytes(set(data.translate(None, bytes(range(128)))))
    scripts = _OTHER_SCRIPTS if re.search(rb"[\x80-\xff]{4}", data) else _LATIN
    return {
        f"the text is {script}": {"encoding": code}
        for script, code in scripts.items()
        if unusual.decode(code, "replace") != unusual.decode("cp1252", "replace")
    }


def _unpack(data: bytes, sheet: str | None, notes: list[Note]) -> str:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:  # it never unpacks more than is declared
            size = sum(part.file_size for part in archive.infolist())
        require_at_most(MAX_BYTES, size, "bytes when unpacked")
        # openpyxl warns of styles and rules that it skips, none of which changes a value.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            visible = [page.title for page in book.worksheets if page.sheet_state == "visible"]
            wanted = [name for name in book.sheetnames if name == sheet] if sheet else visible
            sheets = ((name, _as_csv(_rows(book[name]))) for name in wanted)
            name, text = next(((name, text) for name, text in sheets if text.strip()), ("", ""))
    except TooLarge:
        raise
    except Exception as error:  # a damaged workbook can fail in any of the parsers beneath
        raise ValueError(
            f"This is not an .xlsx workbook, or it is damaged ({error}). Save it as .xlsx or CSV."
        ) from None
    if not text:
        where = f"sheet {sheet!r}" if sheet else "any sheet"
        raise ValueError(f"There is no data in {where}. The sheets are {visible}.")
    others = {f"the data are in {other!r}": {"sheet": other} for other in visible if other != name}
    if others and not sheet:
        notes.append(Note(f"Sheet {name!r} was read.", others))
    return text


def _rows(sheet: Any) -> list[list[Any]]:
    """Return the cells' values. One far-off cell makes a small file huge, so count on the way."""
    sheet.reset_dimensions()  # some programs declare a wrong size
    rows: list[list[Any]] = []
    seen = 0
    for row in sheet.iter_rows(values_only=True):
        seen += len(row)
        require_at_most(MAX_CELLS, seen, "cells")
        require_at_most(MAX_LINES, len(rows) + 1, "rows")
        cells = [" ".join(cell.split()) if isinstance(cell, str) else cell for cell in row]
        while cells and cells[-1] in (None, ""):
            cells.pop()
        rows.append(cells)
    return rows


def _as_csv(rows: list[list[Any]]) -> str:
    width = max(map(len, rows), default=0)
    require_at_most(MAX_CELLS, width * sum(map(bool, rows)), "cells")
    # A workbook can hold a long text once, and show it in every cell.
    letters = sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
    require_at_most(MAX_BYTES, letters, "bytes when unpacked")
    text = io.StringIO()
    padded = (row and row + [None] * (width - len(row)) for row in rows)
    csv.writer(text, lineterminator="\n").writerows(padded)
    return text.getvalue().replace(" 00:00:00", "")  # openpyxl gives every date a time
