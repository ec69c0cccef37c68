"""Time pieces of code against each other, for lesson 09 and its demo."""

from collections.abc import Callable
from timeit import timeit

import numpy as np
from threadpoolctl import threadpool_limits

from ..checks.inputs import Array


def milliseconds(*actions: Callable[[], object], rounds: int = 10) -> Array:
    """Run the actions in turn, several times over, and return the best time of each.

    They get one core. Where a class shares a machine, NumPy's threads would spend far longer
    waiting for each other than working.
    """
    with threadpool_limits(1):
        seconds = [[timeit(action, number=1) for action in actions] for _ in range(rounds)]
    return 1000 * np.min(seconds, axis=0)
