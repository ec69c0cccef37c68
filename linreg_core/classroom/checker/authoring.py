"""Find the faults in a task's own definition, so that no student is blamed for them."""

from .bench import Bench
from .trial import undisturbed


class AuthorError(ValueError):
    def __init__(self, name: str, fault: str):
        super().__init__(f"The exercise {name!r} is wrongly defined: {fault}.")


def check_task(name: str, bench: Bench) -> None:
    """Run every function that the author gave."""
    if not bench.cases:
        raise AuthorError(name, "`sizes` is empty")
    if not all(isinstance(case, tuple | list) for case in bench.cases):
        raise AuthorError(name, "`inputs` must return a tuple. For one argument, write `(s.y,)`")
    for right in bench.right:
        if right.error:
            raise AuthorError(name, f"its solution raises {right.error!r}") from right.error
        if right.value is None:
            raise AuthorError(name, "its solution returns nothing")
    wrong = {f"the mistake {m.message!r}": m.answer for m in bench.mistakes}
    wrong |= {"`starter`": bench.starter} if bench.starter else {}
    with undisturbed(bench.solution):
        if any(bench.wrong(bench.run(bench.solution)) for _ in range(2)):  # the first repeats draws
            fault = "two runs of its solution differ. It needs `watch`, or a simpler result"
            raise AuthorError(name, fault)
        for what, function in wrong.items():
            if not bench.suits(function):
                raise AuthorError(name, f"{what} must be a function of the same arguments")
            if not bench.wrong(bench.run(function)):
                raise AuthorError(name, f"{what} is right on all of the inputs")
