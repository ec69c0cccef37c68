import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core import datasets, fit, fit_table
from linreg_core.features import features_and_target, prepare, usable_columns
from linreg_core.tables import read_table


def with_column(values):
    return pd.DataFrame({"c": values, "x": np.arange(len(values)) ** 2, "y": range(len(values))})


@pytest.fixture
def birds():
    return pd.DataFrame(
        {
            "species": ["Gentoo", "Adelie", "Chinstrap", " gentoo", "Gentoo", None],
            "bill": [47, np.nan, 49, 46, 48, np.nan],
            "mass": [5000, 3700, 3800, 4900, 5100, 4000],
        },
        index=list("abcdef"),
    )


def test_baseline_is_chosen_after_dropping_rows(birds, capsys):
    X, y, notes = prepare(birds, "mass")
    expected = {"species=Gentoo": [1.0, 0.0, 1.0, 1.0], "bill": [47.0, 49.0, 46.0, 48.0]}
    pd.testing.assert_frame_equal(X, pd.DataFrame(expected, index=list("acde")))
    pd.testing.assert_series_equal(y, birds["mass"][list("acde")].astype(float))
    assert notes == [
        "In 'species', these were taken as one category: 'Gentoo' = 'gentoo'. If the spellings in "
        "'species' differ, pass categories=['species'] to read_table.",
        "Dropped 2 of 6 rows for missing values in 'species' (1), 'bill' (2).",
        "The baseline for 'species' is 'Chinstrap': other categories are compared to it.",
    ]
    assert capsys.readouterr().out == ""
    pd.testing.assert_frame_equal(features_and_target(birds, "mass")[0], X)
    assert capsys.readouterr().out.splitlines() == notes


def test_only_the_columns_used_drop_rows(birds):
    X = prepare(birds, "mass", "species").X
    assert X.shape == (5, 2)
    assert X.columns.tolist() == ["species=Chinstrap", "species=Gentoo"]


def test_the_table_is_never_changed(birds):
    before = birds.copy()
    X, y, _ = prepare(birds, "mass")
    X.iloc[0, :], y.iloc[0] = -1, -1
    pd.testing.assert_frame_equal(birds, before)


def test_an_excel_file_gives_the_clean_fit():
    saved = "\ufeffx;y\r\n1,0;2\r\n2,0;4\r\n3,0;5\r\n4,0;4\r\n5,0;5\r\n;\r\n;\r\n"
    X, y, notes = prepare(read_table(io.BytesIO(saved.encode())), "y", ["x"])
    assert np.polyfit(X["x"], y, 1) == pytest.approx([0.6, 2.2])
    assert notes == []


@pytest.mark.parametrize("first", ["1.5", "1,5"])
def test_one_cell_with_a_unit_is_an_error_only_when_used(first):
    table = read_table(io.BytesIO(f"mass;x;y\n{first};1;2\n12 kg;2;3\n7;3;5\n".encode()))
    for features in (None, ["mass"]):
        with pytest.raises(ValueError, match="'mass' .* row 1 holds '12 kg'"):
            prepare(table, "y", features)
    assert prepare(table, "y", ["x"]).X["x"].tolist() == [1, 2, 3]
    assert usable_columns(table) == (["x", "y"], [])


@pytest.mark.parametrize(
    "values",
    [
        ["12%", "15"],
        ["EUR 12", "R$ 15"],
        ["80 m2", "95 m²"],
        ["<0.5", "(3)"],
        ["unknown", "unknown", "unknown", "1", "2"],
        ["1"] * 9 + ["one", "two"],
    ],
)
def test_amounts_never_become_categories(values):
    with pytest.raises(ValueError, match="'c' looks like numbers, but row"):
        prepare(with_column(values * 5), "y", ["c"])


@pytest.mark.parametrize(
    ("values", "label"),
    [
        (["1st", "2nd"], "c=2nd"),
        (["18-25", "26-35"], "c=26-35"),
        (["Q1", "Q2"], "c=Q2"),
        (["June", "May"], "c=May"),
        (["None", "Some"], "c=Some"),
        (["+", "-"], "c=-"),
        (["a", "B"], "c=B"),
        (pd.Categorical([4, 6]), "c=6"),
        ([False, True], "c"),
        (["0", " 1.0"], "c"),
        (pd.array([0, 1], dtype="Int64"), "c"),
    ],
)
def test_encoding(values, label):
    assert prepare(with_column(values), "y", ["c"]).X.to_dict("list") == {label: [0, 1]}


def test_spellings_of_one_category():
    table = with_column(["Bar", "Le café", "Le café", "LE  CAFÉ ", "Le cafe\u0301"])
    assert prepare(table, "y", ["c"]).X.to_dict("list") == {"c=Le café": [0, 1, 1, 1, 1]}


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ([f"N{i}" for i in range(300)], "300 different texts"),
        ([f"N{i % 61}" for i in range(900)], "61 different texts"),
        (["Ann", "Bo", "Cy"], "ID or a name"),
        (["01/02/2024", "02/03/2024"] * 9, "two ways"),
        (["15.01.2024", "1/16/24"] * 9, "holds '1/16/24'"),
        (["12:30", "9:15"] * 9, "times"),
        (["1974Q1", "1974Q2"] * 9, "holds '1974Q1'"),
        ([None, "n/a"], "no values"),
        ([[1], [2]], "lists"),
    ],
)
def test_ids_and_dates_are_left_out_or_refused(values, reason):
    table = with_column(values)
    X, _, (note,) = prepare(table, "y")
    assert X.columns.tolist() == ["x"]
    assert reason in note and "It was left out." in note
    with pytest.raises(ValueError, match=reason):
        prepare(table, "y", ["c"])
    assert usable_columns(table) == (["x", "y"], [])


@pytest.mark.parametrize(
    ("target", "features", "message"),
    [
        ("MASS", None, "Did you mean 'mass'"),
        ("mass", ["specis"], "Did you mean 'species'"),
        ("zzz", None, "The columns are 'species', 'bill' and 'mass'"),
        ("mass", ["bill", "mass"], "'mass' is the target"),
        ("species", None, "'species' holds text"),
        ("mass", [], "no features"),
    ],
)
def test_bad_choices(birds, target, features, message):
    with pytest.raises(ValueError, match=message):
        prepare(birds, target, features)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (with_column([1, -np.inf]), "'c' is infinite in row 1"),
        (with_column(["1", "inf"]), "'c' .* row 1 holds 'inf'"),
        (with_column(["1,200", "3,400"]), "'1,200', which can be read in two ways"),
        (pd.DataFrame({"x": [1, None], "y": [None, 2]}), r"No rows .*'y' \(1\), 'x' \(1\)"),
        (pd.DataFrame({"c": ["a", "a"], "y": [1, 2]}), "'c' never changes.*no features"),
        (pd.DataFrame([[1, 2, 3]], columns=["x", "x", "y"]), "More than one column"),
        (with_column(["a", "b"]).rename(columns={"x": "c=b"}), "two columns named 'c=b'"),
        (with_column(pd.Categorical(range(1002))), "1,002 columns"),
        (with_column(pd.Categorical(np.arange(20_000) % 600)), "20,000 rows and 600 columns"),
        ("mine.csv", "DataFrame"),
    ],
)
def test_bad_tables(table, message):
    with pytest.raises(ValueError, match=message):
        prepare(table, "y")


def test_names_stay_as_typed():
    table = pd.DataFrame({"<b>x</b>": ["a", "$b$"], 7: [1, 2], "cost $a$": [3, 4]})
    X, y, _ = prepare(table, "cost $a$")
    assert (X.columns.tolist(), y.name) == (["<b>x</b>=a", "7"], "cost $a$")


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(["a", "b", "c", None]), st.none() | st.integers(0, 9))))
def test_agrees_with_pandas_dummies(rows):
    table = pd.DataFrame([("b", 1), ("c", 2), ("c", 3), *rows], columns=["c", "y"])
    X, y, _ = prepare(table, "y", ["c"])
    complete = table.dropna()
    dummies = pd.get_dummies(complete[["c"]], prefix_sep="=", drop_first=True, dtype=float)
    pd.testing.assert_frame_equal(X, dummies)
    assert y.tolist() == complete["y"].tolist()


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.none() | st.floats() | st.text("ab1.,-%? ", max_size=3), min_size=1))
def test_the_menus_offer_what_prepare_accepts(values):
    table = with_column(values)
    numbers, categories = usable_columns(table)
    try:
        X = prepare(table, "y", ["c"]).X
    except ValueError:
        assert "c" not in numbers + categories
    else:
        assert "c" in (numbers if "c" in X else categories)
        assert np.isfinite(X.to_numpy()).all()


def test_a_stray_full_stop_makes_no_new_category():
    table = pd.DataFrame({"fuel": ["gas", "diesel", "gas.", "gas"], "price": [3, 5, 4, 2]})
    assert prepare(table, "price").X.to_dict("list") == {"fuel=gas": [1, 0, 1, 1]}


def test_capitals_that_matter_are_kept_and_a_merge_can_be_declined():
    genes = with_column(["AA", "Aa", "aa"] * 2)
    assert prepare(genes, "y", ["c"]).X.columns.tolist() == ["c=Aa", "c=aa"]
    mixed = with_column(["AA", "Aa", "BB"] * 2)
    assert "'AA' = 'Aa'" in prepare(mixed, "y", ["c"]).notes[0]
    declined = prepare(mixed.astype({"c": "category"}), "y", ["c"])
    assert declined.X.columns.tolist() == ["c=Aa", "c=BB"]


def test_a_word_that_starts_like_a_month_is_no_date():
    X = prepare(with_column(["Market 1", "Market 2", "Junior 10"] * 2), "y", ["c"]).X
    assert X.columns.tolist() == ["c=Market 1", "c=Market 2"]


@pytest.mark.parametrize(
    "days",
    [
        ["2026-01-01", "2026-02-01", "2026-03-13"],
        ["1.1.2026", "01.02.2026", "13.03.2026"],
        ["1/1/26", "2/1/26", "3/13/26"],
        ["01/01/2026 00:00", "01/02/2026 00:00", "13/03/2026 00:00"],
        ["Jan-26", "1 February 2026", "March 13, 2026"],
        pd.to_datetime(["2026-01-01", "2026-02-01", "2026-03-13"]),
    ],
)
def test_a_date_counts_days(days):
    model = fit_table(pd.DataFrame({"day": days, "sales": [100, 162, 242]}), "sales")
    assert model.named_weights == pytest.approx({"day": 2})
    assert model.predict({"day": days[1]}) == pytest.approx([162])
    assert model.predict({"day": "2026-01-11"}) == pytest.approx([120])


def test_dates_that_read_two_ways_can_be_settled():
    saved = io.BytesIO(b"day,y\n01/01/2026,0\n02/01/2026,31\n,5\n03/01/2026,59\n")
    with pytest.raises(ValueError, match="day_first=True.*day_first=False"):
        fit_table(read_table(saved), "y", ["day"])
    assert fit_table(read_table(saved, day_first=False), "y").weights == pytest.approx([1])


def test_unnamed_features_leave_out_what_cannot_help():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"flat": range(1, 13), "owner id": random.permutation(99)[:12]})
    table = table.assign(floors=4, year=range(2001, 2013), remark=["a", "b", "a"] + [None] * 9)
    table = table.assign(area=random.normal(size=12), rent=random.normal(size=12))
    for rows in (table, table.sample(9, random_state=0)):
        model = fit_table(rows, "rent")
        assert (model.names, model.rows) == (("year", "area"), len(rows))
        assert {note.split("'")[1] for note in model.notes} == {
            "flat",
            "owner id",
            "floors",
            "remark",
        }
    assert fit_table(table, "rent", ["flat", "area"]).names == ("flat", "area")
    assert fit_table(table[["flat", "rent"]], "rent").names == ("flat",)


@pytest.fixture(scope="module")
def penguins():
    return datasets.penguins()


def test_a_model_takes_raw_rows_in_any_form(penguins):
    features = ["flipper_length_mm", "species"]
    model = fit_table(penguins, "body_mass_g", features, ridge=2.0)
    X, y, _ = prepare(penguins, "body_mass_g", features)
    expected = fit(X, y, ridge=2.0).predict(X.loc[[200]])
    row = {"species": " gentoo", "flipper_length_mm": penguins["flipper_length_mm"][200]}
    in_lists = {name: [value] for name, value in row.items()}
    in_text = {name: str(value) for name, value in row.items()}
    for form in (row, [row], in_lists, in_text, penguins.loc[200], penguins.loc[[200], features]):
        assert model.predict(form) == pytest.approx(expected)


def test_intervals_take_raw_rows(penguins):
    model = fit_table(penguins, "body_mass_g", ["flipper_length_mm", "species"])
    X, y, _ = prepare(penguins, "body_mass_g", ["flipper_length_mm", "species"])
    plain = fit(X, y)
    np.testing.assert_allclose(model.predict_interval(penguins[:2]), plain.predict_interval(X[:2]))
    np.testing.assert_allclose(model.leverage(penguins[:2]), plain.leverage(X[:2]))


def test_one_feature_needs_no_name():
    model = fit_table(pd.DataFrame({"x": [1, 2, 3], "y": [2, 4, 6]}), "y")
    for form in (5, [5], [[5]], pd.Series([5]), pd.Series([5], name="x"), pd.Series({"x": 5})):
        assert model.predict(form) == pytest.approx([10])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            {"species": "Gentoo", "year": 2008},
            "'species' is 'Gentoo'.*knows 'Adelie' and 'Chinstrap'",
        ),
        ({"species": ["Adelie", "Gentoo"], "year": 2008}, "'Gentoo' in row 1.*usable_rows"),
        ({"species": "Adelie"}, "needs a value for 'year'"),
        ({"species": None, "year": 2008}, "'species' is missing"),
        ({"species": "Adelie", "year": "soon"}, "'year' .* holds 'soon'"),
        ({"species": "Adelie", "year": "12 kg"}, "'year' as a plain number"),
        ([0, 2008], "one row by name"),
    ],
)
def test_rows_that_cannot_be_predicted_are_refused_by_name(penguins, rows, message):
    model = fit_table(penguins[penguins["species"] != "Gentoo"], "body_mass_g", ["species", "year"])
    with pytest.raises(ValueError, match=message):
        model.predict(rows)


def test_split_first_and_fit_second_survives_a_rare_category(capsys):
    random = np.random.default_rng(0)
    brands = ["a"] * 18 + ["b"] * 18 + ["c", "d", "e", None]
    cars = pd.DataFrame({"brand": brands, "price": random.normal(size=40)})
    for _ in range(20):
        held_out = random.random(40) < 0.25
        model = fit_table(cars[~held_out], "price")
        test = datasets.usable_rows(model, cars[held_out])
        means = cars[~held_out].groupby("brand")["price"].mean()
        assert test.equals(cars[held_out & cars["brand"].isin(means.index)])
        assert model.predict(test) == pytest.approx(means[test["brand"]].to_numpy())
    assert "whose 'brand' the model has not seen: 'c'" in capsys.readouterr().out


@pytest.mark.parametrize("style", ["%Y%m%d", "%A, %B %d, %Y"])
def test_dates_as_databases_and_excel_write_them(style):
    days = pd.date_range("2025-11-20", periods=8, freq="13D")
    text = pd.DataFrame({"day": days, "y": 13 * np.arange(8)}).to_csv(date_format=style)
    table = read_table(io.BytesIO(text.encode()))
    model = fit_table(table, "y")
    assert model.weights == pytest.approx([1])
    assert model.predict(table[-1:]) == pytest.approx([91])
    assert model.predict({"day": "2025-11-30"}) == pytest.approx([10])


def test_amounts_near_twenty_million_are_no_dates():
    sales = [20_250_101, 20_250_315, 20_100_950, 20_260_101, 19_990_101]
    X, _, _ = prepare(pd.DataFrame({"sales": sales, "y": [1, 4, 2, 8, 5]}), "y")
    assert X["sales"].tolist() == sales


def test_a_total_in_a_table_from_elsewhere_is_fitted_but_named():
    table = pd.DataFrame({"x": [12, 31, 25, 18, 44, 27], "y": [130, 290, 270, 175, 452, 261]})
    assert fit_table(table, "y").notes == ()
    table.loc["All"] = table.sum()
    model = fit_table(table.convert_dtypes().assign(gaps=pd.array([1, *[None] * 6])), "y", ["x"])
    assert model.rows == 7 and "table.drop(index=['All'])" in model.notes[0]


def test_a_sum_that_may_be_chance_is_kept_but_named():
    table = read_table(io.BytesIO(b"x,y\n2,3\n5,1\n1,4\n3,4\n11,12\n"))
    model = fit_table(table, "y")
    assert model.rows == 5 and "table.drop(index=[4])" in model.notes[0]


def with_numbers(name, values):
    return pd.DataFrame({name: values, "x": [7, 1, 9, 4, 4, 2], "y": [31, 14, 15, 92, 65, 35]})


POSTCODES = [10115, 80331, 20095, 10115, 80331, 20095]


@pytest.mark.parametrize("name", ["postcode", "ZIP", "Zip Code", "PLZ", "store_id", "customerNo"])
def test_codes_are_never_fitted_as_amounts_without_a_word(name):
    table = with_numbers(name, POSTCODES)
    default, named = fit_table(table, "y"), fit_table(table, "y", [name])
    assert default.names == ("x",) and "left out" in default.notes[0]
    assert named.names == (name,) and "fitted as an amount" in named.notes[0]
    assert f"categories={[name]}" in default.notes[0]
    followed = read_table(io.BytesIO(table.to_csv().encode()), categories=[name])
    assert fit_table(followed, "y").names == (f"{name}=20095", f"{name}=80331", "x")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("price", POSTCODES),
        ("paid", POSTCODES),
        ("lines_of_code", POSTCODES),
        ("sex code", [1, 2, 2, 1, 1, 2]),
        ("pipe ID", [1.5, 2.5, 4, 1.5, 2, 6]),
    ],
)
def test_amounts_are_no_codes(name, values):
    model = fit_table(with_numbers(name, values), "y")
    assert (model.names, model.notes) == ((name, "x"), ())
