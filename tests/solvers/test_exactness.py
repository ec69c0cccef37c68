"""Every reported number, each by its own size, against a solution in exact fractions."""

from fractions import Fraction
from math import sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_core import add_bias_column, fit, train_linear_regression
from linreg_core.solvers import careful, problem, quick, textbook

fractions = np.vectorize(Fraction, otypes=[object])


def exactly(X, y, intercept=True, ridge=0.0):
    A = add_bias_column(X) if intercept else X
    m, k = A.shape
    entries = fractions(np.c_[np.ones(m), A, y])
    scale = max(entry.denominator for entry in entries.flat)
    whole = np.vectorize(lambda f: f.numerator * (scale // f.denominator), otypes=[object])(entries)
    sums = (whole.T @ whole) * Fraction(1, scale**2)
    G, Xty, yty = sums[1:-1, 1:-1], sums[1:-1, -1], sums[-1, -1]
    penalty = np.diag([0 if intercept and j == 0 else ridge for j in range(k)])
    rows = np.c_[G + fractions(penalty.astype(float)), fractions(np.eye(k))]
    for i in range(k):
        pivot = rows[i] / rows[i, i]
        rows = rows - np.outer(rows[:, i], pivot)
        rows[i] = pivot
    G_inv = rows[:, k:]
    w = G_inv @ Xty
    left = yty - 2 * w @ Xty + w @ G @ w
    total = yty - sums[0, -1] ** 2 / m if intercept else yty
    return SimpleNamespace(
        w_full=w.astype(float),
        standard_errors=np.sqrt((left / (m - k) * G_inv.diagonal()).astype(float)),
        sensitivity=np.sqrt(G_inv.diagonal().astype(float)),
        rmse=sqrt(left / m),
        r_squared=float(1 - left / total),
        predict=lambda rows: (fractions(rows) @ w).astype(float),
        leverage=lambda rows: ((fractions(rows) @ G_inv) * fractions(rows)).sum(1).astype(float),
    )


def hard_problem(seed, rows):
    """Columns that may be far from zero, nearly parallel, whole, evenly spaced or in wild units."""
    random = np.random.default_rng(seed)

    def power(low, high, otherwise):
        return 10 ** random.uniform(low, high) if random.random() < 0.5 else otherwise

    X = random.normal(size=(rows, random.integers(1, 4)))
    if random.random() < 0.3:
        X[:, 0] = np.arange(rows) / 64
    closeness = power(-8, -1, 1)
    X[:, 1:2] = X[:, :1] + X[:, 1:2] * closeness
    X[:, -1] += power(0, 11, 0) * closeness
    w = [power(-9, 0, 1) for _ in X.T]
    y = power(-6, 9, 3) + X @ w + random.normal(size=rows) * power(-15, 3, 1)
    return X * [power(-12, 12, 1) for _ in X.T], y


def assert_right(X, y, intercept=True, ridge=0.0):
    model, truth = fit(X, y, intercept, ridge), exactly(X, y, intercept, ridge)
    tolerance = 1e-12 if len(y) < 1000 else 1e-8
    size = np.abs(y).max()
    unseen = 1e-25 * size  # even the extra digits end somewhere
    allowed = tolerance * np.abs(truth.w_full) + unseen * truth.sensitivity
    assert (np.abs(model.w_full - truth.w_full) <= allowed).all()
    assert_allclose(model.rmse, truth.rmse, tolerance, atol=unseen)
    # What comes from (XᵀX)⁻¹ is as sure as rounding the centred columns leaves it.
    centred = X - X.mean(axis=0) if intercept else X
    tolerance += 1e-14 * np.linalg.cond(centred / np.linalg.norm(centred, axis=0))
    assert_allclose(model.r_squared, truth.r_squared, 100 * tolerance)
    if ridge:
        return
    rows = add_bias_column(X[:5]) if intercept else X[:5]
    assert_allclose(model.standard_errors, truth.standard_errors, tolerance)
    assert_allclose(np.sqrt(model.covariance.diagonal()), truth.standard_errors, tolerance)
    assert_allclose(model.leverage(X[:5]), truth.leverage(rows), tolerance, atol=tolerance)
    assert_allclose(model.predict(X[:5]), truth.predict(rows), atol=10 * tolerance * size)


@pytest.fixture
def steps_taken(monkeypatch):
    taken = []

    def watch(module, name):
        step = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: taken.append(name) or step(*given))

    watch(quick, "corrected")
    watch(careful, "by_qr")
    watch(careful, "refined")
    return taken


@pytest.mark.parametrize(
    ("sizes", "seeds", "routes"),
    [
        ([6, 40], 100, {"", "by_qr refined"}),
        ([problem.SMALL - 1], 6, {"", "by_qr refined"}),
        ([problem.SMALL], 36, {"", "corrected", "corrected refined", "by_qr refined"}),
    ],
)
def test_fit_is_right_by_every_route(sizes, seeds, routes, steps_taken):
    seen = set()
    for seed in range(seeds):
        steps_taken.clear()
        ridge = 10.0 ** (seed % 13 - 6) if seed % 4 == 3 else 0.0
        assert_right(*hard_problem(seed, sizes[seed % len(sizes)]), seed % 5 != 4, ridge)
        seen.add(" ".join(steps_taken))
    assert seen == routes


@pytest.mark.parametrize("side", [0.5, 2])
@pytest.mark.parametrize("threshold", ["magnification", "distance", "huge", "tiny"])
def test_both_sides_of_each_limit_of_the_quick_route(threshold, side, steps_taken):
    a, b, noise = np.random.default_rng(0).normal(size=(3, problem.SMALL))
    X = {
        "magnification": np.c_[a, a + b / sqrt(side * quick.WORST_MAGNIFICATION)],
        "distance": np.c_[a + side * quick.FARTHEST],
        "huge": np.c_[a * sqrt(side * quick.HUGE / len(a))],
        "tiny": np.c_[a * sqrt(quick.TINY / side / len(a))],
    }[threshold]
    assert_right(X, a + noise)
    assert ("by_qr" in steps_taken) == (side > 1)


@pytest.mark.parametrize("rows", [11, 12, 13, 32, 33, 125])
@pytest.mark.parametrize("noise", [1, 1e-14])
def test_block_boundaries(rows, noise, monkeypatch):
    monkeypatch.setattr(quick, "MOST_ROWS", 8)
    monkeypatch.setattr(careful, "QR_BLOCK", 1)
    monkeypatch.setattr(careful, "EXACT_BLOCK", 1)
    X = np.random.default_rng(rows).normal(size=(rows, 3))
    assert_right(X[:, :2], 1 + X @ [1, 2, noise])


@pytest.mark.parametrize("features", [quick.FEW_COLUMNS - 3, quick.FEW_COLUMNS - 2])
def test_both_ways_to_accumulate(features):
    X = np.random.default_rng(0).normal(size=(30, features + 1))
    assert_right(X[:, 1:], 1 + X.sum(axis=1))


def test_a_tiny_miss_among_huge_columns():
    random = np.random.default_rng(0)
    a = random.uniform(0, 1e9, 5000)
    X = np.c_[a, a + 4e5 * random.normal(size=5000)]
    assert_right(X, X.sum(axis=1) + 1e-3 * random.normal(size=5000))


@pytest.mark.parametrize("noise", [0, 1, 1e4])
def test_thirteen_digits_on_a_polynomial_of_degree_five(noise):
    X = np.arange(21.0)[:, None] ** np.arange(1, 6)
    y = 1 + X.sum(axis=1) + noise * np.random.default_rng(0).integers(-999, 999, 21)
    model, truth = fit(X, y), exactly(X, y)
    for number in ("w_full", "standard_errors", "rmse", "r_squared"):
        assert_allclose(getattr(model, number), getattr(truth, number), 1e-13)


@pytest.mark.parametrize("rows", [5, 3000])
def test_what_is_exactly_zero_is_reported_as_zero(rows):
    x = np.arange(rows) - (rows - 1) / 2
    perfect, unrelated = fit(np.c_[x, x**2], 3 * x), fit(x, x**2)
    assert (perfect.w_full.tolist(), perfect.rmse, perfect.r_squared) == ([0, 3, 0], 0, 1)
    assert (unrelated.weights[0], unrelated.r_squared) == (0, 0)


def test_textbook_is_right_in_every_weight_or_refuses(steps_taken):
    seen = set()
    for seed in range(120):
        X, y = hard_problem(seed, 40)
        steps_taken.clear()
        try:
            w_full = np.hstack(train_linear_regression(X, y))
        except textbook.TooFewDigits:
            X_b = add_bias_column(X)
            condition = np.linalg.cond(X_b / np.linalg.norm(X_b, axis=0)) ** 2
            assert condition > 0.99 * textbook.WORST_CONDITION
            seen.add("refused")
        else:
            like_zero = np.minimum(1e-9, 1e-11 * np.abs(y).max() / np.r_[1, np.abs(X).mean(axis=0)])
            truth = exactly(X, y).w_full
            assert (np.abs(w_full - truth) <= 1e-6 * np.abs(truth) + like_zero).all()
            seen.add(" ".join(steps_taken))
    assert seen == {"", "refined", "refused"}


@pytest.mark.parametrize(
    "t",
    [1.7e9 + 20 * np.arange(10_000.0), np.arange(1e6, 1e6 + 200), 1.7e12 + 1e6 * np.arange(999)],
)
def test_textbook_intercept_far_from_the_data(t):
    assert_allclose(np.hstack(train_linear_regression(t, 3 + 2 * t)), [3, 2], 1e-7)


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e-140, 1e-200), (1e100, 1e-200), (1, 1e200)])
def test_textbook_in_extreme_units(x_unit, y_unit):
    X, y = np.arange(1, 6) * x_unit, np.array([2, 4, 5, 4, 5]) * y_unit
    w_full = np.hstack(train_linear_regression(X, y))
    assert_allclose(w_full, [2.2 * y_unit, 0.6 * y_unit / x_unit], 1e-7)
