"""Recognise dates, and count them in days."""

import re
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..checks.inputs import Array
from .cells import Cells
from .notes import NotAFeature, as_gap

# The same for every table, so that two tables' days can be compared.
ORIGIN = "1970-01-01"
FEWEST_COMPACT = 4  # one in 27 numbers near 20 million reads as a date; four in a row hardly do

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])"
)
_EITHER_ORDER = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?![\d.])")
_MONTH_AND_YEAR = re.compile(rf"{_MONTH}-\d\d$", re.IGNORECASE)  # Excel's Jan-26
_COMPACT = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\.0)?$")  # 20260131
# How a date with a year starts.
DATE = re.compile(
    rf"{_EITHER_ORDER.pattern}|\d{{4}}[-/.]\d\d?[-/.]\d|\d{{4}}[-/](0\d|1[0-2])$|\d\d?/\d{{4}}$"
    rf"|([a-z]+day,? )?(\d\d?[-. ]+)?{_MONTH}[-., ]+(\d\d?[-, ]+)?\d{{4}}"
    rf"|\d\d?-{_MONTH}-\d\d|{_MONTH_AND_YEAR.pattern}|{_COMPACT.pattern}",
    re.IGNORECASE,
)
TIME = re.compile(r"\d+:\d\d")


def are_compact(numbers: Array) -> bool:
    """Tell whether numbers are dates such as 20260131, as databases export them."""
    if not len(numbers) or not _COMPACT.match(str(np.fmax.reduce(numbers))):
        return False
    distinct = np.unique(numbers[~np.isnan(numbers)]).tolist()
    return len(distinct) >= FEWEST_COMPACT and all(_COMPACT.match(str(each)) for each in distinct)


def read_days(column: pd.Series, day_first: bool | None) -> tuple[Array, bool | None]:
    """Return each row's days since ORIGIN, and whether the day is first, if the dates show it."""
    if column.dtype.kind == "M":
        return _in_days(column), None
    cells = Cells(column)
    order = _is_day_first(cells.written) if day_first is None else day_first
    if order is None:
        cell = next(text for text in cells.written if _is_day_first([text]) is None)
        raise NotAFeature(
            f"Column {cells.name!r} has dates that can be read in two ways: {cells.holds(cell)}. "
            "Dates such as 2026-01-31 are always clear.",
            {"the day is first": {"day_first": True}, "the month is first": {"day_first": False}},
        )
    days = _in_days(_parse(cells.written, order))
    if np.isnan(days).any():
        cell = cells.written[int(np.isnan(days).argmax())]
        raise NotAFeature(
            f"Column {cells.name!r} is for dates such as 2026-01-31, but {cells.holds(cell)}.",
            as_gap(cell),
        )
    return cells.spread(days), order if any(map(_EITHER_ORDER.match, cells.written[:1])) else None


def _is_day_first(texts: Sequence[str]) -> bool | None:
    """Tell whether 01/02/2026 is in February, from a 13 or from dots. None if nothing shows."""
    order: bool | None = False
    for parts in filter(None, map(_EITHER_ORDER.match, texts)):
        first, second = int(parts[1]), int(parts[3])
        if first > 12 or second > 12 or parts[2] == ".":
            return second <= 12
        if first != second:
            order = None
    return order


def _parse(texts: Sequence[str], day_first: bool) -> pd.Series:
    """Return the dates, with NaT for what is not one."""

    def unambiguous(text: str) -> str | None:
        if parts := _EITHER_ORDER.match(text):  # pandas takes `dayfirst` as a mere hint
            day, month, year = parts.group(1, 3, 4) if day_first else parts.group(3, 1, 4)
            century = "" if len(year) == 4 else "19" if year > "68" else "20"  # as POSIX has it
            return f"{century}{year}-{month:0>2}-{day:0>2}{text[parts.end() :]}"
        if parts := _COMPACT.match(text):
            return parts.expand(r"\1-\2-\3")
        if _MONTH_AND_YEAR.match(text):
            return f"01-{text}"
        return text if DATE.match(text) else None

    with warnings.catch_warnings(action="ignore"):  # of a time zone that pandas does not know
        cells = pd.Series([unambiguous(text) for text in texts], dtype=object)
        return pd.to_datetime(cells, format="mixed", errors="coerce", utc=True)


def _in_days(dates: pd.Series) -> Array:
    """Return the days since ORIGIN, with NaN for NaT."""
    days = (pd.to_datetime(dates, utc=True) - pd.Timestamp(ORIGIN, tz="UTC")) / pd.Timedelta(days=1)
    return np.asarray(days, float)


def with_order(column: pd.Series, day_first: bool) -> pd.Series:
    """Return a column of dates such as 01/02/2026 as dates, and any other column as it is."""
    codes, distinct = pd.factorize(column)
    texts = [str(cell) for cell in distinct.tolist()]
    if not texts or not all(map(_EITHER_ORDER.match, texts)):
        return column
    dates = _parse(texts, day_first).dt.tz_localize(None)
    if dates.isna().any():
        cell = texts[int(dates.isna().argmax())]
        raise ValueError(f"Column {column.name!r}: {cell!r} is no date with day_first={day_first}.")
    return pd.Series(dates.array.take(codes, allow_fill=True), index=column.index)
