"""Solutions to homework 1. Each bears the name that the student's answer has."""

import numpy as np

from linreg_core.checks.inputs import Array
from linreg_core.classroom.checker.samples import TALL, Sample
from linreg_core.classroom.homework import First, first

from .key import Code, Value, by_name

SQUARE_FEET_IN_A_SQUARE_METRE = 10.764
draw = first


def rows_and_mean(mine: First) -> list[float]:
    rows, sum_x = mine.G[0]
    return [rows, sum_x / rows]


def hidden_line(mine: First) -> Array:
    return np.linalg.inv(mine.G) @ mine.Xty


def line_from_totals(m: int, sum_x: float, sum_xx: float, sum_y: float, sum_xy: float) -> Array:
    G = np.array([[m, sum_x], [sum_x, sum_xx]])
    return np.linalg.inv(G) @ np.array([sum_y, sum_xy])


def misprint(mine: First) -> list[int]:
    row = np.abs(mine.M_inv @ mine.M - np.eye(5)).max(axis=1).argmax()
    column = np.abs(mine.M @ mine.M_inv - np.eye(5)).max(axis=0).argmax()
    return [row, column]


def rent_weights(area: Array, distance: Array, rent: Array) -> Array:
    X_b = np.column_stack([np.ones(len(rent)), area, distance])
    return np.linalg.inv(X_b.T @ X_b) @ X_b.T @ rent


def per_square_foot(mine: First) -> float:
    return rent_weights(mine.area, mine.distance, mine.rent)[1] / SQUARE_FEET_IN_A_SQUARE_METRE


def predict_new(X: Array, y: Array, X_new: Array) -> Array:
    X_b = np.c_[np.ones(len(X)), X]
    w_full = np.linalg.inv(X_b.T @ X_b) @ X_b.T @ y
    return np.c_[np.ones(len(X_new)), X_new] @ w_full


def new_rent(mine: First) -> Array:
    return predict_new(np.c_[mine.area, mine.distance], mine.rent, np.array([[70, 4]]))


def rmse_gain(X: Array, y: Array) -> float:
    guessing = np.sqrt(np.mean((y - y.mean()) ** 2))
    fitting = np.sqrt(np.mean((y - predict_new(X, y, X)) ** 2))
    return guessing - fitting


def my_gain(mine: First) -> float:
    return rmse_gain(np.c_[mine.area, mine.distance], mine.rent)


def _totals(sample: Sample) -> tuple[float, ...]:
    x, y = sample.X[:, 0], sample.y
    return sample.m, x.sum(), x @ x, y.sum(), x @ y


QUESTIONS = by_name(
    Value(2, rows_and_mean),
    Value(2, hidden_line),
    Code(3, line_from_totals, _totals),
    Value(2, misprint),
    Code(3, rent_weights, lambda s: (s.X[:, 0], s.X[:, 1], s.y), sizes=[(4, 2), (7, 2), (40, 2)]),
    Value(2, per_square_foot, needs=rent_weights),
    Code(2, predict_new, lambda s: (s.X, s.y, s.X[1:] + 2)),
    Value(1, new_rent, needs=predict_new),
    Code(2, rmse_gain, lambda s: (s.X, s.y), sizes=TALL),
    Value(1, my_gain, needs=rmse_gain),
)
