"""How many top gaps on ICEWS14 close within two months, beside the classical scores.

    python -m benchmarks.gaps DATA_FOLDER

The score was chosen on outcomes up to 30 June. The held-out cut-offs count only links made after that.
"""

import sys
import tempfile
from pathlib import Path

from correlator import Correlator

CUTOFFS = {
    "tuning": ("2014-02-28", "2014-03-31", "2014-04-30"),
    "held out": ("2014-06-30", "2014-07-31", "2014-08-31"),
}
CLASSICAL = ["common neighbours", "Adamic-Adar", "resource allocation"]


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as store, Correlator(store) as kb:
        kb.ingest(data / "icews14" / "events.csv")
        for part, cutoffs in CUTOFFS.items():
            trials = kb.backtest_gaps(*cutoffs, days=61, top=1000).to_pandas()
            shares = trials.pivot(index="cutoff", columns="method", values="share")
            shares.loc["mean"] = shares.mean()
            shares["ratio"] = shares["correlator"] / shares[CLASSICAL].max(axis=1)
            print(f"\n{part}\n{shares[['correlator', *CLASSICAL, 'chance', 'ratio']].round(3).to_string()}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
