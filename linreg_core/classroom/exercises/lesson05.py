"""Exercises for 05_noisy_line."""

from typing import Any

import numpy as np

from ..checker.trial import Function
from ..checker.values import as_numbers, form
from .kinds import Mistake, Question, task

# 6000 points in all, so that chance does not change a figure of the description.
CALLS, PROBE = 60, np.resize([0.0, 2.0, -2.0], 100)


def _describe_noise(function: Function, x: np.ndarray) -> Any:
    """Any generator is a right answer, so describe a large sample and compare the descriptions."""
    first = function(x)
    if as_numbers(first) is None or np.shape(first) != x.shape:
        return first if as_numbers(first) is None else form(first)
    y = np.array([function(PROBE.copy()) for _ in range(CALLS)], float)
    slope, intercept = np.polyfit(PROBE, y.mean(axis=0), 1)
    noise, repeats = y - (intercept + slope * PROBE), np.array_equal(y[0], y[1])
    if noise[0, PROBE == 2].std() < 1e-9:
        return "no noise" if repeats else "one draw for all the points"
    if repeats:
        return "the same noise on every call"
    line = f"{round(2 * intercept) / 2:g} + {round(2 * slope) / 2:g}x"
    if noise[:, PROBE == 0].std() < noise[:, PROBE == 2].std() * 0.8:
        return f"{line}, with noise that depends on x"
    if np.mean(noise**4) < 2.3 * noise.var() ** 2:  # the factor is 3 if Gaussian, 1.8 if uniform
        return "uniform noise"
    return f"{line}, with noise of standard deviation {round(4 * noise.std()) / 4:g}"


_random = np.random.default_rng(5)  # not NumPy's global generator, which is the student's


@task(
    inputs=lambda s: (s.X[:, 0] / 5,),
    sizes=((5, 1), (100, 1)),
    watch=_describe_noise,
    why="`randn` draws Gaussian noise with mean 0, so the points scatter evenly round the line.",
    hints=[
        "Start from the line, `4 + 3 * x`, and add one random number for each x.",
        "The noise should be Gaussian. Two NumPy functions have almost the same name.",
        "Add `np.random.randn(len(x))`.",
    ],
    mistakes=[
        Mistake(
            "uniform",
            "drew uniform noise",
            lambda x: 4 + 3 * x + _random.random(len(x)),
            "Your noise is uniform: it is spread evenly over a range, as from `rand`, which also "
            "averages 0.5. Gaussian noise comes from `randn`.",
        ),
        Mistake(
            "column_of_noise",
            "added a column of noise to a flat array",
            lambda x: 4 + 3 * x + _random.normal(size=(len(x), 1)),
            "For {rows} values of x you return {rows}×{rows} numbers. A flat array plus a column "
            "broadcasts to a square. Keep both `x` and the noise flat.",
            seen=r", 1\)|None\]",
        ),
        Mistake(
            "one_draw",
            "gave every point the same noise",
            lambda x: 4 + 3 * x + _random.normal(),
            "You draw one random number, so every point gets the same noise. Draw one for each: "
            "`randn(len(x))`.",
        ),
        Mistake(
            "seeded",
            "set the seed inside the function",
            lambda x: 4 + 3 * x + np.random.RandomState(42).randn(len(x)),
            "Every call repeats the same noise. Leave the seed out of the function.",
            seen=r"seed\(|RandomState\(.+\)|default_rng\(.+\)",
        ),
        Mistake(
            "no_noise",
            "added no noise",
            lambda x: 4 + 3 * x,
            "No noise reaches your result: the same x always gives the same y. Add it.",
        ),
        Mistake(
            "swapped",
            "swapped the intercept and the slope",
            lambda x: 3 + 4 * x + _random.normal(size=len(x)),
            "Your points scatter round 3 + 4x. The intercept and the slope are swapped.",
        ),
        Mistake(
            "no_line",
            "returned only the noise",
            lambda x: _random.normal(size=len(x)),
            "That is the noise alone. Add it to the line.",
        ),
        Mistake(
            "noise_on_x",
            "added the noise to x",
            lambda x: 4 + 3 * (x + _random.normal(size=len(x))),
            "Your noise is three times too large, as it is when the slope multiplies it. Add it "
            "last, at its own size.",
        ),
    ],
)
def noisy_targets(x: np.ndarray) -> np.ndarray:
    return 4 + 3 * x + np.random.randn(len(x))


Question(
    name="theta_zero",
    right="b",
    explanations={
        "a": "θ₀ is learned, and it came out as 4.22 here. The 1 is the thing that it multiplies.",
        "b": "x₀ is the column of ones, which we supply. θ₀ is the intercept, which is learned.",
        "c": "Then every line would have intercept 1, and ours, near 4, would be out of reach.",
        "d": "If x₀ were free to vary, θ₀x₀ would not be the same shift for every row.",
    },
    hints=[
        "Which of the two is data, and which is a weight?",
        "Look at the first entry of `theta`.",
    ],
)

Question(
    name="predictions_or_weights",
    right="c",
    explanations={
        "a": "4 and 3 are the weights. The first prediction matches only because at x = 0 the "
        "line is at its intercept. What is 4 + 3 · 2?",
        "b": "That is 3x without the intercept.",
        "c": "4 + 3 · 0 and 4 + 3 · 2. Predictions are heights of the line; weights describe it.",
        "d": "4 + 3 is the height at x = 1. At x = 2 the slope counts twice.",
    },
    hints=["A prediction is the height of the line at that x.", "Put x = 2 into 4 + 3x."],
)


@task(
    inputs=lambda s: (s.y, s.X_b @ s.w_full),
    why="Read the name backwards: take the errors, square them, take the mean, then the root.",
    hints=[
        "The letters give the steps, from right to left.",
        "The errors are `y - predictions`, and `** 2` squares each one.",
        "Wrap `np.mean` of the squares in `np.sqrt`.",
    ],
    mistakes=[
        Mistake(
            "no_root",
            "stopped at the MSE",
            lambda y, p: np.mean((y - p) ** 2),
            "That is the MSE, in squared units. Its square root is in the units of y.",
        ),
        Mistake(
            "no_mean",
            "summed instead of averaging",
            lambda y, p: np.sum((y - p) ** 2) ** 0.5,
            "You sum the squares, so more rows would always look worse. Take their mean.",
        ),
        Mistake(
            "sum_of_squares",
            "stopped at the sum of squares",
            lambda y, p: np.sum((y - p) ** 2),
            "That is the sum of the squares. Take their mean instead, and then its root.",
        ),
        Mistake(
            "absolute_error",
            "got the mean absolute error",
            lambda y, p: np.mean(np.abs(y - p)),
            "That is the mean absolute error, which is also what a root before the mean leaves. "
            "Square the errors, take their mean, and only then the root.",
        ),
        Mistake(
            "not_squared",
            "did not square the errors",
            lambda y, p: np.mean(np.abs(y - p)) ** 0.5,
            "You take the root of absolute errors. Square the errors instead.",
        ),
        Mistake(
            "not_squared",
            "did not square the errors",
            lambda y, p: np.sqrt(np.mean(y - p)),
            "The errors are not squared, so they cancel, and their mean may even be negative.",
        ),
        Mistake(
            "mean_first",
            "took the mean before squaring",
            lambda y, p: np.abs(np.mean(y - p)),
            "You take the mean before squaring, so misses above and below cancel. Square first.",
        ),
        Mistake(
            "divided_last",
            "divided after the root",
            lambda y, p: np.sum((y - p) ** 2) ** 0.5 / len(y),
            "You divide by the number of rows after the root. Divide inside it.",
        ),
        Mistake(
            "squared_first",
            "squared before subtracting",
            lambda y, p: np.sqrt(np.mean(y**2 - p**2)),
            "You square y and the predictions separately. Subtract first, and square the errors.",
        ),
        Mistake(
            "spread",
            "took the errors' standard deviation",
            lambda y, p: np.std(y - p),
            "That is the standard deviation of the errors, which first takes off their mean. A "
            "model that is always too high would look perfect.",
        ),
        Mistake(
            "broadcast",
            "broadcast a column against a flat array",
            lambda y, p: np.mean((y[:, None] - p) ** 2) ** 0.5,
            "An (m, 1) column minus a flat (m,) array broadcasts to m×m, so every y is compared "
            "with every prediction. Keep both flat.",
        ),
    ],
)
def rmse(y: np.ndarray, predictions: np.ndarray) -> float:
    return np.sqrt(np.mean((y - predictions) ** 2))


def _column_mse(y_column: np.ndarray, predictions: np.ndarray) -> float:
    return np.mean((y_column - predictions) ** 2)


@task(
    inputs=lambda s: (s.y[:, None], s.X_b @ s.w_full),
    starter=_column_mse,
    why="With both arrays flat, each y meets its own prediction and no other.",
    hints=[
        "Print `(y_column - predictions).shape`. How many errors should there be?",
        "NumPy stretches (m, 1) and (m,) to m×m. This is called broadcasting.",
        "`y_column.ravel()` is the same numbers, flat.",
    ],
    mistakes=[
        Mistake(
            "broadcast",
            "still subtracted a flat array and a column",
            _column_mse,
            "At the moment of subtracting, one array is a column and the other is flat, so they "
            "broadcast to m×m. Flattening the flat one, or the difference afterwards, does not "
            "help: change the shape of just one of them, beforehand.",
        ),
        Mistake(
            "root",
            "took the root",
            lambda y, p: np.mean((y.ravel() - p) ** 2) ** 0.5,
            "The shapes are right; drop the root.",
        ),
        Mistake(
            "no_mean",
            "summed instead of averaging",
            lambda y, p: np.sum((y.ravel() - p) ** 2),
            "The shapes are right; now take the mean.",
        ),
        Mistake(
            "first_row",
            "took the first row for the column",
            lambda y, p: np.mean((y[0] - p) ** 2),
            "Every prediction is compared with the first y alone. `y_column[0]` is a row; the "
            "column is `y_column[:, 0]`.",
        ),
        Mistake(
            "rescaled",
            "scaled the result down",
            lambda y, p: _column_mse(y, p) / len(y),
            "Dividing makes the number smaller, but the subtraction still broadcasts to m×m. Mend "
            "the shapes instead.",
        ),
    ],
)
def column_mse(y_column: np.ndarray, predictions: np.ndarray) -> float:
    return np.mean((y_column.ravel() - predictions) ** 2)


Question(
    name="uniform_noise",
    right="b",
    explanations={
        "a": "More rows average away noise whose mean is 0. This noise has mean 0.5.",
        "b": "Noise from `rand` averages 0.5, so it lifts every point by that much on average. "
        "The fit cannot tell that from a higher intercept, however many rows it has.",
        "c": "The noise is the same at small and large x, so it cannot tilt the line.",
        "d": "Least squares does not need Gaussian noise. It finds the line through the average y.",
    },
    hints=[
        "`rand` draws evenly between 0 and 1. What is its average?",
        "Write y as 4 + 3x + 0.5 + (noise with mean 0).",
    ],
)
