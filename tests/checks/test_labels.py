"""Tables from pandas, polars and pyarrow: their names, types and row labels."""

import copy
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

from linreg_core import fit, mse, predict, train_linear_regression

a, b, y = [1.0, 2, 3, 4, 6], [4.0, 6, 8, 6, 4], np.array([2.0, 4, 5, 4, 7])
EXPECTED = fit(np.c_[a, b], y).predict(np.c_[a, b])
libraries = pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])


def textbook(X, y):
    w0, w = train_linear_regression(X, y)
    return lambda rows: predict(rows, w0, w)


routes = pytest.mark.parametrize("train", [textbook, lambda X, y: fit(X, y).predict])


@libraries
@routes
def test_columns_are_matched_by_name(table, train):
    model = train(table({"a": a, "b": b}), y)
    assert_allclose(model(table({"note": list("vwxyz"), "b": b, "a": a})), EXPECTED)
    assert_allclose(model(np.c_[a, b]), EXPECTED)
    assert_allclose(model(pd.DataFrame(np.c_[a, b])), EXPECTED)
    with pytest.raises(ValueError, match="needs a column 'b'"):
        model(table({"a": a, "c": b}))


@libraries
@routes
@pytest.mark.parametrize(
    ("column", "message"),
    [
        ([1.0, 2, None, 4, 5], "missing value .* row 2, column 'b'"),
        (["1", "2", "3 kg", "4", "5"], "'3 kg' in row 2, column 'b'"),
        (a, "Columns 'a' and 'b' carry"),
        (np.arange(5).astype("datetime64[ms]"), "'b' holds dates"),
    ],
)
def test_a_bad_column_is_named(table, train, column, message):
    with pytest.raises(ValueError, match=message):
        train(table({"a": a, "b": column}), y)


@routes
@pytest.mark.parametrize(
    "X",
    [
        pd.DataFrame({"a": a, "b": pd.Categorical(b)}),
        pd.Series(b, name="b", dtype="category"),
        pl.DataFrame({"a": a, "b": pl.Series(list("46864"), dtype=pl.Categorical)}),
        pa.table({"a": a, "b": pa.array(b).dictionary_encode()}),
    ],
)
def test_categories_are_not_taken_for_amounts(train, X):
    with pytest.raises(ValueError, match="'b' holds categories.* fit_table"):
        train(X, y)


@routes
@pytest.mark.parametrize("name", ["filled", "mask", "name", "dtype", "columns", "column_names"])
def test_any_name_will_do(train, name):
    X = pd.DataFrame({name: a, "b": b})
    assert_allclose(train(X, y)(X), EXPECTED)
    assert_allclose(train(X, y)(X.iloc[0]), EXPECTED[:1])


@pytest.mark.parametrize("function", [fit, train_linear_regression, mse])
def test_rows_with_no_label_in_common_are_refused(function):
    with pytest.raises(ValueError, match="different row labels"):
        function(pd.Series(a), pd.Series(y, index=range(5, 10)))


def test_a_category_that_the_model_never_saw_is_not_taken_for_the_baseline():
    X = pd.DataFrame({"a": a, "kind=b": [0, 1, 0, 1, 0]})
    model = fit(X, y)
    assert_allclose(model.predict(X.assign(**{"kind=c": 0})), model.predict(X))
    with pytest.raises(ValueError, match="'kind=c' that the model was not fitted with"):
        model.predict(X.assign(**{"kind=c": [1, 0, 0, 0, 0]}))


def test_weights_from_a_table_are_an_ordinary_array_that_keeps_its_names():
    X = pd.DataFrame({"a": a, "b": b})
    w0, w = train_linear_regression(X, y)
    plain = train_linear_regression(X.to_numpy(), y)[1]
    assert (repr(w), str(w), w.shape) == (repr(plain), str(plain), (2,))
    assert {type(w[0]), type(w.sum()), type(w @ w), type(w.mean())} == {np.float64}
    assert type(X.to_numpy() @ w) is np.ndarray
    for same in (w.copy(), w.round(12), 1 * w, copy.deepcopy(w), pickle.loads(pickle.dumps(w))):
        assert_allclose(predict(X[["b", "a"]], w0, same), EXPECTED)
    assert_allclose(predict(X[["b", "a"]], w0, w[::-1]), EXPECTED)
