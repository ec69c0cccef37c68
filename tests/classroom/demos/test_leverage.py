import numpy as np
import pytest

from linreg_core import datasets
from linreg_core.classroom import demos

T_95 = 2.364624  # Student's t for 9 − 2 spare rows, from tables


@pytest.fixture(scope="module")
def demo():
    return demos.leverage()


def inside(points, axes):
    points = points[~np.isnan(points[:, 0])]
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    return ((points >= [left, bottom]) & (points <= [right, top])).all()


@pytest.mark.parametrize("distance", [0, 5, 24])
@pytest.mark.parametrize("fare", [0, 5, 16])
def test_every_mark_follows_the_textbook_and_is_in_view_or_said_not_to_be(demo, distance, fare):
    demo.pointer.move(distance, fare)
    axes, side = demo.figure.axes[:2]
    _, new_ride, _, line, handle = axes.lines[:5]
    band = axes.patches[0].get_xy()

    x, y = np.c_[np.array(datasets.rides()), [distance, fare]]
    X_b = np.c_[np.ones(9), x]
    G_inv = np.linalg.inv(X_b.T @ X_b)
    w0, w1 = G_inv @ X_b.T @ y
    sigma = np.sqrt(np.sum((y - w0 - w1 * x) ** 2) / 7)

    def h(at):
        return G_inv[0, 0] + 2 * at * G_inv[0, 1] + at**2 * G_inv[1, 1]

    assert line.get_ydata() == pytest.approx(w0 + w1 * line.get_xdata())
    assert handle.get_xydata().tolist() == [[distance, fare]]
    for points, own_noise in [(band, 0), (new_ride.get_xydata(), 1)]:
        at, edge = points[~np.isnan(points[:, 0])].T
        reach = edge - w0 - w1 * at
        assert abs(reach) == pytest.approx(T_95 * sigma * np.sqrt(own_noise + h(at)))
        assert reach.min() < 0 < reach.max()
    dots = np.concatenate([marks.get_xydata() for marks in side.lines[1:3]])
    assert dots == pytest.approx(np.c_[x, h(x)])
    assert f"leverage {h(distance):.2f}" in demo.readout

    assert inside(dots, side) and inside(np.r_[line.get_xydata(), handle.get_xydata()], axes)
    assert ("run off" in demo.frames.marks) != inside(new_ride.get_xydata(), axes)


def test_the_numbers_that_the_lesson_quotes(demo):
    for distance, leverage in [(5, 0.11), (24, 0.84)]:
        demo.set(distance=distance)
        assert f"leverage {leverage}," in demo.readout
