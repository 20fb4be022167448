import datetime as dt

import pytest

from correlator.extract.spans import locate
from correlator.extract.times import is_forecast, own_date

WRITTEN = dt.date(2025, 6, 10)


@pytest.mark.parametrize(
    ("language", "sentence", "date"),
    [
        ("en", "In December 2024 the strike reduced coal output.", "2024-12-01"),
        ("en", "The strike reduced output in Feb. 2025.", "2025-02-01"),
        ("en", "On 14 March 2023 a storm closed the port.", "2023-03-14"),
        ("en", "On March 14, 2023, a storm closed the port.", "2023-03-14"),
        ("en", "On 31 February 2023 a storm closed the port.", "2023-02-01"),
        ("en", "In the third quarter of 2022 gas prices hurt industry.", "2022-07-01"),
        ("en", "In late 2019 drought cut harvests.", "2019-10-01"),
        ("en", "In mid-2019 drought cut harvests.", "2019-06-01"),
        ("en", "In the summer of 2018 heat cut harvests.", "2018-06-01"),
        ("en", "Between 2008 and 2010 debt slowed growth.", "2010-01-01"),
        ("en", "The 1973 oil embargo raised prices.", "1973-01-01"),
        ("en", "In October last year floods ruined crops.", "2024-10-01"),
        ("en", "Last year floods ruined crops.", "2024-01-01"),
        ("en", "Six months ago floods ruined crops.", "2024-12-01"),
        ("en", "In January frost ruined crops.", "2025-01-01"),
        ("en", "Last November frost ruined crops.", "2024-11-01"),
        ("en", "In December and January frost ruined crops.", "2025-01-01"),
        ("en", "Sales rose in May, a year after the subsidy ended in mid-2024.", None),
        ("en", "In May frost ruined crops.", None),
        ("en", "In June 2025 frost ruined crops.", None),
        ("en", "Frost ruined crops in 2020 and again in 2025.", None),
        ("en", "Frost cut output more than in March 2020.", None),
        ("en", "Frost cut output from last year.", None),
        ("en", "Frost has cut output since March 2020.", None),
        ("en", "9999 years ago ice covered the land.", None),
        ("en", "999 decades ago ice covered the land.", None),
        ("pl", "W grudniu 2024 r. strajk obniżył wydobycie.", "2024-12-01"),
        ("pl", "W dniu 24 lutego 2022 r. inwazja podniosła ceny.", "2022-02-24"),
        ("pl", "W III kwartale 2022 r. ceny gazu obniżyły produkcję.", "2022-07-01"),
        ("pl", "W drugiej połowie 2023 roku susza obniżyła plony.", "2023-07-01"),
        ("pl", "Pod koniec 2021 r. ceny gazu obniżyły produkcję.", "2021-12-01"),
        ("pl", "Jesienią 2021 r. ceny gazu obniżyły produkcję.", "2021-09-01"),
        ("pl", "W listopadzie ubiegłego roku mróz zniszczył uprawy.", "2024-11-01"),
        ("pl", "W roku ubiegłym mróz zniszczył uprawy.", "2024-01-01"),
        ("pl", "W styczniu mróz zniszczył uprawy.", "2025-01-01"),
        ("pl", "Ustawa z dnia 10 kwietnia 1997 r. obniża podatki.", None),
        ("de", "In December 2024 sank die Produktion.", None),
    ],
)
def test_a_sentence_keeps_as_much_of_its_time_as_it_gives(language, sentence, date):
    assert own_date(sentence, language, WRITTEN) == (date and dt.date.fromisoformat(date))


@pytest.mark.parametrize(
    ("language", "sentence", "effect", "expected"),
    [
        ("en", "The drought will raise food prices.", "food prices", True),
        ("en", "Tariffs are widely expected to slow exports.", "exports", True),
        ("en", "The staff projected that cheap oil would lift spending.", "spending", True),
        ("en", "Farmers expect the frost to cut yields.", "yields", True),
        ("en", "Warming could halve yields by 2050.", "yields", True),
        ("en", "Frost cut yields, but prices are expected to hold.", "yields", False),
        ("en", "Frost cut yields more than analysts had feared.", "yields", False),
        ("en", "Weaker than expected demand hurt profits.", "profits", False),
        ("en", "A lack of political will slowed reform.", "reform", False),
        ("en", "Cheaper oil would bolster incomes.", "incomes", True),
        ("en", "Without aid, drought would have cut yields.", "yields", False),
        ("en", "Smoking can cause cancer.", "cancer", False),
        ("pl", "Susza podniesie ceny żywności.", "ceny żywności", True),
        ("pl", "Cła będą ograniczać eksport.", "eksport", True),
        ("pl", "Susza podniosła ceny żywności.", "ceny żywności", False),
        ("pl", "Susza podnosi ceny żywności.", "ceny żywności", False),
        ("pl", "Susza obniżyła plony, co podniesie ceny.", "plony", False),
    ],
)
def test_a_forecast_is_told_from_an_outcome(language, sentence, effect, expected):
    assert is_forecast(sentence, locate(effect, sentence), language, WRITTEN) is expected
