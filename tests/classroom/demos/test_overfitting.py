import itertools
import re

import numpy as np
import pytest

from linreg_core.classroom import demos, made_up
from linreg_core.classroom.demos.overfitting import STRENGTHS


@pytest.fixture(scope="module")
def shared():
    return demos.overfitting()


@pytest.fixture
def demo(shared):
    shared.press("Reset")
    return shared


def expected(degree, strength, at):
    """Ridge by another route: extra rows that pull each weight towards zero."""
    temperature, hires = made_up.bike_hires()
    columns = np.vander(np.r_[temperature[:20], at] / 20 - 1, degree + 1, increasing=True)
    rows = np.vstack([columns[:20], strength**0.5 * np.eye(degree + 1)[1:]])
    return columns[20:] @ np.linalg.lstsq(rows, np.r_[hires[:20], np.zeros(degree)])[0]


def inside(line):
    (left, right), (bottom, top) = line.axes.get_xlim(), line.axes.get_ylim()
    return ((line.get_xydata() >= [left, bottom]) & (line.get_xydata() <= [right, top])).all()


@pytest.mark.parametrize(("degree", "strength"), [(1, 0), (4, 10), (11, 0), (12, 0.01)])
def test_the_days_the_curve_and_the_errors_are_drawn(demo, degree, strength):
    demo.set(degree=degree, strength=strength)
    train_days, valid_days, curve = demo.figure.axes[0].lines[:3]
    chosen, train_errors, valid_errors = demo.figure.axes[1].lines[:3]
    days = np.column_stack(made_up.bike_hires())
    assert np.array_equal(np.r_[train_days.get_xydata(), valid_days.get_xydata()], days[:40])
    assert curve.get_ydata() == pytest.approx(expected(degree, strength, curve.get_xdata()))
    assert set(chosen.get_xdata()) == {degree}
    printed = re.findall(r"RMSE (\d+)", demo.readout)
    for line, (x, y), shown in zip(
        [train_errors, valid_errors], [days[:20].T, days[20:40].T], printed, strict=True
    ):
        errors = [np.mean((y - expected(d, strength, x)) ** 2) ** 0.5 for d in range(1, degree + 1)]
        assert line.get_xydata() == pytest.approx(np.c_[1 : degree + 1, errors])
        assert int(shown) == round(errors[-1])


def test_whatever_is_out_of_view_is_said_to_be(demo):
    seen = set()
    train_days, valid_days, curve = demo.figure.axes[0].lines[:3]
    for _ in range(2):
        for strength, degree in itertools.product(STRENGTHS[::3], (1, 4, 12)):
            demo.set(degree=degree, strength=strength)
            assert all(map(inside, [train_days, valid_days, *demo.figure.axes[1].lines]))
            assert ("runs off" in demo.frames.marks) != inside(curve)
            if int(re.findall(r"RMSE (\d+)", demo.readout)[1]) > 150:
                assert "off the scale" in demo.frames.marks
            seen.add((bool(inside(curve)), "off the scale" in demo.frames.marks))
        demo.press("New sample")
    assert {(True, False), (False, True)} <= seen


def test_the_numbers_that_the_lesson_quotes(demo):
    for strength, error in [(0, 853), (0.01, 26), (10, 93)]:
        demo.set(degree=12, strength=strength)
        assert f"validation RMSE {error}." in demo.readout


def test_a_press_on_the_second_panel_chooses_the_degree(demo):
    demo.pointer.move(6.8, 40)
    assert demo.values["degree"] == 7
