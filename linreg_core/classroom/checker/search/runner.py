"""Try edited copies of a program against the clock."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..bench import Bench
from ..program import Change, Program, Span
from ..trial import Function, Outcome, attempt
from .edits import Edit
from .sandbox import build

# An edited copy that needs more than this is given up.
COPY_SECONDS, COPY_LINES = 0.2, 20_000
SEARCH_SECONDS = 0.7  # for all the edits together, so that feedback comes within a second


class Search:
    """Tries edits of a program that `only_computes`, first on an input that it gets wrong."""

    def __init__(self, bench: Bench, program: Program, first: int):
        self.bench, self.program, self.first = bench, program, first
        self.order = sorted(range(len(bench.cases)), key=lambda i: i != first)
        self.deadline = time.perf_counter() + SEARCH_SECONDS
        self.tried = {program.text}

    def first_repair(self, candidates: Iterable[Sequence[Edit]]) -> Sequence[Edit] | None:
        """Return the first group of edits with which the program passes."""
        for group in candidates:
            if time.perf_counter() > self.deadline:
                break
            text = self.program.edited(change for edit in group for change in edit.changes)
            if text and text not in self.tried and self.passes(text):
                return group
            self.tried.add(text or "")
        return None

    def passes(self, text: str) -> bool:
        copy = build(self.program, text)
        right = self.bench.right
        return copy is not None and all(self._run(copy, i).matches(right[i]) for i in self.order)

    def outcomes(self, edit: Edit) -> list[Outcome]:
        """Return what the edited program does on every input, unless it errs or time is up."""
        copy = build(self.program, self.program.edited(edit.changes) or "")
        if copy is None or time.perf_counter() > self.deadline or self._run(copy, self.first).error:
            return []
        return [self._run(copy, i) for i in range(len(self.bench.cases))]

    def rerun(self) -> Outcome:
        """Run an unedited copy, whose traceback has positions in the program's text."""
        copy = build(self.program, self.program.text)
        return self._run(copy, self.first) if copy else Outcome()

    def values_of(self, spots: Mapping[Span, str]) -> dict[Span, Any]:
        """Put code at each spot, and return the last value that it took, if it was reached."""
        seen = {}

        def note(spot: Span, value: Any) -> Any:
            seen[spot] = value
            return value

        text = self.program.edited(Change(*s, f"_note({s}, ({code}))") for s, code in spots.items())
        if text and (copy := build(self.program, text, _note=note)):
            self._run(copy, self.first)
        return seen

    def _run(self, copy: Function, i: int) -> Outcome:
        return attempt(copy, self.bench.cases[i], self.bench.watch, COPY_SECONDS, COPY_LINES)
