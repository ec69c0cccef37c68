"""One look for every figure: one colour and one line style for each idea."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D

from ..checks.inputs import Array, Data

# The Okabe-Ito hues, darkened where they are used for text.
DATA, MODEL, ERROR, TRUTH, INK, FAINT = "#0072B2", "#C75300", "#A8497F", "#007A5A", "#222", "#BBB"
WIDTH, HEIGHT = 880, 360  # in pixels, at 100 to the inch
FONT = 13

LOOKS: dict[str, dict[str, Any]] = {
    "data": {"color": DATA, "marker": "o", "markersize": 8, "linestyle": "", "zorder": 3},
    "cloud": {"color": DATA, "marker": "o", "markersize": 4, "linestyle": "", "alpha": 0.7},
    "model": {"color": MODEL, "linewidth": 3, "zorder": 4},
    "error": {"color": ERROR, "linewidth": 1.5, "zorder": 1.5},
    "truth": {"color": TRUTH, "linewidth": 2.5, "linestyle": "--", "zorder": 5},
    "best": {"color": INK, "marker": "*", "markersize": 14, "linestyle": "", "zorder": 5},
    "handle": {"color": MODEL, "marker": "D", "markersize": 11, "linestyle": "", "zorder": 6},
}


def new_figure() -> Figure:
    """Return an empty figure that pyplot does not know about, and so never keeps alive."""
    return Figure(figsize=(WIDTH / 100, HEIGHT / 100), dpi=100, facecolor="white")


def panel(figure: Figure, start: float = 0, end: float = 1, **settings: Any) -> Axes:
    """Add axes between two fractions of the figure's width, leaving room for their labels."""
    left, bottom, top = start + 76 / WIDTH, 58 / HEIGHT, 1 - 34 / HEIGHT
    axes = figure.add_axes((left, bottom, end - 18 / WIDTH - left, top - bottom), **settings)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=FONT - 1)
    for text in (axes.xaxis.label, axes.yaxis.label):
        text.set(fontsize=FONT, parse_math=False)
    return axes


def sheet(figure: Figure) -> Axes:
    """Add invisible axes to write on, in pixels from the figure's top left corner."""
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
    axes.set_axis_off()
    return axes


def fixed(axes: Axes, look: str, x: Data, y: Data, **changes: Any) -> Line2D:
    """Draw points or a line in one of the LOOKS."""
    return axes.plot(x, y, **(LOOKS[look] | normalize_kwargs(changes, Line2D)))[0]


def moving(axes: Axes, look: str, **changes: Any) -> Line2D:
    """Add points or a line for a demo to move with `set_data`."""
    return fixed(axes, look, [], [], animated=True, **changes)


def legend(axes: Axes, place: Any = "upper left") -> Legend:
    return axes.legend(
        loc=place, fontsize=FONT - 1, frameon=False, borderaxespad=0.1, labelspacing=0.3
    )


def segments(x0: Data, y0: Data, x1: Data, y1: Data) -> tuple[Array, Array]:
    """Return many separate strokes as the data of one line, which is far quicker to draw."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    return np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel()


def set_line(line: Line2D, w0: float, w1: float) -> None:
    """Make `line` show w0 + w1·x across the whole of its axes."""
    assert line.axes is not None
    ends = np.array(line.axes.get_xlim())
    line.set_data(ends, w0 + w1 * ends)


def number(value: float, decimals: int = 2) -> str:
    """Format a number with a true minus sign, and never as -0."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def equation(w0: float, w1: float, decimals: int = 2) -> str:
    """Write out a line.

    >>> equation(4, -0.5)
    'ŷ = 4.00 − 0.50x'
    """
    sign = "−" if round(w1, decimals) < 0 else "+"
    return f"ŷ = {number(w0, decimals)} {sign} {number(abs(w1), decimals)}x"


def arrow(start: Array, end: Array, head: float) -> tuple[Array, Array]:
    """Return an arrow as the data of one line, for axes with equal scales."""
    tail, tip = complex(*start), complex(*end)
    back = (tail - tip) * head / max(abs(tail - tip), 2 * head)
    points = np.array([tail, tip, np.nan, tip + back * (1 + 0.4j), tip, tip + back * (1 - 0.4j)])
    return points.real, points.imag
