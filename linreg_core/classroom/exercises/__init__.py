"""The exercises. Every file here is found and imported, which registers what it defines."""

from difflib import get_close_matches
from importlib import import_module
from os import PathLike
from pathlib import Path
from pkgutil import iter_modules

from ..checker.causes import PHRASES
from ..checker.overview import Progress, survey
from .kinds import ADDED, EXERCISES, Exercise

for _file in iter_modules(__path__):
    import_module(f".{_file.name}", __name__)
    EXERCISES.update(ADDED)
    ADDED.clear()


def exercise(name: str) -> Exercise:
    """Return the exercise with this name; it has `check`, `hint` and `solution`.

    >>> exercise("gram_matrix").check(lambda X: X.T @ X).passed
    True
    """
    known = EXERCISES | ADDED
    if name not in known:
        (nearest,) = get_close_matches(str(name), known, n=1, cutoff=0)
        raise ValueError(f"There is no exercise called {name!r}. Did you mean {nearest!r}?")
    return known[name]


def mistake_phrase(name: str, cause: str) -> str:
    """Say what a student did, in words that can follow "41 of 180".

    >>> mistake_phrase("column_of_twos", "chose_a")
    'chose (a)'
    """
    item = (EXERCISES | ADDED).get(name)
    phrases = PHRASES | (item.phrases() if item else {})
    return phrases.get(cause, f"made the mistake “{cause}”")


def progress(folder: str | PathLike[str] = ".") -> Progress:
    """Show the tasks passed and tried in each lesson of a folder, and which lesson is next."""
    # The open lesson is saved only every few minutes, so this kernel's verdicts come first.
    latest = [item.latest.verdict for item in EXERCISES.values() if item.latest]
    return survey(Path(folder), {verdict.exercise: verdict.state for verdict in latest if verdict})
