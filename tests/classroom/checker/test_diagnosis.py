"""One wrong answer of each kind, with the cause and the spot that the feedback must give."""

import random

import numpy as np
import pytest

import linreg_core
from harness.cells import run_cell
from linreg_core.classroom import exercise
from linreg_core.classroom.checker.search import BROAD, runner
from linreg_core.classroom.checker.search.edits import edits
from linreg_core.classroom.exercises.kinds import EXERCISES, Task

OFF = "d = G @ G_inv - np.eye(len(G))\n"
LOOP = "total = 0\nfor i in range({}len(y)):\n    total {} (y[i] - predictions[i]) ** 2\n"
ROOT = "return (total / len(y)) ** 0.5"
PAIRS = "n = X.shape[1]\nG = {}\nfor i in range(n):\n    for j in range(n):\n"
PAIRS += "        G[i][j] = X[:, i] @ X[:, j]\nreturn G"
ENDS = "low, high = estimates - 2 * errors, estimates + 2 * errors\n"
HALF_MENDED = """model = linreg_core.fit(X[~held_out], y)
return linreg_core.rmse(y[held_out], model.predict(X[held_out]))"""
ALL_ONES = """D = np.ones((X_b.shape[1], X_b.shape[1]))
D[0, 0] = 0
return np.linalg.inv(X_b.T @ X_b + strength * D) @ X_b.T @ y"""

SLIPS = [
    ("multiplications", "return m * n ^ 2", "caret", "^"),
    ("multiplications", "return m * n * 2", "wrong_operator", "*"),
    ("multiplications", "return (m * n) ** 2", "grouping", "(m * n)"),
    ("identity_error", OFF + "return abs(d).max", "not_called", "abs(d).max"),
    ("identity_error", OFF + "return abs(d).min()", "wrong_function", "min"),
    ("identity_error", OFF + "return max(abs(d))", "wrong_axis", "max(abs(d))"),
    ("count_bad_entries", OFF + "return np.sum(abs(d) > 0.01)", "typed_number", "0.01"),
    ("gram_entry", "return X[:, i] @ X[:, -1]", "typed_number", "-1"),
    ("gram_entry", "return X[:, i] @ X[j]", "wrong_index", "X[j]"),
    ("gram_entry", "return X[:, i] @ X[:, :j]", "wrong_index", ":j"),
    ("gram_entry", "return X[:, i] @ X[:, j - 1]", "off_by_one", "- 1"),
    ("gram_entry", "return X[:, i] @ j", "wrong_part", "j"),
    ("gram_matrix", "return X.T() @ X", "call_brackets", "()"),
    ("gram_matrix", "return X.tranpose() @ X", "unknown_name", "X.tranpose"),
    ("gram_matrix", PAIRS.format("[[0] * n] * n"), "plain_list", "[[0] * n] * n"),
    ("gram_matrix", PAIRS.format("np.zeros((n, n), int)"), "integers", "np.zeros((n, n), int)"),
    (
        "column_means",
        "n = table.shape[1]\nreturn np.array([sum(table[:, j]) / n for j in range(n)])",
        "wrong_size",
        "n",
    ),
    ("column_means", "return w0", "notebook_variable", "w0"),
    ("fill_gaps", "for gap in new:\n    gap = 0\nreturn new", "thrown_away", "gap = 0"),
    ("ridge", ALL_ONES, "wrong_function", "np.ones"),
    ("weighted_sums", "return w @ X", "wrong_order", "w X"),
    ("weighted_sums", "return X.T @ w", "transpose", ".T"),
    ("weighted_sums", "return X @ w + w0", "notebook_variable", "w0"),
    ("weighted_sums", "return cars @ w", "notebook_variable", "cars"),
    ("add_bias_column", "return np.c_[np.ones(9), X]", "typed_number", "9"),
    ("add_bias_column", "return np.c_[np.ones(X.size), X]", "wrong_size", "X.size"),
    ("centre", "return X - X.sum(axis=1) / len(X)", "wrong_axis", "axis=1"),
    ("safe_gram_matrix", "X.astype(float)\nreturn X.T @ X", "thrown_away", "X.astype(float)"),
    ("safe_gram_matrix", "F = X * 1.0\nreturn X.T @ X", "thrown_away", "X"),
    ("rmse", LOOP.format("", "+=") + "    " + ROOT, "indentation", ROOT),
    ("rmse", LOOP.format("", "=") + ROOT, "overwritten", "="),
    ("rmse", LOOP.format("1, ", "+=") + ROOT, "off_by_one", "1"),
    ("rmse", "θ = np.mean((y - predictions) ** 2)\nreturn θ ** 1/2", "grouping", "1/2"),
    ("rmse", "return np.sum((y + predictions) ** 2) ** 0.5", "no_mean", "+"),
    ("shadow_matrix", "G = X_b.T @ X_b\nreturn X_b @ G @ X_b.T", "missing_step", "G"),
    ("shadow_matrix", "G = X_b.T @ X_b\nreturn X_b @ G**-1 @ X_b.T", "one_over", "G**-1"),
    (
        "coverage",
        ENDS + "return np.mean(low < truth < high)",
        "array_as_truth",
        "low < truth < high",
    ),
    ("is_inverse", OFF + "return abs(d).max() < 1e-16", "wrong_number", "1e-16"),
    ("is_inverse", "return np.allclose(G * G_inv, np.eye(len(G)))", "wrong_operator", "*"),
    ("predict", "return (w0 + X * w).sum(axis=0)", "intercept_repeated", "axis=0"),
    ("predict", "return (w0 + X @ w).sum(axis=1)", "spare_step", "( ).sum(axis=1)"),
    ("gradient", "return 2 * X_b.T @ (y - X_b @ w_full)", "wrong_part", "2"),
    ("held_out_rmse", HALF_MENDED, "wrong_index", "y"),
    (
        "held_out_rmse",
        HALF_MENDED.replace("X[~held_out], y", "X[~held_out], y[-held_out]"),
        "wrong_operator",
        "-held_out",
    ),
    ("safe_gram_matrix", "return X.T.astype(np.float) @ X", "unknown_name", "np.float"),
    (
        "predict_prices",
        "return np.c_[np.ones(len(X)), X] @ np.concatenate([w0, w])",
        "call_brackets",
        "([w0, w])",
    ),
    # Each of these once passed, or was told of a mistake that it had not made.
    ("is_best_fit", "return np.all(X_b.T @ (y - X_b @ w_full) < 1e-6)", "no_abs", ""),
    ("identity_error", OFF + "return np.mean(np.abs(d))", "averaged", ""),
    ("identity_error", "return 0", "unused_argument", ""),
    ("is_inverse", "return np.allclose(G, G_inv)", "no_product", ""),
    ("is_inverse", OFF + "return np.all(d < 1e-8)", "no_abs", ""),
    ("is_inverse", OFF + "return np.all(d == 0)", "exact", ""),
    ("noisy_targets", "return 4 * x + 3", "no_noise", ""),
    ("noisy_targets", "np.random.seed(1)\nreturn np.random.normal(4 + 3 * x)", "seeded", ""),
    ("column_mse", "return np.mean((y_column - predictions.ravel()) ** 2)", "broadcast", ""),
    ("rmse", "return round(np.mean((y - predictions) ** 2) ** 0.5, 3)", "rounded", "round( , 3)"),
    ("gram_matrix", "return gram_matrix(X)", "calls_itself", ""),
    ("gram_matrix", "print(X.T @ X)", "no_return", ""),
    ("gram_matrix", "G = X.T @ X\nX[0] = 0\nreturn G", "changed_input", ""),
    ("gram_matrix", "G = X.T @ X\nreturn ...", "blank_left", "..."),
    ("gram_matrix", "return linreg_core.gram_matrix(X)", "used_library", ""),
]


def marked(feedback):
    lines = feedback.block.split("\n")
    pairs = [(a, b) for a, b in zip(lines, lines[1:], strict=False) if b and not b.strip(" ^")]
    kept = [
        c if mark == "^" else " " for a, b in pairs for c, mark in zip(a, b + " ", strict=False)
    ]
    return " ".join("".join(kept).split())


@pytest.mark.parametrize(("name", "body", "cause", "spot"), SLIPS)
def test_the_slip_is_named_and_marked(check, name, body, cause, spot):
    feedback = check(name, body, w0=5.0, cars=np.ones((9, 3)))
    assert (feedback.verdict, marked(feedback)) == ((name, "failed", cause), spot)


def test_a_shape_error_gives_both_shapes(check):
    text = check("gram_entry", "return X[:, i] @ X.T").text
    assert "`X[:, i]` is a flat array of length 3" in text and "shape 2×3" in text


def test_shapes_are_given_even_where_no_copy_may_run(check):
    text = check("weighted_sums", "import os\nreturn w @ X").text
    assert "`return w @ X`" in text and "length 1" in text and "shape 3×1" in text


def test_a_slip_in_a_helper_is_marked_there(check):
    body = "n = range(X.shape[1])\nreturn [[entry(X, i, j) for j in n] for i in n]"
    helper = "def entry(X, i, j):\n    return X[:, i] @ {}"
    assert marked(check("gram_matrix", body, helper.format("X[j]"))) == "X[j]"
    assert "calls `entry`" in check("gram_matrix", body, helper.format("...")).text


def test_a_constant_of_the_students_own_is_not_blamed(check):
    body = "(a, b), (c, d) = G\nreturn np.array([[d, b], [c, a]]) * SIGNS / (a * d + b * c)"
    assert marked(check("invert_2x2", body, SIGNS=np.array([[1, -1], [-1, 1]]))) == "+"


def test_a_return_after_a_continue_is_not_blamed(check):
    body = "for d in X_b.T @ (y + X_b @ w_full):\n    if abs(d) < 1e-6:\n        continue\n"
    assert marked(check("is_best_fit", body + "    return False\nreturn True")) == "+"


def test_a_print_or_a_comment_is_no_attempt_but_an_edit_is(check):
    starter = "return np.mean((y_column - predictions) ** 2)"
    looked = check("column_mse", f"print(y_column.shape)  # why?\n{starter}")
    assert (looked.verdict.state, looked.printed) == ("waiting", "(3, 1)")
    assert check("column_mse", f"{starter} + 0").verdict.state == "failed"


@pytest.mark.parametrize(
    "name",
    [
        "add_bias_column",
        "gram_matrix",
        "identity_error",
        "normal_equation",
        "train_linear_regression",
        "predict",
        "rmse",
    ],
)
def test_the_librarys_function_is_no_answer(name):
    assert exercise(name).check(getattr(linreg_core, name)).cause == "used_library"


@pytest.mark.parametrize(
    "cell",
    [
        "def f(X): return 2 * X.T @ X",
        "if True:\n\tdef f(X):\n\t\tG = '''\nθ'''\n\t\treturn 2 * X.T @ X",
        "def f(X):\r\n    return (2  # twice\r\n        * X.T\r\n        @ X)\r\n",
        "def f(X):\n    text = f'é{X.shape!r:>{len(X)}}'[:0]\n    return 2 * X.T @ X + len(text)",
        "def f(X, *rest, k=2):\n    match k:\n        case 2:\n            return k * X.T @ X",
        "def f(X):\n    def g(A):\n        return (B := A.T) @ A + B @ A\n    return g(X)",
        "import functools\ndef g(k, X):\n    return k * X.T @ X\nf = functools.partial(g, 2)",
        "def twice(g):\n    return lambda X: 2 * g(X)\n@twice\ndef f(X):\n    return X.T @ X",
        "class A:\n    def f(self, X):\n        return 2 * X.T @ X\nf = A().f",
        "f, g = lambda X: 2 * X.T @ X, lambda X: X",
    ],
)
def test_code_of_any_layout_is_read(cell, monkeypatch):
    monkeypatch.setattr(runner, "SEARCH_SECONDS", 0.1)
    assert exercise("gram_matrix").check(run_cell(cell)["f"]).verdict.state == "failed"


def test_any_two_slips_get_a_verdict(monkeypatch):
    monkeypatch.setattr(runner, "SEARCH_SECONDS", 0.02)
    choose, judged = random.Random(1), 0
    for item in EXERCISES.values():
        if isinstance(item, Task):
            program = item.bench.program
            first, second = choose.sample([*edits(program, BROAD)], 2)
            try:
                cell = run_cell(
                    program.edited(first.changes + second.changes) or "", _np=np, **program.outside
                )
            except SyntaxError:
                continue
            if item.name in cell:
                assert item.check(cell[item.name]).text
                judged += 1
    assert judged > 15
