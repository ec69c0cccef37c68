"""What (XᵀX)⁻¹ also gives, against statsmodels and SciPy."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.regression.linear_model import OLS

from linreg_core import add_bias_column, datasets, fit
from linreg_core.solvers.student import t_multiplier

x, y = np.arange(1.0, 6), np.array([2, 4, 5, 4, 5])
QUESTIONS = [
    lambda model: model.covariance,
    lambda model: model.confidence_intervals(),
    lambda model: model.predict_interval([1]),
]


@pytest.mark.parametrize("spare_rows", [1, 2, 3, 7, 30, 41, 100, 5000, 10**6, 10**9])
def test_t_is_scipys(spare_rows):
    for level in (0.01, 0.5, 0.95, 0.99, 0.999999):
        expected = stats.t.isf((1 - level) / 2, spare_rows)
        assert t_multiplier(level, spare_rows) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("rows", [6, 3000])
@pytest.mark.parametrize("noise", [1, 1e-4])
@pytest.mark.parametrize("intercept", [True, False])
def test_equal_to_statsmodels(rows, noise, intercept):
    random = np.random.default_rng(rows)
    X, new = random.normal(3, 1, (rows, 3)), random.normal(3, 4, (7, 3))
    target = X.sum(axis=1) + random.normal(0, noise, rows)
    design = add_bias_column if intercept else np.asarray
    ours, theirs = fit(X, target, intercept), OLS(target, design(X)).fit()
    bands = theirs.get_prediction(design(new))
    assert_allclose(ours.w_full, theirs.params, 1e-7)
    assert_allclose(ours.covariance, theirs.cov_params(), 1e-7)
    assert_allclose(ours.confidence_intervals(0.9), theirs.conf_int(0.1), 1e-7)
    assert_allclose(ours.predict_interval(new), bands.conf_int(obs=True), 1e-9)
    assert_allclose(ours.predict_interval(new, 0.5, mean=True), bands.conf_int(alpha=0.5), 1e-9)
    assert_allclose(ours.leverage(X), theirs.get_influence().hat_matrix_diag, 1e-9)


@pytest.mark.parametrize("question", [*QUESTIONS, lambda model: model.leverage([1])])
def test_ridge_says_why_there_is_no_answer(question):
    with pytest.raises(ValueError, match="Ridge shrinks"):
        question(fit(x, y, ridge=1))


@pytest.mark.parametrize("question", QUESTIONS)
def test_no_spare_rows(question):
    with pytest.raises(ValueError, match="estimate the noise"):
        question(fit([0, 2], [4, 10]))


@pytest.mark.parametrize("level", [95, 0, 1, np.nan, "0.95", None])
def test_bad_level(level):
    with pytest.raises(ValueError, match="level must lie"):
        fit(x, y).confidence_intervals(level)


def test_new_rows_are_encoded_then_matched_by_name():
    X, price = datasets.cars()
    plain = fit(pd.DataFrame(X, columns=list("abc")), price)
    model = replace(plain, encode=pd.DataFrame)
    rows = {"c": X[:, 2], "a": X[:, 0], "b": X[:, 1]}
    for method in ("predict", "predict_interval", "leverage"):
        assert_allclose(getattr(model, method)(rows), getattr(plain, method)(X))


def test_notes_are_shown_as_text():
    model = replace(fit(x, y), notes=("Dropped <b>, $1 and $2.",))
    assert repr(model).endswith("\nDropped <b>, $1 and $2.")
    assert "Dropped &lt;b&gt;, <span>$</span>1" in model._repr_html_()
