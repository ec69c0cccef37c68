"""What each demo says, and what it draws, against answers worked out another way."""

import itertools
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path

from harness.marks import drag, pointer_event, read_marks, texts
from linreg_core import add_bias_column, datasets, fit, mse, normal_equation
from linreg_core.classroom import demos, stopwatch, style

CLOSE = 0.02  # in a panel's own units; the picture is rounded to a tenth of a pixel


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", re.sub("− ?", "-", text))]


def drawn(demo, panel, kind, color):
    """Return each such mark in one panel, in that panel's coordinates."""
    axes = demo.figure.axes[panel]
    marks = read_marks(demo.frames.marks, kind, color)
    mine = [m for m in marks if m.window is None or abs(m.window[0, 0] - 10 * axes.bbox.x0) < 2]
    return [mark.data(axes) for mark in mine]


def assert_line(demo, panel, w0, w1, color=style.MODEL):
    x, y = drawn(demo, panel, "path", color)[0].T
    assert x == pytest.approx(demo.figure.axes[panel].get_xlim(), abs=CLOSE)
    assert y == pytest.approx(w0 + w1 * x, abs=CLOSE)


def assert_misses(demo, panel, x, y, fitted):
    strokes = drawn(demo, panel, "path", style.ERROR)[0].reshape(-1, 4)
    assert strokes == pytest.approx(np.c_[x, y, x, fitted], abs=CLOSE)


def test_fit_by_hand():
    x, y = datasets.rides()
    demo = demos.fit_by_hand(intercept=2, slope=0.5, show_best=True)
    best = fit(x, y)
    expected = [2, 0.5, mse(y, 2 + 0.5 * x), best.intercept, *best.weights, best.rmse**2]
    assert numbers(demo.readout) == pytest.approx(expected, abs=0.005)
    assert_line(demo, 0, 2, 0.5)
    assert_line(demo, 0, best.intercept, *best.weights, color="#222222")
    sides = np.array([np.ptp(square, axis=0) for square in drawn(demo, 0, "path", style.ERROR)])
    assert pytest.approx(np.abs([y - 2 - 0.5 * x] * 2), abs=CLOSE) == sides.T
    assert drawn(demo, 1, "path", style.MODEL)[0][:, 1].max() == pytest.approx(
        expected[2], abs=CLOSE
    )
    for start, end, line in [
        ((5, 4.5), (5, 5.5), (3, 0.5)),
        ((10, 8), (10, 6), (3, 0.3)),
        ((0, 3), (0, 1), (1, 0.5)),
    ]:
        drag(demo, start, end)
        assert (demo.values["intercept"], demo.values["slope"]) == line
    demo.set(intercept=2.5, slope=0.53)  # as near as the sliders get
    assert len(set(re.findall("ŷ = .*?x", demo.readout))) == 2
    demo.set(intercept=-2, slope=-1)
    assert "out of view: your line, 3 diamonds" in texts(demo.frames.marks)


def test_bias_switch():
    x, y = datasets.rides()
    for ones in (False, True):
        model = fit(x, y + 5, intercept=ones)
        expected = [model.intercept, *model.weights, model.rmse**2]
        demo = demos.bias_switch(ones, 5)
        assert numbers(demo.readout) == pytest.approx(expected, abs=0.005)
        assert_line(demo, 1, *expected[:2])
        assert_misses(demo, 1, x, y + 5, model.predict(x))


def test_gram_builder():
    demo, X = demos.gram_builder(), datasets.cars()[0]
    drag(demo, (3.3, 0.8), (3.3, 0.8))
    assert numbers(demo.readout) == [1, 3, X[:, 0] @ X[:, 2]]
    products = {f"{product:.0f}" for product in X[:, 0] * X[:, 2]}
    assert {"148 × 1385 =", *products} <= set(texts(demo.frames.marks))
    entry = read_marks(demo.frames.marks, "path")[2].data(demo.pointer.axes)
    assert entry.mean(axis=0) == pytest.approx([3, 1], abs=CLOSE)


def test_identity_check_is_fooled_both_ways():
    demo = demos.identity_check(decimals=1)
    for matrix, passes in zip(demo.controls["matrix"].options, [1, 0, 1, 0], strict=True):
        demo.set(matrix=matrix)
        assert ("is the identity" in demo.readout) == passes
        assert (texts(demo.frames.marks) == [f"{each:.1f}" for each in np.eye(4).flat]) == passes


def test_formula_walk_follows_drags_and_explains_a_stack():
    demo = demos.formula_walk()
    drag(demo, (1, 5), (4, 7))
    drag(demo, (6, 0), (5, 1))  # nothing there to pick up
    demo.answer([pointer_event(demo, "double", *place) for place in [(5, 2), (0, 1)]])
    assert demo.values["points"] == ((4, 7), (2, 3), (5, 2))
    w = normal_equation(add_bias_column([4, 2, 5]), [7, 3, 2])
    assert numbers(demo.readout) == pytest.approx([3, *w], abs=0.005)
    assert_line(demo, 0, *w)
    assert {"45.00", "44.00", style.number(w[0])} <= set(
        texts(demo.frames.marks)
    )  # from XᵀX, Xᵀy and w
    for point in (1, 3):
        demo.set(chosen=point, x=2)
    assert "no inverse" in demo.readout
    demo.press("Add a point")
    assert "4 points" in demo.readout


def test_formula_walk_says_why_it_does_nothing():
    demo = demos.formula_walk([(i / 2 + 0.25, i) for i in range(8)])
    start = demo.values["points"]
    demo.answer([pointer_event(demo, "grab", 1.25, 2)])  # a click chooses, and moves nothing
    demo.press("Add a point")
    assert "room for 8 points" in demo.readout
    assert (demo.values["points"], demo.values["chosen"]) == (start, 3)
    for _ in range(8):
        demo.press("Remove it")
    assert "last point has to stay" in demo.readout


places = st.tuples(st.floats(-3, 9), st.floats(-3, 11))


@settings(max_examples=4)
@given(st.lists(st.sampled_from(["Add a point", "Remove it", "Reset"]) | places, max_size=15))
def test_formula_walk_keeps_its_sliders_on_the_chosen_point(actions):
    demo = demos.formula_walk()
    for action in actions:
        if isinstance(action, str):
            demo.press(action)
        else:
            drag(demo, demo.values["points"][-1], action)
        points, chosen, x, y = demo.values.values()
        assert 1 <= len(points) <= 8 and points[chosen - 1] == (x, y)


def test_noisy_line():
    demo, other = demos.noisy_line(rows=500, noise=2), demos.noisy_line()
    demo.press("New sample")
    model = fit(*datasets.noisy_line(500, 2, seed=43))
    expected = [model.intercept, *model.weights, model.rmse]
    assert numbers(demo.readout)[:3] == pytest.approx(expected, abs=0.005)
    assert_line(demo, 0, *expected[:2])
    assert_line(demo, 0, 4, 3, color=style.TRUTH)
    dots = np.column_stack(datasets.noisy_line(500, 2, seed=43))
    shown = drawn(demo, 0, "dots", style.DATA)[0]
    assert len(shown) == len(dots)
    assert all(np.abs(shown - dot).max(axis=1).min() < CLOSE for dot in dots)
    assert other.values["seed"] == 42
    demo.set(kind="rand (uniform)", noise=1)
    assert numbers(demo.readout)[:2] == pytest.approx([4.5, 3], abs=0.06)
    for noise in (0.1, 3):  # all in one bar, and spread thin
        demo.set(noise=noise)
        tallest = drawn(demo, 1, "path", style.ERROR)[0][:, 1].max()
        assert 0.8 < tallest / demo.figure.axes[1].get_ylim()[1] < 1
    demo.set(kind="randn (Gaussian)", noise=3)
    X, y = datasets.noisy_line(500, 3, seed=43)
    beyond = np.sum(np.abs(y - 4 - 3 * X[:, 0]) > 6)
    assert f"out of view: {beyond} rows" in texts(demo.frames.marks)


def test_loss_bowl():
    demo, (X, y) = demos.loss_bowl(), datasets.noisy_line()
    drag(demo, (2, 1.5), (6, 4))

    def loss(w0, w1):
        return mse(y, w0 + w1 * X)

    slopes = [(loss(7, 4) - loss(5, 4)) / 2, (loss(6, 5) - loss(6, 3)) / 2]
    assert numbers(demo.readout) == pytest.approx([6, 4, loss(6, 4), *slopes], abs=0.005)
    assert_line(demo, 0, 6, 4)
    assert_misses(demo, 0, X, y, 6 + 4 * X)
    tail, tip = drawn(demo, 1, "path", "#222222")[0][:2]
    assert [*tail, *(tail - tip)] == pytest.approx([6, 4, *np.multiply(0.18, slopes)], abs=CLOSE)
    demo.set(intercept=-1, slope=-1)
    assert drawn(demo, 0, "path", style.MODEL)[0][:, 1].min() > demo.figure.axes[0].get_ylim()[0]


def test_projection():
    demo = demos.projection(intercept=2, slope=1, turn=0, tilt=30)
    assert numbers(demo.readout) == [2.45, 0, 0] and "right angle" in demo.readout
    drag(demo, (0, 0), (1, -1))
    assert (demo.values["turn"], demo.values["tilt"]) == (20, 50)
    assert_line(demo, 0, 2, 1)
    demo.set(tilt=90)  # from above, y is over its shadow
    y, Xw = (drawn(demo, 1, "path", color)[0][1] for color in (style.DATA, style.MODEL))
    assert y == pytest.approx(Xw, abs=CLOSE)


def test_projection_keeps_all_of_the_room_in_view_from_every_side():
    demo = demos.projection(intercept=3, slope=1.5)
    room = demo.figure.axes[1]
    for turn, tilt in itertools.product(range(0, 360, 30), (0, 30, 90)):
        demo.set(turn=turn, tilt=tilt)
        for mark in read_marks(demo.frames.marks):
            if mark.kind == "text" or mark.window[0, 0] > demo.fold * demo.frames.size[0]:
                x, y = mark.data(room).T
                tops = y + 0.3 if mark.text else y  # the height of a letter
                assert abs(x).max() < room.get_xlim()[1], (turn, tilt, mark.text)
                assert max(-y.min(), tops.max()) < room.get_ylim()[1], (turn, tilt, mark.text)


def test_resampling_fills_the_ellipse():
    inside, fits, spread, predicted = numbers(demos.resampling(500, 400, 2.0).readout)
    model = fit(*datasets.noisy_line(400))
    assert predicted == pytest.approx(2 * model.standard_errors[1] / model.rmse, rel=0.01)
    assert inside / fits == pytest.approx(0.95, abs=0.025)
    assert spread == pytest.approx(predicted, rel=0.1)


def test_resampling_keeps_its_ellipse_whole_visible_and_clear_of_the_legend():
    demo = demos.resampling(fits=100)
    plane = demo.figure.axes[1]
    for rows, noise in [(10, 2), (10, 1), (40, 2), (400, 0.7), (10, 0.1), (400, 0.1)]:
        demo.set(rows=rows, noise=noise)
        ellipse, cloud = drawn(demo, 1, "path", style.TRUTH)[0], drawn(demo, 1, "dots", style.MODEL)
        outline = Path(plane.transData.transform(ellipse))
        assert plane.bbox.count_contains(outline.vertices) == len(ellipse)
        assert outline.get_extents().width > 30  # pixels
        assert not outline.intersects_bbox(plane.get_legend().get_window_extent())
        inside = Path(ellipse).contains_points(cloud[0]).sum()
        assert inside == pytest.approx(numbers(demo.readout)[0], abs=1)
    for rows, noise in [(40, 1), (40, 2), (160, 1), (400, 1)]:  # what the lesson compares
        demo.set(rows=rows, noise=noise)
        assert plane.get_xlim() == (2, 6)


def test_collinearity():
    demo = demos.collinearity(6)
    inv, solve, qr, ours = numbers(demo.readout)[-4:]
    heights = [bar[:, 1].max() for bar in drawn(demo, 1, "path", style.MODEL)]
    assert heights == pytest.approx([inv, solve, qr, ours], abs=0.51)
    assert max(inv, solve) <= 6 and 8 <= qr <= 12 and ours >= 14
    assert "fit refuses" in demos.collinearity(15).readout


def test_descent():
    lowest = fit(*datasets.noisy_line()).rmse ** 2
    assert numbers(demos.descent(0.4, 100).readout)[1:] == pytest.approx([lowest] * 2, abs=1e-4)
    demo, (X, y) = demos.descent(0.1, 1), datasets.noisy_line()
    first = 0.1 * 2 * add_bias_column(X).T @ y / len(y)
    assert drawn(demo, 0, "path", style.MODEL)[0][1] == pytest.approx(first, abs=CLOSE)
    demo.set(rate=0.49, steps=100)
    assert "overshoots" in demo.readout and "out of view: 1 diamond" in texts(demo.frames.marks)


def test_cost_plots_the_times_that_it_reports(monkeypatch):
    monkeypatch.setattr(stopwatch, "TABLE_SIZES", ((500, 25),))
    stopwatch.table_size.cache_clear()
    demo = demos.cost(rows=4000, features=12)
    stopwatch.table_size.cache_clear()
    m, n, *times = numbers(demo.readout)
    assert (m, n) == (1000, 12) and "predict one row" in demo.readout
    for color, time in zip((style.DATA, style.MODEL, style.TRUTH), times, strict=True):
        assert drawn(demo, 0, "dots", color)[0][3] == pytest.approx([m, time], rel=0.02)
        assert drawn(demo, 1, "dots", color)[0][2] == pytest.approx([n, time], rel=0.02)


@pytest.mark.parametrize(
    ("make", "start"),
    [
        (demos.fit_by_hand, {"slope": 9}),
        (demos.noisy_line, {"rows": 2.5}),
        (demos.noisy_line, {"kind": "pink"}),
        (demos.cost, {"rows": "many"}),
        (demos.loss_bowl, {"slope": "steep"}),
        (demos.formula_walk, {"points": [(1, 99)]}),
    ],
)
def test_a_bad_starting_value_is_refused(make, start):
    with pytest.raises(ValueError, match="must be|Give"):
        make(**start)
