"""Small findings built by hand, for tests of how they are shown."""

import datetime as dt
from dataclasses import replace
from itertools import pairwise

from correlator.model.findings import Evidence, Findings, Gap, Link, Match, Path, RankedObject
from correlator.model.signs import multiply

DAY = dt.date(2024, 3, 1)


def evidence(quote, **changes):
    made = Evidence(
        "c-1", "march.pdf", "reports/march.pdf", 4, None, "p-1", DAY, "asserted", "+", quote, None, False
    )
    return replace(made, **changes)


def link(source, target, sign="+", weight=0.45, **changes):
    made = Link(
        *(source, target, f"o-{source}", f"o-{target}", "control", sign),
        verified=False,
        contested=False,
        active=True,
        undirected=False,
        documents=2,
        witnesses=2,
        date=DAY,
        factors={"evidence": weight, "activity": 0.8, "power": 0.5, "strength": 1.0},
        evidence=[evidence(f"The {source} moved {target}.", sign=sign)],
    )
    return replace(made, **changes)


def path(*links, **changes):
    names = [links[0].source, *(step.target for step in links)]
    sign = multiply(*(step.sign for step in links))
    factors = {"evidence": 0.2, "activity": 0.4, "power": 0.3, "strength": 1.0}
    factors |= {"specificity": 0.87, "coherence": 1.0, "relevance": 1.0}
    made = Path(names, [f"o-{name}" for name in names], sign, sign, 0.021, factors, False, [], list(links))
    return replace(made, **changes)


def through(*names):
    return path(*(link(*ends) for ends in pairwise(names)))


def findings(*found, **changes):
    source, target = found[0].objects[0], found[0].objects[-1]
    between = dict.fromkeys(name for chain in found for name in chain.objects[1:-1])
    made = Findings(
        f'SEARCH objects[about="{source}"] -> RELATION[] -> objects[about="{target}"]',
        "rules",
        "indirect",
        f"No direct link from {source} to {target} was found.",
        [Match(f"o-{source}", source, 1.0)],
        [Match(f"o-{target}", target, 1.0)],
        list(found),
        Gap(bridges=[RankedObject(f"o-{name}", name, 0.021) for name in list(between)[:2]]),
        [],
    )
    return replace(made, **changes)
