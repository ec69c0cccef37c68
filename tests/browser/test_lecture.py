"""`linreg-course lecture`, with only the keys and clicks of a presenter."""

import os
import re
import sys
from itertools import cycle
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from harness.lab import CHROMIUM, running_lab
from linreg_core.classroom.command import course

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("CI")), reason="no chromium on PATH"
)

FORWARD = ["ArrowRight", "ArrowDown", "Space", "PageDown", "n"]
BACK = ["ArrowLeft", "ArrowUp", "Shift+Space", "PageUp", "p"]
SLIDE = "#rendered_cells > section:not([inert])"
DEMOS = 7


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """The command, on a folder where the instructor has added two slides, one of them broken."""
    folder = tmp_path_factory.mktemp("lessons")
    lecture = nbformat.read(course.LESSONS / course.LECTURE, as_version=4)
    slide = {"slideshow": {"slide_type": "slide"}}
    broken = "print(6, end='', flush=True); print(7); 1 / 0"
    lecture.cells.append(nbformat.v4.new_code_cell(broken, metadata=slide))
    lecture.cells.append(nbformat.v4.new_markdown_cell("## My own last slide", metadata=slide))
    nbformat.write(lecture, folder / course.LECTURE)
    (folder / "exam.png").write_bytes(b"private")
    return [Path(sys.executable).with_name("linreg-course"), "lecture", "--dir", folder]


@pytest.fixture(scope="module")
def server(command):
    with running_lab(command) as lab:
        yield lab


@pytest.fixture
def page(server):
    """The page at the address that the command prints. It may fetch nothing from elsewhere."""
    context, addresses, errors = server.browser.new_context(), [], []
    context.on("request", lambda request: addresses.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    page = context.new_page()
    page.goto(f"{server.address}/voila/render/lecture.ipynb?token={server.token}", timeout=180_000)
    wait_for_demos(page)
    yield page
    context.close()
    assert [
        url for url in addresses if not url.startswith((server.address, "blob:", "data:"))
    ] == []
    assert errors == []


def wait_for_demos(page):
    expect(page.locator(".linreg-readout:not(:empty)")).to_have_count(DEMOS, timeout=180_000)
    expect(page.locator("#loading")).to_have_count(0)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def steer(page):
    """Click on the last slider of the slide, and see the demo answer."""
    readout = page.locator(f"{SLIDE} .linreg-readout")
    before = readout.inner_text()
    slider = page.locator(SLIDE).get_by_role("slider").last
    box = slider.bounding_box()
    slider.click(position={"x": 0.9 * box["width"], "y": box["height"] / 2})
    expect(readout).not_to_have_text(before)


def share_of_screen(page):
    box, screen = page.locator(SLIDE).bounding_box(), page.viewport_size
    assert box["x"] >= 0 and box["x"] + box["width"] <= screen["width"]
    assert box["y"] >= 0 and box["y"] + box["height"] <= screen["height"]
    return max(box["width"] / screen["width"], box["height"] / screen["height"])


def test_every_key_steps_through_every_slide_and_none_edits(page, command):
    file, slide = command[-1] / course.LECTURE, page.locator(SLIDE)
    saved, cells = file.read_bytes(), nbformat.read(file, as_version=4).cells
    kinds = [cell.metadata.slideshow.slide_type for cell in cells]
    steps = kinds.count("slide") + kinds.count("fragment")
    expect(slide).to_contain_text("One formula for the best line")
    expect(slide.locator("mjx-container")).to_be_visible()

    def walk(width, height, keys, numbers):
        page.set_viewport_size({"width": width, "height": height})
        for number, key in zip(numbers, cycle(keys)):
            press(page, "m", "b", "d", "d", "Enter", "F5", key)
            expect(page).to_have_url(re.compile(f"lecture.ipynb#{number}$"))  # and no token
            assert share_of_screen(page) > 0.85
            yield page.locator("body").inner_text()

    seen = []
    for text in walk(1280, 720, FORWARD, range(2, steps + 1)):
        seen.append(text)
        if slide.locator(".linreg-demo").count():
            steer(page)  # which leaves the focus in a slider
    assert len(set(seen)) == steps - 1 and "My own" in seen[-1]
    assert "\n67\n" in seen[-2] and "ZeroDivisionError" in seen[-2]
    seen += walk(1920, 1080, BACK, range(steps - 1, 0, -1))
    seen += walk(1024, 768, FORWARD, range(2, steps + 1))
    assert not any(word in text for text in seen for word in ("Minute", "$", "Not live"))
    assert file.read_bytes() == saved

    # A control that was reached with Tab keeps the arrows until Escape.
    press(page, *["PageUp"] * (steps - 3))
    slider = slide.get_by_role("slider").first
    before = slider.input_value()
    slide.locator(".linreg-readout").click()
    for _ in range(20):
        if not slider.evaluate("slider => slider === document.activeElement"):
            press(page, "Shift+Tab")
    press(page, "ArrowRight")
    expect(slider).not_to_have_value(before)
    press(page, "Escape", "ArrowRight")
    expect(slide).to_contain_text("The score to beat")


def test_cues_follow_and_a_reload_recovers_on_the_same_slide(page, server, command):
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Cues").click()
    cues = opened.value
    expect(cues.locator(".now")).to_contain_text("One formula")
    press(cues, "PageDown")
    expect(page.locator(SLIDE)).to_contain_text("can we beat a computer")
    expect(cues.get_by_text("is impossible")).to_be_visible()
    press(page, "PageDown")

    def kill_the_kernel():
        for kernel in psutil.Process(server.server.pid).children():
            kernel.kill()
        page.locator(SLIDE).get_by_role("button", name="Reset").click()
        expect(page.locator(f"{SLIDE} .linreg-status")).to_contain_text("reload the page")

    def restart_the_command():
        server.stop()
        server.token = server.token[::-1]  # each run has its own
        server.start(command)

    for mishap in (kill_the_kernel, restart_the_command):
        mishap()
        page.reload(timeout=180_000)
        wait_for_demos(page)
        expect(page.locator(SLIDE)).to_contain_text("show the formula")
        steer(page)
    press(page, "PageUp")
    expect(cues.get_by_text("is impossible")).to_be_visible()


def test_nothing_is_served_without_the_token(server):
    with urlopen(f"{server.address}/voila/render/lecture.ipynb") as reply:
        assert "/login" in reply.url
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"{server.address}/voila/files/exam.png")
