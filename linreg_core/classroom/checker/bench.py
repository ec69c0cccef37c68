"""A task's inputs with their right results, and the means to try any function on them."""

import inspect
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .causes import Mistake
from .edits import Edit
from .program import Change, Program, Span, read
from .samples import Size
from .sandbox import build
from .trial import Case, Endless, Function, Outcome, attempt, undisturbed

# A student's loop gets this long on one input, plus a multiple of the solution's own time.
PATIENCE, SLOWER_THAN_SOLUTION = 0.6, 20
# An edited copy that needs more than this is given up.
COPY_SECONDS, COPY_LINES = 0.2, 20_000
SEARCH_SECONDS = 0.7  # for all the edits together, so that feedback comes within a second


@dataclass
class Bench:
    """The fields are those of `task`, with the inputs already made."""

    solution: Function
    cases: Sequence[Case]
    sizes: Sequence[Size]  # of the Sample behind each case
    watch: Function | None = None
    starter: Function | None = None
    mistakes: Sequence[Mistake] = ()
    without: Sequence[str] = ()

    @cached_property
    def right(self) -> list[Outcome]:
        with undisturbed(self.solution):
            return [attempt(self.solution, case, self.watch) for case in self.cases]

    @cached_property
    def program(self) -> Program | None:
        return read(self.solution)

    def run(self, function: Function) -> list[Outcome]:
        outcomes: list[Outcome] = []
        for case, right in zip(self.cases, self.right, strict=True):
            if outcomes and isinstance(outcomes[-1].error, Endless):
                outcomes.append(outcomes[-1])  # one wait is enough
            else:
                seconds = PATIENCE + SLOWER_THAN_SOLUTION * right.seconds
                outcomes.append(attempt(function, case, self.watch, seconds))
        return outcomes

    def wrong(self, outcomes: Sequence[Outcome]) -> list[int]:
        return [i for i, right in enumerate(self.right) if not outcomes[i].matches(right)]

    def acts_like(self, outcomes: Sequence[Outcome], function: Function) -> bool:
        others = (attempt(function, case, self.watch) for case in self.cases)
        return all(map(Outcome.matches, outcomes, others))

    def named(self, i: int) -> dict[str, Any]:
        """Return one input under the names of the solution's parameters."""
        return dict(inspect.signature(self.solution).bind(*self.cases[i]).arguments)


class Search:
    """Tries edits of a program that `only_computes`, first on an input that it gets wrong."""

    def __init__(self, bench: Bench, program: Program, first: int):
        self.bench, self.program, self.first = bench, program, first
        self.order = sorted(range(len(bench.cases)), key=lambda i: i != first)
        self.deadline = time.perf_counter() + SEARCH_SECONDS
        self.tried = {program.text}

    def repairs(self, candidates: Iterable[Sequence[Edit]]) -> Iterator[Sequence[Edit]]:
        """Yield each group of edits with which the program passes."""
        for group in candidates:
            if time.perf_counter() > self.deadline:
                return
            text = self.program.edited(change for edit in group for change in edit.changes)
            if text and text not in self.tried:
                self.tried.add(text)
                if self.passes(text):
                    yield group

    def passes(self, text: str) -> bool:
        copy = build(self.program, text)
        right = self.bench.right
        return copy is not None and all(self._run(copy, i).matches(right[i]) for i in self.order)

    def outcomes(self, text: str) -> list[Outcome] | None:
        """Return what an edited text does on every input, unless it errs or time is up."""
        copy = build(self.program, text)
        if copy is None or time.perf_counter() > self.deadline or self._run(copy, self.first).error:
            return None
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
