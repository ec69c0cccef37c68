"""Run code as a notebook cell is run, so that the checker can read its source."""

import linecache
from itertools import count

import numpy as np

_cells = count()


def run_cell(source, notebook=None, **variables):
    """Run a cell among a notebook's variables, or else `np` and those given, and return them."""
    file = f"<cell {next(_cells)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    if notebook is None:
        notebook = {"__name__": "__main__", "np": np, **variables}
    exec(compile(source, file, "exec"), notebook)
    return notebook
