import csv
import io
import re
import zipfile
from datetime import datetime
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core import fit_table
from linreg_core.tables import files, read_table
from linreg_core.tables.notes import Question

CLEAN = "fuel,power,price\ngas,1.5,10\ndiesel,-2.25,20\ngas,3,45\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
TABLE = pd.DataFrame(
    {"fuel": ["gas", "diesel", "gas"], "power": [1.5, -2.25, 3.0], "price": [10, 20, 45]}
)


def read(text, **options):
    return read_table(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


SAME_TABLE = {
    "clean": CLEAN,
    "excel": "\ufeff" + (EUROPEAN + ";;\n;;\n").replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons and points": CLEAN.replace(",", ";"),
    "sep line": "sep=;\n" + EUROPEAN,
    "quoted decimal commas": re.sub(r"(-?\d)\.(\d+)", r'"\1,\2"', CLEAN),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "padded": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "no-break spaces": CLEAN.replace(",", "\u00a0,"),
    "true minus": CLEAN.replace("-", "−"),
    "empty lines": "\n" + CLEAN.replace("\n", "\n\n"),
    "empty rows": CLEAN.replace("\n", "\n,,\n"),
    "empty columns": re.sub(r"(?m)^(?=.)", ",", CLEAN.replace(",", ",,")),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing on header only": CLEAN.replace("\n", ",\n", 1),
    "trailing on data only": re.sub(r"(\d)\n", r"\1,\n", CLEAN),
    "title": "My cars\n\n" + CLEAN,
    "padded title": "My cars,,\n2024,,\n,,\n" + CLEAN,
    "title with a comma": "Cars, 2024\n" + EUROPEAN,
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": ("Café €\n" + CLEAN).encode("cp1252"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": TABLE.to_string(index=False),
    "aligned, with decimal commas": TABLE.to_string(index=False, decimal=","),
    "dollars": re.sub(r"(\d+)\n", r"$\1\n", CLEAN),
    "total": CLEAN + "Total,2.25,75\n",
    "mean and a signature": CLEAN + "Mean:,0.75,25\nBy Ann,,\n",
    "footnote": CLEAN + "\nSource: me\n",
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_saved_another_way_gives_the_clean_table(name):
    pd.testing.assert_frame_equal(read(SAME_TABLE[name]), TABLE)


@pytest.mark.parametrize(
    ("text", "message", "options"),
    [
        (CLEAN.replace(",", ":"), "separator=", {"separator": ":"}),
        (CLEAN.encode("utf-16-le"), "zero bytes.*encoding=", {"encoding": "utf-16-le"}),
        ("Author,Ann\n" + CLEAN, "Lines 1 and 2 .*header_line=2", {"header_line": 2}),
        ("Car,Engine,Money\n" + CLEAN, "Lines 1 and 2 .*header_line=2", {"header_line": 2}),
        (CLEAN.replace("\n", "\n,(kW),($)\n", 1), "Lines 1 and 2 .*_line=1", {"header_line": 1}),
        (CLEAN + "\n1,2\n", "Line 6 has 2 cell.*last_line=5", {"last_line": 5}),
    ],
)
def test_the_option_in_the_message_fixes_the_file(text, message, options):
    with pytest.raises(ValueError, match=message):
        read(text)
    pd.testing.assert_frame_equal(read(text, **options), TABLE)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234,567.5", "3"], [1234567.5, 3]),
        (["1.234,5", "12"], [1234.5, 12]),
        (["1\u202f234,5", "1 000"], [1234.5, 1000]),
        (["1'234.5", "1’000"], [1234.5, 1000]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["$1,200", "$950", "-$5", "($7)", "$ -"], [1200, 950, -5, -7, 0]),
        (["1.573,52 €", "3 €", "4"], [1573.52, 3, 4]),
        (["R$ 15,5", "R$ 3"], [15.5, 3]),
        (["12.5%", "50 %"], [0.125, 0.5]),
        (["12 kg", "1.5 kg"], [12, 1.5]),
        (["(1,200.50)", "3"], [-1200.5, 3]),
        (["12.500", "950"], [12500, 950]),
        (["1.250", "0.125"], [1.25, 0.125]),
        (["#DIV/0!", "#REF!", "#VALUE!", "2"], [np.nan, np.nan, np.nan, 2]),
    ],
)
def test_cells_as_displayed(cells, values):
    text = "x;y\n" + "".join(f"{cell};7\n" for cell in cells)
    np.testing.assert_array_equal(read(text)["x"], values)


@pytest.mark.parametrize("cells", [["$1", "2 €"], ["5%", "5"], ["1,5", "2.5"], ["(1)", "(2)"]])
def test_cells_that_disagree_stay_text(cells):
    assert read("x;y\n" + "".join(f"{cell};7\n" for cell in cells))["x"].tolist() == cells


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('x,y\n"1,234",5\n', 1234),
        ("x,y\n1.234,5\n", 1.234),
        ("x;y\n1.234;5,5\n", 1234),
        ("x;y\n1,234;5,5\n", 1.234),
        ("x\ty\n1.234\t5.5\n", 1.234),
        ("x\ty\n250,000\t1,200\n199,000\t950\n", 250_000),
        ("x;y\n12.500;16\n950;12\n", 12500),
        ("x\ty\n12.000\t16\n\t14\n950\t12\n", 12000),
    ],
)
def test_a_doubt_is_settled_by_the_rest_of_the_file(text, value):
    assert read(text)["x"][0] == value


@pytest.mark.parametrize(
    "text",
    [
        "x;y\n1,250;5\n",
        "x;y\n1.250;5\n",
        "x;y\n1.250;1.6\n21.900;1.2\n",
        "x,y\n1.250,1.6\n950,1.2\n",
        "x;y\n1,250;2,5\n3;5,5\n",
    ],
)
def test_what_reads_two_ways_gets_a_question_whose_choices_work(text):
    with pytest.raises(Question, match="Line 2, column 'x'.*two ways") as asked:
        read(text)
    answers = {read(text, **options)["x"][0] for options in asked.value.note.choices.values()}
    assert answers == {1.25, 1250}


@pytest.mark.parametrize("before", [0, 500])
def test_a_late_number_is_judged_like_an_early_one(before):
    assert read("x;y\n" + "7;2\n" * before + "1.250;2\n7;2\n")["x"][before] == 1250
    with pytest.raises(Question, match=f"Line {before + 2}, column 'x'"):
        read("x,y\n" + "7,2\n" * before + "1.250,2\n7,2\n")


@pytest.mark.parametrize(
    ("cell", "option", "mark", "value"),
    [
        ("1,234", "thousands", ",", 1234),
        ("1,234", "decimal", ",", 1.234),
        ("1.234", "thousands", ".", 1234),
        ("1.234", "decimal", ".", 1.234),
        ("1 234,5", "thousands", " ", 1234.5),
        ("1'234.5", "thousands", "'", 1234.5),
    ],
)
def test_a_mark_can_be_given(cell, option, mark, value):
    assert read(f"x;y\n{cell};5\n", **{option: mark})["x"].tolist() == [value]


def test_every_digit_is_read():
    values = np.random.default_rng(0).normal(size=200).tolist()
    assert read("x,y\n" + "".join(f"{value!r},1\n" for value in values))["x"].tolist() == values


def test_a_word_far_down_a_long_column_leaves_the_text_as_written():
    column = read("x,y\n" + "007,2\n" * 300_000 + "seven,2\n")["x"]
    assert set(column.unique()) == {"007", "seven"}


@pytest.mark.parametrize("header", ["tags", "tag|tag"])
def test_a_bar_in_every_row_is_no_separator(header):
    table = read(f"{header},x,y\na|b,1,2\nc|d,3,5\n")
    assert table.to_dict("list") == {header: ["a|b", "c|d"], "x": [1, 3], "y": [2, 5]}


def test_numbers_inside_a_cell_do_not_choose_the_separator():
    for ids in ("10001|10002|10003", "10001 10002 10003"):
        assert read(f"ids,x1,y\n{ids},4,5\n{ids},2,3\n")["x1"].tolist() == [4, 2]


def test_aligned_columns_may_hold_spaces_or_row_labels():
    table = pd.DataFrame({"city name": ["New York", "Rome"], "x": [1.5, 2]}, index=["a", "b"])
    pd.testing.assert_frame_equal(read(table.to_string()), table)


def test_thousands_spares_dates_and_rejects_wrong_groups():
    assert read("day;x\n01.02.2024;1.234\n", thousands=".").iloc[0].tolist() == ["01.02.2024", 1234]
    with pytest.raises(ValueError, match="Line 3, column 'x': '1,5'"):
        read("x;y\n1,234;1\n1,5;2\n", thousands=",")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\nNA,NA\n", "no rows"),
        ("x,x ,y\n1,2,3\n", "Line 1 names 2 columns 'x'"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8,9\n", "Line 3 has 2 cell"),
        ("x,y\n1,2\n3,4,5\n", "Line 3 has 3 cell"),
        ('n,x,y\nA,1,2\n",2,3\nB,3,5\n",4,6\n', "Line 3 .*ditto"),
        ('n,x,y\n"Ann,1,2\nBo,2,3\n"Cy,3,5\n', "Line 2 .*swallow"),
        ('x,y,n\n1,2,A\n2,3,"\n3,5,"\n', "Line 3 .*ditto"),
        ('x,y,n\n1,2,A\n2,3,"\n3,5,B\n4,6,"\n', "Line 3 .*ditto"),
        ('x,y\n1,"a\nb"\n3\n', "Line 4 has 1 cell"),
        ('x,y\n1,"a\n2,b\n', "Line 2 opens a quote"),
        pytest.param('x,y\n1,"a\n' + "2,b\n" * 50_000, "Line 2 .*quote", id="long open quote"),
        (b"PK\x03\x04\x14\x00", "not an .xlsx workbook"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        pytest.param("x," * 1001 + "\n", "1,000 columns", id="wide"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    "options",
    [
        {"separator": ";;"},
        {"decimal": "x"},
        {"decimal": ",", "thousands": ","},
        {"header_line": -1},
        {"header_line": 99},
        {"last_line": 0},
        {"keep_rows": 3},
        {"missing": "none"},
        {"encoding": "no-such-encoding"},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        read(CLEAN, **options)


def test_numbers_in_the_first_row():
    with pytest.raises(ValueError, match="header_line=0.*header_line=1"):
        read("1,2\n3,4\n")
    assert read("1,2\n3,4\n", header_line=0).to_dict("list") == {
        "column 1": [1, 3],
        "column 2": [2, 4],
    }
    assert read("1,2\n3,4\n", header_line=1).to_dict("list") == {"1": [3], "2": [4]}


def test_a_first_row_that_is_plainly_data_or_plainly_years(capsys):
    rows = "a,1.5,22\nb,2.5,30\nc,0.5,25\n"
    assert read(rows)["column 3"].tolist() == [22, 30, 25]
    assert "Line 1 is data" in capsys.readouterr().out
    assert read("country,2019,2020\n" + rows).columns.tolist() == ["country", "2019", "2020"]
    with pytest.raises(Question, match="header_line=1"):
        read("dose,100,500\n" + rows)


def test_gaps_and_categories_can_be_declared():
    table = read("x,n\n1,04\nunknown,6\n-999,6\n", missing=["Unknown", "-999"], categories=["n"])
    np.testing.assert_array_equal(table["x"], [1, np.nan, np.nan])
    assert table["n"].cat.categories.tolist() == ["04", "6"]


def test_a_ditto_mark_that_a_spreadsheet_saved_repeats_the_cell_above():
    table = read('k,x\nA,1\n"""",2\nB,""""\n"""",4\n')
    assert table.to_dict("list") == {"k": list("AABB"), "x": [1, 2, 2, 4]}


def test_a_cell_of_several_lines_may_hold_separators():
    assert read('n,x,y\n"a, b, c\nd, e, f",1,2\n')["n"].tolist() == ["a, b, c\nd, e, f"]


def test_an_unknown_encoding_is_asked_about():
    with pytest.raises(Question, match="encoding='cp932'"):
        read("面積,価格\n1,2\n".encode("cp932"))


def test_another_encoding_is_offered(capsys):
    saved = "город,x\nОмск,1\n".encode("cp1251")
    read(saved)
    assert "encoding='cp1251'" in capsys.readouterr().out
    assert read(saved, encoding="cp1251")["город"].tolist() == ["Омск"]


@pytest.mark.parametrize("mark", ["", " ", "NA", "nA ", "n/a", "N/a", "?", "#N/A", "NaN", "-"])
def test_missing_values(mark):
    np.testing.assert_array_equal(read(f"x;y\n1,5;1\n{mark};2\n")["x"], [1.5, np.nan])


def test_text_stays_as_typed():
    table = read('<b>x</b>,cost $a$,"a, b"\nNone,12 kg,"say ""hi"""\n-,3,5" nail\n')
    assert table.to_dict("list") == {
        "<b>x</b>": ["None", "-"],
        "cost $a$": ["12 kg", "3"],
        "a, b": ['say "hi"', '5" nail'],
    }


def test_unnamed_columns():
    table = read(",x,,y,z\nVolvo,1,2,3,4\nFiat,5,6,7,8\n")
    assert table.index.tolist() == ["Volvo", "Fiat"]
    assert table.columns.tolist() == ["x", "column 3", "y", "z"]


def test_sources(tmp_path, monkeypatch):
    (tmp_path / "cars.csv").write_text(CLEAN)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    upload = io.BytesIO(CLEAN.encode())
    for source in ["~/cars.csv", tmp_path / "cars.csv", upload, upload]:
        pd.testing.assert_frame_equal(read_table(source), TABLE)
    for source, message in [
        (tmp_path / "absent.csv", "Cannot open .*absent.csv"),
        (tmp_path, "Cannot open"),
        ((tmp_path / "cars.csv").as_uri(), "does not download"),
        (io.StringIO(CLEAN), "binary"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_table(source)


def test_utf16_needs_no_byte_order_mark():
    bare = CLEAN.encode("utf-16")[2:]
    assert read_table(io.BytesIO(bare), encoding="utf-16").equals(read(CLEAN))


def test_size_limits():
    upload = io.BytesIO(b"x" * (files.MAX_BYTES + 1000))
    with pytest.raises(ValueError, match="20,000,000 bytes"):
        read_table(upload)
    assert upload.tell() == files.MAX_BYTES + 1
    with pytest.raises(ValueError, match="1,048,576 lines"):
        read("x,y\n" + "1,2\n" * files.MAX_LINES)
    with pytest.raises(ValueError, match="5,000,000 cells"):
        read("a,b,c,d,e,f,g,h,i,j\n" + "1,,,,,,,,,\n" * 500_001)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    rows=st.lists(
        st.tuples(
            st.sampled_from(["gas", "a, b", "a;b", 'say "hi"', "two\nlines", "é"]),
            st.floats(-1e9, 1e9).map(lambda value: round(value, 2)),
            st.none() | st.integers(-999, 999),
        ),
        min_size=1,
        max_size=12,
    ),
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    newline=st.sampled_from(["\n", "\r\n"]),
    title=st.sampled_from(["", "\ufeff", "My cars\n\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_style_reads_back(rows, separator, decimal, newline, title, quoting):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=newline, quoting=quoting)
    writer.writerow(["kind", "x", "y"])
    writer.writerows([kind, str(x).replace(".", decimal), y] for kind, x, y in rows)
    table = read(title + file.getvalue(), keep_rows=range(99))
    assert table["kind"].tolist() == [row[0] for row in rows]
    np.testing.assert_allclose(table[["x", "y"]], np.array([row[1:] for row in rows], float), 1e-15)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sampled_from(["", "x,y\n", "x;y\n1;2\n"]), st.text('ab12,,;;\t\n\n\r". -?', max_size=30))
def test_any_text_gives_a_table_or_one_of_our_messages(start, text):
    try:
        table = read(start + text)
    except ValueError as error:
        assert type(error) in (ValueError, Question)
        assert re.match("Lines? |There |No comma", str(error))
    else:
        assert len(table) > 0 and table.columns.is_unique


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


ROWS = [TABLE.columns.tolist(), *TABLE.to_numpy().tolist()]


def test_a_workbook_takes_the_same_steps_as_text(capsys):
    rows = [["My cars,\nall three"], [], *ROWS, ["Total", 2.25, 75], [], ["Source: me"]]
    data = saved(workbook(empty=[], cars=[[None, *row] for row in rows], more=[["a", "b"], [1, 2]]))
    pd.testing.assert_frame_equal(read(data), TABLE)
    said = capsys.readouterr().out
    assert "Row 7 ('Total')" in said and "sheet='more'" in said
    assert read(data, sheet="more").to_dict("list") == {"a": [1], "b": [2]}
    with pytest.raises(ValueError, match="no data in sheet 'less'.*'cars', 'more'"):
        read(data, sheet="less")


def test_a_workbooks_own_kinds_of_cell():
    rows = [["day", "x; y", "ok"], [datetime(2026, 1, 2), 1.125, True]]
    table = read(saved(workbook(a=[*rows, [datetime(2026, 1, 3), "#DIV/0!", False]])))
    assert table["day"].tolist() == ["2026-01-02", "2026-01-03"]
    np.testing.assert_array_equal(table["x; y"], [1.125, np.nan])
    assert table["ok"].tolist() == [True, False]


def test_the_limits_hold_for_what_a_workbook_unpacks_to(monkeypatch):
    padded = io.BytesIO(saved(workbook(a=ROWS)))
    with zipfile.ZipFile(padded, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/large.xml", b" " * files.MAX_BYTES)
    with pytest.raises(ValueError, match="bytes when unpacked"):
        read(padded.getvalue())
    far = workbook(a=ROWS * 100)
    far["a"]["XFD1"] = 1
    with pytest.raises(ValueError, match="5,000,000 cells"):
        read(saved(far))


SHARED = Path(__file__).parents[3] / "shared" / "tables"


@pytest.mark.skipif(not SHARED.is_dir(), reason="the sample files are not beside the checkout")
def test_the_same_flats_saved_in_many_ways():
    saved_flats = [path for path in SHARED.iterdir() if path.suffix != ".md"]
    saved_flats = [path for path in saved_flats if path.stat().st_size > 500]
    assert saved_flats
    for path in saved_flats:
        table = read_table(path)
        model = fit_table(table, table.columns[4])
        assert model.rows == 24, path
        assert model.w_full == pytest.approx([498.70327, 8.43996, 43.70102, 108.38896], abs=1e-5)


def test_a_preamble_as_wide_as_the_table_is_not_taken_for_its_names():
    file = io.BytesIO(b"Device,Logger\nSite,Roof\nx,y\n1,2\n2,5\n4,7\n")
    with pytest.raises(ValueError, match="header_line=3"):
        read_table(file)
    assert read_table(file, header_line=3)["y"].tolist() == [2, 5, 7]
