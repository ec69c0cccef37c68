"""Parse the rows with pandas, then turn each column of displayed numbers into numbers."""

import io
import re
import warnings
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype, is_object_dtype

from .cells import MISSING, OTHER_MARK, Cells, Written, amount, as_numbers, describe_unit
from .layout import CLOSE_LOOK, Head
from .notes import Note, Question

# Before 3.1, pandas gets the last digit of some numbers wrong unless asked not to.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}

DITTO_MARKS = frozenset('"〃”„')


@dataclass
class Parser:
    """Reads one file's columns. Each shows its own notation; the others only settle a doubt."""

    head: Head
    chosen: dict[str, str]  # decimal marks, by column
    missing: Collection[str]
    categories: Collection[str]
    notes: list[Note]
    shown: set[str] = field(default_factory=set)  # the marks that some column has shown for certain

    def parse(self, data: bytes) -> pd.DataFrame:
        """Return numbers where pandas cannot have misread them, and the cells' text elsewhere."""
        labels, separator = self.head.labels, self.head.separator
        marks = dict(zip(labels, map(_shown_mark, self.head.columns), strict=False)) | self.chosen
        decimal = next(filter(None, marks.values()), "," if separator == ";" else ".")

        def read(columns: list[int], as_text: Iterable[int]) -> pd.DataFrame:
            return pd.read_csv(
                io.BytesIO(data),
                sep=separator,
                decimal=decimal,  # but not thousands: the date 01.02.2024 would become 1022024
                header=None,
                usecols=columns,
                dtype=dict.fromkeys(as_text, str) or None,
                na_values=["", "NA", "#N/A", "NaN", *self.missing],  # the common gaps
                keep_default_na=False,  # pandas' own list has "None", often a real category
                skipinitialspace=b" " in data,  # it slows pandas by half
                skip_blank_lines=False,
                **_EXACT,
            )

        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = read(list(range(len(labels))), map(labels.index, self.categories))
        # Whole numbers with gaps are floats too, but in no doubt unless one was written 1.000.
        unsure, has_zeros = [], f"{decimal}000".encode() in data
        for j, dtype in enumerate(table.dtypes):
            is_mixed = is_object_dtype(dtype) and infer_dtype(table[j]) != "string"
            if dtype.kind == "f" and marks.get(labels[j]) == decimal:
                self.shown.add(decimal)
            elif is_mixed or (dtype.kind == "f" and (has_zeros or not _are_whole(table[j]))):
                unsure.append(j)  # 1.250 may mean 1250; and pandas types a long file piece by piece
        if unsure:
            table[unsure] = read(unsure, unsure)
        table.columns = pd.Index(labels)
        return table

    def convert(self, table: pd.DataFrame, labels: list[str], lines: NDArray[np.intp]) -> list[str]:
        """Make these columns numbers if that is all they hold. Return those that hold some."""
        found, mixed = [], []
        for label in labels:
            if table[label].dtype.kind in "biuf":
                continue
            cells = self._tidy(table, label)
            if label not in self.categories and (numbers := as_numbers(cells.written)):
                found.append((cells, numbers))
            elif any(map(amount, cells.written[:CLOSE_LOOK])):
                mixed.append(label)
            del cells  # a million words are too many to hold beside the next column's
        self.shown.update(*(numbers.marks for _, numbers in found if len(numbers.marks) == 1))
        if not self.shown:  # then 1,200 beside 950 is the best evidence that there is
            doubtful = [numbers for _, numbers in found if numbers.doubtful_mark]
            self.shown = set(filter(None, map(self._likely, doubtful)))
        for cells, numbers in found:
            column = cells.spread(numbers.values(self._decimal(cells, numbers, lines)))
            whole = numbers.are_whole and not np.isnan(column).any()
            table[cells.name] = column.astype(np.int64) if whole else column
            if numbers.unit:
                self.notes.append(Note(describe_unit(cells.name, numbers.unit)))
        return mixed

    def _tidy(self, table: pd.DataFrame, label: str) -> Cells:
        """Trim a column's texts, empty its gaps, and repeat the cell above each ditto mark."""
        gaps = MISSING | {text.lower() for text in self.missing}
        cells = Cells(table[label], gaps)
        if label not in self.categories and not DITTO_MARKS.isdisjoint(cells.texts):
            is_ditto = cells.spread([text in DITTO_MARKS for text in cells.written]) == 1
            sources = np.maximum.accumulate(np.where(is_ditto, 0, np.arange(len(table))))
            table[label] = table[label].mask(is_ditto).array.take(sources)
            cells = Cells(table[label], gaps)
            undo = {f"{label!r} has no ditto marks": {"categories": [label]}}
            said = f"In {label!r}, a ditto mark was read as the value above it."
            self.notes.append(Note(said, undo))
        if not cells.are_tidy:
            tidy = [np.nan if text.lower() in gaps else text for text in cells.texts]
            table[label] = pd.Series([*tidy, np.nan]).array.take(cells.codes)
        return cells

    def _likely(self, numbers: Written) -> str | None:
        return numbers.likely_decimal(self.shown, between_commas=self.head.separator == ",")

    def _decimal(self, cells: Cells, numbers: Written, lines: NDArray[np.intp]) -> str:
        """Return a column's decimal mark. Say so where it was in doubt, or ask."""
        label, chosen, mark = cells.name, self.chosen.get(cells.name), numbers.doubtful_mark

        def where(cell: str) -> str:
            return f"Line {lines[cells.position(cell)]}, column {label!r}: {cell!r}"

        if chosen and chosen not in numbers.marks:
            cell = next(cell for cell in cells.written if _shown_mark([cell]))
            raise ValueError(
                f"{where(cell)} is not a number with the decimal mark {chosen!r}. Correct the "
                "cell, or leave out decimal= and thousands=."
            )
        if chosen or not mark:
            return chosen or max(numbers.marks)
        cell = next(cell for cell in cells.written if re.search(rf"\d[{mark}]\d", cell))
        whole = re.sub(r"\D", "", cell)
        meaning = {mark: f"the fraction {whole[:-3]}.{whole[-3:]}", OTHER_MARK[mark]: whole}
        choices = {
            m: {f"{cell!r} in {label!r} means {meaning[m]}": {"decimal": {label: m}}}
            for m in meaning
        }
        if (decimal := self._likely(numbers)) is None:
            raise Question(f"{where(cell)} can be read in two ways.", choices[","] | choices["."])
        if decimal != mark or self.head.separator != ",":
            said = f"{where(cell)} was read as {meaning[decimal]}."
            self.notes.append(Note(said, choices[OTHER_MARK[decimal]]))
        return decimal


def _are_whole(column: pd.Series) -> bool:
    values = column.to_numpy()
    return not ((values > np.floor(values)) | np.isinf(values)).any()


def _shown_mark(cells: Iterable[str]) -> str | None:
    """Return the decimal mark of the first number that can be read in one way only."""
    for cell in cells:
        if ("." in cell or "," in cell) and (found := amount(cell)) and len(found.marks) == 1:
            return next(iter(found.marks))
    return None
