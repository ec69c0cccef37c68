"""Run code as a notebook cell is run, so that the checker can read its source."""

import linecache
from itertools import count

import numpy as np

_cells = count()


def run_cell(source, **variables):
    """Return the variables after the cell, which starts with `np` and those given."""
    file = f"<cell {next(_cells)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    namespace = {"__name__": "__main__", "np": np, **variables}
    exec(compile(source, file, "exec"), namespace)
    return namespace
