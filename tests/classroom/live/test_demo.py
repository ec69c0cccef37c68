"""The mechanism, without a browser."""

import re
import threading
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from harness.marks import texts
from linreg_core.classroom import demos, style
from linreg_core.classroom.labels import Labels

WIDGET = "application/vnd.jupyter.widget-view+json"


def small(draw, **controls):
    return demos.Demo("A test.", style.new_figure(), draw, controls)


def messages(view):
    """Collect the names of the traits in each message that the view sends."""
    sent = []
    view.comm.send = lambda data, buffers: sent.append(set(data["state"]))
    return sent


def test_a_change_and_all_that_it_changes_is_one_frame():
    table, columns = demos.menu("table", "a", ["a", "b"]), demos.several("x", [1, 2], [1, 2, 3])
    table.observe(lambda _: setattr(columns, "options", [4, 2]), "value")
    drawn = []
    demo = small(lambda **values: drawn.append(values) or str(values), table=table, x=columns)
    sent = messages(demo.open_view())
    table.value = "b"
    assert drawn[1:] == [{"table": "b", "x": (2,)}] and sent == [{"controls", "frame"}]
    # 3 was on offer when the student ticked it.
    events = [{"type": "set", "name": "x", "value": each} for each in (["2"], ["2", "3", "4"])]
    demo.answer(events, "request")
    assert drawn[2:] == [{"table": "b", "x": (4, 2)}] and sent[1:] == [{"frame", "answered"}]


def test_the_backdrop_is_sent_again_only_when_it_changes():
    figure = style.new_figure()
    axes = style.panel(figure)
    labels = Labels(axes)

    def draw(n):
        labels.show([(0.5, 0.5, f"n is {n}")])
        if n == 2:
            axes.set_title("two")
        return ""

    demo = demos.Demo("A test.", figure, draw, {"n": demos.slider("n", 0, 0, 2)})
    sent = messages(demo.open_view())
    demo.still()
    demo.set(n=1)
    demo.set(n=2)
    assert sent == [{"frame"}, {"frame", "picture"}]
    assert texts(demo.frames.marks) == ["n is 2"] and "two" in texts(demo.frames.backdrop)


def test_a_fault_is_shown_and_raised_and_the_demo_carries_on():
    demo = small(lambda n: f"{1 / n}", n=demos.slider("n", 1, 0, 2))
    view = demo.open_view()
    with pytest.raises(ZeroDivisionError):
        demo.answer([{"type": "set", "name": "n", "value": 0}], "request")
    assert "Something went wrong" in view.frame["readout"] and view.answered == "request"
    demo.set(n=9)
    assert view.frame["readout"] == "0.5"


def test_a_file_is_put_together_from_its_pieces():
    demo = small(lambda file: file and f"{file.name} {file.content}", file=demos.upload("file"))
    view = demo.open_view()
    # The first upload is abandoned half way.
    for start, piece in [(0, b"xxx"), (0, b"ab"), (2, b"cd")]:
        assert not demo.readout
        event = {"type": "file", "name": "file", "file": "a.csv", "size": 4, "start": start}
        data = {"method": "custom", "content": {"id": str(piece), "events": [event]}}
        view.comm.handle_msg({"content": {"data": data}, "buffers": [memoryview(piece)]})
        assert view.answered == str(piece)
    assert demo.readout == "a.csv b'abcd'"


def test_a_second_thread_waits_for_its_turn():
    def draw(n):
        if n == 1:
            other.start()
            other.join(0.05)
        order.append(n)
        return ""

    order, other = [], threading.Thread(target=lambda: demo.set(n=2))
    demo = small(draw, n=demos.slider("n", 0, 0, 2))
    demo.set(n=1)
    other.join()
    assert order == [0, 1, 2]


def test_running_a_cell_again_keeps_the_settings_and_leaves_no_widgets_behind():
    set_up = """
from comm import get_comm_manager
from linreg_core.classroom import demos, style
made, start = [], 0
def make():
    controls = {"n": demos.slider("n", start, 0, 9)}
    made.append(demos.Demo("A test.", style.new_figure(), lambda n: str(n), controls))
    return made[-1]
"""
    report = "print(made[-1].readout, len(get_comm_manager().comms))"
    sources = [set_up, "make()", "made[-1].set(n=7)", "make()", "make()", report]
    sources += ["start = 3", "make()", report]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, store_widget_state=False).execute()
    assert [notebook.cells[i].outputs[-1].text for i in (5, 8)] == ["7 3\n", "3 3\n"]
    still, widget = notebook.cells[1].outputs
    assert set(still.data) == {"text/html", "image/png", "text/plain"}
    assert set(widget.data) == {WIDGET}


def test_the_examples_in_the_docs_run():
    page = (Path(__file__).parents[3] / "docs/demos.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    demo = names["outlier"]()
    before = demo.frames.marks
    demo.set(lift=8)
    assert demo.readout.startswith("The best line") and demo.frames.marks != before
