"""The two kinds of exercise: a function to write or mend, and a question with choices."""

import dis
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..checker.feedback import FAILED, PASSED, WAITING, Feedback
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

EXERCISES: dict[str, "Exercise"] = {}


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    name: str
    hints: Sequence[str]
    _hints_given: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        EXERCISES[self.name] = self

    @abstractmethod
    def check(self, answer: Any) -> Feedback:
        """Say whether the answer is right and, if it is not, what went wrong."""

    @abstractmethod
    def solution(self) -> Feedback:
        """Show the answer and why it works."""

    def hint(self) -> Feedback:
        """Give the next hint. After the last, start again from the first."""
        i, count = self._hints_given % len(self.hints), len(self.hints)
        self._hints_given += 1
        more = "Run this again for another." if i + 1 < count else self._offer("solution")
        return Feedback(f"Hint {i + 1} of {count}.", f"{self.hints[i]} {more}")

    def __repr__(self) -> str:
        return f"Exercise {self.name!r}: use .check(answer), .hint() or .solution()"

    def _offer(self, help: str) -> str:
        return f'For a {help}, run `exercise("{self.name}").{help}()`.'


@dataclass(kw_only=True, repr=False)
class Question(Exercise):
    """The lesson lists the choices; `explanations` has the reply to each letter."""

    right: str
    explanations: Mapping[str, str]

    def check(self, answer: Any) -> Feedback:
        letter = "" if answer is None or answer is ... else str(answer).strip(" ().").lower()
        if letter in ("", "?"):
            return Feedback(WAITING, "Put your letter in place of the `?`.")
        if letter not in self.explanations:
            return Feedback(FAILED, f"Answer with one letter: {', '.join(self.explanations)}.")
        return Feedback(PASSED if letter == self.right else FAILED, self.explanations[letter])

    def solution(self) -> Feedback:
        return Feedback(f"The answer is {self.right}.", self.explanations[self.right])


@dataclass(kw_only=True, repr=False)
class Task(Exercise):
    """A function that is judged by what it does on inputs of several sizes.

    Attributes
    ----------
    answer, why
        The right function, and a sentence on why it works.
    inputs, sizes
        Makes the arguments from a Sample; one Sample is made for each size, smallest first.
    mistakes
        Pairs of a wrong function and what to say to a student whose function acts like it.
        In the message, {rows} and {form} describe the last input and the student's result.
    starter
        In a find-the-bug task, acts like the code that the lesson starts the student with.
    watch, watched
        For a random function: calls it and returns statistics to compare; and what those are.
    """

    answer: Function
    why: str
    inputs: Callable[[Sample], tuple[Any, ...]]
    mistakes: Sequence[tuple[Function, str]]
    sizes: Sequence[Size] = SIZES
    starter: Function | None = None
    watch: Function = lambda function, *arguments: function(*arguments)
    watched: str = ""

    def check(self, answer: Any) -> Feedback:
        if answer is None or answer is ...:
            return Feedback(WAITING, self._offer("hint"))
        if not callable(answer):
            return Feedback(FAILED, f"Pass the function itself, as in `check({self.name})`.")
        cases = [self.inputs(Sample(*size)) for size in self.sizes]

        def run(function: Function) -> list[Outcome]:
            return [attempt(lambda *a: self.watch(function, *a), case) for case in cases]

        def acts_like(function: Function) -> bool:
            return all(map(Outcome.matches, theirs, run(function)))

        theirs, right = run(answer), run(self.answer)
        wrong = [i for i in range(len(cases)) if not theirs[i].matches(right[i])]
        if wrong and (_is_blank(answer) or isinstance(theirs[0].error, NotImplementedError)):
            return Feedback(WAITING, f"Replace the `...` with your code. {self._offer('hint')}")
        if any(outcome.changed_input for outcome in theirs):
            return Feedback(
                FAILED,
                "Your function changes an array that it was given, so its caller would lose data. "
                "`-=`, `*=` and `X[i] = …` all write into the original; build a new array instead.",
            )
        if not wrong:
            return Feedback(PASSED, self.why)
        if self.starter and acts_like(self.starter):
            return Feedback(WAITING, f"The bug is still there. {self._offer('hint')}")
        for mistake, message in self.mistakes:
            if acts_like(mistake):
                rows = self.sizes[wrong[-1]][0]
                return Feedback(
                    FAILED, message.format(rows=rows, form=form(theirs[wrong[-1]].value))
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
        return Feedback("Solution.", self.why, source[source.index(f"def {self.name}(") :].rstrip())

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


def task(**definition: Any) -> Callable[[Function], Function]:
    """Register the decorated function as the answer to a Task of the same name."""
    return lambda answer: Task(name=answer.__name__, answer=answer, **definition).answer


def _is_blank(function: Function) -> bool:
    """Tell an empty body, or one with a `...` left in it, from a forgotten `return`."""
    if not inspect.isfunction(function):
        return False
    operands = [step.argval for step in dis.get_instructions(function) if step.opname != "RESUME"]
    return all(operand is None for operand in operands) or ... in operands
