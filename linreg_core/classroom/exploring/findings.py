"""What the explorer says about a fit: its held-out error, a deciding row, and the first rows."""

from collections.abc import Iterable
from html import escape

import numpy as np
import pandas as pd

from ...checks.diagnosis import counted
from ...checks.inputs import Array
from ...features import Design
from ...fitting import fit
from ...summary import as_html
from ...tables.columns import Column
from .picker import Sheet

PREVIEW_ROWS, PREVIEW_COLUMNS, PREVIEW_LETTERS = 5, 12, 24
CELLS_AT_ONCE = 1_000_000  # the model copies its rows a few times
ALONE = 1 - 1e-9  # the leverage of a row that has a weight to itself, as in a category of one
MOVES_THE_WEIGHTS = 1.0  # Cook's distance: as far as the edge of their 50% confidence region
MOVES_R_SQUARED = 0.2


def plain(value: float) -> str:
    """Write a number to four digits or to the unit, as a person would.

    >>> plain(450412.3), plain(-0.69282)
    ('450,412', '−0.6928')
    """
    return (f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:z.4g}").replace("-", "−")


class Findings:
    """A fit, and how it would change without each row. Leverage gives that with no second fit."""

    def __init__(self, design: Design):
        self.design, self.model = design, fit(design.X, design.y)
        pieces = np.array_split(design.X.to_numpy(), 1 + design.X.size // CELLS_AT_ONCE)
        self.leverage = np.concatenate([self.model.leverage(piece) for piece in pieces])
        self.predicted = np.concatenate([self.model.predict(piece) for piece in pieces])
        self.actual = design.y.to_numpy()
        self.residuals = self.actual - self.predicted
        self.held_out_misses = self.residuals / np.where(
            self.leverage < ALONE, 1 - self.leverage, np.nan
        )
        self.deciding_row, self.warning = self._find_deciding_row()

    def headline(self) -> str:
        said = f"a typical miss is {plain(self.model.rmse)}"
        misses = self.held_out_misses[~np.isnan(self.held_out_misses)]
        if not len(misses):
            return f"{said}. There are too few rows to hold one out."
        return f"{said}, or {plain(np.sqrt(np.mean(misses**2)))} on held-out rows."

    def _find_deciding_row(self) -> tuple[int | None, str]:
        m, weights, r_squared = len(self.actual), len(self.model.w_full), self.model.r_squared
        if m < weights + 3 or not r_squared < ALONE:  # any row would, or the misses are rounding
            return None, ""
        squares = self.residuals @ self.residuals
        with np.errstate(all="ignore"):
            without = self._r_squared_without_each_row(squares)
            say = np.nan_to_num(abs(without - r_squared), copy=False, posinf=0) / MOVES_R_SQUARED
            cook = self.held_out_misses**2 * self.leverage * (m - weights) / (weights * squares)
        at = int(np.fmax(say, cook / MOVES_THE_WEIGHTS, out=say).argmax())
        if say[at] <= 1:
            return None, ""
        return at, (
            f"Row {self.design.y.index[at]} (ringed) decides much of this fit. Without it, R² "
            f"would be {without[at]:.3f}, not {r_squared:.3f}, and its prediction "
            f"{plain(self.actual[at] - self.held_out_misses[at])}, not {plain(self.predicted[at])}."
        )

    def _r_squared_without_each_row(self, squares: float) -> Array:
        m, spread = len(self.actual), (self.actual - self.actual.mean()) ** 2
        spread = spread.sum() - spread * m / (m - 1)
        return 1 - (squares - self.residuals * self.held_out_misses) / spread

    def as_html(self) -> str:
        method = "For the held-out miss, each row in turn is predicted by a fit to all the others."
        if alone := int(np.isnan(self.held_out_misses).sum()):
            method += f" That leaves out {counted(alone, 'row')} which no other resembles."
        return as_html(self.model) + paragraphs([method])


def paragraphs(sentences: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in sentences)


def preview(sheet: Sheet) -> str:
    """Show the first rows, under what each column was taken to hold."""
    if not sheet.columns:
        return ""
    shown = sheet.table.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    names = [str(name) for name in shown.columns]
    kinds = [
        type(column.kind).__name__.lower() if isinstance(column, Column) else "not usable"
        for column in map(sheet.columns.__getitem__, names)
    ]

    def row(tag: str, cells: Iterable[object]) -> str:
        texts = (escape(_as_text(cell)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

    rows, columns = sheet.table.shape
    return (
        f"<p><b>As it was read:</b> {counted(rows, 'row')} and "
        f"{counted(columns, 'column')}. The first rows:</p><table>"
        f"<thead>{row('th', ['row', *names])}{row('td', ['', *kinds])}</thead>"
        f"<tbody>{''.join(row('td', cells) for cells in shown.itertuples())}</tbody></table>"
    )


def _as_text(cell: object) -> str:
    if pd.isna([cell]).all():
        return "(gap)"
    text = f"{cell:.12g}" if isinstance(cell, float) else str(cell).removesuffix(" 00:00:00")
    return text if len(text) <= PREVIEW_LETTERS else text[: PREVIEW_LETTERS - 1] + "…"
