import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.tables import read_table, reading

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
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_saved_another_way_gives_the_clean_table(name):
    pd.testing.assert_frame_equal(read(SAME_TABLE[name]), TABLE)


@pytest.mark.parametrize(
    ("text", "message", "options"),
    [
        (CLEAN.replace(",", " "), "separator=' '", {"separator": " "}),
        (CLEAN.replace(",", ":"), "separator=", {"separator": ":"}),
        (CLEAN.encode("utf-16"), "encoding='utf-16'", {"encoding": "utf-16"}),
        (CLEAN.encode("utf-16-le"), "zero bytes.*encoding=", {"encoding": "utf-16-le"}),
        (("Café\n" + CLEAN).encode("cp1252"), "encoding='cp1252'", {"encoding": "cp1252"}),
        ("Author,Ann\n" + CLEAN, "Lines 1 and 2 .*header_line=", {"header_line": 2}),
        ("Car,Engine,Money\n" + CLEAN, "Lines 1 and 2 .*header_line=", {"header_line": 2}),
        (CLEAN + "Total,2.25,75\n", "Line 5 .*totals.*last_line=4", {"last_line": 4}),
        (CLEAN + "Mean:,1,25\nBy Ann,,\n", "Line 5 .*last_line=4", {"last_line": 4}),
        (CLEAN + "\nSource: me\n", "Line 6 has 1 cell.*last_line=", {"last_line": 4}),
    ],
)
def test_the_option_in_the_message_fixes_the_file(text, message, options):
    with pytest.raises(ValueError, match=message):
        read(text)
    pd.testing.assert_frame_equal(read(text, **options), TABLE)


@pytest.mark.parametrize(
    ("text", "option", "mark", "value"),
    [
        ('x,y\n"1,234",5\n', "thousands", ",", 1234),
        ('x,y\n"1,234",5\n', "decimal", ",", 1.234),
        ("x;y\n1,234;5\n", "decimal", ",", 1.234),
        ("x;y\n1.234;5\n", "thousands", ".", 1234),
        ("x;y\n1.234;5\n", "decimal", ".", 1.234),
        ("x;y\n1.234;5,5\n", "thousands", ".", 1234),
        ('x,y\n"1,234,567.5",5\n', "thousands", ",", 1234567.5),
        ("x;y\n1\u202f234,5;5\n", "thousands", " ", 1234.5),
        ("x;y\n1'234.5;5\n", "thousands", "'", 1234.5),
    ],
)
def test_grouped_digits_are_never_guessed(text, option, mark, value):
    with pytest.raises(ValueError, match=f"Line 2.*{re.escape(f'{option}={mark!r}')}"):
        read(text)
    assert read(text, **{option: mark})["x"].tolist() == [value]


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
        ("x,y,\n1,2,\n3,4,5\n", "Line 3 has 3 cell"),
        ('x,y\n1,"a\nb"\n3\n', "Line 4 has 1 cell"),
        ('x,y\n1,"a\n2,b\n', "Line 2 opens a quote"),
        pytest.param('x,y\n1,"a\n' + "2,b\n" * 50_000, "Line 2 .*quote", id="long open quote"),
        ("x;y\n1,5;2\n2.5;3\n", "Line 3, column 'x': '2.5'.*decimal='.'"),
        pytest.param("x;y\n" + "1;2\n" * 500 + "1.234;2\n", "Line 502.*thousands", id="late"),
        ("x,y\n1,10\n2,20\n4,5\n7,35\n", "Line 5 .*totals"),
        (b"PK\x03\x04\x14\x00", "save it as 'CSV UTF-8'"),
        pytest.param("x," * 1001 + "\n", "1,001 columns", id="wide"),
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
        {"encoding": "no-such-encoding"},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        read(CLEAN, **options)


def test_numbers_in_the_first_row():
    with pytest.raises(ValueError, match="header_line=0 .*header_line=1"):
        read("1,2\n3,4\n")
    assert read("1,2\n3,4\n", header_line=0).to_dict("list") == {
        "column 1": [1, 3],
        "column 2": [2, 4],
    }
    assert read("1,2\n3,4\n", header_line=1).to_dict("list") == {"1": [3], "2": [4]}


def test_last_line_keeps_a_row_that_only_looks_like_totals():
    assert read("eclipse,y\nPartial,1\nTotal,2\n", last_line=3)["y"].tolist() == [1, 2]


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
    upload = io.BytesIO(b"x" * (reading.MAX_BYTES + 1000))
    with pytest.raises(ValueError, match="20 MB"):
        read_table(upload)
    assert upload.tell() == reading.MAX_BYTES + 1
    with pytest.raises(ValueError, match="1,048,576 lines"):
        read("x,y\n" + "1,2\n" * reading.MAX_LINES)
    with pytest.raises(ValueError, match="5,000,010 cells"):
        read("a,b,c,d,e,f,g,h,i,j\n" + "1,,,,,,,,,\n" * 500_001)


@settings(derandomize=True, deadline=None)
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
    table = read(title + file.getvalue(), last_line=99)
    assert table["kind"].tolist() == [row[0] for row in rows]
    np.testing.assert_allclose(table[["x", "y"]], np.array([row[1:] for row in rows], float), 1e-15)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["", "x,y\n", "x;y\n1;2\n"]), st.text('ab12,,;;\t\n\n\r". -?', max_size=30))
def test_any_text_gives_a_table_or_one_of_our_messages(start, text):
    try:
        table = read(start + text)
    except ValueError as error:
        assert type(error) is ValueError
        assert re.match("Lines? |There |No comma", str(error))
    else:
        assert len(table) > 0 and table.columns.is_unique
