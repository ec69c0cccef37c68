"""Slide two columns together, and count the digits that each method still gets right."""

import numpy as np

from ... import add_bias_column, fit, gram_matrix
from ...checks.inputs import Array
from .. import style
from ..labels import Labels
from ..live.controls import slider
from ..live.demo import Demo
from ..truth import correct_digits, exact_weights


def _by_qr(X_b: Array, y: Array) -> Array:
    Q, R = np.linalg.qr(X_b)
    return np.linalg.solve(R, Q.T @ y)


def _by_fit(X_b: Array, y: Array) -> Array:
    model = fit(X_b[:, 1:], y)
    return np.array([model.intercept, *model.weights])


METHODS = {
    "inv": lambda X_b, y: np.linalg.inv(gram_matrix(X_b)) @ X_b.T @ y,
    "solve": lambda X_b, y: np.linalg.solve(gram_matrix(X_b), X_b.T @ y),
    "QR": _by_qr,
    "fit": _by_fit,
}


def problem(closeness: float) -> tuple[Array, Array]:
    """Return X_b and y, with two features that differ by about 10 to the power -closeness."""
    first, difference, noise = np.random.default_rng(8).uniform(-1, 1, (3, 20))
    X_b = add_bias_column(np.column_stack([first, first + 10.0**-closeness * difference]))
    return X_b, X_b @ [4, 3, 2] + 0.1 * noise


def collinearity(closeness: float = 4.0) -> Demo:
    """Compare four methods with the exact answer as two features approach each other."""
    figure = style.new_figure()
    axes = style.panel(figure, 0, 0.42, xlim=(-1.1, 1.1), ylim=(-2, 2), title="The two columns")
    axes.set(xlabel="first feature", ylabel="second feature", xticks=[-1, 0, 1], yticks=[-2, 0, 2])
    points = style.moving(axes, "data", markersize=6)
    score = style.panel(figure, 0.42, 1, xlim=(-0.6, 3.6), ylim=(0, 17), yticks=[0, 5, 10, 15])
    score.set(ylabel="correct digits", xlabel="method", title="Against the exact answer")
    score.set_xticks(range(len(METHODS)), list(METHODS))
    bars = score.bar(range(len(METHODS)), 0, 0.6, color=style.MODEL, animated=True)
    counts = Labels(score)

    def draw(closeness: float) -> str:
        X_b, y = problem(closeness)
        exact, words = exact_weights(X_b, y), []
        points.set_data(*X_b[:, 1:].T)
        for bar, method in zip(bars, METHODS.values(), strict=True):
            try:
                bar.set_height(correct_digits(method(X_b, y), exact))
                words.append(f"{bar.get_height():.0f}")
            except ValueError:
                bar.set_height(0)
                words.append("refuses")
        counts.show((i, bars[i].get_height() + 1, word) for i, word in enumerate(words))
        results = ", ".join(map(" ".join, zip(METHODS, words, strict=True)))
        return (
            f"The columns differ by about {10.0**-closeness:.0e}; the exact w₂ is "
            f"{exact[2]:.3g}. Correct digits: {results}."
        )

    return Demo(
        "Two features that lie almost on one line, beside bars that count the correct digits "
        "from inv, solve, QR and fit.",
        figure,
        draw,
        {"closeness": slider("closeness", closeness, 0, 15, 0.5)},
        fold=0.42,
    )
