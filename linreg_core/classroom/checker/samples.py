"""Small, readable inputs for trying a student's function. The same on every run."""

import numpy as np

Size = tuple[int, int]

# Rows and features. In (3, 2), X_b is square, so that inverting it gets as far as an answer.
TALL = ((4, 1), (5, 2), (6, 1), (7, 4), (8, 1), (9, 3), (10, 2), (100, 1))
SIZES = ((3, 1), (3, 2), *TALL)


class Sample:
    """A table of small whole numbers with independent columns, and some weights for it."""

    def __init__(self, m: int, n: int):
        self.m, self.n = m, n
        self.random = random = np.random.RandomState(100 * m + n)
        while True:
            self.X = random.randint(1, 10, (m, n)).astype(float)
            self.X_b = np.column_stack([np.ones(m), self.X])
            if np.linalg.cond(self.X_b) < 100:
                break
        self.G = self.X_b.T @ self.X_b
        self.y = random.randint(1, 30, m).astype(float)
        self.w_full = random.permutation(np.arange(2.0, 9))[: n + 1]
        self.w0, self.w = float(self.w_full[0]), self.w_full[1:]
        self.best = np.linalg.solve(self.G, self.X_b.T @ self.y)
