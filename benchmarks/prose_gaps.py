"""How many top gaps of a dated corpus a document links within two years, beside other scores.

    python -m benchmarks.prose_gaps STORE COLLECTION [YEAR ...]

The default cut-offs, for the Beige Book, open three periods that do not overlap and that the score was not chosen on.
Two outcomes are counted, for the top 200 and the top 1,000 of each cut-off. A pair is *linked* if a later claim joins
those very objects, either way. That is rare, since texts vary their words. It is *stated* if a later claim says so in
any words, by the test that keeps such a pair from being a gap.

No gap is a pair that texts have stated in other words, so the other scores are first given the same filter. They are
also shown without it, when they may take credit for what was known already. The best 2,000 gaps are also ranked by
their company alone, which shows what it costs to put first those that are worth a look. Preferential attachment ranks
the pairs that have a common neighbour by the product of their degrees. `p` is the chance of so large a lead over a
score if both closed pairs at one rate, by a one-sided binomial test that takes the lists as independent.
"""

import datetime as dt
import sys
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import pandas
from scipy.stats import binom

from correlator import Correlator
from correlator.graph.discovery.backtest import (
    classical_rankings,
    closed_among,
    later_links,
    neighbours_in,
    unknown_pairs,
)
from correlator.graph.discovery.gap_names import Names
from correlator.graph.discovery.gap_ranking import ScoredGap
from correlator.graph.discovery.gap_scores import Linked, Pairs
from correlator.graph.discovery.gap_texts import gap_texts
from correlator.graph.discovery.gaps import rank_all
from correlator.graph.discovery.surveys import Survey

YEARS, TOPS, DAYS = ("2012", "2014", "2016"), (200, 1000), 730
_BUDGET_SECONDS = 3600


def _in_order(gaps: Sequence[ScoredGap]) -> Pairs:
    sources, targets = np.array([(gap.source, gap.target) for gap in gaps], np.int64).reshape(-1, 2).T
    return Pairs(sources, targets, -np.arange(len(gaps), dtype=float))


def rankings(before: Survey) -> Iterator[tuple[str, Pairs]]:
    gaps, _ = rank_all(before, 2 * max(TOPS))
    yield "Correlator", _in_order(rank_all(before, max(TOPS))[0])
    chained = sorted(gaps, key=lambda gap: -gap.factors["company"])
    yield "its gaps by company alone", _in_order(chained)
    others, names = dict(classical_rankings(before, max(TOPS))), Names(before)
    near, degrees = others["common neighbours"], neighbours_in(before).sum(axis=1)
    products = Pairs(near.sources, near.targets, degrees[near.sources] * degrees[near.targets])
    others["preferential attachment"] = products.best(len(products.values))
    for method, pairs in others.items():
        yield method, unknown_pairs(pairs, names, max(TOPS), before.deadline)
        yield f"{method}, unfiltered", pairs


def closed(kb: Correlator, year: str) -> Iterator[tuple[str, str, float]]:
    """Yield each score with a column of the table, and the pairs there that closed."""
    cutoff = dt.date(int(year), 1, 1)
    scopes = (kb._scope(None, None, None, day, None) for day in (cutoff, cutoff + dt.timedelta(DAYS)))
    with (
        kb._survey(next(scopes), _BUDGET_SECONDS) as before,
        kb._survey(next(scopes), _BUDGET_SECONDS) as after,
    ):
        later, texts = later_links(before, after), gap_texts(after.graph, after.deadline)
        assert texts, "The collection holds no text."
        closing = Linked(later.sources, later.targets)
        moved = after.graph.pooled.resolved.positions(before.snapshot.objects.id)
        for method, pairs in rankings(before):
            outcomes = {"linked": closing.holds(pairs)}
            if not method.endswith("unfiltered"):
                ends = zip(moved[pairs.sources].tolist(), moved[pairs.targets].tolist(), strict=True)
                stated = [min(each) >= 0 and texts.is_stated(*each) for each in ends]
                outcomes["stated"] = outcomes["linked"] | np.array(stated, bool)
            for (outcome, flags), top in product(outcomes.items(), TOPS):
                yield method, f"{outcome} {top}", closed_among(pairs.values, flags, top)


def main(store: str, collection: str, *years: str) -> None:
    with Correlator(store, collection, create=False) as kb:
        kb._ready_claims()
        counts = [each for year in years or YEARS for each in closed(kb, year)]
    frame = pandas.DataFrame(counts, columns=["score", "column", "closed"])
    table = frame.pivot_table("closed", "score", "column", "sum", sort=False)
    ours = table.loc["Correlator"]
    chances = binom.sf(ours - 1, (ours + table.fillna(0)).round().to_numpy(), 0.5)
    print(table.round(1).to_string())
    print("\np", table.where(table.isna(), chances).drop("Correlator").round(3).to_string(), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
