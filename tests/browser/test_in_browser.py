"""The course as a student meets it: JupyterLab, in Chromium."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from harness.lab import CHROMIUM, command, run_all, running_lab

LESSONS = sorted(path.name for path in Path(__file__).parents[2].glob("notebooks/[0-9]*.ipynb"))


@pytest.fixture(scope="module")
def lab():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "browser tests need chromium on PATH"
        )
    with running_lab() as lab:
        yield lab
    assert lab.outside_requests == []


def live_demo(page):
    demo = page.locator(".linreg-demo").first
    demo.scroll_into_view_if_needed()
    return demo, demo.locator("img"), demo.locator(".linreg-readout")


def drag(page, image, start, end):
    """Drag between two points, given as fractions of the picture."""
    image.scroll_into_view_if_needed()
    box = image.bounding_box()
    start, end = (
        (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=25)
    page.mouse.up()


def nudge(page, demo, control):
    image, readout = demo.locator("img"), demo.locator(".linreg-readout")
    before = image.get_attribute("src")
    control.focus()
    is_slider = control.get_attribute("role") == "slider"
    for key in ["ArrowLeft"] if is_slider else ["Control+ArrowDown", "Space"]:
        page.keyboard.press(key)
    expect(image).not_to_have_attribute("src", before)
    expect(image).to_have_js_property("naturalWidth", 1760)  # the fine frame has followed
    expect(readout).not_to_contain_text("went wrong")


@pytest.mark.parametrize("lesson", LESSONS)
def test_lesson(lab, lesson):
    with lab.open(lesson) as page:
        expect(page.locator(".jp-OutputArea img").first).to_be_visible()
        assert page.locator(".jp-OutputArea", has_text="model not found").count() == 0
        run_all(page)
        cells = nbformat.read(lab.folder / lesson, as_version=4).cells
        shown = sum(cell.source.startswith("demos.") for cell in cells)
        expect(page.locator(".linreg-demo img")).to_have_count(shown)
        expect(page.locator("[data-mime-type*=stderr], [data-mjx-error]")).to_have_count(0)
        for demo in page.locator(".linreg-demo").all():
            readout = demo.locator(".linreg-readout")
            first = readout.text_content()
            for control in demo.locator("[role=slider], select[multiple]").all():
                if (
                    control.get_attribute("aria-valuenow")
                    == control.get_attribute("aria-valuemin")
                    is not None
                ):
                    control.press("ArrowRight")  # leave the end, so that it can move left
                    expect(control).not_to_have_attribute(
                        "aria-valuenow", control.get_attribute("aria-valuemin")
                    )
                    control.press("ArrowRight")
                nudge(page, demo, control)
            expect(readout).not_to_have_text(first)
            demo.get_by_role("button", name="Reset").press("Space")
            expect(readout).to_have_text(first)


def test_dragging_points_in_a_narrow_window(lab):
    with lab.open("04_normal_equation.ipynb", width=900) as page:
        run_all(page)
        demo, image, readout = live_demo(page)
        assert image.bounding_box()["width"] < 600
        before = image.get_attribute("src")

        def at(x, y):
            return (58.4 + (x + 0.4) * 275.6 / 6.8) / 880, (302 - (y + 0.5) * 268 / 9) / 360

        drag(page, image, at(1, 5), at(4, 5))
        expect(readout).to_contain_text("ŷ = 1.00 + 1.00x")
        expect(image).not_to_have_attribute("src", before)
        box, (x, y) = image.bounding_box(), at(6, 1)
        image.dblclick(position={"x": x * box["width"], "y": y * box["height"]})
        expect(readout).to_contain_text("4 points")


def test_a_fast_drag_settles_on_its_last_value(lab):
    with lab.open("06_why_it_works.ipynb") as page:
        run_all(page)
        demo, image, readout = live_demo(page)
        drag(page, demo.locator(".noUi-base").first, (0.3, 0.5), (1.2, 0.5))
        expect(readout).to_contain_text("ŷ = 9.00 + 1.50x")
        drag(page, image, (0.7, 0.5), (0.4, 0.95))  # out past the contours' bottom left corner
        expect(readout).to_contain_text("ŷ = −1.00 − 1.00x")
        expect(demo.locator(".widget-readout")).to_have_text([re.compile("[-−]1.00")] * 2)


def test_sliders_do_not_send_back_what_the_kernel_set(lab):
    """On a slow link such a message arrives late, and undoes the end of a drag."""
    with lab.open("06_why_it_works.ipynb") as page:
        run_all(page)
        demo, image, readout = live_demo(page)
        nudge(page, demo, demo.get_by_role("slider").first)
        page.evaluate("""() => {
            window.sent = [];
            jupyterapp.shell.currentWidget.sessionContext.session.kernel.anyMessage.connect(
                (_, {direction, msg}) => direction == "send" && sent.push(msg.content.data?.method)
            );
        }""")
        drag(page, image, (0.7, 0.5), (0.4, 0.95))
        expect(readout).to_contain_text("ŷ = −1.00 − 1.00x")
        assert set(page.evaluate("sent")) == {"custom"}  # mouse events, and no "update"
        demo.get_by_role("slider").first.hover()
        page.mouse.down()
        page.mouse.move(1200, 300, steps=3)
        expect(readout).to_contain_text("ŷ = 9.00")  # it still reports before it is let go


def test_uploading_a_table(lab, tmp_path):
    file = tmp_path / "mine.csv"
    # Larger than the 10 MB that a Jupyter server accepts in one message by default.
    rows = "1;2,0000000\n2;4,0000000\n3;5,0000000\n4;4,0000000\n5;5,0000000\n" * 200_000
    file.write_text(f"<b>x</b>;cost $a$\n{rows}", encoding="utf-8-sig")
    with lab.open("10_real_data.ipynb") as page:
        run_all(page)
        demo, _, readout = live_demo(page)
        with page.expect_file_chooser() as chooser:
            demo.get_by_role("button", name="Upload").click()
        chooser.value.set_files(file)
        expect(readout).to_have_text("Predicting cost $a$ from <b>x</b>: a typical miss is 0.6928.")
        expect(demo.locator("tbody tr").last).to_contain_text("<b>x</b>0.6")


def test_the_slides_fit_a_projector_and_their_demos_work(lab):
    with lab.open("lecture.ipynb", height=720) as page:
        run_all(page)
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
        command(page, "deck:start")
        cells = nbformat.read(lab.folder / "lecture.ipynb", as_version=4).cells
        visible = page.locator(".jp-Cell.jp-deck-mod-visible")
        for number, cell in enumerate(cells):
            if cell.metadata.slideshow.slide_type not in ("slide", "fragment"):
                continue
            expect(page.locator(".jp-Cell").nth(number)).to_contain_class("jp-deck-mod-visible")
            page.wait_for_timeout(200)
            top, bottom = visible.first.bounding_box(), visible.last.bounding_box()
            assert top["y"] >= 0 and bottom["y"] + bottom["height"] <= 720, cell.source
            if "fit_by_hand" in cell.source:
                drag(page, visible.locator("img"), (0.29, 0.38), (0.29, 0.6))
                expect(visible.locator(".linreg-readout")).not_to_contain_text("5.50")
                nudge(page, visible, visible.get_by_role("slider").first)
            page.keyboard.press("n" if "demos." in cell.source else "PageDown")
        page.keyboard.press("Shift+Escape")
        expect(page.locator("body")).not_to_have_attribute("data-jp-deck-mode", "presenting")
