"""Any artist can move, and any text stays text."""

import re
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from harness.marks import read_marks, texts
from linreg_core.classroom import plots, style
from linreg_core.classroom.labels import Labels, OutOfView
from linreg_core.classroom.live.frames import Frames

GRID = np.array([[0.0, 1], [2, 3]])
ARTISTS = {
    "scatter": lambda axes: axes.scatter([0.2, 0.7], [0.3, 0.6], s=[50, 400], c=[0, 1]),
    "band": lambda axes: axes.fill_between([0, 1], [0.1, 0.2], [0.5, 0.9], hatch="/"),
    "note": lambda axes: axes.annotate("a\nb", (0.2, 0.2), (0.6, 0.6), arrowprops={}),
    "formula": lambda axes: axes.text(0.5, 0.5, r"$\sqrt{x^2}$", rotation=30),
    "image": lambda axes: axes.imshow(GRID),
    "mesh": lambda axes: axes.pcolormesh(GRID, shading="gouraud"),
    "contours": lambda axes: axes.contourf(GRID),
    "arrows": lambda axes: axes.quiver(GRID, GRID),
}


def blank():
    figure = style.new_figure()
    return Frames(figure), style.sheet(figure)


@pytest.mark.parametrize("name", ARTISTS)
def test_an_animated_artist_is_among_the_marks_and_not_in_the_backdrop(name):
    frames = Frames(style.new_figure())
    axes = frames.figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    ARTISTS[name](axes).set_animated(True)
    frames.update()
    ElementTree.fromstring(frames.document())
    assert len(read_marks(frames.backdrop)) == 1  # the white ground
    assert read_marks(frames.marks) or "<image" in frames.marks


def test_an_image_is_the_right_way_up():
    frames, sheet = blank()
    sheet.imshow([[0], [1]], cmap="gray", extent=(0, 9, 9, 0), animated=True)
    frames.update()
    picture = Image.open(BytesIO(b64decode(re.search('base64,(.*?)"', frames.marks)[1])))
    assert np.array(picture)[[0, -1], 0, 0].tolist() == [0, 255]


places = st.floats(-2000, 2000) | st.sampled_from([np.nan, np.inf])


@settings(max_examples=20)
@given(
    st.lists(st.tuples(places, places), min_size=1, max_size=6), st.text("<&>'\"$\\ \n\0\uffff価x")
)
def test_dots_land_where_they_belong_and_text_stays_text(points, text):
    frames, sheet = blank()
    dots = style.moving(sheet, "data")
    dots.set_data(*np.transpose(points))
    Labels(sheet).show([(9, 9, f"<b>{text}")])
    frames.update()
    finite = np.array(points)[np.isfinite(points).all(axis=1)]
    shown = [place for mark in read_marks(frames.marks, "dots") for place in mark.data(sheet)]
    assert len(shown) == len(finite)
    assert all(np.abs(shown - point).max(axis=1).min() < 0.051 for point in finite)
    assert texts(frames.marks) == ["<b>" + re.sub("[\0-\x1f\ufffe\uffff]", "", text)]


def test_what_leaves_a_panel_is_named():
    frames, sheet = blank()
    dots, line = style.moving(sheet, "data"), style.moving(sheet, "model")
    OutOfView(sheet, {dots: "point", line: "the line"})
    for xs, height, notice in [
        ([5, np.nan], 5, []),
        ([5, -5], 5, ["out of view: 1 point"]),
        ([999, -5], -5, ["out of view: 2 points, the line"]),
    ]:
        dots.set_data(xs, [5, 5])
        line.set_data([-99, 999], [height, height])
        frames.update()
        assert texts(frames.marks) == notice


@pytest.mark.filterwarnings("error")
def test_a_still_leaves_any_script_to_the_browser():
    labels = ('価格 "$a$"', "<y>")
    for picture in (
        plots.fitted_line([1, 2], [3, 5], 1, 2, labels),
        plots.by_group([1, 2], [3, 5], ["$5 to $9", "_東京"], labels),
    ):
        html = picture._repr_mimebundle_()[0]["text/html"]
        svg = ElementTree.fromstring(b64decode(re.search('base64,(.*?)"', html)[1]))
        assert set(labels) <= set(svg.itertext()) and "<y>" not in html
    assert {"$5 to $9", "_東京"} <= set(svg.itertext())
