"""The demos as a student meets them: in Chromium, by mouse, finger and keyboard."""

import os
import re
import sys
from pathlib import Path
from zlib import crc32

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.lab import CHROMIUM, menu, run_all, running_lab
from harness.marks import on_screen, where_to_grab
from harness.relay import slow_link
from linreg_core.classroom import demos

LESSONS = sorted(path.name for path in Path(__file__).parents[2].glob("notebooks/[0-9]*.ipynb"))
IMPORT = "from linreg_core.classroom import demos"
# JupyterLab without the course's settings, and without its look-ups on the internet.
PLAIN_LAB = [
    *(sys.executable, "-m", "jupyterlab", "--allow-root", "--ip=127.0.0.1"),
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


@pytest.fixture(scope="module")
def lab():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "browser tests need chromium on PATH"
        )
    with running_lab() as lab:
        yield lab
    assert lab.outside_requests == []


def live_demo(page, number=0):
    demo = page.locator(".linreg-demo").nth(number)
    demo.scroll_into_view_if_needed()
    return demo, demo.locator(".linreg-readout")


def swipe(page, start, end, steps=8):
    """Draw a finger across the screen, through the browser's own touch handling."""
    screen = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def assert_accessible(page):
    found = Axe().run(page, context=".linreg-demo", options={"resultTypes": ["violations"]})
    assert found.violations_count == 0, found.generate_report()


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs_and_its_demos_come_to_life(lab, lesson):
    cells = nbformat.read(lab.folder / lesson, as_version=4).cells
    with lab.open(lesson) as page:
        run_all(page)
        shown = sum(cell.source.startswith("demos.") for cell in cells)
        expect(page.locator(".linreg-demo")).to_have_count(shown)
        expect(page.locator("[data-mime-type*=stderr], [data-mjx-error]")).to_have_count(0)
        expect(page.locator(".linreg-note:visible")).to_have_count(0)


def test_every_demo_by_keyboard_in_notebook_7_and_in_both_themes(lab):
    cells = [f"demos.{make.__name__}()" for make in demos.ALL]
    with lab.open(lab.write("all.ipynb", IMPORT, *cells), route="notebooks") as page:
        run_all(page)
        expect(page.locator(".linreg-demo")).to_have_count(len(cells))
        for number in range(len(cells)):
            demo, readout = live_demo(page, number)
            first = readout.text_content()
            control = demo.locator("[type=range], [type=checkbox], [type=radio]").first
            control.focus()
            page.keyboard.press(
                " " if control.get_attribute("type") == "checkbox" else "ArrowRight"
            )
            expect(demo.locator(":focus")).to_have_count(1)
            if "formula_walk" in cells[number]:  # its first slider only chooses a point
                demo.get_by_role("slider", name="its y").press("ArrowLeft")
            expect(readout).not_to_have_text(first)
            expect(readout).not_to_contain_text("went wrong")
            demo.get_by_role("button", name="Reset").press("Space")
            expect(readout).to_have_text(first)
        assert_accessible(page)
        menu(page, "Settings", "Theme", "JupyterLab Dark")
        expect(demo.locator(".linreg-picture")).to_have_css("filter", re.compile("invert"))
        assert_accessible(page)


def test_a_slow_link_builds_up_no_queue(lab):
    notebook, twin = lab.write("slow.ipynb", IMPORT, "demos.loss_bowl()"), demos.loss_bowl()
    with slow_link(lab.port, 1000, 0) as link, lab.open(notebook, address=link.address) as page:
        run_all(page)
        demo, readout = live_demo(page)
        link.megabits, link.round_trip = 2, 0.1
        readout.evaluate("""node => {
            window.frames_shown = 0;
            new MutationObserver(() => frames_shown++).observe(node, {childList: true});
        }""")
        demo.get_by_role("spinbutton", name="w₀").fill("3")
        page.keyboard.press("Enter")
        expect(readout).to_contain_text("ŷ = 3.00 + 1.50x")
        link.round_trip = 2  # so long that a whole drag happens before the first answer
        page.mouse.move(*on_screen(demo, twin, 2, 2))
        page.mouse.down()
        page.mouse.move(*on_screen(demo, twin, 6, 4), steps=30)
        ring = demo.locator("#ring").bounding_box()
        middle = [ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2]
        assert middle == pytest.approx(on_screen(demo, twin, 6, 4), abs=2)
        page.mouse.move(*on_screen(demo, twin, -3, -2), steps=30)  # out past the corner
        page.mouse.up()
        link.round_trip = 0.1
        expect(readout).to_contain_text("ŷ = −1.00 − 1.00x")
        expect(demo.get_by_role("slider", name="w₁")).to_have_value("-1")
        assert page.evaluate("frames_shown") < 30  # three, unless the machine is very busy
        # Late answers must not pull a slider back from under the keys.
        for _ in range(25):
            demo.get_by_role("slider", name="w₁").press("ArrowRight")
        expect(readout).to_contain_text("ŷ = −1.00 − 0.50x")


def test_a_finger_drags_points_and_scrolls_from_elsewhere_on_an_upright_tablet(lab):
    notebook = lab.write("touch.ipynb", IMPORT, "demos.formula_walk()", "\n" * 80)
    twin = demos.formula_walk()
    with lab.open(notebook, width=768, height=1024, has_touch=True) as page:
        run_all(page)
        demo, readout = live_demo(page)
        # Even beside the file browser, the smallest lettering is over 10 pixels high.
        assert 167 * demo.locator("svg").first.evaluate("svg => svg.getScreenCTM().a") > 10
        expect(demo.locator("svg").last).to_be_visible()  # the matrices, below the plot
        top, (x, y) = demo.bounding_box()["y"], on_screen(demo, twin, 2, 3)
        page.touchscreen.tap(x + 15, y + 10)  # beside the point
        expect(demo.get_by_role("slider", name="point")).to_have_value("3")
        assert "ŷ = 2.00 + 1.00x" in readout.text_content()
        swipe(page, on_screen(demo, twin, 1, 5), on_screen(demo, twin, 1, 8))
        expect(readout).to_contain_text("ŷ = 3.00 + 1.00x")
        assert demo.bounding_box()["y"] == top
        page.mouse.dblclick(*on_screen(demo, twin, 6, 1))
        expect(readout).to_contain_text("4 points")
        swipe(page, on_screen(demo, twin, 4, 1), on_screen(demo, twin, 4, 7))
        assert demo.bounding_box()["y"] < top - 50


def test_every_demo_by_finger(lab):
    cells = [f"demos.{make.__name__}()" for make in demos.ALL]
    notebook = lab.write("fingers.ipynb", IMPORT, *cells)
    with lab.open(notebook, width=768, height=1024, has_touch=True, route="notebooks") as page:
        run_all(page)
        for number, twin in enumerate(make() for make in demos.ALL):
            demo, readout = live_demo(page, number)
            marks = demo.locator("#marks")
            before = marks.inner_html()
            if demo.get_by_role("slider").count():
                box = demo.get_by_role("slider").first.bounding_box()
                y = box["y"] + box["height"] / 2
                swipe(page, (box["x"] + box["width"] / 2, y), (box["x"] + box["width"], y))
            else:
                demo.locator("[type=radio], [type=checkbox]").first.tap()
            expect(marks).not_to_have_js_property("innerHTML", before)
            if twin.pointer:
                demo.get_by_role("button", name="Reset").tap()
                expect(marks).to_have_js_property("innerHTML", before)
                top, (x, y) = demo.bounding_box()["y"], where_to_grab(demo, twin)
                swipe(page, (x, y), (x - 45, y + 45))
                expect(marks).not_to_have_js_property("innerHTML", before)
                assert demo.bounding_box()["y"] == top, cells[number]
            expect(readout).not_to_contain_text("went wrong")


def test_a_demo_answers_though_the_browser_was_slow_to_load_it(lab):
    stall = """() => {
        const pause = "await new Promise((wake) => setTimeout(wake, 2500));";
        const address = URL.createObjectURL;
        URL.createObjectURL = (file) => address(new Blob([pause, file], { type: file.type }));
    }"""
    with lab.open(lab.write("old_tablet.ipynb", IMPORT, "demos.fit_by_hand()")) as page:
        page.evaluate(stall)  # as an old tablet does in the middle of Run All
        run_all(page)
        demo, readout = live_demo(page)
        demo.get_by_role("checkbox").check()
        expect(readout).to_contain_text("dashed line")


def test_a_large_upload_and_a_text_box(lab, tmp_path):
    code = """
from zlib import crc32
from linreg_core.classroom import style
controls = {"file": demos.upload("Upload"), "text": demos.text_box("name")}
def draw(file, text):
    controls["text"].visible = file is not None
    return f"{file.name} {crc32(file.content)} {text}" if file else "nothing"
demos.Demo("Empty.", style.new_figure(), draw, controls)
"""
    file = tmp_path / "mine.csv"
    file.write_bytes(bytes(range(251)) * 45_000)  # more than a server takes in one message
    with lab.open(lab.write("upload.ipynb", IMPORT, code)) as page:
        run_all(page)
        demo, readout = live_demo(page)
        expect(demo.get_by_role("textbox")).to_have_count(0)
        with page.expect_file_chooser() as chooser:
            demo.get_by_role("button", name="Upload").click()
        chooser.value.set_files(file)
        demo.get_by_role("textbox").press_sequentially("<b>dd x</b>")  # a notebook's shortcuts
        expect(readout).to_have_text(f"mine.csv {crc32(file.read_bytes())} <b>dd x</b>")


def test_run_again_lose_the_kernel_and_come_back_to_a_plain_jupyterlab(lab):
    with lab.open(lab.write("saved.ipynb", IMPORT, "demos.fit_by_hand()")) as page:
        run_all(page)
        demo, readout = live_demo(page)
        demo.get_by_role("checkbox").check()
        expect(readout).to_contain_text("dashed line")
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-InputPrompt", has_text="[3]")).to_be_visible()
        expect(readout).to_contain_text("dashed line")
        with page.expect_response(re.compile("saved.ipynb/checkpoints")):
            menu(page, "File", "Save Notebook")
        menu(page, "Kernel", "Shut Down Kernel")
        expect(demo.locator(".linreg-status")).to_contain_text("Run All Cells")
    assert "widget-view" in (lab.folder / "saved.ipynb").read_text(encoding="utf-8")
    lab.stop()
    lab.start([*PLAIN_LAB, lab.folder])
    with lab.open("saved.ipynb") as page:
        expect(page.get_by_text("model not found")).to_be_attached()
        expect(page.get_by_text("model not found")).to_be_hidden()
        expect(page.get_by_role("img", name="Eight taxi rides")).to_be_visible()
        expect(page.get_by_text("To bring it to life")).to_be_visible()
        run_all(page)
        expect(live_demo(page)[1]).to_contain_text("Your line")
        expect(page.get_by_text("To bring it to life")).to_be_hidden()
    lab.stop()
    lab.start()
