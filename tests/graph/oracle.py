"""Every path by brute force, straight from the documents, with the formulas written out a second time."""

import datetime as dt
import math
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product
from types import SimpleNamespace

import networkx

from tests.graph.worlds import PASSAGE


def in_scope(documents, user=None, filters=None, since=None, as_of=None, place=None):
    """Return the documents that a scope sees, each with the claims that it sees."""

    def dated(date):
        return date is None or (since or dt.date.min) <= date <= (as_of or dt.date.max)

    def placed(claim):
        return place is None or place in (claim.place or "").split()

    seen = []
    for each in documents:
        allowed = user is None or not each.access or set(each.access) & set(user.groups)
        if (
            allowed
            and (place is None or any(map(placed, each.claims)))
            and (not filters or each.category in filters["categories"])
            and (
                dated(each.date)
                or (each.kind == "table" and any(c.date and dated(c.date) for c in each.claims))
            )
        ):
            claims = [claim for claim in each.claims if dated(claim.date or each.date) and placed(claim)]
            used = {key for claim in claims for key in claim[:2]}
            seen.append(
                replace(each, claims=claims, objects=[o for o in each.objects if o.declared or o.key in used])
            )
    return seen


class Oracle:
    def __init__(self, documents, as_of=None):
        self.objects = defaultdict(list)
        claims = defaultdict(list)
        for document in sorted(documents, key=lambda each: each.name):
            for each in document.objects:
                self.objects[each.key].append((each, document))
            for claim in sorted(document.claims, key=lambda each: each.start or 0):
                claims[claim[:3]].append((claim._replace(date=claim.date or document.date), document))
        dates = sorted({claim.date for group in claims.values() for claim, _ in group} - {None})
        ends = [link.until for link in map(_pool, claims.values()) if dates and link and link.until]
        self.now = as_of or max(dates + ends, default=dt.date.today())
        self.undated = dates[(len(dates) - 1) // 2] if dates else self.now
        self.graph = networkx.MultiDiGraph()
        self.graph.add_nodes_from(self.objects)
        for (source, target, relation), group in claims.items():
            if link := _pool(group):
                self.graph.add_edge(source, target, relation, link=link)

    def name(self, key):
        return self.objects[key][0][0].name

    def best(
        self,
        sources,
        targets,
        *,
        top,
        depth,
        per,
        types=(),
        signs=(),
        via=None,
        avoid=(),
        ends_only=(),
        weights=None,
    ):
        """``sources`` and ``targets`` map keys to a match and a polarity, or are None."""
        weights = defaultdict(lambda: 1, weights or {})
        sources, targets = (
            dict.fromkeys(self.objects, (1, 1)) if end is None else end for end in (sources, targets)
        )
        simple, found = networkx.DiGraph(self.graph), []
        for source, target in product(sources, targets):
            for keys in networkx.all_simple_paths(simple, source, target, depth) if source != target else ():
                if (
                    set(keys) & set(avoid)
                    or set(keys[1:-1]) & set(ends_only)
                    or (via is not None and not set(keys[1:-1]) & set(via))
                ):
                    continue
                for relations in product(*(self.graph[a][b] for a, b in pairwise(keys))):
                    links = [
                        self.graph[a][b][r]["link"]
                        for (a, b), r in zip(pairwise(keys), relations, strict=True)
                    ]
                    sign = math.prod(link.sign for link in links) * sources[source][1] * targets[target][1]
                    typed = all(
                        {r, link.family} & set(types) for r, link in zip(relations, links, strict=True)
                    )
                    factors = self._factors(keys, links) | {
                        "relevance": sources[source][0] * targets[target][0]
                    }
                    if (typed or not types) and ("?+-"[sign] in signs or not signs) and factors["coherence"]:
                        potential = math.prod(value ** weights[name] for name, value in factors.items())
                        found.append(
                            (-float(f"{potential:.11e}"), [self.name(key) for key in keys], list(relations))
                        )
        places, routes = set(), []
        for potential, names, relations in sorted(found):
            new = {"path": [tuple(names)], "source": names[:1], "target": names[-1:], "bridge": names[1:-1]}[
                per
            ]
            if len(places) < top and not places.issuperset(new):
                places.update(new)
                routes.append((-potential, names, relations))
        return routes

    def _factors(self, keys, links):
        inner = keys[1:-1]
        return {
            "evidence": math.prod(link.evidence for link in links),
            "strength": math.prod(link.strength for link in links),
            "activity": math.prod(
                self._activity(a, b, link) for (a, b), link in zip(pairwise(keys), links, strict=True)
            ),
            "power": math.prod(math.sqrt(self._power(a) * self._power(b)) for a, b in pairwise(keys)),
            "specificity": math.prod(
                1 / (1 + 0.1 * math.log(self.graph.degree(key) - 1))
                for key in inner
                if not self._declared(key)
            ),
            "coherence": math.prod(
                self._coherence(key, *pair) for key, pair in zip(inner, pairwise(links), strict=True)
            ),
        }

    def _age(self, link):
        if link.until and link.until <= self.now:
            return math.inf
        return 0 if link.verified else max(0, (self.now - max(link.dates, default=self.undated)).days)

    def _activity(self, source, target, link):
        back = [each["link"] for each in self.graph[target].get(source, {}).values()]
        ages = [self._age(each) for each in back if not each.undirected]
        return (0.2 + 0.8 * 2 ** (-self._age(link) / 365)) * (
            0.8 if not ages else 1 if min(ages) < 365 else 0.9
        )

    def _declared(self, key):
        return next((each for each, _ in self.objects[key] if each.power is not None), None)

    def _named(self, key):
        told = self.objects[key]
        return any(each.named and document.kind == "table" for each, document in told) or (
            2 * sum(each.named for each, _ in told) > len(told)
        )

    def _power(self, key):
        if declared := self._declared(key):
            peers = [
                other.power
                for other in map(self._declared, self.objects)
                if other and other.type == declared.type
            ]
            return 0.1 + (0.9 * math.log1p(declared.power) / math.log1p(max(peers)) if declared.power else 0)
        outgoing = sum(round(link.evidence * 1e9) for *_, link in self.graph.out_edges(key, "link")) / 1e9
        return 0.4 + 0.3 * outgoing / (outgoing + 5) if self._named(key) else 0.5

    def _coherence(self, key, cause, effect):
        if cause.imported or effect.imported:
            return 1
        places = [each.split() for each in (cause.target_places, effect.source_places)]
        if "world" not in places[0] + places[1] and not set(places[0]) & set(places[1]):
            return 0
        if cause.passages & effect.passages:
            return 1
        if self.objects[key][0][0].generic:
            return 0
        if cause.documents & effect.documents:
            return 0.7
        days = 365
        if cause.dates and effect.dates:
            days = max(
                0,
                (min(effect.dates) - max(cause.dates)).days,
                2 * (min(cause.dates) - max(effect.dates)).days,
            )
        return 0.4 * (0.25 + 0.75 * 2 ** (-days / 365))


def _pool(group):
    def mass(item):
        claim, document = item
        return claim.confidence * document.reliability * {"hedged": 0.5, "intended": 0}.get(claim.stance, 1)

    wordings, witnesses, masses = set(), set(), defaultdict(float)
    for item in sorted(filter(mass, group), key=mass, reverse=True):
        claim, document = item
        witness = (document.name, claim.date, claim.quote) if document.kind == "table" else document.name
        if claim.quote is None or claim.quote not in wordings:
            wordings.add(claim.quote)
            if witness not in witnesses:
                witnesses.add(witness)
                masses["denied" if claim.stance == "denied" else claim.sign] += mass(item)
    sign = 0 if math.isclose(masses["+"], masses["-"]) else 1 if masses["+"] > masses["-"] else -1
    support = max(masses["+"], masses["-"]) + masses["?"]
    if not support:
        return None
    share = support / (sum(masses.values()) + 1)
    backers = [
        (c, d)
        for c, d in filter(mass, group)
        if c.stance != "denied" and c.sign != {1: "-", -1: "+"}.get(sign)
    ]
    claims = [claim for claim, _ in backers]
    verified = any(claim.verified for claim in claims)
    sizes = {(claim.date or dt.date.min, claim.strength) for claim in claims if claim.strength}
    newest = [size for date, size in sizes if date == max(sizes)[0]] or [1]
    until = max((claim.until for claim in claims if claim.until), default=None)
    goes_on = until and any(not claim.until and (not claim.date or claim.date >= until) for claim in claims)
    return SimpleNamespace(
        sign=sign,
        family=claims[0].family,
        evidence=0.9 + 0.1 * share if verified else 0.9 * share,
        strength=sum(newest) / len(newest),
        verified=verified,
        until=None if goes_on else until,
        dates=[claim.date for claim in claims if claim.date],
        undirected=all(claim.undirected for claim in claims),
        imported=any(document.kind == "table" for _, document in backers),
        passages={(document.name, (claim.start or 0) // PASSAGE) for claim, document in backers},
        source_places=" ".join(claim.source_place or "world" for claim in claims),
        target_places=" ".join(claim.target_place or "world" for claim in claims),
        documents={document.name for _, document in backers},
    )
