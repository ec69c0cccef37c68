"""What the text in a cell means: a gap, or a number in one of several notations."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"})
DASHES = frozenset({"-", "--", "–", "—", "."})  # missing among numbers, but maybe a category


def _notation(decimal: str, thousands: str = "") -> str:
    """Build the regular expression for numbers written with these marks."""
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+|\d+" if thousands else r"\d+"
    return rf"[-+−]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"


GROUPING = {",": ",", ".": ".", "'": "'’", " ": " \u00a0\u202f"}
WITH_POINT = re.compile(_notation(".", ",'’ \u00a0\u202f"))
WITH_COMMA = re.compile(_notation(",", ".'’ \u00a0\u202f"))
ANY_NUMBER = re.compile(f"{WITH_POINT.pattern}|{WITH_COMMA.pattern}")


def tidy(
    column: pd.Series, line_numbers: Sequence[int], decimal: str, thousands: str | None
) -> pd.Series:
    """Trim a column that pandas left as text, and turn it into numbers if that is all it holds."""
    codes, distinct = pd.factorize(column)  # each distinct text is looked at once; NaN has code -1
    texts = [str(text).strip() for text in distinct.tolist()]
    cells = [None if text.lower() in MISSING else text for text in texts]
    if not all(cell is None or cell in DASHES or ANY_NUMBER.fullmatch(cell) for cell in cells):
        words = pd.Series([np.nan if cell is None else cell for cell in [*cells, None]])
        return words.take(codes).reset_index(drop=True)

    grouping = GROUPING.get(thousands or "", "")
    notation = re.compile(_notation(decimal, grouping))
    plain = str.maketrans(decimal + "−", ".-", grouping)
    values = np.full(len(cells) + 1, np.nan)
    for code, cell in enumerate(cells):
        if cell is None or cell in DASHES:
            continue
        if not notation.fullmatch(cell):
            raise ValueError(
                f"Line {line_numbers[codes.tolist().index(code)]}, column {column.name!r}: "
                f"{cell!r} is not a number with the decimal mark {decimal!r}. {_fix(cell, decimal)}"
            )
        values[code] = float(cell.translate(plain))
    return pd.Series(values[codes])


def _fix(cell: str, decimal: str) -> str:
    for mark, grouping in GROUPING.items():
        if mark != decimal and re.fullmatch(_notation(decimal, grouping), cell):
            return f"If {mark!r} groups the digits, pass thousands={mark!r}."
    other = "," if decimal == "." else "."
    return f"Correct the cell, or pass decimal={other!r} if all the numbers are written that way."
