"""Sums of products with about 28 digits instead of 16, from ordinary float64 operations.

The product of two short numbers has no rounding error. So cut each number into short slices,
multiply slice by slice, and add the results while keeping what each addition rounds away.
The cutting is due to Ozaki, Ogita, Oishi and Rump; the addition is Knuth's two-sum.
"""

from math import frexp, fsum, ldexp

import numpy as np

from ..checks.inputs import Array

BITS = 53  # in a float64
ROUNDING = 2.0**-90  # what is left: float64's own, on a third slice of 2⁻³⁸ or less


def cut(values: Array, terms: int) -> Array:
    """Return three arrays that add up to `values` exactly.

    The first two are so short that a sum of `terms` products of them is exact.
    The third is so small that its rounding does not matter.
    """
    bits = (BITS - terms.bit_length()) // 2
    top = frexp(max(values.max(), -values.min()))[1]
    slices = np.empty((3, *values.shape))
    for piece in slices[:2]:
        top -= bits
        # Adding a number whose last bit is worth 2^top rounds away everything below that.
        sieve = ldexp(1.5, top + BITS - 1)
        np.add(values, sieve, out=piece)
        piece -= sieve
        values = np.subtract(values, piece, out=slices[2])
    return slices


def product(vector_slices: Array, matrix_slices: Array) -> tuple[Array, Array]:
    """Return vector @ matrix, and what rounding it to float64 leaves out."""
    large, medium, small = vector_slices @ matrix_slices
    total, lost = two_sum(large[0], large[1] + medium[0])  # these three are exact
    return two_sum(total, lost + (large[2] + medium[1] + medium[2] + small.sum(axis=0)))


def two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """Return a + b, and what rounding it to float64 leaves out."""
    total = a + b
    kept = total - a
    return total, (a - (total - kept)) + (b - kept)


def add(vectors: list[Array]) -> Array:
    """Return the sum, accurate even where nearly everything cancels.

    >>> add([np.array([1e16]), np.array([1.0]), np.array([-1e16])])
    array([1.])
    """
    return np.array([fsum(column.tolist()) for column in np.transpose(vectors)])
