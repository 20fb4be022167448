"""Fit the weights of ``graph/discovery/gap_promise.py`` and ``graph/analyses/footing.py``.

    python -m training.analyses.fit

Each CSV file here has a row for a chain of two claims: its corpus, its signals as those modules compute them, and
whether it was worth a look (gaps) or had the right direction (what-ifs). The labels are one model's, given from the
quotes alone, and a second model agreed with 92% of those of what-ifs and 81% of those of gaps.
The gaps are the best of the Beige Book up to 2013, the FOMC minutes up to 2009, the world affairs with
the country profiles, and the Polish replies, and then gaps of all years of those corpora and of the policy reports. The first
rows lack five signals, and take their means. The signals were chosen on these rows, so the AUC is somewhat too kind.
"""

from pathlib import Path

import numpy as np
import pandas
from scipy.optimize import minimize
from scipy.stats import mannwhitneyu

_PENALTY = 3


def fitted(signals: pandas.DataFrame, labels: pandas.Series) -> dict[str, float]:
    """Return a logistic model's weights, with a penalty on those of the standardised signals."""
    mean, spread = signals.mean(), signals.std(ddof=0)
    scaled, sides = ((signals - mean) / spread).assign(bias=1).to_numpy(), 2 * labels.to_numpy() - 1
    found = minimize(
        lambda w: np.logaddexp(0, -sides * (scaled @ w)).sum() + _PENALTY * (w[:-1] ** 2).sum(),
        np.zeros(scaled.shape[1]),
    ).x
    weights = found[:-1] / spread
    return {"bias": float(found[-1] - weights @ mean), **weights.to_dict()}


def main() -> None:
    for path in sorted(Path(__file__).parent.glob("*.csv")):
        rows = pandas.read_csv(path)
        rows = rows.fillna(rows.mean(numeric_only=True))
        signals = rows.drop(columns=["corpus", "right"])
        print(path.stem, {name: round(each, 2) for name, each in fitted(signals, rows.right).items()})
        for corpus, own in rows.groupby("corpus"):
            others = rows.drop(own.index)
            weights = fitted(others[signals.columns], others.right)
            scores = own[signals.columns] @ pandas.Series(weights).drop("bias")
            right, wrong = scores[own.right == 1], scores[own.right == 0]
            if len(right) and len(wrong):
                auc = mannwhitneyu(right, wrong).statistic / (len(right) * len(wrong))
                print(f"  fitted without {corpus}: AUC {auc:.2f} on its {len(own)} rows")


if __name__ == "__main__":
    main()
