import subprocess
import sys
import tracemalloc
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from harness.nist import load_problems
from linreg_core import add_bias_column, datasets, fit, r_squared, rmse, train_linear_regression
from linreg_core.classroom.truth import correct_digits, exact_weights

NIST = load_problems()


@pytest.mark.skipif(not NIST, reason="set NIST_CERTIFIED to the file of NIST's problems")
@pytest.mark.parametrize("name", NIST or [None])
def test_nist(name):
    X, y, certified = NIST[name]
    model = fit(X, y, intercept=certified["intercept"])
    wanted = 7 if name == "Filip" else 13
    assert correct_digits(model.w_full, certified["weights"]) >= wanted
    assert correct_digits(model.standard_errors, certified["standard_errors"]) >= wanted
    assert correct_digits(model.r_squared, certified["r_squared"]) >= wanted


@pytest.mark.parametrize("rows", [30, 25_001])
@pytest.mark.parametrize("features", [1, 12])
@pytest.mark.parametrize("noise", [1, 1e-4])
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("order", "CF")
def test_every_route_gives_the_textbook_statistics(rows, features, noise, bias, order):
    random = np.random.default_rng(0)
    X = np.asarray(random.normal(3, 1, (rows, features)), order=order)
    y = bias + X.sum(axis=1) + random.normal(0, noise, rows)
    A = add_bias_column(X) if bias else X
    w = np.linalg.lstsq(A, y)[0]
    variance = np.sum((y - A @ w) ** 2) / (rows - len(w))
    model = fit(X, y, intercept=bias)
    assert_allclose(model.predict(X), A @ w, rtol=1e-10, atol=1e-11)
    assert_allclose(model.standard_errors**2, variance * np.diag(np.linalg.inv(A.T @ A)), 1e-8)
    assert model.rmse == pytest.approx(rmse(y, A @ w), rel=1e-9)
    if bias:
        assert model.r_squared == pytest.approx(r_squared(y, A @ w), rel=1e-11)


@pytest.mark.parametrize("ridge", [4.0**-15, 4.0, 4.0**20])
@pytest.mark.parametrize("rows", [2, 40])
@pytest.mark.parametrize("bias", [True, False])
def test_ridge_spares_the_intercept_and_takes_dependent_columns(ridge, rows, bias):
    x, y = datasets.noisy_line(rows)
    X = np.c_[x, x, x**2]
    A = add_bias_column(X) if bias else X
    extra_rows = ridge**0.5 * np.eye(3 + bias)[bias:]
    truth = exact_weights(np.vstack([A, extra_rows]), np.r_[y, 0, 0, 0])
    model = fit(X, y, intercept=bias, ridge=ridge)
    assert_allclose(model.w_full, truth, rtol=1e-9)
    assert model.rmse == pytest.approx(rmse(y, A @ truth), abs=1e-12)
    assert np.isnan(model.standard_errors).all()


@pytest.mark.parametrize("ridge", [-1, np.nan, np.inf, "1", None])
def test_bad_ridge(ridge):
    with pytest.raises(ValueError, match="ridge must be"):
        fit([1, 2, 3], [1, 2, 2], ridge=ridge)


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e200, 1), (1e-200, 1), (1, 1e200), (1, 1e-200)])
def test_numbers_too_extreme_to_square(x_unit, y_unit):
    model = fit(np.arange(1, 6) * x_unit, np.array([2, 4, 5, 4, 5]) * y_unit)
    assert_allclose([model.weights[0] * x_unit / y_unit, model.r_squared], 0.6, rtol=1e-13)


def test_dependence_is_found_among_many_rows():
    X = np.random.default_rng(0).normal(size=(200_000, 3))
    with pytest.raises(ValueError, match=r"X\[:, 0\], X\[:, 2\] and X\[:, 3\] carry"):
        fit(np.c_[X, X[:, 0] - X[:, 2]], X[:, 1])


def test_dependence_is_judged_by_the_digits_that_were_stored():
    celsius = np.array([0, 5.3, 12.1, 20.7, 31.9], np.float32)
    with pytest.raises(ValueError, match="and the bias column carry the same"):
        fit(np.c_[celsius, celsius * 1.8 + 32], [2, 4, 5, 4, 5])


def test_a_ridge_too_weak_to_register_says_so():
    with pytest.raises(ValueError, match="ridge=1 is lost"):
        fit(np.outer([1, 2, 4], [1e16, 1e16]), [1, 2, 3], ridge=np.uint64(1))


def test_an_outlier_does_not_become_the_centre():
    x, noise = np.random.default_rng(0).normal(size=(2, 2000))
    y = x + noise
    x[0] = y[0] = 1e12
    assert fit(x, y).intercept == pytest.approx(exact_weights(add_bias_column(x), y)[0], rel=1e-5)


def test_no_spare_rows_means_no_standard_errors():
    model = fit([0, 2], [4, 10])
    assert model.predict(1) == [7]
    assert (model.intercept, model.named_weights) == (4, {"x1": 3})
    assert np.isnan(model.standard_errors).all() and "n/a" in repr(model)


def test_millions_are_written_out():
    assert "  1234570 " in repr(fit([0, 1, 2], [0, 1234567, 2469134]))


def test_names_stay_text():
    X, y = datasets.cars()
    model = fit(pd.DataFrame(X, columns=["<b>x</b>", "cost $a$", "fame"]), y)
    assert "<b>x</b>" in repr(model)
    assert "<code>&lt;b&gt;x&lt;/b&gt;</code>" in model._repr_html_()
    with pytest.raises(ValueError, match="Two columns are called 'a'"):
        fit(pd.DataFrame(X, columns=["a", "b", "a"]), y)


@pytest.mark.parametrize("closeness", [1, 1e-7, 0])
def test_a_large_x_is_not_copied_even_to_refuse_it(closeness):
    X = np.random.default_rng(0).normal(size=(50_000, 20))
    X[:, 1] = X[:, 0] + closeness * X[:, 1]
    y = X.sum(axis=1)
    tracemalloc.start()
    with nullcontext() if closeness else pytest.raises(ValueError, match="same information"):
        fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 2


def test_the_summary_names_nearly_dependent_columns():
    a, b, c, d, y = np.random.default_rng(0).normal(size=(5, 200))
    X = pd.DataFrame({"a": a, "far": d + 1e9, "b": b, "sum": (a + b + c / 100) * 1e6})
    assert repr(fit(X, y)).endswith("hard to tell apart: 'a', 'b' and 'sum'.")
    assert "hard to tell apart" in fit(X, y)._repr_html_()
    assert "apart" not in repr(fit(X.drop(columns="b"), y)) + repr(fit(X, y, ridge=1))


@pytest.mark.parametrize("route", [fit, train_linear_regression])
def test_weights_too_large_for_float64_are_refused(route):
    with pytest.raises(ValueError, match="too large for float64"):
        route(np.arange(5) * 1e-140, np.arange(5) * 1e200)


def test_import_loads_nothing_heavier_than_numpy():
    code = "import sys, linreg_core; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "matplotlib", "ipywidgets", "IPython", "scipy"} & set(loaded)
