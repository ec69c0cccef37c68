"""What the text in a cell means: a gap, or a number in one of several notations."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..checks.inputs import Array
from .notes import NotAFeature

_EXCEL_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!"}
_EXCEL_ERRORS |= {"#calc!", "#nv", "#wert!", "#bezug!", "#zahl!", "#valeur!", "#n/d", "#¡div/0!"}
MISSING = frozenset({"", "na", "n/a", "<na>", "nan", "null", "?", *_EXCEL_ERRORS})
DASHES = frozenset({"-", "--", "–", "—", "."})  # missing among numbers, but maybe a category
OTHER_MARK = {".": ",", ",": "."}


def _notation(decimal: str) -> re.Pattern[str]:
    """Match a number with this decimal mark. India groups its digits in twos: 12,34,567."""
    other = OTHER_MARK[decimal]
    whole = rf"[1-9]\d?\d?(?:[{other}'’ ]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}}|\d+"
    return re.compile(
        rf"(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?", re.ASCII
    )


_NOTATIONS = {mark: _notation(mark) for mark in OTHER_MARK}
_CURRENCY = r"[A-Z]{0,2}\$|[£¥￥₠-⃀円元]|USD|EUR|GBP|CHF|JPY|INR|Rs\.?|Fr\.|kr\.?|zł|Kč|Ft"
_AMOUNT = re.compile(
    rf"(?P<sign>[-+(]?)(?P<before>{_CURRENCY})? *(?P<second_sign>[-(]?)"
    rf"(?P<number>{_NOTATIONS['.'].pattern}|{_NOTATIONS[','].pattern}|-)(?P<close>\)?)"
    rf" *(?P<after>{_CURRENCY}|%|°[CF]?|(?<= )[^\W\d][^\d()]{{0,11}})?(?P<last_close>\)?)"
)
_TO_SHAPE = bytes.maketrans(b"23456789", b"11111111")


class Cells:
    """A column of text, in which each different text is looked at once."""

    def __init__(self, column: pd.Series, gaps: Set[str] = MISSING):
        self.name, self.index = str(column.name), column.index
        try:
            self.codes, distinct = pd.factorize(column)  # each row's place in `texts`; -1 for NaN
        except TypeError:
            raise NotAFeature(f"Column {self.name!r} holds lists or other collections.") from None
        raw = distinct.tolist()
        texts = list(map(str.strip, map(str, raw)))
        is_gap = np.fromiter(map(gaps.__contains__, map(str.lower, texts)), bool)
        is_dash = np.fromiter(map(DASHES.__contains__, texts), bool)
        self.texts, self.are_tidy = np.array(texts, object), texts == raw and not is_gap.any()
        # The places of the texts that are no gap, and of those that are no dash either.
        self.present, self.filled = np.flatnonzero(~is_gap), np.flatnonzero(~is_gap & ~is_dash)
        self.written: list[str] = self.texts[self.filled].tolist()

    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]

    def spread(self, values: ArrayLike, places: NDArray[np.intp] | None = None) -> Array:
        """Return a value for each row, given those of the `written` texts, or those at `places`."""
        by_code = np.full(len(self.texts) + 1, np.nan)
        by_code[self.filled if places is None else places] = values
        return by_code[self.codes]

    def position(self, text: str) -> int:
        return int(np.argmax(self.codes == np.argmax(self.texts == text)))

    def holds(self, text: str) -> str:
        row = f"row {self.index[self.position(text)]}" if len(self.codes) > 1 else "it"
        return f"{row} holds {text[:60]!r}"


class Amount(NamedTuple):
    """One cell, taken apart."""

    number: str
    unit: str  # "$", "%", "kg" or nothing
    marks: frozenset[str]  # the decimal marks with which `number` can be read


def amount(cell: str) -> Amount | None:
    """Take apart a number as a spreadsheet displays it, or return None for other text.

    >>> amount("($1,200.50)")
    Amount(number='1,200.50', unit='$', marks=frozenset({'.'}))
    """
    if not (parts := _AMOUNT.fullmatch(_plain_signs(cell))):
        return None
    sign, before, second_sign, number, close, after, last_close = parts.groups("")
    signs = sign + second_sign + close + last_close
    if signs not in ("", "-", "+", "()") or (before and after):
        return None
    if number == "-":  # Excel's accounting format shows zero as "$ -"
        is_zero = is_money(before + after) and not signs
        return Amount(number, before + after, frozenset(OTHER_MARK)) if is_zero else None
    marks = frozenset(mark for mark, notation in _NOTATIONS.items() if notation.fullmatch(number))
    return Amount(number, before + after, marks)


def is_money(unit: str) -> bool:
    return re.fullmatch(_CURRENCY, unit) is not None


def _plain_signs(text: str) -> str:
    return text.replace("−", "-").replace("\u00a0", " ").replace("\u202f", " ")


class Written(NamedTuple):
    """Cells that all hold numbers in one notation, whose decimal mark may still be open."""

    cells: Sequence[str]
    unit: str
    marks: frozenset[str]  # the decimal marks that suit every cell
    shapes: frozenset[str]  # the numbers with each digit but 0 made 1: 12.500 is 11.100

    @property
    def doubtful_mark(self) -> str | None:
        """The mark that could be a decimal mark or group thousands, as in 1.250, if any."""
        written = "".join(self.shapes) if len(self.marks) > 1 else ""
        return next((mark for mark in OTHER_MARK if mark in written), None)

    @property
    def are_whole(self) -> bool:
        return self.unit != "%" and all(s.isdigit() and len(s) < 16 for s in self.shapes)

    def likely_decimal(self, others: Set[str], between_commas: bool = False) -> str | None:
        """Return the decimal mark, given those of `others` in the file; None if it is open."""
        if (mark := self.doubtful_mark) is None:
            return max(self.marks)
        # Beside 950, a spreadsheet would show a fraction as 12.5, not as 12.500.
        beside_whole = any(shape.isdigit() and int(shape) for shape in self.shapes)
        idle_zeros = [shape.endswith("0") for shape in self.shapes if mark in shape]
        looks_grouped = beside_whole and any(idle_zeros)
        if between_commas and mark == ".":
            return None if looks_grouped or "," in others else "."
        usual = others or ({"."} if between_commas or self.unit in ("$", "£") else set())
        if (looks_grouped and others != {mark}) or usual == {OTHER_MARK[mark]}:
            return OTHER_MARK[mark]
        if usual == {mark} and not (beside_whole or all(idle_zeros)):
            return mark
        return None

    def values(self, decimal: str) -> Array:
        text = _plain_signs("\n".join(self.cells)).replace(self.unit, "")
        digits = text.encode("ascii", "ignore").translate(
            bytes.maketrans(f"{decimal}(".encode(), b".-"), f"{OTHER_MARK[decimal]}' )".encode()
        )
        numbers = [b"0" if cell == b"-" else cell for cell in digits.split()]
        values = np.fromiter(map(float, numbers), float, len(numbers))
        return values / 100 if self.unit == "%" else values


def as_numbers(cells: Sequence[str]) -> Written | None:
    """Return the cells as numbers, or None if one is not, or two differ in unit or notation."""
    if cells and not amount(cells[0]):
        return None
    # A million numbers have only a few hundred shapes, and the shape tells the notation.
    shapes = set("\0".join(cells).encode().translate(_TO_SHAPE).decode().split("\0")) - {""}
    amounts = []
    for shape in shapes:
        if not (found := amount(shape)):
            return None
        amounts.append(found)
    units = {found.unit for found in amounts}
    unit = max(units, default="")
    if is_money(unit):  # $5 beside 5 is plain enough; 5% beside 5 is not
        units.discard("")
    marks = frozenset(OTHER_MARK).intersection(*(found.marks for found in amounts))
    labels = shapes and not unit and all(shape[0] == "(" for shape in shapes)  # (1), (2), (3)
    if len(units) > 1 or not marks or labels:
        return None
    return Written(cells, unit, marks, frozenset(found.number for found in amounts))


def odd_cell(cells: Sequence[str]) -> str:
    """Return the first cell that breaks the notation of most, given that `as_numbers` failed."""
    amounts = [amount(cell) for cell in cells]
    units = Counter(found.unit for found in amounts if found)
    usual = max(units, key=lambda unit: (units[unit], not unit), default="")
    marks = frozenset(OTHER_MARK)
    for cell, found in zip(cells, amounts, strict=True):
        if not found or found.unit != usual or not (marks := marks & found.marks):
            return cell
    return cells[0]


def describe_unit(name: str, unit: str) -> str:
    if unit == "%":
        return f"Column {name!r} is in per cent, and was read as fractions: 12% is 0.12."
    return f"Column {name!r} was read as numbers, in {unit}."
