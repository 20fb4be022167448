"""How many top gaps of the Beige Book a report states within two years, beside the classical scores.

    python -m benchmarks.prose_gaps STORE [COLLECTION]

The store holds the ingested Beige Book. The score was chosen on outcomes up to 2012, and the cut-offs here follow that.

The cut-offs are 1 January of 2012, 2014 and 2016, with 200 pairs each. No score may rank a pair that is
already linked under other words, and those are most of the pairs that later gain a link.
"""

import sys

from correlator import Correlator

CUTOFFS = ("2012-01-01", "2014-01-01", "2016-01-01")


def main(store: str, collection: str = "default") -> None:
    with Correlator(store, collection, create=False) as kb:
        trials = kb.backtest_gaps(*CUTOFFS, days=730, top=200).to_pandas()
    closed = trials[trials.method != "chance"].pivot(index="cutoff", columns="method", values="closed")
    closed.loc["all"] = closed.sum()
    closed["ratio"] = closed["correlator"] / closed.drop(columns="correlator").max(axis=1)
    print(closed.round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
