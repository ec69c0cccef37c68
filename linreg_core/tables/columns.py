"""Decide what a column holds: numbers, dates or categories. Each kind can then read new cells."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks.diagnosis import listed
from ..checks.inputs import Array
from . import dates
from .cells import DASHES, MISSING, amount, as_numbers, describe_unit, is_money, odd_cell
from .notes import Note, Question

MAX_CATEGORIES = 60
PROBE = 1000  # this many different texts are enough to tell what kind a column is

# A number with something round it: 12 kg, 80 m2, <0.5. But 1st and 18-25 are categories.
_NEARLY_A_NUMBER = re.compile(
    r"(?!\d+ ?(-|–|to) ?\d+)\W*+\d[\d.,'’ ]*+"
    r"(?!(st|nd|rd|th)\b)\D*\d?|[-+]?inf(inity)?"
)


class NotAFeature(Question):
    """A column with no mistake in it that is no use to a regression, such as an ID."""


class _Cells:
    """A column of text, in which each different text is looked at once."""

    def __init__(self, column: pd.Series, name: str):
        self.name, self.index = name, column.index
        try:
            self.codes, distinct = pd.factorize(column)  # NaN gets the code -1
        except TypeError:
            raise NotAFeature(f"Column {name!r} holds lists or other collections.", {}) from None
        self.texts = [" ".join(str(value).split()) for value in distinct.tolist()]
        self.counts = np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]
        self.present = np.flatnonzero([text.lower() not in MISSING for text in self.texts])
        self.filled = self.present.compress([self.texts[i] not in DASHES for i in self.present])
        self.written = [self.texts[i] for i in self.filled]

    def spread(self, places: NDArray[np.intp], values: Array) -> Array:
        """Return a value for each row, given those of the texts at `places`."""
        by_code = np.full(len(self.texts) + 1, np.nan)
        by_code[places] = values
        return by_code[self.codes]

    def holds(self, text: str) -> str:
        row = self.index[int(np.argmax(self.codes == self.texts.index(text)))]
        return f"{f'row {row}' if len(self.codes) > 1 else 'it'} holds {text[:60]!r}"


@dataclass(frozen=True)
class Numbers:
    name: str
    unit: str = ""
    decimal: str | None = None

    def read(self, column: pd.Series) -> Array:
        if column.dtype.kind in "biuf":
            return column.to_numpy(np.float64, na_value=np.nan)
        cells = _Cells(column, self.name)
        cells.written = [{"True": "1", "False": "0"}.get(text, text) for text in cells.written]
        found, values = _numbers(cells, self.decimal)
        if found.unit not in ("", "%", self.unit) and not is_money(found.unit):
            raise ValueError(f"Write {self.name!r} as a plain number, without {found.unit!r}.")
        return values


@dataclass(frozen=True)
class Dates:
    name: str
    day_first: bool | None = None

    def read(self, column: pd.Series) -> Array:
        if column.dtype.kind == "M":
            return dates.in_days(column)
        return _dates(_Cells(column, self.name), self.day_first)[1]


@dataclass(frozen=True)
class Categories:
    name: str
    levels: tuple[str, ...]  # in sorted order; the first is the baseline
    exact: bool  # whether "Gas" differs from "gas"

    def read(self, column: pd.Series) -> Array:
        """Return each row's place in `levels`, NaN for a gap, and -1 for any other category."""
        return self.places(_Cells(column, self.name))

    def places(self, cells: _Cells) -> Array:
        place = {_key(level, self.exact): at for at, level in enumerate(self.levels)}
        found = [place.get(_key(cells.texts[i], self.exact), -1) for i in cells.present]
        return cells.spread(cells.present, np.array(found, float))


Kind = Numbers | Dates | Categories


class Column(NamedTuple):
    kind: Kind
    values: NDArray[np.float64]  # numbers, days, or places in the kind's `levels`; NaN if missing
    note: Note | None = None


def read_column(column: pd.Series, name: str) -> Column:
    """Find out what a column holds. Raises `NotAFeature` if a regression has no use for it."""
    if column.dtype.kind in "mc":
        raise NotAFeature(f"Column {name!r} holds {column.dtype} values, not plain numbers.", {})
    if column.dtype.kind in "biuf":
        result = Column(Numbers(name), Numbers(name).read(column))
        if dates.are_compact(result.values):
            result = Column(*_dates(_Cells(column, name), None), _in_days(name))
    elif column.dtype.kind == "M":
        result = Column(Dates(name), dates.in_days(column), _in_days(name))
    elif isinstance(column.dtype, pd.CategoricalDtype):  # the user has said what it is
        result = _categories(_Cells(column, name), exact=True)
    else:
        result = _read_text(_Cells(column, name))
    if np.isnan(result.values).all():
        raise NotAFeature(f"Column {name!r} has no values.", {})
    if (infinite := np.isinf(result.values)).any():
        row = column.index[int(infinite.argmax())]
        raise ValueError(f"Column {name!r} is infinite in row {row}. Correct or empty that cell.")
    return result


def _read_text(cells: _Cells) -> Column:
    name, probe = cells.name, cells.filled[:: len(cells.filled) // PROBE + 1]
    texts = [cells.texts[i].lower() for i in probe]
    if 2 * sum(map(dates.is_date, texts)) > len(probe):
        return Column(*_dates(cells, None), _in_days(name))
    if 2 * sum(map(dates.is_time, texts)) > len(probe):
        raise NotAFeature(f"Column {name!r} holds times, not numbers, dates or categories.", {})
    numeric = [
        i
        for i in probe
        if amount(cells.texts[i]) or _NEARLY_A_NUMBER.fullmatch(cells.texts[i].lower())
    ]
    if (
        2 * len(numeric) >= len(probe)
        or 2 * cells.counts[numeric].sum() > cells.counts[probe].sum()
    ):
        kind, values = _numbers(cells, None)
        return Column(kind, values, Note(describe_unit(name, kind.unit)) if kind.unit else None)

    rows, size = cells.counts[cells.present].sum(), len(cells.present)
    if size <= PROBE:
        size = len({_key(cells.texts[i], exact=False) for i in cells.present})
    if size > min(MAX_CATEGORIES, max(10, rows / 2)) or size == rows > 2:
        raise NotAFeature(
            f"Column {name!r} has {size:,} different texts in {rows:,} rows, too many for "
            "categories: it may be an ID or a name.",
            {},
        )
    # If AA, Aa and aa were one category there would be no other, so the capitals must matter.
    return _categories(cells, exact=size == 1 and cells.counts[cells.present].max() < 0.75 * rows)


def _numbers(cells: _Cells, decimal: str | None) -> tuple[Numbers, Array]:
    name = cells.name
    if (numbers := as_numbers(cells.written)) is None:
        cell = odd_cell(cells.written)
        # 1974Q1 or "3 Series" is no mistake, but one "12 kg" among numbers is.
        units = {found.unit for found in map(amount, cells.written[:PROBE]) if found}
        has_numbers = any(unit in ("", "%") or is_money(unit) for unit in units)
        raise (Question if has_numbers else NotAFeature)(
            f"Column {name!r} looks like numbers, but {cells.holds(cell)}.",
            {
                f"{cell[:20]!r} stands for a gap": {"missing": [cell]},
                f"{name!r} holds categories": {"categories": [name]},
            },
        )
    if numbers.doubtful_mark is None:
        mark: str | None = max(numbers.marks)
    elif decimal or numbers.doubtful_mark == ".":  # as Python writes a number
        mark = decimal or "."
    else:
        mark = numbers.likely_decimal(set())
    if mark is None:
        cell = next(text for text in cells.written if "," in text)
        raise ValueError(
            f"Column {name!r}: {cells.holds(cell)}, which can be read in two ways. Write it as a "
            "plain number."
        )
    settled = mark if len(numbers.marks) == 1 or numbers.doubtful_mark else None
    return Numbers(name, numbers.unit, settled), cells.spread(cells.filled, numbers.values(mark))


def _dates(cells: _Cells, day_first: bool | None) -> tuple[Dates, Array]:
    name, order = cells.name, dates.is_day_first(cells.written) if day_first is None else day_first
    if order is None:
        cell = next(text for text in cells.written if dates.is_day_first([text]) is None)
        raise NotAFeature(
            f"Column {name!r} has dates that can be read in two ways: {cells.holds(cell)}. "
            "Dates such as 2026-01-31 are always clear.",
            {"the day is first": {"day_first": True}, "the month is first": {"day_first": False}},
        )
    days = dates.in_days(dates.parse(cells.written, order))
    if np.isnan(days).any():
        cell = cells.written[int(np.isnan(days).argmax())]
        raise NotAFeature(
            f"Column {name!r} is for dates such as 2026-01-31, but {cells.holds(cell)}.",
            {f"{cell[:20]!r} stands for a gap": {"missing": [cell]}},
        )
    shown = order if dates.could_swap(cells.written[0] if cells.written else "") else None
    return Dates(name, shown), cells.spread(cells.filled, days)


def _in_days(name: str) -> Note:
    return Note(f"Column {name!r} counts the days since {dates.ORIGIN}: its weight is per day.")


def _categories(cells: _Cells, exact: bool) -> Column:
    spellings: dict[str, list[str]] = {}
    counts: Counter[str] = Counter()
    for i in cells.present:
        counts[cells.texts[i]] += int(cells.counts[i])
    for text in sorted(counts, key=lambda text: (-counts[text], text)):
        spellings.setdefault(_key(text, exact), []).append(text)  # the commonest names the category
    order = sorted(spellings, key=lambda key: (key.casefold(), key))
    kind = Categories(cells.name, tuple(spellings[key][0] for key in order), exact)
    merged = [" = ".join(map(repr, texts)) for texts in spellings.values() if len(texts) > 1]
    if not merged or exact:
        return Column(kind, kind.places(cells))
    note = Note(
        f"In {cells.name!r}, these were taken as one category: {listed(merged)}.",
        {f"the spellings in {cells.name!r} differ": {"categories": [cells.name]}},
    )
    return Column(kind, kind.places(cells), note)


def _key(text: str, exact: bool) -> str:
    # Unicode has two ways to write é, pandas turns 4 into 4.0, and people add full stops.
    text = re.sub(r"^(-?\d+)\.0$", r"\1", normalize("NFC", text))
    return text if exact else normalize("NFKC", text.casefold()).removesuffix(".")
