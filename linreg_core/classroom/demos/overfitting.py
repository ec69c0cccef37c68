"""Bend a curve through 20 days; training and validation error part company."""

from functools import lru_cache
from typing import Any

import numpy as np

from ... import fit, rmse
from ...checks.inputs import Array
from .. import made_up, style
from ..labels import Labels
from ..live.controls import Hidden, choice, nearest, slider
from ..live.demo import Demo
from ..live.pointer import Pointer

DEGREES = np.arange(1, 13)
STRENGTHS = (0, 0.0001, 0.001, 0.01, 0.1, 1, 10)
TRAIN, VALID = slice(0, 20), slice(20, 40)  # as in the lesson; the test days stay unseen
TEMPERATURES = np.linspace(0, 40, 161)
HIRES = (-50, 550)  # five standard deviations of noise beyond the quietest and busiest days
WORST = 150  # above the error of a flat line, so that only overfitting goes off the scale
HOLLOW: dict[str, Any] = {"marker": "s", "color": style.INK, "mfc": "none", "ms": 7}


def overfitting(degree: int = 1, strength: float = 0, seed: int = made_up.BIKE_SEED) -> Demo:
    """Fit bicycle hires with powers of the temperature, and a ridge penalty of this strength."""
    figure = style.new_figure()
    axes = style.panel(figure, 0, 0.56, xlim=(-1, 41), ylim=HIRES)
    axes.set(xlabel="temperature (°C)", ylabel="bicycles hired", yticks=[0, 200, 400])
    train_days = style.moving(axes, "data", ms=7, label="training")
    valid_days = style.moving(axes, "data", label="validation", **HOLLOW)
    curve = style.moving(axes, "model", lw=2.5, zorder=2)
    # Above the panel, where its marks cannot be taken for days, nor the curve cross it.
    axes.legend(loc=(-0.08, 1), ncols=2, frameon=False, fontsize=style.FONT - 1, handletextpad=0)
    side = style.panel(figure, 0.56, 1, xlim=(0.4, 12.6), ylim=(0, WORST * 1.05))
    side.set(xlabel="degree", ylabel="RMSE", xticks=[1, 4, 8, 12], yticks=[0, 50, 100, WORST])
    chosen = style.moving(side, "model", lw=12, alpha=0.25, zorder=1)
    train_errors = style.moving(side, "data", ms=7, ls="-")
    valid_errors = style.moving(side, "data", ls="--", **HOLLOW)
    too_high = style.moving(side, "data", marker="^", color=style.INK, ms=11)
    notes = Labels(style.sheet(figure), size=style.FONT - 1)

    def draw(degree: int, strength: float, seed: int) -> str:
        temperature, hires = made_up.bike_hires(seed)
        curves, errors = _every_degree(strength, seed)
        train_days.set_data(temperature[TRAIN], hires[TRAIN])
        valid_days.set_data(temperature[VALID], hires[VALID])
        predicted, (train, valid) = curves[degree - 1], errors[degree - 1]
        curve.set_data(TEMPERATURES, predicted)
        chosen.set_data([degree, degree], side.get_ylim())
        so_far = DEGREES[:degree]  # the rest would give away what the student is asked to predict
        off_scale = errors[:degree, 1] > WORST
        train_errors.set_data(so_far, errors[:degree, 0])
        valid_errors.set_data(so_far, np.minimum(errors[:degree, 1], WORST))
        too_high.set_data(so_far[off_scale], np.full(off_scale.sum(), WORST))
        leaves = predicted.min() < HIRES[0] or predicted.max() > HIRES[1]
        notes.show(
            [
                (415, 18, "curve runs off" if leaves else ""),
                (715, 18, "▲ is off the scale" if off_scale.any() else ""),
            ]
        )
        return (
            f"Degree {degree}, λ = {strength:g}: training RMSE {train:.0f}, "
            f"validation RMSE {valid:.0f}."
        )

    controls = {
        "degree": slider("degree", degree, 1, len(DEGREES)),
        "strength": choice("ridge λ", strength, STRENGTHS),
        "seed": Hidden(value=seed),
    }
    demo = Demo(
        "A curve fitted to 20 training days, among 20 validation days. Beside it, the RMSE on "
        "each set of days for every degree up to the chosen one.",
        figure,
        draw,
        controls,
        {"New sample": lambda: demo.set(seed=demo.values["seed"] + 1)},
        Pointer(side, lambda x, _: demo.set(degree=nearest(controls["degree"], x))),
        fold=0.56,
    )
    return demo


@lru_cache(maxsize=len(STRENGTHS))
def _every_degree(strength: float, seed: int) -> tuple[Array, Array]:
    """Return a row for each degree: its curve, and its training and validation RMSE."""
    temperature, hires = made_up.bike_hires(seed)
    curves, errors = [], []
    for degree in DEGREES.tolist():
        X = _powers(temperature, degree)
        model = fit(X[TRAIN], hires[TRAIN], ridge=strength)
        curves.append(model.predict(_powers(TEMPERATURES, degree)))
        errors.append([model.rmse, rmse(hires[VALID], model.predict(X[VALID]))])
    return np.array(curves), np.array(errors)


def _powers(temperature: Array, degree: int) -> Array:
    x = (temperature - 20) / 20
    return np.column_stack([x**k for k in range(1, degree + 1)])
