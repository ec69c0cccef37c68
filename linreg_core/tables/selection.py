"""Find columns by name, and choose the features when none are named."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks.diagnosis import listed
from ..checks.inputs import Array
from .columns import Column, Numbers, read_column
from .layout import YEARS
from .notes import Choices, NotAFeature, Note, as_categories

MOST_ROWS_LOST = 1 / 3  # to gaps in features that nobody asked for
FEWEST_RUNNING = 5  # 1, 2, 3, 4 may well be measurements

# These three are matched against a column's name, as `_words` spells it.
_ID = re.compile(r"(.* )?id|no|nr|#|index|row|rownames|obs|unnamed: 0")
_CODE = re.compile(
    r"(.* )?(id|(?<!\bof )code|zip ?5?|(zip|post|postal|pin|bar)code|code postal|plz|postleitzahl"
    r"|fips|sku|isbn|(account|customer|invoice|order|phone|serial|student) (number|no|nr))"
)
_MEASURE = re.compile(r"\b(x|t|time|day|week|month|year|period|age)s?\b")


def headings(table: pd.DataFrame) -> list[str]:
    if not isinstance(table, pd.DataFrame):
        raise ValueError("The table must be a pandas DataFrame, such as read_table returns.")
    return [str(name) for name in table.columns.tolist()]


def select(table: pd.DataFrame, names: list[str], name: str) -> pd.Series:
    """Return the column called `name`, given the table's `headings`."""
    if name not in names:
        folded = {heading.casefold(): heading for heading in names}
        near = get_close_matches(name.casefold(), folded, n=1)
        known = listed([repr(heading) for heading in names] or ["none"])
        hint = f"Did you mean {folded[near[0]]!r}?" if near else f"The columns are {known}."
        raise ValueError(f"There is no column {name!r}. {hint}")
    if names.count(name) > 1:
        raise ValueError(f"More than one column is named {name!r}. Rename them.")
    column: pd.Series = table[table.columns[names.index(name)]]
    return column


def named_features(table: pd.DataFrame, target: str, features: Iterable[str]) -> list[Column]:
    wanted = [features] if isinstance(features, str) else list(dict.fromkeys(map(str, features)))
    if target in wanted:
        raise ValueError(f"{target!r} is the target, so it cannot be a feature too. Remove it.")
    names = headings(table)
    return [read_column(select(table, names, name), name) for name in wanted]


def other_columns(table: pd.DataFrame, target: str, notes: list[Note]) -> list[Column]:
    """Return every column but the target that could be a feature."""
    columns, names = [], headings(table)
    for name in names:
        if name != target:
            try:
                columns.append(read_column(select(table, names, name), name))
            except NotAFeature as reason:
                notes.append(reason.as_left_out())
    return columns


def useful_features(
    candidates: list[Column], usable: NDArray[np.bool_], index: pd.Index, notes: list[Note]
) -> list[Column]:
    """Return the columns that can help to predict the `usable` rows, and note why others cannot."""
    columns = list(candidates)

    def leave_out(column: Column, reason: str, *choices: Choices) -> None:
        columns[:] = [other for other in columns if other is not column]
        notes.append(Note(f"Column {column.kind.name!r} {reason}. It was left out.", *choices))

    for column in list(columns):
        if is_constant(column.values[usable]):
            leave_out(column, "never changes")
    for column in list(columns):
        if len(columns) > 1 and is_running_number(column, index):
            leave_out(column, "only numbers the rows")
        elif len(columns) > 1 and is_code(column):
            leave_out(column, "looks like codes, not amounts", as_categories(column.kind.name))

    gaps = {column.kind.name: np.isnan(column.values[usable]) for column in columns}
    gaps_in_row = sum(gaps.values(), np.zeros(usable.sum(), int))
    for column in sorted(columns, key=lambda column: -gaps[column.kind.name].sum())[:-1]:
        if np.count_nonzero(gaps_in_row) <= MOST_ROWS_LOST * len(gaps_in_row):
            break
        gap = gaps[column.kind.name]
        gaps_in_row -= gap
        leave_out(column, f"is empty in {gap.sum():,} of {len(gap):,} rows")
    if gaps_in_row.any():
        for column in list(columns):
            if is_constant(column.values[usable][gaps_in_row == 0]):
                leave_out(column, "never changes in the complete rows")
    return columns


def is_constant(values: Array) -> bool:
    return len(values) > 0 and bool(np.fmin.reduce(values) == np.fmax.reduce(values))


def is_code(column: Column) -> bool:
    """Tell postcodes and IDs from amounts, as only the name can. Two values fit either way."""
    if not (isinstance(column.kind, Numbers) and _CODE.fullmatch(_words(column.kind.name))):
        return False
    codes = np.unique(column.values[~np.isnan(column.values)])
    return len(codes) > 2 and bool((codes == np.rint(codes)).all())


def is_running_number(column: Column, index: pd.Index) -> bool:
    name, values = _words(column.kind.name), column.values
    if not isinstance(column.kind, Numbers) or len(values) < FEWEST_RUNNING:
        return False
    if _ID.fullmatch(name):
        return bool((values == np.rint(values)).all() and pd.Index(values).is_unique)
    # After a split or a shuffle, a running number still keeps step with the row labels.
    orders = [np.arange(len(values))] + ([index.to_numpy()] if index.dtype.kind in "iu" else [])
    for order in orders:
        first = values[0] - order[0]
        counts_from_one = first % 100 in (0, 1) and first not in YEARS
        if counts_from_one and (values - order == first).all():
            return not _MEASURE.search(name)
    return False


def _words(name: str) -> str:
    """Spell ZipCode, zip_code and Zip-Code alike: zip code."""
    return re.sub(r"[ _.-]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().lower()
