"""A student's own table, through the explorer's Upload button."""

import os

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from harness.lab import CHROMIUM, run_all, running_lab
from linreg_core import fit_table
from linreg_core.classroom.exploring.findings import plain

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("CI")), reason="no chromium on PATH"
)

RANDOM = np.random.default_rng(0)
FLATS = pd.DataFrame({"area": RANDOM.uniform(30, 130, 20).round(1), "side": ["Nord", "Süd"] * 10})
FLATS["rent"] = (9 * FLATS["area"] + RANDOM.normal(500, 100, 20)).round(2)
MODEL = fit_table(FLATS, "rent")
TOTAL = pd.DataFrame([[FLATS["area"].sum().round(1), "Alle", FLATS["rent"].sum().round(2)]])
WITH_TOTAL = pd.concat([FLATS, TOTAL.set_axis(FLATS.columns, axis=1)])
CLEAN_FIT = f"Predicting rent from area and side: a typical miss is {plain(MODEL.rmse)},"

WAYS_TO_SAVE = {
    "german.csv": lambda path: FLATS.to_csv(path, sep=";", decimal=",", encoding="cp1252"),
    "unicode.txt": lambda path: FLATS.to_csv(path, sep="\t", encoding="utf-16", index=False),
    "aligned.txt": lambda path: FLATS.to_string(path, index=False),
    "dollars.csv": lambda path: FLATS.assign(rent=FLATS["rent"].map("${:,.2f}".format)).to_csv(
        path
    ),
    "total.xlsx": lambda path: WITH_TOTAL.to_excel(path, startrow=2, index=False),
}


@pytest.fixture(scope="module")
def demo():
    with running_lab() as lab:
        cell = "from linreg_core.classroom import demos\ndemos.explorer()"
        with lab.open(lab.write("explorer.ipynb", cell)) as page:
            run_all(page)
            yield page.locator(".linreg-demo")
        assert lab.outside_requests == []


def upload(demo, path):
    with demo.page.expect_file_chooser() as chooser:
        demo.get_by_role("button", name="Upload a table").click()
    chooser.value.set_files(path)
    expect(demo.get_by_role("combobox", name="table")).to_have_value(path.name)
    return demo.locator(".linreg-readout")


def test_from_a_saved_file_to_a_prediction(demo, tmp_path):
    for name, save in WAYS_TO_SAVE.items():
        save(tmp_path / name)
        readout = upload(demo, tmp_path / name)
        expect(readout).to_contain_text(CLEAN_FIT)

    expect(demo).to_contain_text("Row 24 ('Alle') was left out")
    demo.get_by_label("row 24 is data").check()
    expect(demo).to_contain_text("Least squares on 21 rows")
    demo.get_by_label("row 24 is data").uncheck()
    expect(readout).to_contain_text(CLEAN_FIT)

    demo.get_by_label("predict a new row").check()
    demo.get_by_role("textbox", name="area").press_sequentially("72.5")
    demo.get_by_role("textbox", name="side").press_sequentially("Süd")
    rent = MODEL.predict({"area": 72.5, "side": "Süd"})[0]
    expect(readout).to_contain_text(f"rent is about {plain(rent)} ")


def test_a_question_about_a_large_file_whose_names_stay_text(demo, tmp_path):
    # Larger than the 10 MB that a Jupyter server accepts in one message by default.
    rows = "".join(f"{x};{y}.125;{'remark' * 6}\n" for x, y in enumerate([2, 4, 5, 4, 5]))
    file = tmp_path / "large.csv"
    file.write_text("<b>x</b>;価格 $a$;remark\n" + rows * 50_000, encoding="utf-8-sig")
    readout = upload(demo, file)
    expect(readout).to_contain_text("'2.125' can be read in two ways")
    expect(demo.locator(".linreg-picture")).not_to_contain_text("predicted")
    demo.get_by_label("means 2125").check()
    expect(readout).to_contain_text("Predicting 価格 $a$ from <b>x</b>: a typical miss is 692.8")
    expect(demo.locator(".linreg-picture")).to_contain_text("predicted 価格 $a$")
    expect(demo.locator(".linreg-details b", has_text="x")).to_have_count(0)
