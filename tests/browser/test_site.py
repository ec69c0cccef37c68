"""The built site, below a sub-path, used as a student would use it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from harness.lab import CHROMIUM
from harness.site import PATIENCE_MS, browser, run_all, serving, wait_for_python
from tools.build_site.runtime import publish

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
FIRST, INDEX = "00_start_here.ipynb", "live/python/index.json"
COST = "09_what_it_costs.ipynb"
ANSWER = "def multiplications(m, n):\n    return m * n * n  # für später\n\n"
CHECK = 'exercise("multiplications").check(multiplications)'
TROUBLE = '[data-mime-type="application/vnd.jupyter.stderr"], .jupyter-widgets-error-widget'

pytestmark = pytest.mark.skipif(not CHROMIUM and "CI" not in os.environ, reason="needs Chromium")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if "SITE" in os.environ:
        folder = Path(os.environ["SITE"])
    else:
        folder = tmp_path_factory.mktemp("build") / "site"
        command = [sys.executable, "-m", "tools.build_site", "--into", folder.parent]
        built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        if "No usable Pyodide" in built.stderr and not {"CI", "PYODIDE"} & set(os.environ):
            pytest.skip("Pyodide is out of reach: set PYODIDE to a folder that holds it")
        assert built.returncode == 0, built.stderr
    with serving(folder) as server:
        yield server


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def page(playwright, tmp_path):
    with browser(playwright, tmp_path / "profile") as page:
        yield page


def cell(page, text):
    return page.locator(".jp-CodeCell", has_text=text).first


def type_into(page, cell, code):
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def index(site):
    return json.loads((site.folder / INDEX).read_bytes())


def fetched(site, package):
    sent, main = {name for name, _ in site.sent}, f"site-packages/{package}/__pycache__/__init__."
    packs = [pack for pack in index(site)["packs"] if f"live/python/{pack['name']}" in sent]
    return any(path.startswith(main) for pack in packs for path in pack["files"])


def test_one_click_leads_to_lesson_00_which_is_light_and_links_on(site, page):
    page.goto(site.address)
    site.sent.clear()
    page.get_by_role("link", name="Start the course").click()
    expect(page.get_by_role("heading", name="Start here")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.locator("#course-status")).to_contain_text("Python is starting")
    run_all(page)
    expect(page.locator(".linreg-demo")).to_be_visible()
    assert sum(size for _, size in site.sent) <= 16e6  # with every lesson, which progress() reads
    assert fetched(site, "numpy") and not fetched(site, "pandas")

    page.locator(".jp-RenderedMarkdown").get_by_role("link", name="01 ·").last.click()
    expect(page).to_have_url(site.lesson("01_bias_column.ipynb"))
    assert len(page.context.pages) == 1


@pytest.fixture(scope="module")
def returning(playwright, tmp_path_factory):
    with browser(playwright, tmp_path_factory.mktemp("profile")) as page:
        yield page


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_notebook_runs_and_its_demos_respond(site, returning, path):
    page, text = returning, path.read_text(encoding="utf-8")
    if "sklearn" in text and "scikit-learn" not in index(site)["lock"]["packages"]:
        pytest.skip("this Pyodide has no scikit-learn")
    page.goto(f"{site.address}notebooks/{path.stem}.html")
    page.get_by_role("link", name="Open this lesson live").click()
    wait_for_python(page)
    run_all(page)

    cells = [each for each in json.loads(text)["cells"] if each["cell_type"] == "code"]
    assert page.locator(TROUBLE).all_inner_texts() == []
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(f"[{len(cells)}]:")
    demos = page.locator(".linreg-demo")
    expect(demos).to_have_count(sum("demos." in "".join(each["source"]) for each in cells))
    for demo in demos.all():
        work_a_control(page, demo)


def work_a_control(page, demo):
    marks = demo.locator("#marks")
    before = marks.inner_html()
    control = demo.locator("[type=range], [type=radio]:not(:checked), [type=checkbox]").first
    if control.get_attribute("type") == "range":
        control.press("Home" if control.input_value() == control.get_attribute("max") else "End")
    else:
        control.click()
    expect(marks).not_to_have_js_property("innerHTML", before)


def test_the_library_fetches_pandas_itself_and_the_explorer_takes_uploads(site, page, tmp_path):
    page.goto(site.lesson(COST))
    wait_for_python(page)
    code = "from linreg_core import datasets\nprint(datasets.penguins().shape)"
    first = page.locator(".jp-CodeCell").first
    type_into(page, first, code)

    page.context.set_offline(True)
    page.keyboard.press("Control+Enter")
    expect(first).to_contain_text("Check your connection")
    page.context.set_offline(False)
    page.keyboard.press("Control+Enter")
    expect(first).to_contain_text("(344, 8)", timeout=PATIENCE_MS)

    type_into(
        page, first, "import pandas\nfrom linreg_core.classroom import demos\ndemos.explorer()"
    )
    page.keyboard.press("Control+Enter")
    table = pd.DataFrame({"hours": [1, 2, 3, 4, 5, 6], "mark": [2, 4, 5, 4, 5, 7]})
    table.to_csv(tmp_path / "mine.csv", index=False)
    table.rename(columns={"hours": "days"}).to_excel(tmp_path / "mine.xlsx", index=False)
    for name, column in [("mine.csv", "hours"), ("mine.xlsx", "days")]:
        with page.expect_file_chooser(timeout=PATIENCE_MS) as chooser:
            first.locator(".linreg-upload button").click(timeout=PATIENCE_MS)
        chooser.value.set_files(tmp_path / name)
        expect(first.locator(".linreg-details")).to_contain_text(column, timeout=PATIENCE_MS)
    assert page.locator(TROUBLE).all_inner_texts() == []


def test_a_broken_download_is_announced_and_carries_on(site, page, monkeypatch):
    monkeypatch.setattr(site, "broken", {f"live/python/{index(site)['wasm']['name']}"})
    page.goto(site.lesson(FIRST))
    expect(page.locator("#course-status")).to_contain_text("has stopped", timeout=PATIENCE_MS)
    site.broken.clear()
    run_all(page)
    expect(page.locator(".linreg-demo")).to_be_visible()
    expect(page.locator("#course-status")).to_contain_text("Python is ready")
    expect(page.locator("#course-meter")).to_be_hidden()


def test_a_new_edition_runs_at_once_and_little_is_downloaded_again(
    site, page, tmp_path, monkeypatch
):
    monkeypatch.setattr(site, "max_age", 0)  # as if a day passed before the next visit
    page.goto(site.lesson(FIRST))
    wait_for_python(page)
    site.max_age, site.deployment, site.sent = 600, site.deployment + 1, []
    page.goto(site.lesson(COST))
    wait_for_python(page)
    assert sum(size for _, size in site.sent) < 1e6

    pack = publish("start", {"site-packages/linreg_core/news.py": b"print(6 * 7)"}, tmp_path)
    edition = index(site)
    edition["packs"].append(pack)
    published = {f"live/python/{pack['name']}": (tmp_path / pack["name"]).read_bytes()}
    monkeypatch.setattr(site, "replaced", published | {INDEX: json.dumps(edition).encode()})
    page.goto(site.lesson(FIRST))
    wait_for_python(page)
    type_into(page, page.locator(".jp-CodeCell").first, "import linreg_core.news")
    page.keyboard.press("Control+Enter")
    expect(cell(page, "linreg_core.news").locator(".jp-OutputArea")).to_have_text("42")


def test_work_outlasts_the_browser_and_a_new_edition(site, playwright, tmp_path, monkeypatch):
    with browser(playwright, tmp_path) as page:
        page.goto(site.lesson(COST))
        wait_for_python(page)
        type_into(page, cell(page, "def multiplications"), ANSWER + CHECK)
        run_all(page)
        expect(cell(page, "def multiplications")).to_contain_text("Correct")
        type_into(page, cell(page, "def fit_in_chunks"), "half_an_answer")
        page.wait_for_timeout(3000)  # the manual promises one second; the machine may be busy

    edition = json.loads((site.folder / "live" / "files" / COST).read_bytes())
    edition["cells"][0]["source"] = "# A corrected title"
    edition["metadata"]["edition"] = "next"
    monkeypatch.setitem(site.replaced, f"live/files/{COST}", json.dumps(edition).encode())

    with browser(playwright, tmp_path) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(site.lesson("01_bias_column.ipynb"))
        run_all(page)
        report = page.locator(".jp-CodeCell").last.locator("tr", has_text="What it costs")
        expect(report).to_contain_text(re.compile(r"\b1 of 4\b"))
        report.get_by_role("link").click()
        expect(cell(page, "half_an_answer")).to_be_attached(timeout=PATIENCE_MS)
        wait_for_python(page)
        expect(page.locator("#course-status")).to_contain_text("This lesson has changed")

        page.get_by_role("button", name="Fresh copy").click()
        expect(page.get_by_role("heading", name="A corrected")).to_be_visible(timeout=PATIENCE_MS)
        expect(cell(page, "half_an_answer")).to_have_count(0)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my work").click()
        with ZipFile(download.value.path()) as work:
            assert work.testzip() is None
            assert {path.name for path in NOTEBOOKS} <= set(work.namelist())
            [earlier] = [name for name in work.namelist() if name.startswith("earlier_copies/09")]
            assert "für später" in work.read(earlier).decode()
            assert "half_an_answer" in work.read(earlier).decode()


def test_on_a_tablet_saved_outputs_read_right_and_menus_take_a_tap(site, playwright, tmp_path):
    with browser(playwright, tmp_path, has_touch=True) as page:
        page.goto(site.lesson(COST))
        saved = cell(page, "gigabytes").locator(".jp-OutputArea")
        expect(saved).to_contain_text("0.008 GB 100,000 features", timeout=PATIENCE_MS)
        page.locator(".lm-MenuBar").get_by_text("Run", exact=True).tap()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).tap()
        expect(page.locator(".jp-InputPrompt", has_text="*").first).to_be_attached()
        page.locator(".lm-MenuBar").get_by_text("Kernel", exact=True).tap()
        page.locator(".lm-Menu").get_by_text("Restart Kernel and Run All Cells").tap()
        page.wait_for_timeout(1000)  # for a stray click to cancel the dialog
        expect(page.locator(".jp-Dialog")).to_contain_text("Restart Kernel?")


@pytest.mark.parametrize("move", ["tap", "dblclick"])
def test_a_tap_or_a_double_click_opens_a_file_once(site, playwright, tmp_path, move):
    with browser(playwright, tmp_path, has_touch=True) as page:
        page.goto(f"{site.address}live/tree/index.html")
        with page.expect_popup(timeout=PATIENCE_MS) as popup:
            getattr(page.get_by_text(COST), move)(timeout=PATIENCE_MS)
        expect(popup.value.get_by_role("heading", name="What it costs")).to_be_visible()
        assert len(page.context.pages) == 2


def test_print_options_outlast_their_cell(site, returning):
    returning.goto(site.lesson("01_bias_column.ipynb"))
    wait_for_python(returning)
    run_all(returning)
    expect(cell(returning, "np.ones(9)").locator(".jp-OutputArea")).to_contain_text("1385.]")


def test_nothing_of_the_grading_is_published(site):
    names = [path.relative_to(site.folder).as_posix() for path in site.folder.rglob("*")]
    names += [path for pack in index(site)["packs"] for path in pack["files"]]
    assert [name for name in names if "grading" in name] == []
    published = sorted(path.name for path in (site.folder / "live" / "files").iterdir())
    assert published == [path.name for path in NOTEBOOKS]


def test_no_page_scrolls_sideways_on_a_phone(site, page):
    page.set_viewport_size({"width": 360, "height": 700})
    pages = [*site.folder.glob("docs/*.html"), *site.folder.glob("notebooks/*.html")]
    too_wide = []
    for path in [site.folder / "index.html", *pages]:
        page.goto(site.address + path.relative_to(site.folder).as_posix())
        page.evaluate("window.MathJax?.startup?.promise")
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            too_wide.append(path.name)
    assert pages and too_wide == []


def test_search_shows_formulas_as_text(site, page):
    page.goto(f"{site.address}search.html?q=gram")
    expect(page.locator("#search-results")).to_contain_text("Search finished")
    expect(page.locator("#search-results")).to_contain_text("XᵀX")
    page.wait_for_load_state("networkidle")
    assert "\\" not in page.locator("#search-results").inner_text()


def test_outputs_can_be_read_in_the_dark_and_stills_lead_to_the_live_demo(site, page):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{site.address}notebooks/10_real_data.html")
    weights = page.locator(".cell_output .text_html", has_text="standard error").first
    expect(weights).to_have_css("background-color", "rgba(0, 0, 0, 0)")  # for its pale code
    expect(weights.locator("td").last).not_to_have_css("padding-left", re.compile(r"^[01]px"))
    expect(page.get_by_role("link", name="Try it live").first).to_be_visible()
    expect(page.locator("article")).not_to_contain_text("Run All Cells first")
