"""Drag a ninth taxi ride; the line, its bands and every ride's leverage follow."""

from typing import Any

import numpy as np

from ... import datasets, fit
from .. import style
from ..labels import Labels
from ..live.controls import nearest, slider
from ..live.demo import Demo
from ..live.pointer import Pointer

FURTHEST, DEAREST = 24, 16  # the ninth ride can reach the other rides' line at any distance
DISTANCES = np.linspace(0, FURTHEST, 25)
FARES = (-4, 24)  # room for the bands of any ride near the line


def leverage(distance: float = 5, fare: float = 8) -> Demo:
    """Add one ride to the eight, and see how much say it has in the line."""
    rides_x, rides_y = datasets.rides()
    without = fit(rides_x, rides_y)
    figure = style.new_figure()
    axes = style.panel(figure, 0, 0.64, xlim=(-1, FURTHEST + 1), ylim=FARES)
    axes.set(xlabel="distance (km)", ylabel="fare (€)", xticks=range(0, FURTHEST + 1, 4))
    style.fixed(axes, "data", rides_x, rides_y)
    new_ride = style.moving(axes, "error", lw=2, ls="--", label="95% next ride")
    (band,) = axes.fill([0], [0], color=style.MODEL, alpha=0.2, lw=0, animated=True)
    band.set_label("95% line")
    eight = without.predict(DISTANCES)
    style.fixed(axes, "error", DISTANCES, eight, color=style.INK, ls=":", label="without ◆")
    line, handle = style.moving(axes, "model"), style.moving(axes, "handle", mec=style.INK)
    snug: dict[str, Any] = {"handlelength": 1.3, "handletextpad": 0.3, "columnspacing": 0.7}
    # Above the panel, since a band can cross any part of it.
    axes.legend(loc=(-0.15, 1.01), ncols=3, frameon=False, fontsize=style.FONT - 1, **snug)
    side = style.panel(figure, 0.64, 1, xlim=(-1.5, FURTHEST + 1.5), ylim=(0, 1))
    side.set(xlabel="distance (km)", ylabel="leverage", xticks=range(0, FURTHEST + 1, 8))
    stems = style.moving(side, "error", color=style.FAINT)
    others, own = style.moving(side, "data"), style.moving(side, "handle", mec=style.INK)
    note = Labels(style.sheet(figure), size=style.FONT - 1)

    def draw(distance: float, fare: float) -> str:
        x, y = np.append(rides_x, distance), np.append(rides_y, fare)
        model = fit(x, y)
        low, high = model.predict_interval(DISTANCES, mean=True).T
        band.set_xy(np.c_[np.r_[DISTANCES, DISTANCES[::-1]], np.r_[low, high[::-1]]])
        low, high = model.predict_interval(DISTANCES).T
        new_ride.set_data(np.r_[DISTANCES, np.nan, DISTANCES], np.r_[low, np.nan, high])
        leaves = low.min() < FARES[0] or high.max() > FARES[1]
        note.show([(492, 16, "bands run off" if leaves else "")])
        line.set_data(DISTANCES, model.predict(DISTANCES))
        handle.set_data([distance], [fare])
        h = model.leverage(x)
        stems.set_data(*style.segments(x, 0, x, h))
        others.set_data(x[:-1], h[:-1])
        own.set_data([distance], [h[-1]])
        residual = fare - model.predict(x)[-1]
        return (
            f"Ride 9 has leverage {h[-1]:.2f}, residual {style.number(residual)}. "
            f"Slope {style.number(model.weights[0])} with it, {without.weights[0]:.2f} without."
        )

    controls = {
        "distance": slider("distance", distance, 0, FURTHEST, 0.5),
        "fare": slider("fare", fare, 0, DEAREST, 0.5),
    }

    def move(x: float, y: float) -> None:
        demo.set(distance=nearest(controls["distance"], x), fare=nearest(controls["fare"], y))

    demo = Demo(
        "Eight taxi rides and a ninth to drag, with their line and its two 95% bands. "
        "Beside them, the leverage of each ride.",
        figure,
        draw,
        controls,
        pointer=Pointer(axes, move, handles=handle),
        fold=0.64,
    )
    return demo
