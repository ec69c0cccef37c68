"""Student's t: how many standard errors an interval must reach on each side."""

from functools import lru_cache
from math import pi, sqrt, tan

import numpy as np

NODES = 48  # enough to integrate one side of a bell curve to 14 digits
REACH = 10  # this many standard deviations further out, nothing is left of the bell
HALVINGS = 64  # more than float64 has bits


@lru_cache
def t_multiplier(level: float, spare_rows: int) -> float:
    """Return the t for which the share `level` of Student's distribution lies within ±t.

    With t = √spare_rows · tan(angle), the density is cos(angle)^(spare_rows - 1) up to a factor.

    >>> round(t_multiplier(0.95, 3), 3), round(t_multiplier(0.95, 10**6), 3)
    (3.182, 1.96)
    """
    nodes, weights = np.polynomial.legendre.leggauss(NODES)

    def area_beyond(angle: float) -> float:
        width = min(pi / 2 - angle, REACH / sqrt(spare_rows))
        tangents = np.tan(angle + width * (nodes + 1) / 2)
        log_cosines = -np.log1p(tangents**2) / 2  # keeps its digits where the cosine is near 1
        return width * float(weights @ np.exp((spare_rows - 1) * log_cosines))

    tail, low, high = (1 - level) * area_beyond(0), 0.0, pi / 2
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if area_beyond(middle) > tail else (low, middle)
    return sqrt(spare_rows) * tan(low)
