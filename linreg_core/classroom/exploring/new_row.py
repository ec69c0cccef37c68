"""A box for each feature, to predict one new row."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...tables.columns import Categories, Column, Dates
from ...tables.dates import ORIGIN
from ..live.controls import Control, switch, text_box
from .findings import Findings, plain
from .picker import Sheet

BOXES = 20  # any further features keep their typical values


class NewRow:
    def __init__(self) -> None:
        self.wanted = switch("predict a new row", False)
        self.boxes = [text_box("") for _ in range(BOXES)]
        self.controls: dict[str, Control] = {"predict": self.wanted}
        self.controls |= {f"value_{i + 1}": box for i, box in enumerate(self.boxes)}

    def label(self, features: Sequence[str]) -> None:
        """Give each feature a box. What was typed for it moves along."""
        typed = {box.label: box.value for box in self.boxes}
        for box, name in zip(self.boxes, [*features, *[""] * BOXES], strict=False):
            box.label, box.value = name, typed.get(name, "") if name else ""

    def show(self, has_model: bool) -> None:
        self.wanted.visible = has_model
        for box in self.boxes:
            box.visible = bool(has_model and self.wanted.value and box.label)

    def predict(self, sheet: Sheet, findings: Findings) -> str:
        """Return a sentence. An empty box stands for a typical value, which it shows in grey."""
        X, y, encoding, _ = findings.design
        columns = [sheet.columns[kind.name] for kind in encoding.features]
        row = {c.kind.name: _typical(c) for c in columns if isinstance(c, Column)}
        for box in self.boxes:
            box.placeholder = row.get(box.label, "")
        row |= {box.label: box.value for box in self.boxes if box.value.strip()}
        try:
            new = encoding(row).iloc[0]
            value = findings.model.predict(new)[0]
        except ValueError as refusal:
            return f"No prediction for the new row. {refusal}"
        said = f"For the new row, {y.name} is about {plain(value)}"
        if len(y) > len(findings.model.w_full):
            low, high = findings.model.predict_interval(new)[0]
            said += f" (95% interval: {plain(low)} to {plain(high)})"
        if len(beyond := new.index[(new < X.min()) | (new > X.max())]):
            said += f", but no fitted row has {beyond[0]} that far out"
        return f"{said}."


def _typical(column: Column) -> str:
    values = column.values[~np.isnan(column.values)]
    if isinstance(column.kind, Categories):
        return column.kind.levels[int(np.bincount(values.astype(int)).argmax())]
    middle = np.quantile(values, 0.5, method="lower")
    if isinstance(column.kind, Dates):
        day = pd.Timestamp(ORIGIN) + pd.Timedelta(seconds=round(middle * 24 * 60 * 60))
        return str(day).removesuffix(" 00:00:00")
    return f"{middle:.15g}"
