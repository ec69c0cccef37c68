"""The kinds of exercise: a function to write or mend, a question with choices, a number."""

import dis
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..checker.feedback import FAILED, PASSED, WAITING, Feedback
from ..checker.record import Verdict
from ..checker.samples import SIZES, Sample, Size
from ..checker.trial import (
    Function,
    Outcome,
    attempt,
    borrowed_arrays,
    explain_error,
    form,
    listing,
    rounded,
    same,
)

EXERCISES: dict[str, "Exercise"] = {}  # the course's own
ADDED: dict[str, "Exercise"] = {}  # those defined anywhere else

F = TypeVar("F", bound=Function)


class Mistake(NamedTuple):
    """A wrong answer that the author foresees, and what to say to it."""

    cause: str  # a short name that never changes, since saved notebooks hold it
    phrase: str  # for a class report, to follow "41 of 180"
    answer: Any  # a wrong function, or for a Number a wrong value
    message: str


Mistakes = Sequence[Mistake | tuple[Any, str]]


def _named(mistake: Mistake | tuple[Any, str]) -> Mistake:
    return mistake if isinstance(mistake, Mistake) else Mistake("", "", *mistake)


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    name: str
    hints: Sequence[str] = ()
    show_solution: bool = True
    latest: Verdict | None = field(default=None, init=False)
    _hints_given: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if self.name in EXERCISES:
            raise ValueError(
                f"The course already has an exercise called {self.name!r}. "
                f"Give yours a prefix, as in name='week1.{self.name}'."
            )
        ADDED[self.name] = self

    def check(self, answer: Any) -> Feedback:
        """Say whether the answer is right and, if it is not, what went wrong."""
        feedback = replace(self._judge(answer), exercise=self.name)
        self.latest = feedback.verdict
        if feedback.passed:
            return feedback
        folds = [self._hint(i) for i in range(len(self.hints))]
        if self.show_solution:
            solution = self.solution()
            folds.append(Feedback("Solution", solution.text, solution.block))
        return replace(feedback, folds=tuple(folds))

    def hint(self) -> Feedback:
        """Give the next hint. After the last, start again from the first."""
        i = self._hints_given % len(self.hints)
        self._hints_given += 1
        more = "Run this again for another." if i + 1 < len(self.hints) else self._offer("solution")
        return replace(self._hint(i), text=f"{self.hints[i]} {more}")

    @abstractmethod
    def solution(self) -> Feedback:
        """Show the answer and why it works."""

    @abstractmethod
    def phrases(self) -> dict[str, str]:
        """Return the phrase for each cause that is particular to this exercise."""

    @abstractmethod
    def _judge(self, answer: Any) -> Feedback: ...

    def __repr__(self) -> str:
        return f"Exercise {self.name!r}: use .check(answer), .hint() or .solution()"

    def _hint(self, i: int) -> Feedback:
        return Feedback(f"Hint {i + 1} of {len(self.hints)}.", self.hints[i])

    def _offer(self, help: str) -> str:
        return f'For a {help}, run `exercise("{self.name}").{help}()`.'


@dataclass(kw_only=True, repr=False)
class Question(Exercise):
    """The lesson lists the choices; `explanations` has the reply to each letter."""

    right: str
    explanations: Mapping[str, str]

    def _judge(self, answer: Any) -> Feedback:
        letter = "" if answer is None or answer is ... else str(answer).strip(" ().").lower()
        if letter in ("", "?"):
            return Feedback(WAITING, "Put your letter in place of the `?`.")
        if letter not in self.explanations:
            return Feedback(FAILED, f"Answer with one letter: {', '.join(self.explanations)}.")
        if letter == self.right:
            return Feedback(PASSED, self.explanations[letter])
        return Feedback(FAILED, self.explanations[letter], cause=f"chose_{letter}")

    def solution(self) -> Feedback:
        return Feedback(f"The answer is {self.right}.", self.explanations[self.right])

    def phrases(self) -> dict[str, str]:
        return {f"chose_{letter}": f"chose ({letter})" for letter in self.explanations}


@dataclass(kw_only=True, repr=False)
class Number(Exercise):
    """A number, or a small list or table of numbers, that is worked out by hand."""

    right: ArrayLike
    why: str
    mistakes: Mistakes = ()
    tolerance: float = 1e-9

    def _judge(self, answer: Any) -> Feedback:
        if answer is None or answer is ...:
            return Feedback(WAITING, "Put your answer in place of the `...`.")
        if form(answer) != form(self.right):
            return Feedback(FAILED, f"Give {form(self.right)}, not {form(answer)}.")
        if np.allclose(answer, self.right, rtol=0, atol=self.tolerance):
            return Feedback(PASSED, self.why)
        for cause, _, wrong, message in map(_named, self.mistakes):
            if np.allclose(answer, wrong, rtol=0, atol=self.tolerance):
                return Feedback(FAILED, message, cause=cause or None)
        return Feedback(FAILED, "Work through it again, one step at a time.")

    def solution(self) -> Feedback:
        return Feedback(f"The answer is {self.right!r}.", self.why)

    def phrases(self) -> dict[str, str]:
        return {m.cause: m.phrase for m in map(_named, self.mistakes)}


@dataclass(kw_only=True, repr=False)
class Task(Exercise):
    """A function that is judged by what it does on inputs of several sizes. See `task`."""

    answer: Function
    why: str
    inputs: Callable[[Sample], tuple[Any, ...]]
    mistakes: Mistakes = ()
    sizes: Sequence[Size] = SIZES
    starter: Function | None = None
    watch: Function | None = None
    watched: str = ""

    def phrases(self) -> dict[str, str]:
        return {m.cause: m.phrase for m in map(_named, self.mistakes)}

    def _judge(self, answer: Any) -> Feedback:
        if answer is None or answer is ...:
            return Feedback(WAITING, "", offer=self._offer("hint"))
        if not callable(answer):
            return Feedback(FAILED, f"Pass the function itself, as in `check({self.name})`.")
        cases = [self.inputs(Sample(*size)) for size in self.sizes]

        def run(function: Function) -> list[Outcome]:
            return [
                attempt(lambda *a: self.watch(function, *a) if self.watch else function(*a), case)
                for case in cases
            ]

        def acts_like(function: Function) -> bool:
            return all(map(Outcome.matches, theirs, run(function)))

        theirs, right = run(answer), run(self.answer)
        wrong = [i for i in range(len(cases)) if not theirs[i].matches(right[i])]
        if wrong and (_is_blank(answer) or isinstance(theirs[0].error, NotImplementedError)):
            return Feedback(WAITING, "Replace the `...` with your code.", offer=self._offer("hint"))
        if any(outcome.changed_input for outcome in theirs):
            return Feedback(
                FAILED,
                "Your function changes an array that it was given, so its caller would lose data. "
                "`-=`, `*=` and `X[i] = …` all write into the original; build a new array instead.",
            )
        if not wrong:
            return Feedback(PASSED, self.why)
        if self.starter and acts_like(self.starter):
            return Feedback(WAITING, "The bug is still there.", offer=self._offer("hint"))
        for cause, _, mistake, message in map(_named, self.mistakes):
            if acts_like(mistake):
                rows = self.sizes[wrong[-1]][0]
                return Feedback(
                    FAILED,
                    message.replace("{rows}", str(rows)).replace(
                        "{form}", form(theirs[wrong[-1]].value)
                    ),
                    cause=cause or None,
                )
        if any(
            all(same(a.value, rounded(b.value, d)) for a, b in zip(theirs, right, strict=True))
            for d in range(8)
        ):
            return Feedback(FAILED, "That is right, but rounded. Round only when you print.")
        found = self._describe(answer, cases[wrong[0]], theirs[wrong[0]], right[wrong[0]].value)
        return replace(found, text=f"{self._likely_habit(answer, wrong)}{found.text}")

    def solution(self) -> Feedback:
        source = inspect.getsource(self.answer)
        return Feedback(
            "Solution.", self.why, source[source.index(f"def {self.answer.__name__}(") :].rstrip()
        )

    def _likely_habit(self, answer: Function, wrong: list[int]) -> str:
        """Spot what comes of copying a lesson's cell: its variables, or its sizes."""
        for name in borrowed_arrays(answer):
            return f"You use the notebook's `{name}`; use only the function's own arguments. "
        passed = [size for i, size in enumerate(self.sizes) if i not in wrong]
        if len(passed) == 1:
            return "It works for only one of the sizes tried. Did you type a size as a number? "
        return ""

    def _describe(self, answer: Function, case: Any, got: Outcome, expected: Any) -> Feedback:
        """Report a mistake that is not on the list, from the smallest input that shows it."""
        given = dict(zip(inspect.signature(self.answer).parameters, case, strict=True))
        try:
            inspect.signature(answer).bind(*case)
        except (TypeError, ValueError):
            return Feedback(
                FAILED, f"Its first line should be `def {self.name}({', '.join(given)}):`."
            )
        if got.error:
            return Feedback(FAILED, explain_error(got.error, answer), listing(given))
        if got.value is None:
            does = "prints its result instead of returning it" if got.printed else "returns nothing"
            return Feedback(FAILED, f"Your function {does}. End it with a `return` line.")
        if self.watched:
            if not isinstance(got.value, tuple):
                return Feedback(FAILED, f"Return one value for each input, not {form(got.value)}.")
            return Feedback(FAILED, self.watched, listing({"expected": expected, "got": got.value}))
        if form(got.value, expected) != form(expected):
            text = (
                f"Your result has the wrong shape. For this input it should be {form(expected)}, "
                f"and it is {form(got.value, expected)}."
            )
        else:
            text = "Here is the smallest input on which your answer differs."
        return Feedback(FAILED, text, listing(given | {"expected": expected, "got": got.value}))


def task(
    *,
    inputs: Callable[[Sample], tuple[Any, ...]],
    why: str,
    hints: Sequence[str] = (),
    mistakes: Mistakes = (),
    sizes: Sequence[Size] = SIZES,
    starter: Function | None = None,
    name: str | None = None,
    show_solution: bool = True,
    watch: Function | None = None,
    watched: str = "",
) -> Callable[[F], F]:
    """Register the decorated function as the solution of a Task."""

    def register(answer: F) -> F:
        Task(
            name=name or answer.__name__,
            answer=answer,
            inputs=inputs,
            why=why,
            hints=hints,
            mistakes=mistakes,
            sizes=sizes,
            starter=starter,
            show_solution=show_solution,
            watch=watch,
            watched=watched,
        )
        return answer

    return register


def _is_blank(function: Function) -> bool:
    """Tell an empty body, or one with a `...` left in it, from a forgotten `return`."""
    if not inspect.isfunction(function):
        return False
    operands = [step.argval for step in dis.get_instructions(function) if step.opname != "RESUME"]
    return all(operand is None for operand in operands) or ... in operands
