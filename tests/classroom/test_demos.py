"""Every demo, driven without a browser. An exception in a callback fails the test."""

import asyncio
import itertools
import re
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import ipywidgets as widgets
import nbformat
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient
from PIL import Image

from linreg_core import add_bias_column, datasets, fit, mse, normal_equation
from linreg_core.classroom import demos, style
from linreg_core.classroom.exercises import kinds
from linreg_core.classroom.labels import Labels


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", re.sub("− ?", "-", text))]


def picture(demo):
    return np.array(Image.open(BytesIO(b64decode(bytes(demo.image.value).split(b",")[1]))))


def extremes(control):
    if isinstance(control, widgets.SelectMultiple):
        return [(), control.options[:1], control.options]
    if hasattr(control, "options"):
        return control.options
    return [control.min, control.max] if hasattr(control, "max") else [False, True]


def mouse(demo, kind, x, y, scale=0.7):
    axes = demo.pointer.axes
    across, up = demo.figure.transFigure.inverted().transform(axes.transData.transform((x, y)))
    width, height = scale * style.WIDTH, scale * style.HEIGHT
    place = {"relativeX": across * width, "relativeY": (1 - up) * height}
    size = {"boundingRectWidth": width, "boundingRectHeight": height}
    demo.mouse({"type": kind, "button": 0, "buttons": int(kind != "mouseup")} | place | size)


def drag(demo, start, end):
    for kind, point in [("mousedown", start), ("mousemove", end), ("mouseup", end)]:
        mouse(demo, kind, *point)


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("make", demos.ALL)
def test_every_extreme_draws_and_reset_returns(make):
    demo = make()
    start, first = demo.values, demo.readout
    shown = {k: v for k, v in demo.controls.items() if isinstance(v, widgets.Widget)}
    readouts, pictures = set(), set()
    for corner in itertools.product(*(range(len(extremes(c))) for c in shown.values())):
        for (name, control), i in zip(shown.items(), corner, strict=True):
            demo.set(**{name: extremes(control)[i]})
        readouts.add(demo.readout)
        pictures.add(bytes(demo.image.value))
        assert not re.search(r"\b(nan|inf)\b", demo.readout)
        assert make is demos.explorer or "No answer" not in demo.readout
    assert len(readouts) > 1 and len(pictures) > 1
    for label in demo.buttons:
        demo.press(label)
    assert (demo.values, demo.readout) == (start, first)


@pytest.mark.parametrize("make", demos.ALL)
def test_a_frame_leaves_the_background_alone(make, monkeypatch):
    demo = make()
    monkeypatch.setattr(demo.figure, "draw", lambda _: pytest.fail("a moving part is not animated"))
    demo.draw(**demo.values)
    data, _ = demo._repr_mimebundle_()
    assert data["text/plain"] == demo.description and data["image/png"]


def test_fit_by_hand():
    x, y = datasets.rides()
    demo = demos.fit_by_hand(intercept=2, slope=0.5, show_best=True)
    best = fit(x, y)
    expected = [2, 0.5, mse(y, 2 + 0.5 * x), best.intercept, *best.weights, best.rmse**2]
    assert numbers(demo.readout) == pytest.approx(expected, abs=0.005)
    for start, end, line in [
        ((5, 4.5), (5, 5.5), (3, 0.5)),
        ((10, 8), (10, 6), (3, 0.3)),
        ((0, 3), (0, 1), (1, 0.5)),
    ]:
        drag(demo, start, end)
        assert (demo.values["intercept"], demo.values["slope"]) == line


def test_bias_switch():
    x, y = datasets.rides()
    for ones in (False, True):
        model = fit(x, y + 5, intercept=ones)
        expected = [model.intercept, *model.weights, model.rmse**2]
        assert numbers(demos.bias_switch(ones, 5).readout) == pytest.approx(expected, abs=0.005)


def test_gram_builder():
    demo, X = demos.gram_builder(), datasets.cars()[0]
    drag(demo, (850, 160), (850, 160))
    assert numbers(demo.readout) == [1, 3, X[:, 0] @ X[:, 2]]


def test_identity_check_is_fooled_both_ways():
    demo = demos.identity_check(decimals=1)
    for matrix, passes in zip(demo.controls["matrix"].options, [1, 0, 1, 0], strict=True):
        demo.set(matrix=matrix)
        assert ("is the identity" in demo.readout) == passes


def test_formula_walk_follows_drags_and_explains_a_stack():
    demo = demos.formula_walk()
    drag(demo, (1, 5), (4, 7))
    drag(demo, (6, 0), (5, 1))  # nothing there to pick up
    mouse(demo, "dblclick", 5, 2)
    mouse(demo, "dblclick", 0, 1)
    assert demo.values["points"] == ((4, 7), (2, 3), (5, 2))
    w = normal_equation(add_bias_column([4, 2, 5]), [7, 3, 2])
    assert numbers(demo.readout) == pytest.approx([3, *w], abs=0.005)
    drawn = [text for labels in demo.figure.findobj(Labels) for *_, text in labels._items]
    assert {"45.00", "44.00", style.number(w[0])} <= set(drawn)  # from XᵀX, Xᵀy and w
    for point in (1, 3):
        demo.set(chosen=point, x=2)
    assert "no inverse" in demo.readout
    demo.press("Add a point")
    assert "4 points" in demo.readout


places = st.tuples(st.floats(-3, 9), st.floats(-3, 11))


@settings(max_examples=8)
@given(st.lists(st.sampled_from(["Add a point", "Remove it", "Reset"]) | places, max_size=25))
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
    assert other.values["seed"] == 42
    demo.set(kind="rand (uniform)", noise=1)
    assert numbers(demo.readout)[:2] == pytest.approx([4.5, 3], abs=0.06)


def test_loss_bowl():
    demo, (X, y) = demos.loss_bowl(), datasets.noisy_line()
    drag(demo, (2, 1.5), (6, 4))

    def loss(w0, w1):
        return mse(y, w0 + w1 * X)

    slopes = [(loss(7, 4) - loss(5, 4)) / 2, (loss(6, 5) - loss(6, 3)) / 2]
    assert numbers(demo.readout) == pytest.approx([6, 4, loss(6, 4), *slopes], abs=0.005)


def test_projection():
    demo = demos.projection(intercept=2, slope=1, turn=0, tilt=30)
    assert numbers(demo.readout) == [2.45, 0, 0] and "right angle" in demo.readout
    drag(demo, (0, 0), (1, -1))
    assert (demo.values["turn"], demo.values["tilt"]) == (20, 50)


def test_resampling_fills_the_ellipse():
    inside, fits, spread, predicted = numbers(demos.resampling(500, 400, 2.0).readout)
    model = fit(*datasets.noisy_line(400))
    assert predicted == pytest.approx(2 * model.standard_errors[1] / model.rmse, rel=0.01)
    assert inside / fits == pytest.approx(0.95, abs=0.025)
    assert spread == pytest.approx(predicted, rel=0.1)


def test_collinearity():
    inv, solve, qr, ours = numbers(demos.collinearity(6).readout)[-4:]
    assert max(inv, solve) <= 6 and 8 <= qr <= 12 and ours >= 14
    assert "fit refuses" in demos.collinearity(15).readout


def test_descent():
    lowest = fit(*datasets.noisy_line()).rmse ** 2
    assert numbers(demos.descent(0.4, 100).readout)[1:] == pytest.approx([lowest] * 2, abs=1e-4)
    assert "overshoots" in demos.descent(0.49, 100).readout


def upload(demo, name, text):
    button = demo.widget.children[-1].children[-1]
    file = {"name": name, "type": "text/csv", "size": len(text), "last_modified": 0}
    button.set_state({"value": [file | {"content": memoryview(text.encode())}]})


def test_explorer_reads_uploads_and_keeps_names_as_text():
    demo = demos.explorer()
    upload(demo, "bad.csv", "")
    assert "file is empty" in demo.readout
    upload(demo, "mine.csv", "<b>x</b>;cost $a$\n1;2,0\n2;4,0\n3;5,0\n4;4,0\n5;5,0\n")
    assert demo.readout == "Predicting cost $a$ from <b>x</b>: a typical miss is 0.6928."
    assert "<b>" not in demo.widget.children[2].value + demo.widget.children[3].children[0].value
    assert not demo.figure.axes[0].xaxis.label.get_parse_math()
    demo.press("Reset")
    assert "body_mass_g from flipper_length_mm:" in demo.readout


def test_a_change_that_sets_other_controls_is_one_frame():
    demo, frames = demos.explorer(), []
    demo.image.observe(frames.append, "value")
    demo.controls["target"].set_state({"index": 0})
    assert len(frames) == 1 and demo.readout.startswith("Predicting bill_length_mm from flipper")


def test_the_browsers_rounding_is_not_a_move():
    demo, frames = demos.fit_by_hand(), []
    demo.image.observe(frames.append, "value")
    demo.controls["slope"].set_state({"value": 2.2e-16})
    assert not frames
    demo.controls["intercept"].set_state({"value": 5.449999999999999})
    assert demo.values["intercept"] == 5.45 and len(frames) == 1


def test_explorer_keeps_an_outlier_in_view():
    table = pd.DataFrame({"x": np.arange(21), "y": np.arange(21) + 500 * (np.arange(21) == 10)})
    residual_plot = demos.explorer(table).figure.axes[1]
    assert 450 < residual_plot.lines[-1].get_ydata().max() < residual_plot.get_ylim()[1]


def test_explorer_says_why_a_column_will_not_do():
    table = pd.DataFrame({"x": [1, 2, 3, 4], "mass": ["1", "12 kg", "3", "2"], "y": [1, 3, 2, 5]})
    demo = demos.explorer(table, target="y", features=["x"])
    demo.set(features=["mass"])
    assert "12 kg" in demo.readout
    with pytest.raises(ValueError, match="Did you mean 'y'"):
        demos.explorer(table, target="Y")


@pytest.mark.parametrize(
    ("make", "start"),
    [
        (demos.fit_by_hand, {"slope": 9}),
        (demos.noisy_line, {"rows": 2.5}),
        (demos.noisy_line, {"kind": "pink"}),
        (demos.loss_bowl, {"slope": "steep"}),
        (demos.formula_walk, {"points": [(1, 99)]}),
    ],
)
def test_a_bad_starting_value_is_refused(make, start):
    with pytest.raises(ValueError, match="must be|Give"):
        make(**start)


def test_a_fault_is_shown_and_raised_and_the_demo_carries_on():
    controls = {"n": demos.slider("n", 1, 0, 2)}
    demo = demos.Demo("A test.", style.new_figure(), lambda n: f"{1 / n}", controls)
    with pytest.raises(ZeroDivisionError):
        controls["n"].value = 0
    assert "Something went wrong" in demo.widget.children[2].value
    demo.set(n=2)
    assert demo.readout == "0.5"


def test_a_burst_of_changes_is_drawn_twice_and_then_sharpened():
    async def burst(demo):
        for slope in range(1, 101):
            demo.set(slope=slope / 100)
        await asyncio.sleep(0.6)

    demo, sizes = demos.fit_by_hand(), []
    demo.image.observe(lambda _: sizes.append(picture(demo).shape[1]), "value")
    with (
        patch(
            "linreg_core.classroom.live.demo.perf_counter",
            itertools.chain([0, 0], itertools.repeat(0.01)).__next__,
        ),
        ThreadPoolExecutor() as elsewhere,
    ):  # Playwright may hold this thread's event loop
        elsewhere.submit(asyncio.run, burst(demo)).result()
    assert sizes == [style.WIDTH, style.WIDTH, 2 * style.WIDTH]
    assert "1.00x" in demo.readout


def test_running_a_cell_100_times_does_not_pile_up_memory():
    measure = "print(psutil.Process().memory_info().rss, len(ipywidgets.Widget.widgets))"
    set_up = "import ipywidgets, psutil\nfrom linreg_core.classroom import demos"
    sources = [set_up, *["demos.loss_bowl()"] * 10, measure, *["demos.loss_bowl()"] * 90, measure]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, store_widget_state=False).execute()
    early, late = (numbers(notebook.cells[i].outputs[-1].text) for i in (11, -1))
    assert late[1] == early[1]
    assert late[0] - early[0] < 60e6  # 90 demos that stayed alive would take over 1 GB


def test_the_examples_in_the_docs_run(monkeypatch):
    monkeypatch.setattr(kinds, "EXERCISES", {})
    page = (Path(__file__).parents[2] / "docs/contributing.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    demo = names["outlier"]()
    before = picture(demo)
    demo.set(lift=8)
    assert demo.readout.startswith("The best line") and not np.array_equal(picture(demo), before)
    assert kinds.EXERCISES["mean_absolute_error"].check(lambda y, p: abs(y - p).mean()).passed
