"""Time every demo in JupyterLab in Chromium: against its rivals, and over a slow link.

A time runs from the key press until the new picture is laid out (ours) or decoded (the rivals').
The rivals show the demo's own figure and `draw` function. Name demos to time only those.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import sleep

from timing import header, row

sys.path.insert(0, str(Path(__file__).parents[1]))
from harness.lab import running_lab, wait_until_idle
from harness.marks import where_to_grab
from harness.relay import slow_link
from linreg_core.classroom import demos

PRESSES, WARM_UP = 11, 2
HANDS_OFF = 0.2  # seconds after a press; driving the browser would take a core from the answer
MEGABITS, ROUND_TRIP = 2, 0.1
# Each notebook has one cell, which shows the next demo every time it is run.
OURS = """
from linreg_core.classroom import demos
names = globals().get("names") or iter(NAMES)
print("showing", shown := next(names))
getattr(demos, shown)()
"""
RIVAL = """
import functools, sys, ipywidgets
from linreg_core import datasets
from linreg_core.classroom import demos
from linreg_core.classroom.live.frames import Frames

if "names" not in globals():
    names = iter(NAMES)
    # The rivals do without our drawing, and load or measure their data only once.
    Frames.update = lambda _: None
    cost = sys.modules[demos.cost.__module__]
    cost.measure, datasets.penguins = map(functools.cache, (cost.measure, datasets.penguins))
print("showing", shown := next(names))
make = getattr(demos, shown)

def build():
    demo = make()
    for artist in demo.figure.findobj(lambda artist: artist.get_animated()):
        artist.set_animated(False)
    return demo

demo, slider = build(), ipywidgets.IntSlider(0, 0, 1)
name, control = next((k, c) for k, c in demo.controls.items() if c.kind in KINDS and k != "chosen")
if control.kind == "slider":
    other = control.value + control.step
elif control.kind == "several":
    other = [control.options[0], *control.value]
else:
    other = control.options[control.options.index(control.value) + 1 - len(control.options)]
values = [control.value, other]
"""
INTERACT = """
%matplotlib inline
@ipywidgets.interact(step=slider)
def redraw(step):
    drawn = build()
    drawn.set(**{name: values[step]})
    display(drawn.figure)
"""
IPYMPL = """
from ipympl.backend_nbagg import Canvas, FigureManager
canvas = FigureManager(Canvas(demo.figure), 1).canvas
def redraw(change):
    demo.set(**{name: values[change.new]})
    canvas.draw_idle()
slider.observe(redraw, "value")
ipywidgets.VBox([slider, canvas])
"""
KINDS = ("slider", "stops", "buttons", "several")
# The same control as the rivals change. formula_walk's first only chooses a point.
CONTROL = (
    ".noUi-handle, .linreg-demo [type=range]:not([aria-label=point]), "
    ".linreg-buttons :checked, .linreg-several input"
)
STOPWATCH = """() => {
    const start = event => Object.assign(window, {began: event.timeStamp, took: null, received: 0});
    addEventListener("keydown", start, true);
    addEventListener("keyup", event => event.key === " " && start(event), true);
    addEventListener("pointerup", start, true);
    const count = ({data}) => { window.received += data.byteLength };
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        this.addEventListener("message", count);
        send.call(this, data);
    };
    window.stop_watch = () => { window.took = performance.now() - window.began };
    // Drawing a picture on a canvas decodes it. ipympl does that itself; do it for interact.
    const scratch = document.createElement("canvas").getContext("2d");
    document.addEventListener("load", ({target}) => {
        if (target.matches(".jp-OutputArea img")) scratch.drawImage(target, 0, 0);
    }, true);
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
        drawImage.apply(this, parts);
        if (parts[0] instanceof HTMLImageElement) stop_watch();
    };
}"""
WATCH_MARKS = """marks => new MutationObserver(() => {
    marks.getBBox();  // makes the browser lay it out
    stop_watch();
}).observe(marks, {childList: true})"""


def show_next(page, name):
    page.locator(".jp-Cell").first.focus()
    page.keyboard.press("Control+Enter")
    page.get_by_text(f"showing {name}").wait_for(timeout=120_000)
    page.locator(
        ".linreg-demo, .jp-OutputArea:has(.noUi-handle) :is(img, canvas):visible"
    ).first.wait_for()
    wait_until_idle(page)
    if page.locator(".linreg-demo").count():
        page.locator(".linreg-demo #marks").evaluate(WATCH_MARKS)
    page.locator(CONTROL).first.focus()


def press(page, number):
    """Move the control one way or back, and return the milliseconds until the picture came."""
    ticked = page.evaluate("document.activeElement.type") == "checkbox"
    key = "Space" if ticked else ["ArrowRight", "ArrowLeft"][number % 2]
    page.keyboard.down(key)
    if ticked:  # a box is ticked as the key comes up
        page.keyboard.up(key)
    sleep(HANDS_OFF)
    page.wait_for_function("took")
    if not ticked:
        page.keyboard.up(key)
    return page.evaluate("took")


def drag(page, demo):
    """Drag for a second, on the picture or else on a slider. Return the milliseconds to settle."""
    if demo.pointer:
        x, y = where_to_grab(page.locator(".linreg-demo"), demo)
    elif page.locator(".linreg-demo [type=range]").count():
        box = page.locator(".linreg-demo [type=range]").first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    else:
        return ""
    page.mouse.move(x, y)
    page.mouse.down()
    for swing in (50, -50, 50, -50):
        page.mouse.move(x + swing, y + swing / 2, steps=15)
    page.mouse.up()
    page.wait_for_timeout(700)
    return f"{page.evaluate('took') or 0:.0f}"


def main(names):
    given = f"NAMES, KINDS = {names}, {KINDS}\n"
    with running_lab() as lab, slow_link(lab.port, 1000, 0) as link, ExitStack() as stack:
        pages = []
        for code in (OURS, RIVAL + INTERACT, RIVAL + IPYMPL, OURS):
            notebook = lab.write(f"timing{len(pages)}.ipynb", given + code, hidden=True)
            address = link.address if len(pages) == 3 else None
            pages.append(stack.enter_context(lab.open(notebook, address=address)))
            pages[-1].evaluate(STOPWATCH)
        link.megabits, link.round_trip = MEGABITS, ROUND_TRIP
        slow = ("slow link: key, ms", "kB before compression", "drag settles, ms")
        header("demo", "ours, ms", "`interact`", "ipympl", *slow)
        ratios = []
        for name in names:
            for page in pages:
                show_next(page, name)
            # In turns, so that all meet the same machine.
            rounds = [[press(page, number) for page in pages] for number in range(PRESSES)]
            ours, *rivals, far = map(median, zip(*rounds[WARM_UP:], strict=True))
            carried = pages[3].evaluate("received")
            ratios.append([time / ours for time in rivals])
            cells = [f"{time:.0f} ({time / ours:.1f}x)" for time in rivals]
            settled = drag(pages[3], getattr(demos, name)())
            row(f"`{name}`", f"{ours:.0f}", *cells, f"{far:.0f}", f"{carried / 1000:.1f}", settled)
        row(
            "median", "", *(f"{median(each):.1f}x" for each in zip(*ratios, strict=True)), *[""] * 3
        )


if __name__ == "__main__":
    main(sys.argv[1:] or [demo.__name__ for demo in demos.ALL])
