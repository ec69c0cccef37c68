"""The stills of lessons 11 and 12 draw what they are given."""

import numpy as np
import pytest

from linreg_core.classroom import plots


@pytest.fixture(autouse=True)
def figures_for_pictures(monkeypatch):
    monkeypatch.setattr(plots, "Picture", lambda figure, _: figure)


def test_curves_differ_by_more_than_colour():
    figure = plots.curves([1, 2], [3, 4], [0, 5], {"one": [6, 7], "two": [8, 9]}, ("x", "y"))
    _, *lines = figure.axes[0].lines
    drawn = {line.get_label(): line.get_xydata().tolist() for line in lines}
    assert drawn == {"data": [[1, 3], [2, 4]], "one": [[0, 6], [5, 7]], "two": [[0, 8], [5, 9]]}
    assert lines[1].get_linestyle() != lines[2].get_linestyle()


def test_residual_plots_share_a_scale_that_holds_them_all():
    left, right = plots.residuals({"A": ([1, 2], [0.5, -1]), "B": ([3, 4], [-9, 2])}).axes
    assert left.lines[-1].get_xydata().tolist() == [[1, 0.5], [2, -1]]
    assert right.get_title() == "B" and left.get_ylim() == right.get_ylim()
    assert right.get_ylim()[0] < -9


def test_many_lines_run_from_zero_to_their_reach():
    strokes = plots.many_lines([1], [2], [(4, 3), (1, -1)], reach=5).axes[0].lines[-1].get_xydata()
    assert strokes[~np.isnan(strokes[:, 0])].tolist() == [[0, 4], [5, 19], [0, 1], [5, -4]]
