"""The live demos, one file each, and the parts for building your own."""

from ..live.controls import (
    Details,
    Hidden,
    choice,
    menu,
    nearest,
    several,
    slider,
    switch,
    text_box,
    upload,
)
from ..live.demo import Demo
from ..live.pointer import Pointer
from .bias_switch import bias_switch
from .collinearity import collinearity
from .cost import cost
from .descent import descent
from .explorer import explorer
from .fit_by_hand import fit_by_hand
from .formula_walk import formula_walk
from .gram_builder import gram_builder
from .identity_check import identity_check
from .leverage import leverage
from .loss_bowl import loss_bowl
from .noisy_line import noisy_line
from .overfitting import overfitting
from .projection import projection
from .resampling import resampling
from .shapes import shapes

ALL = (
    fit_by_hand,
    bias_switch,
    gram_builder,
    identity_check,
    formula_walk,
    noisy_line,
    loss_bowl,
    projection,
    resampling,
    collinearity,
    cost,
    descent,
    explorer,
    overfitting,
    leverage,
    shapes,
)

__all__ = [
    "ALL",
    "Demo",
    "Details",
    "Hidden",
    "Pointer",
    "choice",
    "menu",
    "nearest",
    "several",
    "slider",
    "switch",
    "text_box",
    "upload",
]
