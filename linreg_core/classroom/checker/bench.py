"""A task's inputs with their right results, and the means to try any function on them."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .causes import Mistake
from .program import Program
from .samples import Size
from .source import read
from .trial import Case, Endless, Function, Outcome, attempt, undisturbed

# A student's loop gets this long on one input, plus a multiple of the solution's own time.
PATIENCE, SLOWER_THAN_SOLUTION = 0.6, 20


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

    def suits(self, function: Function) -> bool:
        """Say whether the function can be called with the inputs."""
        try:
            inspect.signature(function).bind(*self.cases[0])
        except ValueError:  # written in C, with no signature to read
            return True
        except TypeError:
            return False
        return True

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
