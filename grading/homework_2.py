"""Solutions to homework 2. Each bears the name that the student's answer has."""

import numpy as np

from linreg_core.checks.inputs import Array
from linreg_core.classroom.checker.samples import TALL, Sample
from linreg_core.classroom.homework import Second, second

from .key import Code, Value, by_name

LONG = [(8, 1), (9, 1), (13, 1), (60, 1)]  # enough rows for three groups, or for a cubic
draw = second


def _weights(X_b: Array, y: Array) -> Array:
    return np.linalg.inv(X_b.T @ X_b) @ X_b.T @ y


def lost_residuals(mine: Second) -> Array:
    X_b = np.c_[np.ones(6), mine.positions]
    return np.linalg.solve(X_b[4:].T, -X_b[:4].T @ mine.residuals[:4])


def slope_interval(x: Array, y: Array) -> Array:
    X_b = np.c_[np.ones(len(x)), x]
    w_full = _weights(X_b, y)
    variance = np.sum((y - X_b @ w_full) ** 2) / (len(x) - 2)
    error = np.sqrt(variance * np.linalg.inv(X_b.T @ X_b)[1, 1])
    return np.array([w_full[1] - 2 * error, w_full[1] + 2 * error])


def rows_needed(mine: Second) -> float:
    low, high = slope_interval(mine.sunshine, mine.energy)
    return len(mine.energy) * ((high - low) / 0.02) ** 2


def rise_per_second(seconds: Array, y: Array) -> float:
    return _weights(np.c_[np.ones(len(y)), seconds - seconds.mean()], y)[1]


def seconds_needed(mine: Second) -> float:
    m, n = mine.rows, mine.features
    return mine.seconds * (50_000 * 4_000**2 + 4_000**3) / (m * n**2 + n**3)


def group_gap(x: Array, group: Array, y: Array) -> float:
    w_full = _weights(np.c_[np.ones(len(x)), x, group == 1, group == 2], y)
    return w_full[3] - w_full[2]


def curve_error(x: Array, y: Array, x_val: Array, y_val: Array, degree: int) -> float:
    powers = np.arange(degree + 1)
    w_full = _weights(x[:, None] ** powers, y)
    return np.sqrt(np.mean((y_val - x_val[:, None] ** powers @ w_full) ** 2))


def best_curve(mine: Second) -> list[float]:
    errors = {d: curve_error(mine.x, mine.y, mine.x_val, mine.y_val, d) for d in range(1, 9)}
    best = min(errors, key=lambda degree: errors[degree])
    return [best, errors[best]]


def price_at(age: Array, price: Array, new_age: float) -> float:
    w_full = _weights(np.c_[np.ones(len(age)), age], np.log(price))
    return np.exp(w_full[0] + w_full[1] * new_age)


def leverage_of(X: Array, new_row: Array) -> float:
    X_b, row = np.c_[np.ones(len(X)), X], np.r_[1, new_row]
    return row @ np.linalg.inv(X_b.T @ X_b) @ row


def new_leverage(mine: Second) -> float:
    return leverage_of(mine.sunshine[:, None], np.array([20]))


def _clock(sample: Sample) -> tuple[Array, Array]:
    # Multiples of m have a mean that float64 holds exactly, so every way of centring agrees.
    return 1_700_000_000 + sample.m * sample.X[:, 0], sample.y


def _curve(sample: Sample) -> tuple[Array, Array, Array, Array, int]:
    x, y_val = np.linspace(-1, 1, sample.m), sample.random.randint(1, 30, 5).astype(float)
    return x, sample.y, sample.X[:5, 0] / 10, y_val, 1 + sample.m % 4


QUESTIONS = by_name(
    Value(2, lost_residuals),
    Code(3, slope_interval, lambda s: (s.X[:, 0], s.y), sizes=TALL),
    Value(1, rows_needed, needs=slope_interval),
    Code(2, rise_per_second, _clock, sizes=[(4, 1), (5, 1), (8, 1)]),
    Value(2, seconds_needed),
    Code(2, group_gap, lambda s: (s.X[:, 0], s.random.permutation(s.m) % 3, s.y), sizes=LONG),
    Code(3, curve_error, _curve, sizes=[*LONG, (10, 1), (11, 1)]),
    Value(1, best_curve, needs=curve_error),
    Code(1, price_at, lambda s: (s.X[:, 0], s.y, s.w0), sizes=TALL),
    Code(2, leverage_of, lambda s: (s.X, s.X[0] + s.w)),
    Value(1, new_leverage, needs=leverage_of),
)
