"""The kinds of exercise: a function to write or mend, a question with choices, and a number."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..checker.authoring import AuthorError, check_task
from ..checker.bench import Bench
from ..checker.causes import Mistake
from ..checker.feedback import FAILED, PASSED, WAITING, Feedback
from ..checker.judge import judge
from ..checker.samples import SIZES, Sample, Size
from ..checker.source import definition
from ..checker.trial import Function
from ..checker.values import as_numbers, form

__all__ = ["ADDED", "EXERCISES", "Exercise", "Mistake", "Number", "Question", "Task", "task"]

EXERCISES: dict[str, "Exercise"] = {}  # the course's own
ADDED: dict[str, "Exercise"] = {}  # those defined anywhere else

F = TypeVar("F", bound=Function)
Mistakes = Sequence[Mistake | tuple[Any, str]]  # a plain pair is a Mistake without a name


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    name: str
    hints: Sequence[str] = ()
    show_solution: bool = True
    latest: Feedback | None = field(default=None, init=False)
    _hints_given: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if self.name in EXERCISES:
            raise AuthorError(
                self.name, f"the course has that name. Use a prefix: name='week1.{self.name}'"
            )
        if isinstance(self.hints, str):
            raise AuthorError(self.name, "`hints` must be a list of strings, even for one hint")
        self._validate()
        ADDED[self.name] = self

    def check(self, answer: Any = ..., *after_comma: Any) -> Feedback:
        """Say whether the answer is right and, if it is not, what went wrong."""
        # A TypeError for check(10,400) or check() would stop Run All Cells at this task.
        feedback = Feedback(FAILED, self._on_comma()) if after_comma else self._judge(answer)
        folds = () if feedback.passed else tuple(self._folds())
        self.latest = replace(feedback, exercise=self.name, folds=folds)
        return self.latest

    def hint(self) -> Feedback:
        """Give the next hint. After the last, start again from the first."""
        if not self.hints:
            return Feedback("No hints.", "This exercise has none.", follows=self.latest)
        i = self._hints_given % len(self.hints)
        self._hints_given += 1
        more = "Run this again for another." if i + 1 < len(self.hints) else self._offer("solution")
        return replace(self._hint(i), text=f"{self.hints[i]} {more}".strip(), follows=self.latest)

    def solution(self) -> Feedback:
        """Show the answer and why it works."""
        if not self.show_solution:
            return Feedback("No solution.", "This exercise does not show one.", follows=self.latest)
        return replace(self._solution(), follows=self.latest)

    @abstractmethod
    def phrases(self) -> dict[str, str]:
        """Return the phrase for each cause that is particular to this exercise."""

    @abstractmethod
    def _validate(self) -> None: ...

    @abstractmethod
    def _judge(self, answer: Any) -> Feedback: ...

    @abstractmethod
    def _solution(self) -> Feedback: ...

    def __repr__(self) -> str:
        return f"Exercise {self.name!r}: use .check(answer), .hint() or .solution()"

    def _on_comma(self) -> str:
        return "Give `check` one answer. The comma makes it several."

    def _folds(self) -> Iterator[Feedback]:
        yield from map(self._hint, range(len(self.hints)))
        if self.show_solution:
            solution = self._solution()
            lead = "" if solution.block else f"{solution.heading} "
            yield Feedback("Solution", lead + solution.text, solution.block)

    def _hint(self, i: int) -> Feedback:
        return Feedback(f"Hint {i + 1} of {len(self.hints)}.", self.hints[i])

    def _offer(self, help: str) -> str:
        exists = self.hints if help == "hint" else self.show_solution
        return f'For a {help}, run `exercise("{self.name}").{help}()`.' if exists else ""


@dataclass(kw_only=True, repr=False)
class Question(Exercise):
    """The lesson lists the choices; `explanations` has the reply to each letter."""

    right: str
    explanations: Mapping[str, str]

    def phrases(self) -> dict[str, str]:
        return {f"chose_{_plain(letter)}": f"chose ({letter})" for letter in self.explanations}

    @property
    def _replies(self) -> dict[str, str]:
        return {_plain(letter): reply for letter, reply in self.explanations.items()}

    def _validate(self) -> None:
        if len(self._replies) < len(self.explanations):
            raise AuthorError(self.name, "two choices have the same letter")
        if _plain(self.right) not in self._replies:
            raise AuthorError(self.name, f"`explanations` lacks the right choice, {self.right!r}")

    def _judge(self, answer: Any) -> Feedback:
        letter = _plain(answer) if isinstance(answer, str | int) else None
        if answer is None or answer is ... or letter in ("", "?"):
            return Feedback(WAITING, "Put your letter in place of the `?`.")
        if letter is None or letter not in self._replies:
            letters = ", ".join(map(str, self.explanations))
            # In `check(b)`, `b` may well be one of the notebook's variables.
            return Feedback(FAILED, f"Answer with one letter, between quotes: {letters}.")
        if letter == _plain(self.right):
            return Feedback(PASSED, self._replies[letter])
        return Feedback(FAILED, self._replies[letter], cause=f"chose_{letter}")

    def _solution(self) -> Feedback:
        return Feedback(f"The answer is {self.right}.", self._replies[_plain(self.right)])


@dataclass(kw_only=True, repr=False)
class Number(Exercise):
    """A number, or a small list or table of them, that is worked out by hand.

    An answer passes if every entry is within `tolerance` of `right`.
    """

    right: ArrayLike
    why: str
    mistakes: Mistakes = ()
    tolerance: float = 1e-9

    def phrases(self) -> dict[str, str]:
        return {mistake.cause: mistake.phrase for mistake in _named(self.mistakes)}

    def _validate(self) -> None:
        if not self._close(self.right, self.right):
            raise AuthorError(self.name, "`right` must hold numbers, and `tolerance` be 0 or more")
        for mistake in _named(self.mistakes):
            if as_numbers(mistake.answer) is None or self._close(mistake.answer, self.right):
                raise AuthorError(self.name, f"the mistake {mistake.answer!r} is no wrong number")

    def _judge(self, answer: Any) -> Feedback:
        if answer is None or answer is ...:
            return Feedback(WAITING, "Put your answer in place of the `...`.")
        if self._close(answer, self.right):
            return Feedback(PASSED, self.why)
        for mistake in _named(self.mistakes):
            if self._close(answer, mistake.answer):
                return Feedback(FAILED, mistake.message, cause=mistake.stored)
        wanted, numbers = as_numbers(self.right), as_numbers(answer)
        if isinstance(answer, str):
            return Feedback(FAILED, f"Give {form(wanted)}, with no quotes round it.")
        if numbers is None or numbers.shape != wanted.shape:
            return Feedback(FAILED, f"Give {form(wanted)}. This is {form(answer, like=wanted)}.")
        return Feedback(FAILED, "Work through it again, one step at a time.")

    def _on_comma(self) -> str:
        if np.ndim(self.right):
            return "Put square brackets round your numbers."
        return "Python splits a number at a comma. Write it as in `1234.5`."

    def _solution(self) -> Feedback:
        return Feedback(f"The answer is {np.asarray(self.right).tolist()}.", self.why)

    def _close(self, answer: Any, target: Any) -> bool:
        a, b = as_numbers(answer), as_numbers(target)
        if a is None or b is None or a.shape != b.shape:
            return False
        return bool(np.all(np.abs(a.astype(float) - b) <= self.tolerance))


@dataclass(kw_only=True, repr=False)
class Task(Exercise):
    """A function that is judged by what it does on inputs of several sizes. See `task`."""

    answer: Function
    why: str
    inputs: Callable[[Sample], tuple[Any, ...]]
    mistakes: Mistakes = ()
    sizes: Sequence[Size] = SIZES
    starter: Function | None = None
    without: Sequence[str] = ()
    watch: Function | None = None

    @cached_property
    def bench(self) -> Bench:
        cases = [self.inputs(Sample(*size)) for size in self.sizes]
        named = _named(self.mistakes)
        return Bench(self.answer, cases, self.sizes, self.watch, self.starter, named, self.without)

    def phrases(self) -> dict[str, str]:
        return {mistake.cause: mistake.phrase for mistake in _named(self.mistakes)}

    def _validate(self) -> None:
        # The course's own are tried by its tests, so that importing them stays quick.
        if not str(self.answer.__module__).startswith(f"{__package__}."):
            check_task(self.name, self.bench)

    def _judge(self, answer: Any) -> Feedback:
        feedback = judge(answer, self.bench)
        if feedback.heading == WAITING:
            return replace(feedback, offer=self._offer("hint"))
        return replace(feedback, text=self.why) if feedback.passed else feedback

    def _solution(self) -> Feedback:
        code = definition(self.answer) if inspect.isfunction(self.answer) else None
        return Feedback("Solution.", self.why, code or "")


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
    without: Sequence[str] = (),
    watch: Function | None = None,
) -> Callable[[F], F]:
    """Register the decorated function as the solution of a Task.

    Parameters
    ----------
    inputs, sizes
        Makes the tuple of arguments from a Sample. One is made for each size, smallest first.
    why
        A sentence on why the solution works.
    mistakes
        Wrong functions, and what to say to a student whose function acts like one. In a message,
        {rows} and {form} describe the last input that went wrong and the student's result.
    starter
        In a find-the-bug task, the code that the student starts with.
    name
        By default, the function's.
    without
        Functions of linreg_core that an answer may not call, besides the one of the same name.
    watch
        For a random function: is given it and the arguments, and returns something to compare.
    """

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
            without=without,
            watch=watch,
        )
        return answer

    return register


def _named(mistakes: Mistakes) -> list[Mistake]:
    return [m if isinstance(m, Mistake) else Mistake("", "", *m) for m in mistakes]


def _plain(letter: object) -> str:
    return str(letter).strip(" ().").lower()
