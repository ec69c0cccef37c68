"""What a homework's key is made of."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from linreg_core.classroom.checker.samples import SIZES, Sample, Size
from linreg_core.classroom.checker.trial import Function
from linreg_core.classroom.exercises.kinds import Task


class Code(NamedTuple):
    """A function to write. The course's checker compares it with `solution` on several inputs."""

    points: int
    solution: Function
    inputs: Callable[[Sample], tuple[Any, ...]]
    sizes: Sequence[Size] = SIZES

    def task(self) -> Task:
        return Task(
            name=f"homework.{self.solution.__name__}",
            answer=self.solution,
            inputs=self.inputs,
            sizes=self.sizes,
            why="",
            show_solution=False,
        )


class Value(NamedTuple):
    """A number or two, from the student's own data.

    A library could supply some of them. Those count only if the function `needs` is right too.
    """

    points: int
    solution: Function
    needs: Function | None = None


def by_name(*questions: Code | Value) -> dict[str, Code | Value]:
    return {question.solution.__name__: question for question in questions}
