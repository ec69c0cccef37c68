"""Sums of products with about 30 digits instead of 16, from ordinary float64 operations.

The product of two short numbers has no rounding error. So cut each number into short slices,
multiply slice by slice, and add the results while keeping what each addition rounds away.
The cutting is due to Ozaki, Ogita, Oishi and Rump; the addition is Knuth's two-sum.
"""

from collections.abc import Iterable

import numpy as np

from ..checks.inputs import Array


def cut(values: Array, terms: int) -> list[Array]:
    """Return three arrays that add up to `values` exactly.

    The first two are so short that a sum of `terms` products of them is exact.
    The third is so small that its rounding does not matter.
    """
    bits = (53 - terms.bit_length()) // 2
    step = 2.0 ** np.frexp(np.abs(values).max())[1]
    slices = []
    for _ in range(2):
        step = max(step / 2**bits, 2.0**-1000)
        slices.append(np.rint(values / step) * step)
        values = values - slices[-1]
    return [*slices, values]


def products(matrix_slices: list[Array], vector: Array, terms: int) -> list[Array]:
    """Return nine vectors that add up to matrix @ vector."""
    vector_slices = np.array(cut(vector, terms))
    return [row for piece in matrix_slices for row in vector_slices @ piece.T]


def add(vectors: Iterable[Array]) -> Array:
    """Return the sum, accurate even where nearly everything cancels.

    >>> add(np.array([[1e16], [1.0], [-1e16]]))
    array([1.])
    """
    total, *rest = vectors
    lost = np.zeros_like(total)
    for vector in rest:
        rounded = total + vector
        kept = rounded - total
        lost += (total - (rounded - kept)) + (vector - kept)
        total = rounded
    return total + lost
