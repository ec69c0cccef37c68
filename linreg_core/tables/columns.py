"""Decide what a column holds: numbers, dates or categories. Each kind can then read new cells."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from ..checks.diagnosis import listed
from ..checks.inputs import Array
from . import dates
from .cells import Cells, amount, as_numbers, describe_unit, is_money, odd_cell
from .notes import NotAFeature, Note, Question, as_categories, as_gap

MAX_CATEGORIES = 60
PROBE = 1000  # this many different texts are enough to tell what kind a column is

# A number with something round it: 12 kg, 80 m2, <0.5. But 1st and 18-25 are categories.
_NEAR_NUMBER = re.compile(
    r"(?!\d+ ?(-|–|to) ?\d+)\W*+\d[\d.,'’ ]*+"
    r"(?!(st|nd|rd|th)\b)\D*\d?|[-+]?inf(inity)?"
)


@dataclass(frozen=True)
class Numbers:
    name: str
    unit: str = ""
    decimal: str | None = None

    def read(self, column: pd.Series) -> Array:
        if column.dtype.kind in "biuf":
            return column.to_numpy(np.float64, na_value=np.nan)
        cells = Cells(column)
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
        return dates.read_days(column, self.day_first)[0]


@dataclass(frozen=True)
class Categories:
    name: str
    levels: tuple[str, ...]  # in sorted order; the first is the baseline
    exact: bool  # whether "Gas" differs from "gas"

    def read(self, column: pd.Series) -> Array:
        """Return each row's place in `levels`, NaN for a gap, and -1 for any other category."""
        return self.places(Cells(column))

    def places(self, cells: Cells) -> Array:
        place = {_key(level, self.exact): at for at, level in enumerate(self.levels)}
        found = [place.get(_key(text, self.exact), -1) for text in cells.texts[cells.present]]
        return cells.spread(found, cells.present)


Kind = Numbers | Dates | Categories


class Column(NamedTuple):
    kind: Kind
    values: Array  # numbers, days, or places in the kind's `levels`; NaN if missing
    note: Note | None = None


def read_column(column: pd.Series, name: str) -> Column:
    """Find out what a column holds. Raises `NotAFeature` if a regression has no use for it."""
    if column.dtype.kind in "mc":
        raise NotAFeature(f"Column {name!r} holds {column.dtype} values, not plain numbers.")
    if column.dtype.kind in "biuf":
        values = Numbers(name).read(column)
        result = _dates(column) if dates.are_compact(values) else Column(Numbers(name), values)
    elif column.dtype.kind == "M":
        result = _dates(column)
    elif isinstance(column.dtype, pd.CategoricalDtype):  # the user has said what it is
        result = _categories(Cells(column), exact=True)
    else:
        result = _read_text(column)
    if np.isnan(result.values).all():
        raise NotAFeature(f"Column {name!r} has no values.")
    if (infinite := np.isinf(result.values)).any():
        row = column.index[int(infinite.argmax())]
        raise ValueError(f"Column {name!r} is infinite in row {row}. Correct or empty that cell.")
    return result


def _read_text(column: pd.Series) -> Column:
    cells = Cells(column)
    counts, probe = cells.counts(), cells.filled[:: len(cells.filled) // PROBE + 1]
    texts = cells.texts[probe]
    if 2 * sum(bool(dates.DATE.match(text)) for text in texts) > len(texts):
        return _dates(column)
    if 2 * sum(bool(dates.TIME.match(text)) for text in texts) > len(texts):
        raise NotAFeature(f"Column {cells.name!r} holds times, not numbers, dates or categories.")
    numeric = probe.compress([bool(amount(t) or _NEAR_NUMBER.fullmatch(t.lower())) for t in texts])
    if 2 * len(numeric) >= len(probe) or 2 * counts[numeric].sum() > counts[probe].sum():
        kind, values = _numbers(cells, None)
        note = Note(describe_unit(cells.name, kind.unit)) if kind.unit else None
        return Column(kind, values, note)

    rows, size = counts[cells.present].sum(), len(cells.present)
    if size <= PROBE:
        size = len({_key(text, exact=False) for text in cells.texts[cells.present]})
    if size > min(MAX_CATEGORIES, max(10, rows / 2)) or size == rows > 2:
        raise NotAFeature(
            f"Column {cells.name!r} has {size:,} different texts in {rows:,} rows, too many for "
            "categories: it may be an ID or a name."
        )
    # If AA, Aa and aa were one category there would be no other, so the capitals must matter.
    return _categories(cells, exact=size == 1 and counts[cells.present].max() < 0.75 * rows)


def _numbers(cells: Cells, decimal: str | None) -> tuple[Numbers, Array]:
    name = cells.name
    if (numbers := as_numbers(cells.written)) is None:
        cell = odd_cell(cells.written)
        # 1974Q1 or "3 Series" is no mistake, but one "12 kg" among numbers is.
        units = {found.unit for found in map(amount, cells.written[:PROBE]) if found}
        has_numbers = any(unit in ("", "%") or is_money(unit) for unit in units)
        raise (Question if has_numbers else NotAFeature)(
            f"Column {name!r} looks like numbers, but {cells.holds(cell)}.",
            as_gap(cell) | as_categories(name),
        )
    if len(numbers.marks) == 1:
        decimal = max(numbers.marks)
    elif numbers.doubtful_mark == ".":  # as Python writes a number
        decimal = decimal or "."
    elif numbers.doubtful_mark and not (decimal := decimal or numbers.likely_decimal(set())):
        cell = next(text for text in cells.written if "," in text)
        raise ValueError(
            f"Column {name!r}: {cells.holds(cell)}, which can be read in two ways. Write it as a "
            "plain number."
        )
    return Numbers(name, numbers.unit, decimal), cells.spread(numbers.values(decimal or "."))


def _dates(column: pd.Series) -> Column:
    name, (days, day_first) = str(column.name), dates.read_days(column, None)
    note = Note(f"Column {name!r} counts the days since {dates.ORIGIN}: its weight is per day.")
    return Column(Dates(name, day_first), days, note)


def _categories(cells: Cells, exact: bool) -> Column:
    counts: Counter[str] = Counter()
    for text, count in zip(cells.texts[cells.present], cells.counts()[cells.present], strict=True):
        counts[" ".join(text.split())] += int(count)
    spellings: dict[str, list[str]] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], text)):
        spellings.setdefault(_key(text, exact), []).append(text)  # the commonest names the category
    order = sorted(spellings, key=lambda key: (key.casefold(), key))
    kind = Categories(cells.name, tuple(spellings[key][0] for key in order), exact)
    merged = [" = ".join(map(repr, texts)) for texts in spellings.values() if len(texts) > 1]
    if not merged or exact:
        return Column(kind, kind.places(cells))
    said = f"In {cells.name!r}, these were taken as one category: {listed(merged)}."
    undo = {f"the spellings in {cells.name!r} differ": {"categories": [cells.name]}}
    return Column(kind, kind.places(cells), Note(said, undo))


def _key(text: str, exact: bool) -> str:
    # Unicode has two ways to write é, pandas turns 4 into 4.0, and people add full stops.
    text = re.sub(r"^(-?\d+)\.0$", r"\1", normalize("NFC", " ".join(text.split())))
    return text if exact else normalize("NFKC", text.casefold()).removesuffix(".")
