"""The explorer's menus: which table, how it is read, and which columns are used."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from io import BytesIO

import numpy as np
import pandas as pd

from ...checks.inputs import Data
from ...features import design
from ...fitting import fit
from ...tables.columns import Column, Numbers, read_column
from ...tables.notes import NotAFeature, Note, Options, Question
from ...tables.reading import Settings, read
from ...tables.selection import (
    headings,
    is_code,
    is_constant,
    is_running_number,
    select,
    useful_features,
)
from ..live.controls import Control, File, Hidden, menu, several, upload

Answers = Mapping[str, Options]  # the clauses that were ticked, and what each stands for


class Sheet:
    """A table as it was understood, or the reason why it was not."""

    def __init__(self, source: Data, answers: Answers):
        self.table, self.is_file = pd.DataFrame(), not isinstance(source, pd.DataFrame)
        self.notes: list[Note] = []
        self.problem: ValueError | None = None
        self.columns: dict[str, Column | ValueError] = {}
        try:
            if self.is_file:
                table, rows, self.notes = read(source, Settings(**_together(answers.values())))
                source = table.set_axis(rows)  # so that messages count as the spreadsheet does
        except ValueError as problem:
            self.problem = problem.with_traceback(None)
            return
        self.table, names = source, headings(source)
        for name in names:
            try:
                self.columns[name] = read_column(select(source, names, name), name)
            except ValueError as fault:
                self.columns[name] = fault.with_traceback(None)  # which holds on to the cells
        if not self.targets:
            self.problem = ValueError("This table has no column of numbers to predict.")

    @property
    def targets(self) -> list[str]:
        """The columns of numbers, and those with a faulty cell: choosing one brings it up."""
        return [
            name
            for name, column in self.columns.items()
            if _is_faulty(column)
            or (isinstance(column, Column) and isinstance(column.kind, Numbers))
        ]

    def likely_target(self) -> str | None:
        def is_measured(name: str) -> bool:
            column = self.columns[name]
            return not isinstance(column, Column) or not (
                is_constant(column.values)
                or is_running_number(column, self.table.index)
                or is_code(column)
                or np.isnan(column.values).mean() > 0.5
            )

        last_first = self.targets[::-1]
        return next(filter(is_measured, last_first), next(iter(last_first), None))

    def likely_features(self, target: str, notes: list[Note]) -> list[str]:
        """Return the features that `fit_table` would choose, or the first if they have no fit."""
        others = {name: column for name, column in self.columns.items() if name != target}
        for column in others.values():
            if isinstance(column, Question):
                notes.append(column.as_left_out())
            elif isinstance(column, ValueError):
                notes.append(Note(f"{column} It was left out."))
        y = self.columns.get(target)
        usable = ~np.isnan(y.values) if isinstance(y, Column) else np.ones(len(self.table), bool)
        columns = [column for column in others.values() if isinstance(column, Column)]
        names = [c.kind.name for c in useful_features(columns, usable, self.table.index, notes)]
        with suppress(ValueError):
            fit(*design(self.table, target, names)[:2])
            return names
        return names[:1] or list(others)[:1]


def _is_faulty(column: Column | ValueError) -> bool:
    return isinstance(column, ValueError) and not isinstance(column, NotAFeature)


def _together(answers: Iterable[Options]) -> Options:
    """Merge options: lists and dicts grow, and of other values the latest holds."""
    merged: Options = {}
    for options in answers:
        for name, value in options.items():
            if isinstance(value, list):
                value = merged.get(name, []) + value
            elif isinstance(value, dict):
                value = merged.get(name, {}) | value
            merged[name] = value
    return merged


class Picker:
    """Keeps the menus in step with the chosen table, and with the answers about it."""

    def __init__(self, name: str, source: Data):
        self.sources = {name: source}
        self.file = upload("Upload a table", ".csv,.tsv,.txt,.xlsx,.dat,.data")
        self.table = menu("table", name, [name])
        self.answers = Hidden(value={})  # by table
        self.target = menu("target", None, [])
        self.features = several("features", [], [])
        self.ticks = several("", [], [])
        self.controls: dict[str, Control] = {
            "file": self.file,
            "table": self.table,
            "answers": self.answers,
            "target": self.target,
            "features": self.features,
            "ticks": self.ticks,
        }
        self.offered: dict[str, Options] = {}
        self.suggested: tuple[str | None, tuple[str, ...]] = (None, ())
        self.why_suggested: list[Note] = []
        self._offering = False
        self._open()
        if isinstance(source, str | os.PathLike) and not self.sheet.columns and not self.offered:
            raise ValueError(str(self.sheet.problem))
        self.file.observe(lambda change: self._add(change.new), "value")
        self.table.observe(lambda _: self._open(), "value")
        self.answers.observe(lambda _: self._open(again=True), "value")
        self.target.observe(lambda _: self._offer_features(), "value")
        self.ticks.observe(lambda _: self._take_answers(), "value")

    def pick(self, target: str | None, features: Sequence[str] | None) -> None:
        """Make the choices that the cell asks for. A name that is not there is an error."""
        if self.sheet.problem:
            return
        names = headings(self.sheet.table)
        chosen = [features] if isinstance(features, str) else list(map(str, features or []))
        for name in [*chosen, *([] if target is None else [str(target)])]:
            select(self.sheet.table, names, name)
        if target is not None and str(target) != self.target.value:
            self._suggest(str(target))
        if features is not None:
            self.features.value = chosen

    @property
    def notes(self) -> list[Note]:
        """What was assumed in reading the table, and in suggesting its features."""
        untouched = self.suggested == (self.target.value, self.features.value)
        return self.sheet.notes + (self.why_suggested if untouched else [])

    def offer(self, notes: Sequence[Note], asking: bool) -> None:
        """Show a checkbox for each answer given so far, and for each that the notes allow."""
        given = self.answers.value.get(self.table.value, {})
        self.offered = dict(given)
        if self.sheet.is_file:
            self.offered |= {clause: how for note in notes for clause, how in note.choices.items()}
        self._offering = True
        self.ticks.options, self.ticks.value = tuple(self.offered), tuple(given)
        self.ticks.label = "Which is true?" if asking else "Tick if true:"
        self.ticks.visible = bool(self.offered)
        self._offering = False

    def _take_answers(self) -> None:
        if not self._offering:
            ticked = {clause: self.offered[clause] for clause in self.ticks.value}
            self.answers.value = self.answers.value | {self.table.value: ticked}

    def _add(self, file: File | None) -> None:
        """Choose an uploaded file. One of the same name, now corrected, makes way for it."""
        if file is None:
            return
        self.sources[file.name] = BytesIO(file.content)
        self.answers.value = {k: v for k, v in self.answers.value.items() if k != file.name}
        self.table.options = tuple(self.sources)
        if self.table.value == file.name:
            self._open()
        self.table.value = file.name

    def _open(self, again: bool = False) -> None:
        name, chosen = self.table.value, (self.target.value, self.features.value)
        self.sheet = sheet = Sheet(self.sources[name], self.answers.value.get(name, {}))
        asked = [sheet.problem.note] if isinstance(sheet.problem, Question) else []
        self.offer(asked + sheet.notes, asking=bool(asked))
        self.target.options = tuple(sheet.targets)
        self.target.visible = self.features.visible = sheet.problem is None
        stays = again and chosen[0] in sheet.targets
        was_changed = chosen != self.suggested
        self._suggest(chosen[0] if stays else sheet.likely_target())
        if stays and was_changed:
            self.features.value = [name for name in chosen[1] if name in self.features.options]

    def _suggest(self, target: str | None) -> None:
        self.target.value = target
        self._offer_features()
        self.why_suggested = []
        likely = self.sheet.likely_features(target, self.why_suggested) if target else []
        self.features.value = likely
        self.suggested = target, self.features.value

    def _offer_features(self) -> None:
        others = [name for name in self.sheet.columns if name != self.target.value]
        self.features.options = tuple(others)
        self.features.value = self.features.value or others[:1]
