import io

import numpy as np
import pandas as pd
import pytest

from linreg_core.tables.reading import Settings, read
from linreg_core.tables.totals import find_summaries

RANDOM = np.random.default_rng(0)
FLATS = pd.DataFrame(
    {
        "flat": [f"flat {i}" for i in range(12)],
        "area": RANDOM.uniform(30, 130, 12).round(1),
        "rooms": RANDOM.integers(1, 6, 12),
        "rent": RANDOM.uniform(800, 1800, 12).round(2),
    }
)
NUMBERS = FLATS[["area", "rooms", "rent"]]
HEADER, *LINES = FLATS.to_csv(index=False).splitlines()


def line(label, values):
    return ",".join([label, *(f"{value:.2f}" for value in values)])


TOTAL, MEAN = line("Alle", NUMBERS.sum()), line("Ø", NUMBERS.mean())


def reading(lines, **options):
    return read(io.BytesIO("\n".join(lines).encode()), Settings(**options))


def groups(size, above=False):
    for start in range(0, 12, size):
        subtotal = [line(f"group {start}", NUMBERS[start : start + size].sum())]
        rows = LINES[start : start + size]
        yield from subtotal + rows if above else rows + subtotal


SUMMARISED = {
    "last": [*LINES, TOTAL],
    "first": [TOTAL, *LINES],
    "sorted into the middle": [*LINES[:5], TOTAL, *LINES[5:]],
    "rows added later": [*LINES[:9], line("x", NUMBERS[:9].sum()), *LINES[9:]],
    "mean alone": [*LINES, MEAN],
    "total, then mean": [*LINES, "", TOTAL, MEAN, "n,12,12,12"],
    "mean, then total": [*LINES, MEAN, TOTAL],
    "at both ends": [TOTAL, *LINES, MEAN],
    "no total": [*LINES, *(line(f"#{how}", NUMBERS.agg(how)) for how in ("min", "mean", "std"))],
    "rounded": [*LINES, line("", NUMBERS.sum().round())],
    "sums and means": [*LINES, line("x", [*NUMBERS.mean()[:2], NUMBERS["rent"].sum()])],
    "one sum and a ratio": [*LINES, line("x", [55.5, 2, NUMBERS["rent"].sum()])],
    "out of date": [*LINES, line("Total", NUMBERS.sum() * 1.1)],
    "tax below": [*LINES, TOTAL, "VAT,,,9000", "Due,,,24000"],
    "a budget below": [*LINES, TOTAL, "Budget,1000,40,16000", "Per head,50,2,900"],
    "a change below": [*LINES, TOTAL, "Change,0.12,0.1,0.08"],
    "totals by group": [*LINES, *(line(f"#{i}", NUMBERS[i::3].sum()) for i in range(3))],
    "totals by group above": [*(line(f"#{i}", NUMBERS[i::2].sum()) for i in range(2)), *LINES],
    "weighted mean": [*LINES, line("Average", np.average(NUMBERS, 0, NUMBERS["rooms"]))],
    "median alone": [*LINES, line("Median", NUMBERS.median())],
    "extremes alone": [*LINES, line("Min", NUMBERS.min()), line("Max", NUMBERS.max())],
    "subtotals": [*groups(3), TOTAL],
    "subtotals above": [TOTAL, *groups(4, above=True)],
}


@pytest.mark.parametrize("name", SUMMARISED)
def test_summaries_are_left_out_with_a_note_and_can_be_kept(name):
    lines = [HEADER, *SUMMARISED[name]]
    table, rows, (note,) = reading(lines)
    pd.testing.assert_frame_equal(table, FLATS, check_dtype=False)
    assert [lines[row - 1] for row in rows] == LINES
    (undo,) = note.choices.values()
    assert len(reading(lines, **undo).table) == len([line for line in lines[1:] if line])


@pytest.mark.parametrize(
    "text",
    [
        "x,y 1,1 2,2 3,3 6,6",
        "x,y 100,254 200,508 300,762 600,1524",
        "x,y 1,9.8 2,19.6 3,29.4 6,58.9",
        "x,y 1,2 2,4 4,8 5,10 3,6",
        "x,y " + " ".join(f"{x},{2**x}" for x in range(25)),
        "x,y " + " ".join(f"{x},{3 * x}" for x in range(1, 21)),
        "rating,x,y good,1,2 average,3,4 poor,5,6 average,3,4",
        "name,x,y Ann,1,20 Bo,4,11 Cy,2,35 Di,9,14 Ed,5,17 Max,7,23",
        "name,side Ann,left Bo,right Cy,left Di,right",
        "eclipse,y Partial,1 Total,2",
        "firm,sales BP,180 Shell,260 Eni,77 Exxon,280 Total,200",
        "x,y 1.37,2.81 1.37,2.81 4.19,7.73 4.19,7.73 5.21,9.07 5.21,9.07",
        "a,b,c 1.37,0,-2.5 -1.36,4.12,0 0,-4.11,2.51 0,0,0 0,0,0 0,0,0",
    ],
)
def test_honest_rows_stay(text):
    table, _, notes = reading(text.split())
    assert (len(table), notes) == (len(text.split()) - 1, [])


def test_a_label_is_enough_below_two_rows():
    assert len(reading(["x,y", "105,71.44", "346,20.83", "Total,92.27"]).table) == 2


def test_a_label_in_a_column_of_years():
    table = reading(["year,sales", "2021,13", "2022,25", "2023,21", "2024,30", "Total,89"]).table
    assert table["year"].tolist() == [2021, 2022, 2023, 2024]


def test_last_line_keeps_the_last_row_but_not_a_total_above_it():
    assert len(reading([HEADER, *LINES, TOTAL, "By Ann"], last_line=14).table) == 13
    assert len(reading([HEADER, *LINES, TOTAL, MEAN], last_line=14).table) == 12


def test_rows_are_counted_as_a_spreadsheet_does():
    lines = ["Flats", "", HEADER, LINES[0].replace("flat 0", '"flat\n0"'), *LINES[1:], TOTAL]
    _, rows, notes = reading(lines)
    assert rows.tolist() == list(range(4, 16)) and notes[-1].text.startswith("Row 16 ")


def test_random_tables_lose_their_total_and_nothing_else():
    random = np.random.default_rng(1)
    for _ in range(100):
        m = random.integers(8, 60)
        columns = [random.normal(50, 15, m).round(1), random.integers(1, 6, m)]
        columns += [random.lognormal(3, 2, m).round(2), random.normal(0, 5, m).round(2)]
        values = np.column_stack(columns[: random.integers(2, 5)])
        assert find_summaries(pd.DataFrame(values)) == []
        at = random.integers(m + 1)
        assert find_summaries(pd.DataFrame(np.insert(values, at, values.sum(0), 0))) == [at]


@pytest.mark.parametrize("label", ["All", "Grand Total"])
def test_a_small_pivot_tables_row_of_weighted_means_is_left_out(label):
    text = f"town,area,rent\na,40.5,710\nb,62.1,905\nc,55.8,880\nd,81.3,1240\n{label},52.4,842\n"
    assert list(reading(text.splitlines()).table["town"]) == list("abcd")
