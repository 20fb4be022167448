"""The time that each analysis takes, and the cases by which what-ifs and gaps are judged.

python -m benchmarks.analyses time STORE COLLECTION     # the store holds the Beige Book
python -m benchmarks.analyses cases STORE COLLECTION    # JSON lines; the collection is named as its corpus

For each change, the cases are its best four second-order effects that are not mixed. The gaps are the top 20.
Times are medians of five warm calls.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator

from correlator import Correlator
from correlator.model.findings import Path

PUSHES = {
    "beige-book": {
        "mortgage rates": "+", "flooding": "+", "hurricanes": "+", "lumber prices": "+", "exports": "-",
        "health care costs": "+", "minimum wage": "+", "foreclosures": "+", "fuel costs": "-", "competition": "+",
    },
    "fomc-minutes": {
        "unemployment": "+", "commodity prices": "+", "foreclosures": "+", "foreign growth": "-",
        "federal funds rate": "+", "household wealth": "-",
    },
    "world-affairs": {"food prices": "+", "cholera": "+", "violence": "+", "temperature": "+", "money supply": "-"},
    "crs-reports": {
        "tariffs": "+", "sanctions": "+", "oil prices": "+", "inflation": "+", "interest rates": "+", "drought": "+",
        "federal spending": "-", "immigration": "+", "climate change": "+", "federal debt": "+", "competition": "+",
        "conflict": "+",
    },
    "country-profiles": {},
    "rural-news": {
        "drought": "+", "fuel prices": "+", "rain": "+", "frost": "+", "wheat prices": "+", "Australian dollar": "+",
        "imports": "+", "water allocations": "-",
    },
    "commodity-news": {
        "oil prices": "-", "dollar": "-", "interest rates": "+", "yen": "+", "trade deficit": "+", "drought": "+",
        "subsidies": "+", "coffee prices": "-",
    },
    "polish-replies": {"podatki": "+", "deficyt": "+", "import": "+", "susza": "+", "koszty pracy": "+"},
}  # fmt: skip
GAP_PERIODS = {
    "beige-book": {"since": "2011-01-01", "as_of": "2013-12-31"},
    "fomc-minutes": {"since": "2009-01-01", "as_of": "2012-12-31"},
}
"""The ranking was fitted to the gaps of other periods, which overlap these."""
YEARS = {str(year): {"since": f"{year}-01-01", "as_of": f"{year}-12-31"} for year in (2008, 2011, 2015, 2019)}
_JUDGED, _ROUNDS = 4, 5


def cases(kb: Correlator, corpus: str) -> Iterator[dict[str, object]]:
    """Yield each push's best second-order effects that have a direction, and then the top gaps."""
    for name, move in PUSHES[corpus].items():
        effects = [each for each in kb.what_if({name: move}) if each.order == 2 and each.direction != "mixed"]
        for each in effects[:_JUDGED]:
            yield {"push": f"{name} {move}", "effect": f"{each.name} {each.direction}"} | _shown(
                each.paths[0]
            )
    for gap in kb.find_gaps(top=20, **GAP_PERIODS.get(corpus, {})):
        yield {"gap": [gap.source, gap.target], "sign": gap.sign} | _shown(gap.paths[0])


def timings(kb: Correlator) -> None:
    calls: dict[str, Callable[[], object]] = {
        "what_if": lambda: kb.what_if({"oil prices": "+"}),
        "compare, four years": lambda: kb.compare("What drives employment?", YEARS),
        "find_gaps": kb.find_gaps,
        "brief of drivers": lambda: kb.brief("What drives employment?"),
        "brief of a what-if": lambda: kb.brief("What happens if oil prices rise?"),
        "brief of a comparison": lambda: kb.brief("What drove wages in 2011 compared with 2018?"),
    }
    for label, call in calls.items():
        call()
        spent = []
        for _ in range(_ROUNDS):
            wall, cpu = time.perf_counter(), time.process_time()
            call()
            spent.append((time.perf_counter() - wall, time.process_time() - cpu))
        wall, cpu = map(statistics.median, zip(*spent, strict=True))
        print(f"{label}: {wall:.2f} s, of which {cpu:.2f} s of this process's CPU")


def _shown(path: Path) -> dict[str, object]:
    quotes = [link.evidence[0] for link in path.links]
    return {
        "chain": path.objects,
        "quotes": [
            f"{' '.join((each.quote or '').split())} ({each.relative_path}, {each.date})" for each in quotes
        ],
    }


def main(task: str, store: str, collection: str) -> None:
    with Correlator(store, collection, create=False) as kb:
        if task == "time":
            timings(kb)
        else:
            for case in cases(kb, collection):
                print(json.dumps(case, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
