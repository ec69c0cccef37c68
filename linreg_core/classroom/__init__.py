"""Everything that draws or talks: the live demos, the still plots and the exercises."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import demos, plots
    from .exercises import exercise, progress

__all__ = ["demos", "exercise", "plots", "progress"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line does not wait for matplotlib.
    if name in ("exercise", "progress"):
        return getattr(import_module(".exercises", __name__), name)
    if name in __all__:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
