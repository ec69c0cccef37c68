import io
import re

import numpy as np
import pandas as pd
import pytest

from linreg_core import fit, fit_table
from linreg_core.classroom import demos

RANDOM = np.random.default_rng(0)
FLATS = pd.DataFrame({"flat": range(1, 21), "area": RANDOM.uniform(30, 130, 20).round(1)})
FLATS["side"] = ["north", "south"] * 10
FLATS["price"] = (4000 * FLATS["area"] + RANDOM.normal(2e5, 1e5, 20)).round()
TOTAL = f"Total,{FLATS['area'].sum():.1f},north,{FLATS['price'].sum()}\n"


@pytest.fixture(scope="module")
def shared_demo():
    return demos.explorer()


@pytest.fixture
def demo(shared_demo):
    yield shared_demo
    shared_demo.press("Reset")
    assert "body_mass_g from flipper_length_mm:" in shared_demo.readout


def upload(demo, content, name="mine.csv"):
    content = content if isinstance(content, bytes) else content.encode()
    demo.answer([{"type": "file", "name": "file", "file": name, "content": content}])


def tick(demo, *clauses):
    assert demo.controls["ticks"].visible and set(clauses) <= set(demo.controls["ticks"].options)
    demo.answer([{"type": "set", "name": "ticks", "value": list(clauses)}])


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def test_the_held_out_miss_is_that_of_refitting_without_each_row(demo):
    workbook = io.BytesIO()
    FLATS.to_excel(workbook, index=False)
    upload(demo, workbook.getvalue(), "flats.xlsx")
    misses = [
        FLATS["price"][i] - fit_table(FLATS.drop(i), "price", ["area", "side"]).predict(row)[0]
        for i, row in FLATS.iterrows()
    ]
    expected = [fit_table(FLATS, "price").rmse, np.sqrt(np.mean(np.square(misses)))]
    assert demo.readout.startswith("Predicting price from area and side:")
    assert numbers(demo.readout) == pytest.approx(expected, abs=0.5)
    assert "only numbers the rows" in demo.below.value
    assert "e+0" not in demo.readout + demo.frames.backdrop


def test_a_total_is_left_out_and_if_kept_is_named_as_deciding(demo):
    upload(demo, "Flats\n" + FLATS.to_csv(index=False) + TOTAL)
    demo.set(features=["area"])
    first = demo.readout
    assert "Row 23 (&#x27;Total&#x27;) was left out" in demo.below.value
    assert "read_table" not in demo.below.value
    tick(demo, "row 23 is data")
    without = fit(FLATS["area"], FLATS["price"]).r_squared
    assert f"Row 23 (ringed) decides much of this fit. Without it, R² would be {without:.3f}" in (
        demo.readout
    )
    tick(demo)
    assert demo.readout == first


@pytest.mark.parametrize(
    ("text", "question", "answer", "weight"),
    [
        ("x;y\n1;1.250\n2;2.250\n3;3.250\n", "two ways", "'1.250' in 'y' means 1250", "1000"),
        ("1,2\n2,4\n3,6\n", "holds numbers", "the file has no names", "2"),
        ("x,y\n1,$3\n2,ask\n3,$9\n4,$12\n", "row 3 holds 'ask'", "'ask' stands for a gap", "3"),
        ("d,y\n1/1/2026,0\n1/2/2026,31\n1/3/2026,59\n", "two ways", "the day is first", "1"),
    ],
)
def test_a_question_is_asked_and_answered_in_the_demo(demo, text, question, answer, weight):
    upload(demo, text)
    assert question in demo.readout and "read_table" not in demo.readout
    assert "predicted" not in demo.frames.backdrop
    tick(demo, answer)
    assert demo.readout.startswith("Predicting") and f">{weight}</td>" in demo.below.value
    assert "predicted" in demo.frames.backdrop

    run_again = demos.explorer()
    run_again.set(**demo.values)
    assert run_again.readout == demo.readout


def test_a_new_row(demo):
    upload(demo, FLATS.to_csv(index=False))
    demo.set(predict=True, value_1="80,5", value_2="South")
    model, row = fit_table(FLATS, "price"), {"area": 80.5, "side": "south"}
    expected = [*model.predict(row), 95, *model.predict_interval(row)[0]]
    assert numbers(demo.readout)[:4] == pytest.approx(expected, abs=0.5)
    demo.set(value_1="800")
    assert "no fitted row has area that far out" in demo.readout
    demo.set(value_2="east")
    assert demo.readout.startswith("No prediction for the new row. 'side' is 'east'")
    demo.set(features=["side"])
    shown = [box for name, box in demo.controls.items() if name.startswith("value") and box.visible]
    assert [(box.label, box.value) for box in shown] == [("side", "east")]


@pytest.mark.filterwarnings("error")
def test_names_stay_text_and_a_corrected_file_replaces_a_refused_one(demo):
    upload(demo, "")
    assert "file is empty" in demo.readout and demo.below.value == ""
    upload(demo, "<b>x</b>;価格 $a$\n1;2,0\n2;4,0\n3;5,0\n4;4,0\n5;5,0\n")
    assert demo.readout.startswith("Predicting 価格 $a$ from <b>x</b>: a typical miss is 0.6928")
    assert "<b>x" not in demo.below.value and "predicted 価格 $a$" in demo.frames.backdrop
    assert demo.controls["table"].options.count("mine.csv") == 1


def test_an_upload_is_one_frame(demo):
    seen, draw = [], demo.draw
    demo.draw = lambda **values: seen.append(values["target"]) or draw(**values)
    upload(demo, FLATS.to_csv(index=False))
    demo.draw = draw
    assert seen == ["price"]


def test_an_outlier_stays_in_view_among_many_rows():
    table = pd.DataFrame({"x": np.arange(3000), "y": np.arange(3000.0)})
    table.loc[1501, "y"] += 50_000
    residual_plot = demos.explorer(table).figure.axes[1]
    assert 45_000 < residual_plot.lines[1].get_ydata().max() < residual_plot.get_ylim()[1]


def test_a_table_given_in_code(tmp_path):
    table = pd.DataFrame({"x": [1, 2, 3, 4], "mass": ["1", "12 kg", "3", "2"], "y": [1, 3, 2, 5]})
    demo = demos.explorer(table, target="y", features=["x"])
    demo.set(features=["mass"])
    assert "12 kg" in demo.readout
    with pytest.raises(ValueError, match="Did you mean 'y'"):
        demos.explorer(table, target="Y")
    with pytest.raises(ValueError, match="Cannot open"):
        demos.explorer(tmp_path / "absent.csv")


def test_a_last_column_of_postcodes_is_not_taken_for_the_target(demo):
    upload(demo, FLATS.assign(postcode=[10115, 80331, 20095, 50667] * 5).to_csv(index=False))
    assert "Predicting price from area and side:" in demo.readout
