"""Time pieces of code against each other, for lesson 09 and its demo."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial
from time import perf_counter

import numpy as np

from ..checks.inputs import Array

TICKS = 10  # a timing lasts this many ticks of the clock, so rounding costs at most a tenth
TABLE_SIZES = ((500, 25), (1000, 50), (2000, 100), (4000, 200))  # each 8 times the work of the last
BRIEF_MS = 1.0  # up to here we try the next size; the demo takes 200 times as long as its table


def milliseconds(*actions: Callable[[], object], rounds: int = 10) -> Array:
    """Run the actions in turn, several times over, and return the best time of each.

    They get one core. Where a class shares a machine, NumPy's threads would spend far longer
    waiting for each other than working. An action too quick for the clock is run repeatedly.
    """
    shortest = TICKS * _tick()
    with _one_core():
        seconds = [[_seconds(action, shortest) for action in actions] for _ in range(rounds)]
    return 1000 * np.min(seconds, axis=0)


@cache
def table_size() -> tuple[int, int]:
    """Return rows and features for which this machine forms XᵀX in a few milliseconds."""
    for size in TABLE_SIZES[:-1]:
        X = np.ones(size)
        if milliseconds(partial(np.matmul, X.T, X), rounds=5)[0] > BRIEF_MS:
            return size
    return TABLE_SIZES[-1]


def _seconds(action: Callable[[], object], shortest: float) -> float:
    start, calls, elapsed = perf_counter(), 0, 0.0
    while elapsed < shortest:
        action()
        calls += 1
        elapsed = perf_counter() - start
    return elapsed / calls


def _tick() -> float:
    """Return the clock's smallest step. Browsers make it as coarse as a millisecond."""
    steps = []
    for _ in range(3):
        start = perf_counter()
        while (now := perf_counter()) == start:
            pass
        steps.append(now - start)
    return min(steps)


def _one_core() -> AbstractContextManager[object]:
    if sys.platform == "emscripten":  # Python in a browser has no threads to limit
        return nullcontext()
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1)
