"""Exercises for 05_noisy_line."""

from typing import Any

import numpy as np

from ..checker.trial import Function
from .kinds import Question, task


def _noise_statistics(function: Function, x: np.ndarray) -> Any:
    """Any generator is a right answer, so judge the noise of many calls and not its values."""
    first = function(x)
    if np.shape(first) != x.shape:
        return first if first is None else np.zeros(np.shape(first))  # compare only the shape
    noise = np.array([function(x) for _ in range(400)]) - (4 + 3 * x)
    if noise.any() and (noise == noise[0]).all():
        return (np.nan,)  # seeded: one sample says too little about the noise
    within = noise.var(axis=1, ddof=1).mean() ** 0.5
    if within < 1e-9 < noise.std():
        return (0.0,)  # one draw for all the points: likewise
    return tuple(np.round([noise.mean(), within, np.mean(np.abs(noise) < 1)], 1) + 0.0)


_random = np.random.default_rng(5)  # not NumPy's global generator, which is the student's


@task(
    inputs=lambda s: (s.X[:, 0] / 5,),
    sizes=((50, 1), (100, 1)),
    watch=_noise_statistics,
    watched="These three numbers are the mean of the noise, its standard deviation and the "
    "share of it within ±1. It should be Gaussian, and added to 4 + 3x.",
    why="`randn` draws Gaussian noise with mean 0, so the points scatter evenly round the line.",
    hints=[
        "Start from the line, `4 + 3 * x`, and add one random number for each x.",
        "The noise should be Gaussian. Two NumPy functions have almost the same name.",
        "Add `np.random.randn(len(x))`.",
    ],
    mistakes=[
        (
            lambda x: 4 + 3 * x + _random.random(len(x)),
            "Your noise lies between 0 and 1 and averages 0.5. That is `rand`, which is uniform; "
            "Gaussian noise comes from `randn`.",
        ),
        (
            lambda x: 4 + 3 * x + _random.normal(size=(len(x), 1)),
            "For {rows} values of x you return {form}. A flat array plus a column broadcasts to "
            "a square. Draw flat noise: `randn(len(x))`.",
        ),
        (
            lambda x: 4 + 3 * x + _random.normal(),
            "Every point gets the same noise. Draw one number for each: `randn(len(x))`.",
        ),
        (
            lambda x: 4 + 3 * x + np.random.RandomState(42).randn(len(x)),
            "Every call repeats the same noise. Leave the seed out of the function.",
        ),
        (lambda x: 4 + 3 * x, "Every point is exactly on the line. Add the noise."),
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
        (
            lambda y, p: np.mean((y - p) ** 2),
            "That is the MSE, in squared units. Its square root is in the units of y.",
        ),
        (
            lambda y, p: np.sum((y - p) ** 2) ** 0.5,
            "You sum the squares, so more rows would always look worse. Take their mean.",
        ),
        (
            lambda y, p: np.sum((y - p) ** 2),
            "That is the sum of the squares. Take their mean instead, and then its root.",
        ),
        (
            lambda y, p: np.mean(np.abs(y - p)),
            "That is the mean absolute error. Square the errors, and take the root only after "
            "the mean.",
        ),
        (
            lambda y, p: np.mean(np.abs(y - p)) ** 0.5,
            "You take the root of absolute errors. Square the errors instead.",
        ),
        (
            lambda y, p: np.abs(np.mean(y - p)),
            "You take the mean before squaring, so misses above and below cancel. Square first.",
        ),
        (
            lambda y, p: np.sum((y - p) ** 2) ** 0.5 / len(y),
            "You divide by the number of rows after the root. Divide inside it.",
        ),
        (
            lambda y, p: np.mean((y[:, None] - p) ** 2) ** 0.5,
            "An (m, 1) column minus a flat (m,) array broadcasts to m×m, so every y is compared "
            "with every prediction. Keep both flat.",
        ),
    ],
)
def rmse(y: np.ndarray, predictions: np.ndarray) -> float:
    return np.sqrt(np.mean((y - predictions) ** 2))


@task(
    inputs=lambda s: (s.y[:, None], s.X_b @ s.w_full),
    starter=lambda y, p: np.mean((y - p) ** 2),
    why="With both arrays flat, each y meets its own prediction and no other.",
    hints=[
        "Print `(y_column - predictions).shape`. How many errors should there be?",
        "NumPy stretches (m, 1) and (m,) to m×m. This is called broadcasting.",
        "`y_column.ravel()` is the same numbers, flat.",
    ],
    mistakes=[
        (lambda y, p: np.mean((y.ravel() - p) ** 2) ** 0.5, "The shapes are right; drop the root."),
        (lambda y, p: np.sum((y.ravel() - p) ** 2), "The shapes are right; now take the mean."),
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
