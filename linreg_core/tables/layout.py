"""Find the separator, header, decimal mark and rows. Stop where a guess could be wrong."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence

from .cells import ANY_NUMBER, MISSING, WITH_COMMA, WITH_POINT

MAX_COLUMNS = 1_000
NO_ROWS = "There are no rows of data below the column names."

Row = tuple[int, int, list[str]]  # the file's lines[start:stop] hold these cells


def split_rows(lines: list[str], separator: str, top: int = 0) -> Iterator[Row]:
    """Yield the rows that are not empty, from lines that have `top` others above them."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = top
    try:
        for cells in reader:
            stop = top + reader.line_num  # a quoted cell may span lines
            if cells and (cells[0].strip() or "".join(cells).strip()):
                yield start, stop, cells
            start = stop
    except csv.Error:
        raise ValueError(f"Line {start + 1} starts a huge cell. Is a quote left open?") from None


def find_separator(lines: list[str]) -> str:
    splits = {mark: sum(len(row[2]) > 1 for row in split_rows(lines, mark)) for mark in "\t;|,"}
    best = max(splits, key=lambda mark: splits[mark])  # the comma loses ties: it may be a decimal
    if not splits[best] and (line := next(filter(str.strip, lines), None)):
        raise ValueError(
            f"No comma, semicolon, tab or | splits {line.strip()[:60]!r} into columns. "
            "Name the character between the cells, such as separator=' '."
        )
    return best


def find_header(sample: list[Row], header_line: int | None) -> tuple[list[str], int]:
    """Return the column names, and the index of the first line below them."""
    if not sample:
        raise ValueError("There is no data: the file is empty, or header_line= is past its end.")
    rows = [[" ".join(cell.split()) for cell in cells] for _, _, cells in sample]
    widths = [max(i + 1 for i, cell in enumerate(row) if cell) for row in rows]
    if max(widths) > MAX_COLUMNS:
        raise ValueError(f"The file has {max(widths):,} columns; the limit is {MAX_COLUMNS:,}.")
    if header_line == 0:
        width = max(max(widths), min(map(len, rows)))
        return [f"column {i + 1}" for i in range(width)], 0

    at = 0
    if header_line is None:
        # A title fills few cells, and a header most of them.
        filled = [sum(map(bool, row)) for row in rows]
        usual = sorted(filled)[len(filled) * 3 // 4]
        at = next(i for i, count in enumerate(filled) if count > usual / 2)
        line = sample[at][0] + 1
        if number := next(filter(ANY_NUMBER.fullmatch, rows[at]), None):
            raise ValueError(
                f"Line {line} should name the columns, but holds the number {number}. Pass "
                f"header_line=0 if the file has no names, header_line={line} if these are the "
                "names, or the number of the line that has them."
            )
        if len(rows) > at + 2 and _are_names(rows[at + 1], below=rows[at + 2]):
            raise ValueError(
                f"Lines {line} and {sample[at + 1][0] + 1} both look like column names. Choose "
                "one with header_line=, and delete a row of units if there is one."
            )
    names = rows[at][: widths[at]]
    name, count = Counter(label_columns(names)).most_common(1)[0]
    if count > 1:
        raise ValueError(
            f"Line {sample[at][0] + 1} names {count} columns {name!r}. Rename them in the file, "
            "or pass header_line= if the names are on another line."
        )
    return names, sample[at][1]


def label_columns(names: list[str]) -> list[str]:
    return [name or f"column {i + 1}" for i, name in enumerate(names)]


def _are_names(row: list[str], below: list[str]) -> bool:
    """Tell whether this row has words wherever the next one has numbers."""
    over = [a for a, b in zip(row, below, strict=False) if ANY_NUMBER.fullmatch(b)]
    words = [cell for cell in over if cell[:1].isalpha() and cell.lower() not in MISSING]
    return len(words) == len(over) > 1


def find_decimal(sample: list[Row], separator: str) -> str:
    """Let numbers such as 0,5 or 12.75, which can be read in one way only, decide."""
    unsure = None
    for start, _, cells in sample:
        for cell in map(str.strip, cells):
            point, comma = WITH_POINT.fullmatch(cell), WITH_COMMA.fullmatch(cell)
            if bool(point) != bool(comma):
                return "." if point else ","
            if point and ("," in cell or ("." in cell and separator != ",")):
                unsure = unsure or (start + 1, cell, "," if "," in cell else ".")
    if unsure:
        line, cell, mark = unsure
        raise ValueError(
            f"Line {line} has {cell!r}, which can be read in two ways. Pass thousands={mark!r} "
            f"if it means {cell.replace(mark, '')}, or decimal={mark!r} if it is a fraction."
        )
    return "," if separator == ";" else "."


def data_lines(text: str, separator: str, top: int, width: int) -> tuple[bytes, Sequence[int]]:
    """Return the data and each row's line number. pandas would pad a short row in silence."""
    text = "".join(text.split("\n", top)[top:]).rstrip("\n") + "\n"

    # The quick proof that all is well: keep only the punctuation, and every line looks the same.
    body = text.encode()
    others = bytes(set(range(256)) - set(f'{separator}"\n'.encode()))
    outline = body.translate(None, others).replace(b'""', b"")
    count, regular = len(outline) // width, separator.encode() * (width - 1) + b"\n"
    countable = count > 1 and width > 1 and separator != " "
    if countable and outline == regular * count and b"\n" + regular not in b"\n" + body:
        return body, range(top + 1, top + 1 + count)

    lines, kept, line_numbers = list(io.StringIO(text)), [], []
    for start, stop, cells in split_rows(lines, separator, top):
        if len(cells) != width and (len(cells) < width or "".join(cells[width:]).strip()):
            raise ValueError(
                f"Line {start + 1} has {len(cells)} cell(s), but there are {width} column "
                f"name(s): {lines[start - top].strip()[:60]!r}. Correct the line, or say where the "
                "table is with header_line= and last_line=, or what splits it with separator=."
            )
        kept += lines[start - top : stop - top]
        line_numbers.append(start + 1)
    if not kept:
        raise ValueError(NO_ROWS)
    # An open quote swallows all that follows it, even one more line added on purpose.
    if len(list(split_rows([*lines[start - top :], "end"], separator))) == 1:
        raise ValueError(f'Line {start + 1} opens a quote (") that is never closed. Remove it.')
    return "".join(kept).encode(), line_numbers
