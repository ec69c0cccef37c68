"""What must hold for any data."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from linreg_core import add_bias_column, fit, train_linear_regression
from linreg_core.classroom.truth import exact_weights
from linreg_core.solvers import exact

seeds = st.integers(0, 2**32 - 1)


def textbook(X, y):
    return np.hstack(train_linear_regression(X, y))


def fitted(X, y):
    return fit(X, y).w_full


both_routes = pytest.mark.parametrize("route", [textbook, fitted])


@st.composite
def problems(draw):
    random = np.random.default_rng(draw(seeds))
    features = draw(st.integers(1, 9))
    X = random.normal(size=(features + draw(st.integers(4, 40)), features))
    return X, X.sum(axis=1) + random.normal(size=len(X))


@both_routes
@given(problems())
def test_residuals_are_orthogonal_to_the_columns(route, problem):
    X, y = problem
    X_b = add_bias_column(X)
    assert_allclose(X_b.T @ (y - X_b @ route(X, y)), 0, atol=1e-10)


@both_routes
@given(problems(), st.floats(-50, 50), st.integers(-30, 30))
def test_shifting_and_scaling_a_column(route, problem, shift, power):
    X, y = problem
    before, moved = route(X, y), X.copy()
    moved[:, 0] = (X[:, 0] + shift) * 10.0**power
    after = route(moved, y)
    after[1] *= 10.0**power
    after[0] += shift * after[1]
    assert_allclose(after, before, atol=1e-8)


@both_routes
@given(problems(), seeds)
def test_row_order_does_not_matter(route, problem, seed):
    X, y = problem
    order = np.random.default_rng(seed).permutation(len(y))
    assert_allclose(route(X[order], y[order]), route(X, y), atol=1e-11)


@both_routes
@given(problems(), st.floats(0.1, 100), st.floats(-100, 100))
def test_a_combination_of_columns_is_refused(route, problem, factor, offset):
    X, y = problem
    with pytest.raises(ValueError, match=rf"X\[:, {X.shape[1]}\].* carry the same information"):
        route(np.c_[X, factor * X[:, 0] + 2 * X[:, -1] + offset], y)


@given(seeds, st.integers(1, 300))
def test_exact_products_survive_cancellation(seed, terms):
    random = np.random.default_rng(seed)
    row, vector = random.normal(size=(1, terms)), random.normal(size=terms)
    rounded = row @ vector
    truth = sum(Fraction(a) * Fraction(b) for a, b in zip(row[0], vector, strict=True))
    got = exact.add([-rounded, *exact.product(exact.cut(vector, terms), exact.cut(row.T, terms))])
    assert abs(got[0] - float(truth - Fraction(rounded[0]))) < 1e-26


def test_exact_weights_on_an_example_worked_by_hand():
    assert exact_weights([[1, 1], [1, 2], [1, 3]], [1, 2, 2]).tolist() == [2 / 3, 1 / 2]
