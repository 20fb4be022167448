import pytest

from correlator import Correlator

ALWAYS = "Higher wages raised inflation."
YEARS = {
    2021: [(6, "Port congestion raised inflation."), (6, "The exchange rate raised inflation.")],
    2023: [
        (10, "Higher rents raised inflation."),
        (1, "The drought raised inflation."),
        (12, "The exchange rate reduced inflation."),
    ],
}


@pytest.fixture(scope="session")
def two_years(shared_url):
    """Six reports of 2021 and twelve of 2023, of which half name wages, and four notes of the year between."""
    with Correlator(shared_url, collection="two-years") as kb:
        for year, count in ((2021, 6), (2023, 12)):
            for month in range(1, count + 1):
                said = [text for most, text in YEARS[year] if month <= most] + [ALWAYS] * (month % 2)
                text, date = f"This is report {year}{month}. {' '.join(said)}", f"{year}-{month:02}-15"
                kb.ingest(text=text, name=date, date=date, category=f"half {month % 2}", extractor="rules")
        texts = {
            "closed": "The cartel raised inflation.",
            "aim": "The subsidy aims to reduce inflation.",
            "denial": "Tourism did not raise inflation.",
            "chain": "The frost raised coffee prices. Higher coffee prices raised inflation.",
        }
        for name, text in texts.items():
            access = ["board"] if name == "closed" else None
            kb.ingest(text=text, name=name, date="2022-06-01", access=access, extractor="rules")
        yield kb
