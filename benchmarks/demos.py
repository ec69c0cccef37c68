"""Time every demo from key press to decoded picture, in JupyterLab in Chromium.

Each is compared with its own figure and `draw` function under `interact` and under ipympl.
Name demos on the command line to time only those.
"""

import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import nbformat
from timing import header, row

sys.path.insert(0, str(Path(__file__).parents[1]))
from harness.lab import run_all, running_lab
from linreg_core.classroom import demos

WARM_UP, PRESSES = 4, 34
SET_UP = """
import sys, functools, ipywidgets
from unittest.mock import patch
from linreg_core import datasets
from linreg_core.classroom import demos
from linreg_core.classroom.live import demo as live

# The rivals get the figure and the controls without our mechanism, and load data only once.
live.Demo._build_widgets = lambda *_: None
live._retire_earlier_runs = lambda _: None
cost = sys.modules[demos.cost.__module__]
cost.measure, datasets.penguins = map(functools.cache, (cost.measure, datasets.penguins))

def build():
    demo = demos.{name}()
    for artist in demo.figure.findobj(lambda artist: artist.get_animated()):
        artist.set_animated(False)
    return demo

demo = build()
shown = {{k: v for k, v in demo.controls.items() if isinstance(v, ipywidgets.Widget)}}
"""
INTERACT = """
%matplotlib inline
@ipywidgets.interact(**shown)
def redraw(**_):
    with patch("ipywidgets.Widget.open"):
        drawn = WHICH
    drawn.draw(**demo.values)
    display(drawn.figure)
"""
IPYMPL = """
from ipympl.backend_nbagg import Canvas, FigureManager
canvas = FigureManager(Canvas(demo.figure), 1).canvas
def redraw(_):
    demo.draw(**demo.values)
    canvas.draw_idle()
for control in shown.values():
    control.observe(redraw, "value")
ipywidgets.VBox([*shown.values(), canvas])
"""
MECHANISMS = {
    "ours": "from linreg_core.classroom import demos\ndemos.{name}()",
    "`interact`, new figure": SET_UP + INTERACT.replace("WHICH", "build()"),
    "`interact`, kept figure": SET_UP + INTERACT.replace("WHICH", "demo"),
    "ipympl": SET_UP + IPYMPL,
}
STOPWATCH = """() => {
    window.times = [];
    let pressed = null;
    const stop = () => {
        if (pressed !== null) times.push(performance.now() - pressed);
        pressed = null;
    };
    addEventListener("keydown", event => { pressed = event.timeStamp }, true);
    // Drawing a picture on a canvas decodes it. ipympl does that itself; do it for the others.
    const scratch = document.createElement("canvas").getContext("2d");
    document.addEventListener("load", ({target}) => {
        if (pressed !== null && target.matches(".jp-OutputArea img"))
            scratch.drawImage(target, 0, 0);
    }, true);
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
        drawImage.apply(this, parts);
        if (parts[0] instanceof HTMLImageElement) stop();
    };
}"""
FRAME_LOG = """() => {
    window.shown = [];
    addEventListener("pointerup", event => { window.released = event.timeStamp }, true);
    const image = document.querySelector(".linreg-demo img");
    const fine = image.naturalWidth;
    image.onload = () => image.naturalWidth < fine && shown.push(performance.now());
}"""


@contextmanager
def timing_page(lab, name, mechanism):
    cell = nbformat.v4.new_code_cell(MECHANISMS[mechanism].format(name=name))
    cell.metadata.jupyter = {"source_hidden": True}
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    file = f"timing{list(MECHANISMS).index(mechanism)}.ipynb"
    nbformat.write(notebook, lab.folder / file)
    with lab.open(file) as page:
        run_all(page)
        page.locator(".jp-OutputArea .widget-inline-hbox").first.wait_for()
        page.wait_for_timeout(500)
        yield page


def response_times(lab, name):
    """Return each mechanism's median. They take turns, so all meet the same machine."""
    # The explorer has no slider, so a feature is switched on and off instead.
    slider = name != "explorer"
    control = ".jp-OutputArea " + (".noUi-handle" if slider else "[multiple]")
    keys = ["ArrowRight", "ArrowLeft"] if slider else ["Space", "Space"]
    with ExitStack() as stack:
        pages = [stack.enter_context(timing_page(lab, name, each)) for each in MECHANISMS]
        for page in pages:
            page.locator(control).first.focus()
            # First move away from the end, so that every press changes something.
            page.keyboard.press("ArrowLeft" if slider else "Control+ArrowDown")
            page.wait_for_timeout(1000)
            page.evaluate(STOPWATCH)
        for press in range(PRESSES):
            for page in pages:
                page.keyboard.press(keys[press % 2])
                page.wait_for_timeout(350)
        times = [page.evaluate("times") for page in pages]
    for mechanism, answers in zip(MECHANISMS, times, strict=True):
        if lost := PRESSES - len(answers):
            print(f"{name}, {mechanism}: {lost} presses got no picture", file=sys.stderr)
    return [median(answers[WARM_UP:]) for answers in times]


def fast_drag(lab, handle):
    """Drag `loss_bowl` by this element. Return frames a second, then frames and ms to settle."""
    with timing_page(lab, "loss_bowl", "ours") as page:
        page.evaluate(FRAME_LOG)
        grip = page.locator(f".linreg-demo {handle}").first
        box = grip.bounding_box()
        x, y = box["x"] + 0.7 * box["width"], box["y"] + 0.5 * box["height"]
        page.mouse.move(x, y)
        page.mouse.down()
        for swing in [50, -25] * 5:
            page.mouse.move(x + swing, y, steps=15)
        page.mouse.up()
        page.wait_for_timeout(1000)
        shown, released = page.evaluate("[shown, released]")
        late = [time - released for time in shown if time > released]
        return 1000 * (len(shown) - 1) / (shown[-1] - shown[0]), len(late), max(late, default=0)


if __name__ == "__main__":
    header("demo", *MECHANISMS)
    with running_lab() as lab:
        for name in sys.argv[1:] or [demo.__name__ for demo in demos.ALL]:
            ours, *rivals = response_times(lab, name)
            cells = [f"{time:.0f} ({time / ours:.1f}x)" for time in rivals]
            row(f"`{name}`", f"{ours:.1f}", *cells)
        print()
        header("fast drag", "frames a second", "frames after letting go", "the last of them, ms")
        for label, handle in [("on a slider", ".noUi-handle"), ("on the picture", "img")]:
            row(label, *map(round, fast_drag(lab, handle)))
