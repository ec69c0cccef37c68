"""The quick route: the normal equation on centred columns."""

from collections.abc import Iterator

import numpy as np

from ..checks.inputs import Array
from .solution import Factor, Solution


def by_gram(X: Array, y: Array, bias: bool, ridge: float) -> Solution | None:
    """Solve the normal equation for centred columns. Return None if that loses digits."""
    m, n = X.shape
    k = bias + n
    centre, y_centre = (_middle(X), float(_middle(y))) if bias else (np.zeros(n), 0.0)

    sums = np.zeros((k + 1, k + 1))  # XᵀX, bordered by Xᵀy and yᵀy
    for block in _centred_blocks(X, y, centre, y_centre, bias):
        # The same product either way; for a few columns, plain dot products are faster.
        sums += np.vecdot(block[:, None], block) if k < 8 else block @ block.T
    squares = sums.diagonal()
    if not (squares.max() < 1e250 and squares[:k].min() > 1e-250):  # also false for NaN
        return None
    G, Xty, yty = sums[:k, :k], sums[k, :k], float(sums[k, k])
    total = yty - float(Xty[0]) ** 2 / m if bias else yty
    if ridge:
        G[range(bias, k), range(bias, k)] += ridge

    lengths = np.sqrt(squares[:k])
    G /= lengths
    G /= lengths[:, None]
    try:
        R = np.linalg.cholesky(G, upper=True)
        R_inv = np.linalg.inv(R)
        G_inv = R_inv @ R_inv.T
    except np.linalg.LinAlgError:
        return None
    # With unit columns, the size of the inverse says how much rounding errors are magnified.
    magnification = float(np.abs(G_inv.diagonal()).max())
    G_inv /= lengths
    G_inv /= lengths[:, None]
    w = Xty @ G_inv
    left = yty - float(w @ Xty)  # the sum of squared residuals, if there is no ridge
    if not magnification < 1e6 or yty < 1e-250:
        return None

    if ridge or magnification * yty > 1e3 * left:  # three digits are at risk
        if m < 1000 and not ridge:
            return None  # on a small table the careful route costs next to nothing
        # Fit what the first answer left over, and add that on.
        penalty = ridge * (np.arange(k) >= bias)
        pull, left = -penalty * w, 0.0
        for block in _centred_blocks(X, y, centre, y_centre, bias):
            residuals = block[k] - w @ block[:k]
            pull += block[:k] @ residuals
            left += float(residuals @ residuals)
        w += pull @ G_inv

    variances = G_inv.diagonal().copy()
    if bias:  # move the intercept from the centre back to x = 0
        origin = np.concatenate([[1.0], -centre])
        w[0] = y_centre + origin @ w
        variances[0] = origin @ G_inv @ origin
        if m * variances[0] > 1e20:
            return None  # a column varies so little that the variation may be only rounding
    factor = Factor(np.r_[0, centre] if bias else centre, lengths, R, R_inv)
    return Solution(w, factor, left**0.5, total**0.5)


def _middle(values: Array) -> Array:
    """Return the median of a sample of rows. Any point amid the data will do as a centre."""
    sample = values[:: 1 + len(values) // 128].copy()
    sample.sort(axis=0)
    return sample[len(sample) // 2].copy()


def _centred_blocks(
    X: Array, y: Array, centre: Array, y_centre: float, bias: bool
) -> Iterator[Array]:
    """Yield [ones, X - centre, y - y_centre]ᵀ a few rows at a time, so X is never copied whole."""
    m, n = X.shape
    # Blocks this small stay in the cache, and spare BLAS the cost of waking its threads.
    rows = min(m, 10_000, max(448, 400_000 // (n + 2) ** 2))
    block = np.empty((bias + n + 1, rows))
    block[0] = 1
    for start in range(0, m, rows):
        part = block[:, : m - start]
        np.subtract(X[start : start + rows].T, centre[:, None], out=part[bias:-1])
        np.subtract(y[start : start + rows], y_centre, out=part[-1])
        yield part
