"""What must hold for every demo, at every extreme of its controls."""

import itertools
import re
from unittest.mock import patch

import numpy as np
import pytest
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from harness.marks import read_marks
from linreg_core.classroom import demos, stopwatch

MOST_CORNERS = 16
MOST_BYTES = 10_000  # of marks, which leaves 2 kB of a 12 kB answer for the rest


def extremes(control):
    if control.kind == "several":
        return [(), control.options[:1], control.options]
    if control.kind == "slider":
        return [control.min, control.max]
    if control.kind == "switch":
        return [False, True]
    return getattr(control, "options", None) or [control.value]


def corners(demo):
    """Put the demo in a seeded choice of its corners: all of them, unless there are many."""
    every = list(itertools.product(*(range(len(extremes(c))) for c in demo.controls.values())))
    for corner in np.random.default_rng(0).permutation(every)[:MOST_CORNERS]:
        with demo.one_frame():
            for control, i in zip(demo.controls.values(), corner, strict=True):
                control.value = extremes(control)[i % len(extremes(control))]
        yield


def is_lost(mark, size):
    view = Bbox([(0, 0), size] if mark.window is None else mark.window).padded(10)
    if mark.kind == "path":
        return not Path(mark.places).intersects_bbox(view, filled=False)
    return view.count_contains(mark.places) < len(mark.places)


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("make", demos.ALL)
def test_at_every_extreme_all_is_in_view_or_said_not_to_be(make):
    with patch("linreg_core.classroom.stopwatch.TABLE_SIZES", stopwatch.TABLE_SIZES[:1]):
        demo = make()
    stopwatch.table_size.cache_clear()
    start, pictures = (demo.values, demo.readout, demo.frames.marks), set()
    for _ in corners(demo):
        marks = read_marks(demo.frames.marks)
        lost = [mark for mark in marks if is_lost(mark, demo.frames.size)]
        assert not lost or "out of view" in demo.frames.marks, demo.values
        assert not any(mark.kind == "text" for mark in lost), demo.values
        for mark in marks + read_marks(demo.frames.backdrop, "text"):
            if demo.fold and mark.kind == "text":
                left, right = mark.places[:, 0] / demo.frames.size[0]
                assert not left < demo.fold < right, f"the fold cuts {mark.text}"
        assert len(demo.frames.marks.encode()) < MOST_BYTES
        assert not re.search(r"\b(nan|inf)\b", demo.readout + demo.frames.marks)
        pictures.add(demo.frames.marks)
    assert len(pictures) > 1
    for label in demo.buttons:  # Reset is the last
        demo.press(label)
    assert (demo.values, demo.readout, demo.frames.marks) == start
    with patch.object(demo.figure, "draw", side_effect=AssertionError("a part is not animated")):
        demo.set()
