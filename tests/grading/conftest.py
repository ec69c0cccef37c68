from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"

# What a student might write, by the cell that it goes in: other routes than the key's.
RIGHT = {
    1: {
        "rows_and_mean": "rows_and_mean = [mine.G[0, 0], mine.G[1, 0] / mine.G[0, 0]]",
        "hidden_line": """
(a, b), (c, d) = mine.G
exact = np.array([[d, -b], [-c, a]]) @ mine.Xty / (a * d - b * c)
hidden_line = [float(f"{weight:.4g}") for weight in exact]""",
        "line_from_totals": """
def line_from_totals(m, sum_x, sum_xx, sum_y, sum_xy):
    slope = (m * sum_xy - sum_x * sum_y) / (m * sum_xx - sum_x**2)
    return (sum_y - slope * sum_x) / m, slope""",
        "misprint": "misprint = np.argwhere(abs(np.linalg.inv(mine.M) - mine.M_inv) > 1e-9)[0]",
        "rent_weights": """
def weights(X, y):
    X_b = np.c_[np.ones(len(y)), X]
    return np.linalg.solve(X_b.T @ X_b, X_b.T @ y)
def rent_weights(area, distance, rent):
    return weights(np.c_[area, distance], rent)""",
        "per_square_foot": """
per_square_foot = rent_weights(mine.area / 0.3048**2, mine.distance, mine.rent)[1]""",
        "predict_new": """
def predict_new(X, y, X_new):
    w_full = weights(X, y)
    return w_full[0] + X_new @ w_full[1:]""",
        "new_rent": "new_rent = predict_new(flats, mine.rent, np.array([[70, 4]]))",
        "rmse_gain": """
def rmse_gain(X, y):
    return y.std() - (y - predict_new(X, y, X)).std()""",
        "my_gain": "my_gain = rmse_gain(flats, mine.rent)",
    },
    2: {
        "lost_residuals": """
x, r = mine.positions, mine.residuals[:4]
sixth = (x[4] * r.sum() - x[:4] @ r) / (x[5] - x[4])
lost_residuals = [-r.sum() - sixth, sixth]""",
        "slope_interval": """
def slope_interval(x, y):
    u, v = x - x.mean(), y - y.mean()
    slope = u @ v / (u @ u)
    error = np.sqrt(((v - slope * u) ** 2).sum() / (len(x) - 2) / (u @ u))
    return [slope - 2 * error, slope + 2 * error]""",
        "rows_needed": """
low, high = slope_interval(mine.sunshine, mine.energy)
rows_needed = np.ceil(30 * (50 * (high - low)) ** 2)""",
        "rise_per_second": """
def rise_per_second(seconds, y):
    u = seconds - seconds.mean()
    return u @ y / (u @ u)""",
        "seconds_needed": """
seconds_needed = mine.seconds * (4000 / mine.features) ** 2 * 54000 / (mine.rows + mine.features)
""",
        "group_gap": """
def weights(X_b, y):
    return np.linalg.inv(X_b.T @ X_b) @ X_b.T @ y
def group_gap(x, group, y):
    return weights(np.column_stack([np.ones(len(x)), x, group == 0, group == 2]), y)[3]""",
        "curve_error": """
def curve_error(x, y, x_val, y_val, degree):
    misses = np.polyval(weights(np.vander(x, degree + 1), y), x_val) - y_val
    return (misses @ misses / len(misses)) ** 0.5""",
        "best_curve": """
errors = [curve_error(mine.x, mine.y, mine.x_val, mine.y_val, d) for d in range(1, 9)]
best_curve = np.argmin(errors) + 1, min(errors)""",
        "price_at": """
def price_at(age, price, new_age):
    at_zero, each_year = np.exp(weights(np.vander(age, 2, increasing=True), np.log(price)))
    return at_zero * each_year**new_age""",
        "leverage_of": """
def leverage_of(X, new_row):
    C, u = X - X.mean(axis=0), new_row - X.mean(axis=0)
    return 1 / len(X) + u @ np.linalg.solve(C.T @ C, u)""",
        "new_leverage": "new_leverage = leverage_of(mine.sunshine.reshape(-1, 1), np.array([20]))",
    },
}


@pytest.fixture
def right():
    return RIGHT


@pytest.fixture
def filled_in():
    """The shipped notebook, with an ID and with each answer in place of its cell's stub."""

    def fill(homework, student_id, answers):
        notebook = nbformat.read(NOTEBOOKS / f"homework_{homework}.ipynb", as_version=4)
        cells = {cell.id.removeprefix(f"hw{homework}-"): cell for cell in notebook.cells}
        cells["student_id"].source = cells["student_id"].source.replace('""', repr(student_id))
        for name, answer in answers.items():
            example = cells[name].source.partition("\n\n\n")[2]
            cells[name].source = f"{answer}\n{example}"
        return notebook

    return fill
