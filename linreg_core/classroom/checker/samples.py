"""Small, readable inputs for trying a student's function. The same on every run."""

import numpy as np

Size = tuple[int, int] | tuple[int, int, bool]  # the arguments of a Sample

# Whole positive numbers are easy to read, but would let a stray `abs` or `//` pass.
SIGNED: tuple[Size, ...] = ((4, 2, True), (7, 1, True), (11, 4, True))
TALL: tuple[Size, ...] = (
    (4, 1),
    (5, 2),
    (6, 1),
    (7, 4),
    (8, 1),
    (9, 3),
    (10, 2),
    *SIGNED,
    (100, 1),
)
# In (3, 2), X_b is square, so that inverting it gets as far as an answer.
SIZES: tuple[Size, ...] = ((3, 1), (3, 2), *TALL)

WORST_CONDITION = 100  # so that every sound method agrees to nine digits
DRAWS = 1000


class Sample:
    """A table of m rows and n independent columns, and some weights for it.

    The numbers are small, whole and positive; or, if `signed`, have fractions and both signs.
    """

    def __init__(self, m: int, n: int, signed: bool = False):
        self.m, self.n, self.signed = m, n, signed
        self.random = random = np.random.RandomState(100 * m + n)
        for _ in range(DRAWS):
            self.X = self._spread(random.randint(1, 10, (m, n)))
            self.X_b = np.column_stack([np.ones(m), self.X])
            if m > n and np.linalg.cond(self.X_b) < WORST_CONDITION:
                break
        else:
            raise ValueError(f"{m} rows are too few for {n} independent columns and the ones.")
        self.G = self.X_b.T @ self.X_b
        self.y = self._spread(random.randint(1, 30, m))
        self.w_full = self._spread(random.permutation(np.arange(2, max(9, n + 3)))[: n + 1])
        self.w0, self.w = float(self.w_full[0]), self.w_full[1:]
        self.best = np.linalg.solve(self.G, self.X_b.T @ self.y)

    def _spread(self, whole: np.ndarray) -> np.ndarray:
        if not self.signed:
            return whole.astype(float)
        signs = self.random.permutation(np.resize([-1, 1], whole.size)).reshape(whole.shape)
        return signs * (whole - 0.75)
