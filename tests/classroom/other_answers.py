"""For every task, a right answer that is written differently from its solution."""

import numpy as np

import linreg_core


def weights(X, y):
    return np.linalg.lstsq(X, y)[0]


def ridge(X_b, y, strength):
    extra = strength**0.5 * np.eye(X_b.shape[1])[1:]
    return weights(np.vstack([X_b, extra]), np.r_[y, np.zeros(len(extra))])


def descend(X_b, y, rate, steps):
    if steps == 0:
        return np.zeros(X_b.shape[1])
    w = descend(X_b, y, rate, steps - 1)
    return w - 2 * rate * np.mean(X_b * (X_b @ w - y)[:, None], axis=0)


def complete_rows(X, y):
    keep = [i for i in range(len(y)) if np.isfinite([*X[i], y[i]]).all()]
    return [X[keep], y[keep]]


def train_linear_regression(X, y):
    w0, *w = linreg_core.normal_equation(linreg_core.add_bias_column(X), y)
    return [w0, w]


def held_out_rmse(X, y, held_out):
    w0, w = linreg_core.train_linear_regression(X[~held_out], y[~held_out])
    return linreg_core.rmse(y[held_out], w0 + X[held_out] @ w)


OTHER_ANSWERS = {
    "weighted_sums": lambda X, w: [sum(a * b for a, b in zip(row, w, strict=True)) for row in X],
    "add_bias_column": lambda X: [[1, *row] for row in X],
    "predict_prices": lambda X, w0, w: X.dot(w) + w0,
    "gram_entry": lambda X, i, j: sum(row[i] * row[j] for row in X),
    "gram_matrix": lambda X: np.einsum("ki,kj", X, X),
    "invert_2x2": np.linalg.inv,
    "identity_error": lambda G, H: max(abs(G.dot(H) - np.identity(len(G))).flat),
    "is_inverse": lambda G, H: linreg_core.identity_error(G, H) < 1e-6,
    "count_bad_entries": lambda G, H, t: np.count_nonzero((G @ H - np.eye(len(G))) ** 2 > t**2),
    "normal_equation": lambda X, y: np.linalg.solve(X.T @ X, X.T @ y),
    "train_linear_regression": train_linear_regression,
    "predict": lambda X, w0, w: np.dot(X, w) + w0,
    "noisy_targets": lambda x: np.random.default_rng().normal(4 + 3 * x),
    "rmse": lambda y, p: np.linalg.norm(p - y) / len(y) ** 0.5,
    "column_mse": lambda y, p: ((y - p.reshape(-1, 1)) ** 2).mean(),
    "gradient": lambda X, y, w: 2 * (X.T @ X @ w - X.T @ y) / len(X),
    "is_best_fit": lambda X, y, w: bool(np.allclose(w, weights(X, y))),
    "shadow_matrix": lambda X: np.linalg.qr(X).Q @ np.linalg.qr(X).Q.T,
    "standard_errors": lambda X, sigma: sigma * np.linalg.norm(np.linalg.pinv(X), axis=1),
    "estimate_sigma": lambda X, y, w: np.std(y - X @ w, ddof=X.shape[1]),
    "coverage": lambda e, errors, truth: np.mean(abs(e - truth) < 2 * errors),
    "safe_gram_matrix": lambda X: X.astype(object).T @ X.astype(object),
    "centre": lambda X: np.transpose([column - column.mean() for column in X.T]),
    "original_intercept": lambda height, w, means: height + sum(-means * w),
    "ridge": ridge,
    "multiplications": lambda m, n: sum(m for _ in range(n * n)),
    "descend": descend,
    "fit_in_chunks": lambda chunks: weights(*map(np.concatenate, zip(*chunks, strict=True))),
    "complete_rows": complete_rows,
    "held_out_rmse": held_out_rmse,
    "dummy_columns": lambda groups: groups[:, None] == np.unique(groups)[1:],
    "fill_gaps": lambda train, new: np.nan_to_num(new, nan=train[~np.isnan(train)].mean()),
    "standardise": lambda train, new: (new - np.mean(train, 0)) / np.var(train, 0) ** 0.5,
    "prediction_spread": lambda X, row, s: s * np.linalg.norm([1, *(row @ np.linalg.pinv(X))]),
    "leverages": lambda X: (np.linalg.qr(X).Q ** 2).sum(axis=1),
    "fit_with_lstsq": lambda X, y: weights(np.insert(X, 0, 1, axis=1), y),
    "predict_with_polyfit": lambda x, y, x_new: np.polyval(np.polyfit(x, y, 1), x_new),
    "squared_differences": lambda a, b: np.square(b - a),
    "without_first_column": lambda table: np.delete(table, 0, axis=1),
    "column_means": lambda table: sum(table) / len(table),
    "fruit_sold": lambda baskets, visits: visits @ baskets,
    "row_shares": lambda table: [row / sum(row) for row in table],
}
