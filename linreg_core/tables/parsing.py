"""Parse the rows with pandas, then turn each column of displayed numbers into numbers."""

import io
import re
import warnings
from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype, is_object_dtype

from .cells import DASHES, MISSING, OTHER_MARK, Written, amount, as_numbers, describe_unit
from .layout import Row
from .notes import Note, Question

# Before 3.1, pandas gets the last digit of some numbers wrong unless asked not to.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}

DITTO_MARKS = frozenset('"〃”„')

Codes = NDArray[np.intp]  # places in a column's list of different texts


class _NumberCells(NamedTuple):
    numbers: Written
    codes: Codes  # for each row
    places: Codes  # of the numbers, as against the gaps
    size: int  # of the list of different texts


class Parser:
    """Reads one file's columns. Each shows its own notation; the others only settle a doubt."""

    def __init__(
        self, separator: str, chosen: Mapping[str, str], notes: list[Note], gaps: Collection[str]
    ):
        self.separator, self.chosen, self.notes = separator, chosen, notes
        self.gaps = MISSING | {text.lower() for text in gaps}
        self.common_gaps = ["", "NA", "#N/A", "NaN", *gaps]  # `convert` finds the others
        self.shown: set[str] = set()  # the decimal marks that some column has shown for certain

    def parse(
        self, data: bytes, labels: list[str], sample: list[Row], as_text: Collection[str]
    ) -> pd.DataFrame:
        """Return numbers where pandas cannot have misread them, and the cells' text elsewhere."""
        columns = zip(labels, zip(*(row.cells for row in sample), strict=False), strict=False)
        marks = {label: _shown_mark(cells) for label, cells in columns} | dict(self.chosen)
        decimal = next(filter(None, marks.values()), "," if self.separator == ";" else ".")

        def read(**options: Any) -> pd.DataFrame:
            return pd.read_csv(
                io.BytesIO(data),
                sep=self.separator,
                decimal=decimal,  # but not thousands: the date 01.02.2024 would become 1022024
                header=None,
                na_values=self.common_gaps,
                keep_default_na=False,  # pandas' own list has "None", often a real category
                skipinitialspace=True,
                skip_blank_lines=False,
                **_EXACT,
                **options,
            )

        texts = {labels.index(label): str for label in as_text}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = read(usecols=range(len(labels)), dtype=texts or None)
        unsure = []
        for j, dtype in enumerate(table.dtypes):
            if dtype.kind == "f" and marks.get(labels[j]) == decimal:
                self.shown.add(decimal)
            elif dtype.kind == "f" or (
                is_object_dtype(dtype) and infer_dtype(table[j]) != "string"
            ):
                unsure.append(j)  # 1.250 may mean 1250; and pandas types a long file piece by piece
        if unsure:
            table[unsure] = read(usecols=unsure, dtype=str)
        table.columns = pd.Index(labels)
        return table

    def convert(
        self, table: pd.DataFrame, lines: NDArray[np.intp], as_text: Collection[str]
    ) -> None:
        """Trim each column of text, and make it numbers if that is all it holds."""
        found = {}
        for label, dtype in zip(list(table.columns), table.dtypes, strict=True):
            if dtype.kind not in "biuf" and (cells := self._tidy(table, label, label in as_text)):
                found[label] = cells
                self.shown |= cells.numbers.marks if len(cells.numbers.marks) == 1 else set()
        if not self.shown:  # then 1,200 beside 950 is the best evidence that there is
            doubtful = [numbers for numbers, *_ in found.values() if numbers.doubtful_mark]
            self.shown = set(filter(None, (self._likely(numbers) for numbers in doubtful)))
        for label, (numbers, codes, places, size) in found.items():
            values = np.full(size + 1, np.nan)
            values[places] = numbers.values(self._decimal(label, numbers, lines, codes, places))
            column = values[codes]
            whole = numbers.are_whole and not np.isnan(column).any()
            table[label] = column.astype(np.int64) if whole else column
            if numbers.unit:
                self.notes.append(Note(describe_unit(label, numbers.unit)))

    def _tidy(self, table: pd.DataFrame, label: str, is_text: bool) -> _NumberCells | None:
        """Return a column's numbers, or else trim its words in place."""
        codes, distinct = pd.factorize(table[label])  # NaN gets the code -1
        written = distinct.tolist()
        texts = [str(text).strip() for text in written]
        if not is_text and not DITTO_MARKS.isdisjoint(texts):
            codes = self._repeat_above(label, codes, texts)
        gaps = [text.lower() in self.gaps for text in texts]
        filled = [not gap and text not in DASHES for text, gap in zip(texts, gaps, strict=True)]
        if not is_text and (numbers := as_numbers(list(compress(texts, filled)))):
            return _NumberCells(numbers, codes, np.flatnonzero(filled), len(texts))
        if texts != written or any(gaps):
            cells = [np.nan if gap else text for text, gap in zip(texts, gaps, strict=True)]
            table[label] = pd.Series([*cells, np.nan]).array.take(codes)
        return None

    def _repeat_above(self, label: str, codes: Codes, texts: list[str]) -> Codes:
        """Give each ditto mark the code of the cell above it, and blank its own text."""
        dittos = [i for i, text in enumerate(texts) if text in DITTO_MARKS]
        for i in dittos:
            texts[i] = ""
        said = f"In {label!r}, a ditto mark was read as the value above it."
        self.notes.append(Note(said, {f"{label!r} has no ditto marks": {"categories": [label]}}))
        sources = np.where(np.isin(codes, dittos), 0, np.arange(len(codes)))
        return codes[np.maximum.accumulate(sources)]

    def _likely(self, numbers: Written) -> str | None:
        return numbers.likely_decimal(self.shown, between_commas=self.separator == ",")

    def _decimal(
        self, label: str, numbers: Written, lines: NDArray[np.intp], codes: Codes, places: Codes
    ) -> str:
        chosen, mark = self.chosen.get(label), numbers.doubtful_mark
        if chosen in numbers.marks or not (chosen or mark):
            return chosen or max(numbers.marks)
        at, cell = next(
            (at, cell)
            for at, cell in enumerate(numbers.cells)
            if (found := amount(cell))
            and (chosen not in found.marks if chosen else str(mark) in found.number)
        )
        where = f"Line {lines[int(np.argmax(codes == places[at]))]}, column {label!r}: {cell!r}"
        if chosen or not mark:
            raise ValueError(
                f"{where} is not a number with the decimal mark {chosen!r}. Correct the cell, or "
                "leave out decimal= and thousands=."
            )
        whole = re.sub(r"\D", "", cell)
        meaning = {mark: f"the fraction {whole[:-3]}.{whole[-3:]}", OTHER_MARK[mark]: whole}
        choices = {
            m: {f"{cell!r} in {label!r} means {meaning[m]}": {"decimal": {label: m}}}
            for m in meaning
        }
        decimal = self._likely(numbers)
        if decimal is None:
            raise Question(f"{where} can be read in two ways.", choices[","] | choices["."])
        if decimal != mark or self.separator != ",":
            said = f"{where} was read as {meaning[decimal]}."
            self.notes.append(Note(said, choices[OTHER_MARK[decimal]]))
        return decimal


def _shown_mark(cells: Sequence[str]) -> str | None:
    """Return the decimal mark of the first number that can be read in one way only."""
    for cell in cells:
        if ("." in cell or "," in cell) and (found := amount(cell)) and len(found.marks) == 1:
            return next(iter(found.marks))
    return None
