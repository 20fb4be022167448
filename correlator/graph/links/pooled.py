"""One scope's graph in memory: the ledger's claims filtered, resolved into objects and pooled into links."""

import datetime as dt
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from correlator.graph.arrays import Flags, Floats, Ints, changes, distinct, order_by, ranks, row_starts
from correlator.graph.blocks import block_numbers, rows_by_block, slices, tally
from correlator.graph.links.judged_claims import Ends, JudgedClaims, blocks_by_link, claims_by_link
from correlator.graph.links.ledger import Ledger
from correlator.graph.links.pooling import PooledLinks, pool_blocks
from correlator.graph.links.resolution import Resolution
from correlator.graph.links.resolver import Resolver
from correlator.graph.links.rulings import ruled_keys, rulings
from correlator.graph.links.text_search import TextSearch
from correlator.model.scope import Scope
from correlator.ranking.activity import Clock, activity, age
from correlator.ranking.power import object_power
from correlator.ranking.specificity import specificity
from correlator.store.scope import filters_claims
from correlator.store.verdicts import Decision


def claims_in_scope(ledger: Ledger, scope: Scope) -> Flags:
    """Return the claims that have a scope's dates and place. ``store.scope.claim_in_scope`` is the twin."""
    claims = ledger.claims
    first, last = (scope.since or dt.date.min).toordinal(), (scope.as_of or dt.date.max).toordinal()
    kept: Flags = (claims.day == 0) | ((claims.day >= first) & (claims.day <= last))
    if scope.place is not None:
        codes = set(scope.place)
        kept &= np.array([not codes.isdisjoint((each or "").split()) for each in ledger.labels.places])[
            claims.place
        ]
    return kept


class PooledGraph:
    """Objects are named by their position in ``objects``. Nothing here may be changed: threads share it."""

    def __init__(
        self, ledger: Ledger, resolver: Resolver, made: Sequence[Decision], shown: Flags, scope: Scope
    ) -> None:
        """``shown`` says which of the ledger's documents are in scope."""
        self._ledger, self.document_ids = ledger, ledger.documents.id
        self.relations, self.places = ledger.labels
        claims, mentioned = ledger.claims, shown.take(ledger.mentions.document)
        self._chosen = shown[claims.document]
        if filters_claims(scope):
            self._chosen &= claims_in_scope(ledger, scope)
            # What only a dropped claim named goes with it.
            named = ledger.descriptions.declared.take(ledger.mentions.description)
            named[claims.source[self._chosen]] = named[claims.target[self._chosen]] = True
            mentioned &= named
        self.resolved = resolved = resolver.objects(mentioned)
        self.objects = resolved.columns
        of_mention = resolved.of_key.take(resolver.key_of_description).take(ledger.mentions.description)
        self._ends = Ends(ledger.mention_keys, of_mention, self.objects.id, resolved.reversed)
        keys = list(ruled_keys(made))
        places = zip(keys, resolved.positions(keys).tolist(), strict=True)
        merged = {key: int(self.objects.id[at]) for key, at in places if at >= 0}
        self.rulings = rulings(made, Resolution(merged, resolved.reversed))

        counts = np.bincount(of_mention + 1, ledger.claims_from, len(self.objects) + 1).astype(np.int64)
        counts[0] = 0  # Mentions out of scope
        rows = rows_by_block(claims.source, block_numbers(counts).take(of_mention + 1), self._chosen)
        blocks = blocks_by_link(claims, rows, self._ends, self.relations, self.rulings)
        self.links, self.supported = pool_blocks(blocks, int(counts.sum()), ledger.labels, self.document_ids)
        """The links, and for each of ``claims`` the one that it supports, or -1."""
        self.links_out = tally(self.links.source, len(self.objects))
        self.links_in = tally(self.links.target, len(self.objects))
        self._activities: tuple[Clock, Floats] | None = None

    @cached_property
    def claims(self) -> JudgedClaims:
        """The claims in scope between two objects, as the verdicts leave them, sorted by link. Few queries need them."""
        chosen = np.flatnonzero(self._chosen)
        return claims_by_link(self._ledger.claims, chosen, self._ends, self.relations, self.rulings)

    @cached_property
    def doubted(self) -> frozenset[tuple[int, int]]:
        """The ids of the objects between which a claim denies a link or gives it only as an aim, before any verdict."""
        claims, rows = self._ledger.claims, self._ledger.doubts
        rows = rows[self._chosen.take(rows)]
        ends = (
            self.objects.id[self._ends.object[end[rows]]].tolist() for end in (claims.source, claims.target)
        )
        return frozenset(zip(*ends, strict=True))

    @cached_property
    def dates(self) -> list[dt.date]:
        """The distinct dates of the claims in scope, in order, whatever the verdicts say."""
        days, found = self._ledger.claims.day, set()
        for part in slices(len(days)):
            found.update(distinct(days[part][self._chosen[part]]).tolist())
        return [dt.date.fromordinal(day) for day in sorted(found) if day]

    @cached_property
    def out_start(self) -> Ints:
        """The links from object ``i`` are at ``out_start[i]:out_start[i + 1]``."""
        return row_starts(self.links_out)

    @cached_property
    def power(self) -> Floats:
        objects, links = self.objects, self.links
        largest = np.zeros(len(objects))
        declared = np.flatnonzero(~np.isnan(objects.power))
        types = ranks(objects.type[declared])
        np.maximum.at(largest, types, objects.power[declared])
        largest[declared] = largest[types]
        # Summed as whole numbers, as in the stored graph.
        evidence = np.zeros(len(objects))
        for part in slices(len(links.source)):
            np.add.at(evidence, links.source[part], np.rint(links.evidence[part] * 1e9))
        return object_power(objects.power, largest, objects.named, evidence / 1e9)

    @cached_property
    def specificity(self) -> Floats:
        return specificity(self.links_out + self.links_in, ~np.isnan(self.objects.power))

    @cached_property
    def names(self) -> TextSearch:
        return TextSearch(self.objects.names, "\t")

    @cached_property
    def words(self) -> TextSearch:
        return TextSearch(self.objects.words, " ")

    def activities(self, clock: Clock) -> Floats:
        """Return each link's activity."""
        if not (known := self._activities) or known[0] != clock:
            self._activities = known = clock, _activities(self.links, self.links_in, self.out_start, clock)
        return known[1]


def _activities(links: PooledLinks, links_in: Ints, out_start: Ints, clock: Clock) -> Floats:
    """Take a block of objects at a time, and match the links from them with those to them."""

    def ages(at: Ints | slice) -> Floats:
        return age(links.last_day[at], links.until[at], links.verified[at], clock)

    block_of, found = block_numbers(np.diff(out_start) + links_in), np.empty(len(links.source))
    for number, back in enumerate(rows_by_block(links.target, block_of)):
        own = slice(*out_start[block_of.searchsorted(np.array([number, number + 1], block_of.dtype))])
        if not len(pairs := links.source[own].astype(np.int64) << 32 | links.target[own]):
            continue
        # Sought in order, the pairs are found sooner.
        sources, targets = links.target.take(back), links.source.take(back)
        order = order_by(sources)
        wanted = sources.take(order).astype(np.int64) << 32 | targets.take(order)
        at = pairs.searchsorted(wanted)
        mutual = pairs.take(at, mode="clip") == wanted
        back, at = back[order[mutual]], at[mutual]
        reverse = np.full(len(pairs), np.nan)
        np.fmin.at(reverse, at, np.where(links.undirected[back], np.nan, ages(back)))
        later = np.flatnonzero(~changes(pairs))  # Other relation types between the same two
        reverse[later] = reverse[pairs.searchsorted(pairs[later])]
        found[own] = activity(ages(own), reverse, clock.half_life)
    return found
