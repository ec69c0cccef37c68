"""A student gets a task wrong, opens the hints, mends it, saves, and comes back the next day."""

import os

import pytest
from playwright.sync_api import expect

from harness.lab import CHROMIUM, menu, run_all, running_lab, wait_until_idle
from linreg_core.classroom.checker.record import read_verdicts

LESSON = "01_bias_column.ipynb"
IMPORTS = "import numpy as np\nfrom linreg_core.classroom import exercise, progress"
TASK = """%time pass
def weighted_sums(X, w):
    print(X.shape, "$5 or $6")
    return X.T @ w
exercise("weighted_sums").check(weighted_sums)"""


@pytest.fixture(scope="module")
def lab():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("browser tests need chromium")
    with running_lab() as lab:
        yield lab


def test_from_a_slip_to_the_next_days_progress(lab):
    lab.write(LESSON, IMPORTS, TASK, 'exercise("column_of_twos").check("b")', "progress()")
    with lab.open(LESSON, width=820, height=1100) as page:
        run_all(page)
        feedback = page.locator(".jp-RenderedHTML", has_text="Not yet")
        expect(feedback).to_contain_text("The transpose is spare")
        expect(feedback).to_contain_text("(3, 1) $5 or $6")
        solution = feedback.get_by_text("return X @ w")
        for fold in ("Hint 1 of 3", "Hint 2 of 3", "Hint 3 of 3", "Solution"):
            expect(solution).to_be_hidden()
            feedback.get_by_text(fold, exact=True).click()
        expect(solution).to_be_visible()
        expect(page.get_by_text("1 of 2 passed, 1 more tried")).to_be_visible()  # before a save
        menu(page, "File", "Save Notebook")
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    assert read_verdicts(lab.folder / LESSON) == [
        ("weighted_sums", "failed", "transpose"),
        ("column_of_twos", "passed", None),
    ]

    with lab.open(lab.write("00_start_here.ipynb", IMPORTS, "progress()")) as page:
        run_all(page)
        expect(page.get_by_text("1 of 2 passed, 1 more tried")).to_be_visible()
        page.locator("p", has_text="Your next open task").get_by_role("link").click()
        expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(LESSON)
        wait_until_idle(page)
