import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from correlator.model.cells import guard_cell, unguard_cell
from correlator.model.errors import CorrelatorError
from correlator.readers.dates import date_in_name, read_date
from correlator.readers.decoding import decode, read_text
from correlator.readers.numbers import read_number


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-01",
        "2024-03-01T10:00+02:00",
        "2024/3/1",
        "1.03.2024",
        "1 Mar 2024",
        "01-Mar-24",
        "March 1st, 2024",
        "1 marca 2024 r.",
        "Friday, 1 March 2024 10:00",
        "1 III 2024",
        "2024-03",
        "03/2024",
        "Mar-24",
        "marzec 2024",
        "20240301",
        "202403",
        "45352",
        "45352.5",
        "1709287200",
        "1709287200000",
    ],
)
def test_dates_in_any_usual_spelling(text):
    assert read_date(text) == dt.date(2024, 3, 1)


@pytest.mark.parametrize("text", ["2023", "2023.0", "2,023", "Q1 2023", "2023Q1", "FY2023", "1/1/23"])
def test_a_partial_date_is_its_first_day(text):
    assert read_date(text) == dt.date(2023, 1, 1)


@pytest.mark.parametrize(
    "text", ["", "soon", "2024-02-30", "13/13/2024", "12", "March 5", "1e400", "2019-2020"]
)
def test_what_is_no_date(text):
    with pytest.raises(ValueError):
        read_date(text)


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("2019-10-da", "2019-10-01"),
        ("beigebook202009-full", "2020-09-01"),
        ("minutes_2024_09_18", "2024-09-18"),
        ("outlook March 2024", "2024-03-01"),
        ("2023 annual report", "2023-01-01"),
        ("trade-act-of-1974", "None"),
        ("IF12019v3", "None"),
        ("2019-20 budget", "2019-01-01"),
    ],
)
def test_dates_in_file_names(name, date):
    assert str(date_in_name(name, None)) == date


@pytest.mark.parametrize(
    "text",
    [
        "-1234.5",
        "−1,234.5",
        "-1.234,5",
        "-1\xa0234,5",
        "(1234.5)",
        "1234.5-",
        "-1.2345E+3",
        "-$1'234.50",
        "-１２３４.５",
    ],
)
def test_numbers_in_any_usual_spelling(text):
    assert read_number(text) == -1234.5


@pytest.mark.parametrize(
    "text", ["", ".", "inf", "1e999", "1,2,3", "about 5", "(5", "1_000", "0.2-0.4", "9" * 400]
)
def test_what_is_no_number(text):
    with pytest.raises(ValueError):
        read_number(text)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("Żegluga", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1250")),
        *(("Śląsk, Łódź i Gdańsk – „węgiel”", name) for name in ("cp1250", "mac-latin2")),
        *(("Śląsk, Łódź i Gdańsk", name) for name in ("iso8859-2", "cp852")),
        ("España", "cp1252"),
        ("Côte d’Ivoire pays £5 — Curaçao", "cp1252"),
        ("Côte d’Ivoire, Curaçao", "mac-roman"),
        ("Газпром, цена газа", "cp1251"),
        ("中国的石油进口影响全球价格，也影响欧洲的工业生产和就业。", "gbk"),
    ],
)
def test_encodings_are_told_apart(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_a_guess_is_reported_and_the_option_overrides_it():
    raw = "fête".encode("cp1252")
    assert "--encoding" in decode(raw)[1][0]
    assert decode(raw, "cp1252") == ("fête", [])
    assert decode("fête".encode(), "cp1250") == ("fête", [])


def test_one_damaged_byte_does_not_garble_the_rest():
    text, [warning] = decode("Żegluga śródlądowa ".encode() + b"\xff")
    assert text == "Żegluga śródlądowa \ufffd"
    assert "not utf-8" in warning


def test_read_text_names_a_missing_file(tmp_path):
    with pytest.raises(CorrelatorError, match="watchlist"):
        read_text(tmp_path / "watchlist.toml")


@given(st.text("'=+-@ \t\r\na", max_size=5))
def test_a_guarded_cell_is_no_formula_and_comes_back_as_typed(text):
    guarded = guard_cell(text)
    assert guarded.strip() in ("+", "-") or not guarded.lstrip().startswith(("=", "+", "-", "@"))
    assert unguard_cell(guarded) == text
