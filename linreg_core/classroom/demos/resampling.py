"""A cloud of fits fills the ellipse that σ²(XᵀX)⁻¹ predicts."""

import numpy as np

from ... import add_bias_column, datasets, gram_matrix, invert_gram
from .. import style
from ..labels import OutOfView
from ..live.controls import slider
from ..live.demo import Demo

MOST_ROWS, MOST_FITS, LINES_SHOWN = 400, 500, 12
# A two-dimensional Gaussian lies within this many standard deviations 95% of the time.
RADIUS = np.sqrt(-2 * np.log(0.05))
# The widest ellipse for each view, how far the view reaches from the truth, and its title.
# The middle one serves every setting that the lesson asks about.
VIEWS = (
    (0.15, 0.2, "Each fit as a dot, zoomed in 10 times"),
    (1.7, 2, "Each fit as a dot"),
    (np.inf, 4, "Each fit as a dot, zoomed out 2 times"),
)


def resampling(fits: int = 200, rows: int = 40, noise: float = 1.0) -> Demo:
    """Fit the noisy line many times, with the same x and fresh noise each time."""
    all_rows = add_bias_column(datasets.noisy_line(MOST_ROWS)[0])
    all_noise = np.random.RandomState(7).randn(MOST_FITS, MOST_ROWS)
    truth, angles = np.array([4, 3]), np.linspace(0, 2 * np.pi, 60)

    figure = style.new_figure()
    axes = style.panel(figure, 0, 0.42, xlim=(0, 2), ylim=(1, 13), xlabel="x", ylabel="y")
    axes.set(title=f"The first {LINES_SHOWN} fits", xticks=[0, 1, 2])
    lines = style.moving(axes, "model", linewidth=0.8, label="fitted")
    style.set_line(style.moving(axes, "truth", label="true"), *truth)
    style.legend(axes)
    plane = style.panel(figure, 0.42, 1, xlabel="intercept w₀", ylabel="slope w₁")
    plane.locator_params(nbins=5)
    cloud = style.moving(plane, "cloud", color=style.MODEL, markersize=3)
    ellipse = style.moving(plane, "truth", linewidth=2, label="predicted 95%")
    cross = {"marker": "+", "markersize": 20, "markeredgewidth": 1.5, "label": "true weights"}
    style.moving(plane, "best", color=style.TRUTH, **cross).set_data([4], [3])
    style.legend(plane, "upper right")
    OutOfView(plane, {cloud: "fit"}, corner=(0, 0))

    def frame(width: float) -> None:
        """Hold the axes still, unless an ellipse this wide would burst them or be a speck."""
        reach, title = next((reach, title) for most, reach, title in VIEWS if width <= most)
        if plane.get_title() != title:
            plane.set(xlim=(4 - reach, 4 + reach), ylim=(3 - reach, 3 + reach), title=title)

    def draw(fits: int, rows: int, noise: float) -> str:
        X_b = all_rows[:rows]
        G = gram_matrix(X_b)
        G_inv = invert_gram(G)
        # The formula is linear in y, so each fit is the truth plus the fit of its noise.
        misses = noise * all_noise[:fits, :rows] @ X_b @ G_inv
        w0, w1 = (truth + misses).T
        cloud.set_data(w0, w1)
        lines.set_data(*style.segments(0, w0[:LINES_SHOWN], 2, (w0 + 2 * w1)[:LINES_SHOWN]))
        outline = noise * RADIUS * np.linalg.cholesky(G_inv) @ [np.cos(angles), np.sin(angles)]
        ellipse.set_data(*(truth[:, None] + outline))
        frame(np.abs(outline).max())
        inside = np.sum((misses @ G * misses).sum(axis=1) <= (noise * RADIUS) ** 2)
        return (
            f"{inside} of {fits} fits are inside the ellipse. The slopes spread by "
            f"{w1.std(ddof=1):.3f}; the formula predicts {noise * G_inv[1, 1] ** 0.5:.3f}."
        )

    return Demo(
        "Fitted lines scattered round the true one, beside their weights as a tilted cloud of dots "
        "that fills the predicted ellipse.",
        figure,
        draw,
        {
            "fits": slider("fits", fits, 2, MOST_FITS),
            "rows": slider("rows", rows, 10, MOST_ROWS, 5),
            "noise": slider("noise σ", noise, 0.1, 2, 0.1),
        },
        fold=0.42,
    )
