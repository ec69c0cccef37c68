"""Find the faults in a task's own definition, so that no student is blamed for them."""

import inspect

from .bench import Bench
from .trial import undisturbed


class AuthorError(ValueError):
    def __init__(self, name: str, fault: str):
        super().__init__(f"The exercise {name!r} is wrongly defined: {fault}.")


def check_solution(name: str, bench: Bench) -> None:
    if not bench.cases:
        raise AuthorError(name, "`sizes` is empty")
    if not all(isinstance(case, tuple | list) for case in bench.cases):
        raise AuthorError(name, "`inputs` must return a tuple. For one argument, write `(s.y,)`")
    for right in bench.right:
        if right.error:
            raise AuthorError(name, f"its solution raises {right.error!r}") from right.error
        if right.value is None:
            raise AuthorError(name, "its solution returns nothing")


def check_rest(name: str, bench: Bench) -> None:
    """The slower checks, which run every function that the author gave."""
    with undisturbed(bench.solution):
        if any(bench.wrong(bench.run(bench.solution)) for _ in range(2)):  # the first repeats draws
            raise AuthorError(
                name, "two runs of its solution differ. It needs `watch`, or a simpler result"
            )
        wrong = {f"the mistake {m.message!r}": m.answer for m in bench.mistakes}
        for what, function in (
            wrong | ({"`starter`": bench.starter} if bench.starter else {})
        ).items():
            try:
                inspect.signature(function).bind(*bench.cases[0])
            except TypeError as error:
                raise AuthorError(
                    name, f"{what} must be a function of the same arguments"
                ) from error
            if not bench.wrong(bench.run(function)):
                raise AuthorError(name, f"{what} is right on all of the inputs")
