"""Choose or upload a table, pick a target and features, and see the fit."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ... import datasets
from ...checks.diagnosis import listed
from ...checks.inputs import Array, Data
from .. import style
from ..live.controls import Details
from ..live.demo import Demo

if TYPE_CHECKING:
    from ..exploring.findings import Findings

MOST_DOTS = 500  # in each panel, which keeps a frame small enough for a slow link


def explorer(
    table: Data = None, target: str | None = None, features: Sequence[str] | None = None
) -> Demo:
    """Explore the penguins, or a table given as a path or a pandas DataFrame."""
    # These import pandas, which no other demo needs.
    from ...features import design
    from ...tables.notes import Question
    from ..exploring.findings import Findings, paragraphs, preview
    from ..exploring.new_row import NewRow
    from ..exploring.picker import Picker, Sheet

    if table is None:
        picker = Picker("penguins", datasets.penguins())
        picker.pick(target or "body_mass_g", features or ["flipper_length_mm"])
    else:
        picker = Picker(Path(table).name if isinstance(table, str | Path) else "yours", table)
        picker.pick(target, features)
    plots, new_row, details = Plots(), NewRow(), Details()
    new_row.label(picker.features.value)
    picker.features.observe(lambda change: new_row.label(change.new), "value")
    first_rows = lru_cache(maxsize=1)(preview)

    @lru_cache(maxsize=1)  # typing a new row must not fit again
    def study(sheet: Sheet, target: str, features: tuple[str, ...]) -> Findings:
        if sheet.problem:
            raise sheet.problem
        study.cache_clear()  # two large tables may not fit in memory
        return Findings(design(sheet.table, target, features))

    def draw(target: str, features: tuple[str, ...], predict: bool, **_: object) -> str:
        sheet, notes, found, asked = picker.sheet, picker.notes, None, []
        try:
            found = study(sheet, target, features)
            notes += found.design.notes
            said = (
                f"Predicting {target} from {listed(features)}: {found.headline()} {found.warning}"
            )
            if predict:
                said = f"{new_row.predict(sheet, found)} {said}"
        except ValueError as refusal:
            said = f"No answer. {refusal}"
            if isinstance(refusal, Question) and refusal.note.choices and sheet.is_file:
                asked, said = [refusal.note], f"{refusal.note.text} Tick what is true, above."
        picker.offer(asked or notes, asking=bool(asked))
        new_row.show(found is not None)
        plots.show(found)
        remarks = [note.text if sheet.is_file else str(note) for note in notes]
        if found and len(found.actual) > MOST_DOTS:
            remarks.append(f"The fit uses every row; the plots show about {MOST_DOTS} of them.")
        weights = found.as_html() if found else ""
        details.value = paragraphs(remarks) + weights + first_rows(sheet)
        return said.strip()

    return Demo(
        "Actual against predicted values for the chosen table and columns, "
        "beside the residuals against the predictions.",
        plots.figure,
        draw,
        picker.controls | new_row.controls,
        below=details,
        fold=0.5,
    )


class Plots:
    """The actual values and the residuals, each against the predictions."""

    def __init__(self) -> None:
        self.figure = figure = style.new_figure()
        left = style.panel(figure, 0.02, 0.5, ylabel="actual", title="Closer to the line is better")
        right = style.panel(figure, 0.54, 1, ylabel="residual", title="What the fit misses")
        left.plot([0, 1], [0, 1], transform=left.transAxes, color=style.MODEL, linewidth=2)
        right.axhline(0, color=style.MODEL, linewidth=2)
        self.panels = left, right
        self.dots = style.moving(left, "cloud"), style.moving(right, "cloud", color=style.ERROR)
        ring = {"markersize": 14, "markerfacecolor": "none", "color": style.INK}
        self.rings = [style.moving(axes, "data", **ring) for axes in self.panels]
        self.empty = figure.text(
            0.05, 0.5, "Nothing to draw yet.\nThe reason is below.", size=style.FONT + 2
        )
        self.framed: tuple[object, ...] = ()
        for axes in self.panels:
            axes.locator_params(nbins=5)
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter(_tick)

    def show(self, found: Findings | None) -> None:
        self.empty.set_visible(found is None)
        for artist in (*self.panels, *self.dots, *self.rings):
            artist.set_visible(found is not None)
        if found is None:
            return
        self._frame(str(found.design.y.name), found.actual)
        ringed = [] if found.deciding_row is None else [found.deciding_row]
        spaced = np.linspace(0, len(found.actual) - 1, MOST_DOTS).round().astype(int)
        some = np.unique([*spaced, found.residuals.argmin(), found.residuals.argmax(), *ringed])
        for dots, ring, y in zip(
            self.dots, self.rings, (found.actual, found.residuals), strict=True
        ):
            dots.set_data(found.predicted[some], y[some])
            ring.set_data(found.predicted[ringed], y[ringed])

    def _frame(self, name: str, truth: Array) -> None:
        """Fix the axes by the target alone, so that they hold still as features change."""
        low, high = truth.min(), truth.max()
        span = high - low or abs(high) or 1
        # An outlier can be missed by nearly the whole span, and is the point most worth seeing.
        reach = span * (0.7 if np.abs(truth - truth.mean()).max() < 0.65 * span else 1.1)
        if self.framed != (name, low, high, reach):
            self.framed = name, low, high, reach
            limits = (low - span / 10, high + span / 10)
            for axes, vertical in zip(self.panels, (limits, (-reach, reach)), strict=True):
                axes.set(xlim=limits, ylim=vertical)
                axes.set_xlabel(f"predicted {name[:26]}", parse_math=False, size=style.FONT)


def _tick(value: float, _: object = None) -> str:
    """Write a tick in few letters, and with no power of ten at the axis's end to overlook.

    >>> _tick(4500), _tick(450_000), _tick(-1.2e6)
    ('4500', '450k', '−1.2M')
    """
    sizes = ((1e9, 1e9, "bn"), (1e6, 1e6, "M"), (1e4, 1e3, "k"))
    unit, letter = next(((unit, s) for least, unit, s in sizes if abs(value) >= least), (1, ""))
    return f"{value / unit:z.10g}{letter}".replace("-", "−")
