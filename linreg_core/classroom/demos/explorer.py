"""Choose or upload a table, pick a target and features, and see the fit."""

from collections.abc import Sequence
from html import escape
from io import BytesIO

import numpy as np

from ... import datasets, fit
from ...checks.inputs import Array, Data
from ...summary import as_html
from .. import style
from ..live.controls import Details, File, menu, several, upload
from ..live.demo import Demo

MOST_DOTS = 1000


def explorer(
    table: Data = None, target: str | None = None, features: Sequence[str] | None = None
) -> Demo:
    """Explore the penguins, or a table given as a path or a pandas DataFrame."""
    from ...features import prepare  # imports pandas, which no other demo needs

    if table is None:
        picker = TablePicker("penguins", datasets.penguins())
        picker.pick(target or "body_mass_g", features or ["flipper_length_mm"])
    else:
        picker = TablePicker(
            "yours", table if hasattr(table, "iloc") else datasets.read_table(table)
        )
        picker.pick(target, features)

    figure = style.new_figure()
    left = style.panel(figure, 0.02, 0.5, ylabel="actual", title="Closer to the line is better")
    right = style.panel(figure, 0.52, 1, ylabel="residual", title="What the fit misses")
    left.plot([0, 1], [0, 1], transform=left.transAxes, color=style.MODEL, linewidth=2)
    right.axhline(0, color=style.MODEL, linewidth=2)
    actual = style.moving(left, "cloud")
    missed = style.moving(right, "cloud", color=style.ERROR)
    details = Details()
    framed: list[object] = []

    def frame(name: str, truth: Array) -> None:
        """Fix the axes by the target alone, so that they hold still as features change."""
        low, high = truth.min(), truth.max()
        span = high - low or abs(high) or 1
        # An outlier can be missed by nearly the whole span, and is the point most worth seeing.
        reach = span * (0.7 if np.abs(truth - truth.mean()).max() < 0.65 * span else 1.1)
        if framed != [name, low, high, reach]:
            framed[:] = name, low, high, reach
            limits = (low - span / 10, high + span / 10)
            left.set(xlim=limits, ylim=limits)
            right.set(xlim=limits, ylim=(-reach, reach))
            for axes in (left, right):
                axes.locator_params(nbins=5)
                axes.set_xlabel(f"predicted {name[:26]}", parse_math=False, size=style.FONT)

    def draw(table: str, target: str, features: Sequence[str], **_: object) -> str:
        try:
            if table in picker.problems:
                raise ValueError(picker.problems[table])
            X, y, notes = prepare(picker.tables[table], target, features)
            model = fit(X, y)
        except ValueError:
            actual.set_data([], [])
            missed.set_data([], [])
            details.value = ""
            raise
        truth, every = y.to_numpy(), 1 + len(y) // MOST_DOTS
        frame(target, truth)
        predicted = model.predict(X.to_numpy()[::every])
        actual.set_data(predicted, truth[::every])
        missed.set_data(predicted, truth[::every] - predicted)
        if every > 1:
            notes.append(f"The fit uses every row; the plots show one in {every}.")
        said = "".join(f"<p>{escape(note)}</p>" for note in notes)
        details.value = as_html(model) + said
        return (
            f"Predicting {target} from {', '.join(features)}: a typical miss is {model.rmse:.4g}."
        )

    return Demo(
        "Actual against predicted values for the chosen table and columns, "
        "beside the residuals against the predictions.",
        figure,
        draw,
        picker.controls,
        below=details,
        fold=0.51,
    )


class TablePicker:
    """Keeps the menus of targets and features in step with the chosen table."""

    def __init__(self, name: str, table: Data):
        self.tables = {name: table}
        self.problems: dict[str, str] = {}
        self.table = menu("table", name, [name])
        self.target = menu("target", None, [])
        self.features = several("features", [], [])
        self.upload = upload("Upload a CSV", ".csv,.tsv,.txt")
        self.controls = {
            "file": self.upload,
            "table": self.table,
            "target": self.target,
            "features": self.features,
        }
        self._columns: list[str] = []
        self.upload.observe(lambda change: self.add(change.new), "value")
        self.table.observe(self._offer_targets, "value")
        self.target.observe(self._offer_features, "value")
        self._offer_targets()

    def pick(self, target: str | None, features: Sequence[str] | None) -> None:
        from ...features import prepare

        if target is not None or features is not None:
            target = target or self.target.value
            prepare(self.tables[self.table.value], target, features)  # names any wrong column
            self.target.value = target
        if features is not None:
            chosen = [features] if isinstance(features, str) else features
            self.features.value = [name for name in self.features.options if name in chosen]

    def add(self, file: File | None) -> None:
        """Read an uploaded file and choose it in the menu."""
        if file is None:
            return
        name = file.name
        while name in self.table.options:
            name += " (again)"
        try:
            self.tables[name] = datasets.read_table(BytesIO(file.content))
        except ValueError as problem:
            self.problems[name] = (
                f"{problem} Options go to datasets.read_table; "
                "pass the table that it returns to demos.explorer."
            )
        self.table.options = [*self.table.options, name]
        self.table.value = name

    def _offer_targets(self, _: object = None) -> None:
        from ...features import usable_columns

        name = self.table.value
        numbers, categories = usable_columns(self.tables[name]) if name in self.tables else ([], [])
        if not numbers:
            self.problems.setdefault(name, "This table has no column of plain numbers to predict.")
        # The unusable columns come last. Choosing one brings up the reason.
        every = list(map(str, self.tables[name].columns)) if name in self.tables else []
        self._columns = list(dict.fromkeys(numbers + categories + every))
        self.target.options = [column for column in self._columns if column not in categories]
        self.target.value = numbers[-1] if numbers else None
        self._offer_features()

    def _offer_features(self, _: object = None) -> None:
        chosen, others = self.features.value, [c for c in self._columns if c != self.target.value]
        self.features.options = others
        self.features.value = [name for name in chosen if name in others] or others[:1]
