"""Runs in the browser: make each new kernel ready for the lessons."""

import errno
import gc
import sys
from contextvars import Context, copy_context
from importlib import import_module

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionResult


def warm_up() -> None:
    """Import what every lesson starts with, while the student is still reading."""
    gc.disable()  # imports make many objects and no garbage
    try:
        for module in ("demos", "exercises", "plots"):
            import_module(f"linreg_core.classroom.{module}")
    finally:
        gc.freeze()
        gc.enable()


def share_context_between_cells() -> None:
    """NumPy keeps its print options in context variables, and here each cell is a new task."""
    kept = Context()

    def keep(result: object) -> None:
        nonlocal kept
        kept = copy_context()

    def restore(info: object) -> None:
        for variable, value in kept.items():
            variable.set(value)

    events = get_ipython().events
    events.register("post_run_cell", keep)
    events.register("pre_run_cell", restore)


def explain_failed_download(result: ExecutionResult) -> None:
    """To Python, a pack that loader.js could not fetch is a file that would not open."""
    if getattr(result.error_in_exec, "errno", None) == errno.ENETUNREACH:
        print("A download failed. Check your connection, then run the cell again.")


def start() -> None:
    get_ipython().Completer.use_jedi = False  # it is not carried
    get_ipython().events.register("post_run_cell", explain_failed_download)
    share_context_between_cells()
    warm_up()
    sys.path.append("")  # the student's files come last, as each look at them is slow
