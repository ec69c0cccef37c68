"""Time `fit` beside lstsq, scikit-learn and statsmodels, each from the same X and y."""

import tracemalloc

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from timing import header, ms, race, row

from linreg_core import fit

SHAPES = [(100, 1), (10**4, 1), (10**4, 5), (10**4, 100), (10**4, 1000), (37_000, 13)]
SHAPES += [(10**5, 3), (10**5, 200), (10**6, 1), (10**6, 20)]


def compare(rows, features, order, kind):
    random = np.random.default_rng(rows + features)
    X = np.asarray(random.normal(5, 2, (rows, features)), order=order)
    if kind == "ill-conditioned":
        X[:, 1] = X[:, 0] + 1e-6 * X[:, 1]
    noise = {"little noise": 1e-3, "no noise": 0}.get(kind, features**0.5)
    y = 4 + X @ random.normal(size=features) + random.normal(0, noise, rows)

    def with_ones():
        return np.column_stack([np.ones(rows), X])

    ours, *peers, bare = race(
        lambda: fit(X, y),
        lambda: np.linalg.lstsq(with_ones(), y),
        lambda: LinearRegression().fit(X, y),
        lambda: sm.OLS(y, with_ones()).fit(),
        lambda: X.T @ X,
    )
    tracemalloc.start()
    fit(X, y)
    extra = tracemalloc.get_traced_memory()[1] / X.nbytes
    tracemalloc.stop()
    cells = [*map(ms, [ours, *peers]), f"{min(peers) / ours:.1f}x", ms(bare), f"{extra:.2f}"]
    row(f"{rows:,} × {features}", order, kind, *cells)


if __name__ == "__main__":
    peers = ["`lstsq`", "scikit-learn", "statsmodels"]
    header("size", "order", "data", "`fit`", *peers, "lead", "`X.T @ X`", "extra memory / X")
    for shape in SHAPES:
        for order in "CF" if shape[1] > 1 else "C":
            compare(*shape, order, "ordinary")
    for kind in ("little noise", "no noise", "ill-conditioned"):
        for shape in [(10**4, 5), (10**6, 20)]:
            compare(*shape, "C", kind)
