"""The identity check as a heat map, on one matrix that it judges well and some that fool it."""

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LogNorm

from ... import add_bias_column, datasets, gram_matrix, identity_error
from ...checks.inputs import Array
from .. import style
from ..labels import Labels
from ..live.controls import choice, slider
from ..live.demo import Demo


def gram_matrices() -> dict[str, Array]:
    """Return the Gram matrix of the cars, and of three alterations of them."""
    X_b = add_bias_column(datasets.cars()[0])
    small_integers = (X_b * [1, 1, 1, 100]).astype(np.int32)
    return {
        "nine cars": gram_matrix(X_b),
        "kilowatts as well": gram_matrix(np.c_[X_b[:, :3], X_b[:, 1] * 0.7457]),
        "overflowed": (small_integers.T @ small_integers).astype(float),
        "extreme units": gram_matrix(X_b * [1, 1e-8, 1, 1e8]),
    }


def identity_check(matrix: str = "nine cars", decimals: int = 13) -> Demo:
    """Show G G⁻¹ rounded to some decimals, shaded by each entry's distance from the identity."""
    matrices = gram_matrices()
    figure = style.new_figure()
    axes = style.panel(figure, xlim=(0, 4), ylim=(4, 0), title="G @ G_inv")
    axes.set_position((0.01, 0.04, 0.87, 0.86))
    axes.set_axis_off()
    shades = ScalarMappable(LogNorm(1e-17, 1, clip=True), colormaps["RdPu"].resampled(17))
    scale = figure.colorbar(shades, figure.add_axes((0.89, 0.04, 0.015, 0.86)))
    scale.set_ticks([1e-15, 1e-10, 1e-5, 1], labels=["1e-15", "1e-10", "1e-5", "≥ 1"], size=11)
    scale.set_label("distance from I", size=style.FONT, labelpad=3)
    places = [(j, i) for i in range(4) for j in range(4)]
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [0.99, 0.97]
    cells = PolyCollection([corners + at for at in places], lw=0, animated=True)
    axes.add_collection(cells)
    for i in range(4):  # outline the diagonal, where the ones belong
        axes.fill(*(corners + i).T, fill=False, color=style.INK, zorder=2, animated=True)
    dark_text, light_text = Labels(axes, size=11), Labels(axes, "white", size=11)

    def draw(matrix: str, decimals: int) -> str:
        G = matrices[matrix]
        try:
            G_inv = np.linalg.inv(G)
        except np.linalg.LinAlgError:  # whether it notices depends on the processor
            cells.set_facecolor("#EEE")
            dark_text.show([(2, 1.5, "no inverse")])
            light_text.show([])
            return "np.linalg.inv found no inverse for this matrix, so the check fails."
        product = G @ G_inv
        distance = np.abs(product - np.eye(4)).ravel()
        cells.set_facecolor(shades.to_rgba(distance.clip(1e-17)).tolist())
        items = [(j + 0.5, i + 0.5, _entry(product[i, j], decimals)) for j, i in places]
        dark_text.show(item for item, d in zip(items, distance, strict=True) if d < 1e-7)
        light_text.show(item for item, d in zip(items, distance, strict=True) if d >= 1e-7)
        same = np.array_equal(product.round(decimals), np.eye(4))
        return (
            f"Largest error {identity_error(G, G_inv):.0e}. After round({decimals}) "
            f"the product {'is' if same else 'is not'} the identity; "
            f"np.allclose says {np.allclose(product, np.eye(4))}."
        )

    return Demo(
        "The four-by-four product of a Gram matrix and its inverse. "
        "Each entry is shaded by its distance from the identity matrix.",
        figure,
        draw,
        {
            "decimals": slider("decimals", decimals, 0, 15),
            "matrix": choice("matrix", matrix, list(matrices)),
        },
    )


def _entry(value: float, decimals: int) -> str:
    return style.number(value, decimals) if abs(value) < 10 else f"{value:.1e}".replace("-", "−")
