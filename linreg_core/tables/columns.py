"""Decide what a column holds: numbers, categories, or something that a regression cannot use."""

import re
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import ANY_NUMBER, DASHES, MISSING

MAX_CATEGORIES = 60

_PLAIN = re.compile(r"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf|infinity)")
# A number with something round it: $1,200, 12%, 12 kg, <0.5. But 1st and 18-25 are categories.
_AMOUNT = re.compile(r"\W*+(usd|eur|gbp|chf|\w{1,2}\$)?\W*+\d[\d.,'’ ]*+(?!(st|nd|rd|th)\b)\D*\d?")
_RANGE = re.compile(r"\d+ ?(-|–|to) ?\d+")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d|\d{4}[-/](0\d|1[0-2])$|\d\d?/\d{4}$|\d+:\d\d"
    rf"|\d\d?[-. ]+{_MONTH}|{_MONTH}[-. ]+\d"
)


class Column(NamedTuple):
    values: NDArray[np.float64]  # the numbers, or each row's place in `levels`; NaN if missing
    levels: list[str] | None = None  # the categories in sorted order


class NotAFeature(ValueError):
    """A column with no mistake in it that is no use to a regression, such as an ID."""


def read_column(column: pd.Series, name: str) -> Column:
    if column.dtype.kind in "mMc":
        raise NotAFeature(f"Column {name!r} holds {column.dtype} values, not plain numbers.")
    if column.dtype.kind in "biuf":
        result = Column(column.to_numpy(np.float64, na_value=np.nan))
    else:
        result = _read_text(column, name)
    if np.isnan(result.values).all():
        raise NotAFeature(f"Column {name!r} has no values.")
    if (infinite := np.isinf(result.values)).any():
        row = column.index[int(infinite.argmax())]
        raise ValueError(f"Column {name!r} is infinite in row {row}. Correct or empty that cell.")
    return result


def _read_text(column: pd.Series, name: str) -> Column:
    """Decide whether text holds numbers or categories, looking at each distinct text once."""
    try:
        codes, distinct = pd.factorize(np.asarray(column, dtype=object))  # NaN gets the code -1
    except TypeError:
        raise NotAFeature(f"Column {name!r} holds lists or other collections.") from None
    texts = [" ".join(str(value).split()) for value in distinct]
    keys = [text.casefold() for text in texts]
    counts = np.bincount(codes + 1)[1:]
    present = [i for i, key in enumerate(keys) if key not in MISSING]
    filled = [i for i in present if keys[i] not in DASHES]
    values = np.full(len(keys) + 1, np.nan)
    declared = isinstance(column.dtype, pd.CategoricalDtype)  # the user has said what it is

    if not declared:
        if all(_PLAIN.fullmatch(keys[i]) for i in filled):
            values[filled] = [float(keys[i]) for i in filled]
            return Column(values[codes])
        probe = filled[:: len(filled) // 1000 + 1]  # enough to tell what kind of text this is
        if 2 * sum(bool(_DATE.match(keys[i])) for i in probe) > len(probe):
            raise NotAFeature(f"Column {name!r} holds dates or times, not numbers or categories.")
        amounts = [i for i in probe if _is_amount(keys[i])]
        if 2 * len(amounts) >= len(probe) or 2 * counts[amounts].sum() > counts[probe].sum():
            odd = [i for i in filled if not _PLAIN.fullmatch(keys[i])]
            # In a file with decimal commas, blame "12 kg" and not the "1,5" above it.
            bad = next((i for i in odd if not ANY_NUMBER.fullmatch(keys[i])), odd[0])
            raise ValueError(
                f"Column {name!r} looks like numbers, but row "
                f"{column.index[int(np.argmax(codes == bad))]} holds {texts[bad][:60]!r}. Write "
                "plain numbers, with no units or symbols. If these are categories, say so with "
                f"table[{name!r}] = table[{name!r}].astype('category')."
            )

    # Unicode has two ways to write é, and people end some cells with a full stop.
    keys = [normalize("NFKC", key).removesuffix(".") for key in keys]
    size, rows = len({keys[i] for i in present}), counts[present].sum()
    if not declared and (size > min(MAX_CATEGORIES, max(10, rows / 2)) or size == rows > 2):
        raise NotAFeature(
            f"Column {name!r} has {size:,} different texts in {rows:,} rows, too many for "
            "categories: it may be an ID or a name."
        )
    spelling: dict[str, str] = {}
    for i in sorted(present, key=lambda i: (-counts[i], texts[i])):
        spelling.setdefault(keys[i], texts[i])  # the commonest spelling names the category
    place = {key: level for level, key in enumerate(sorted(spelling))}
    values[present] = [place[keys[i]] for i in present]
    return Column(values[codes], [spelling[key] for key in place])


def _is_amount(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text) or (_AMOUNT.fullmatch(text) and not _RANGE.match(text)))
