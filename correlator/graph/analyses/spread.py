"""Following a change from claim to claim, over the joints that are stated or supported.

A route's weight is the product of its claims' masses, a share for each joint, and the number of documents
that tell its least told link. A text's mass is first multiplied by its confidence squared, since one misread
sign turns a whole route around. An effect's support is ``w / (1 + w)``, where ``w`` is the summed weight of
its routes. A change passes a bare noun such as "demand" only within one passage.
"""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from correlator.graph.answers.grades import ONE_PERIOD_DAYS, SURE_CLAIM
from correlator.graph.arrays import Flags, Floats, Ints, firsts, hashed, places_in, ragged, ranks, row_starts
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.told import Told, told_in
from correlator.language.words.places import APART, SAME, agreements, anywhere
from correlator.model.budget import Deadline
from correlator.model.errors import UnavailableError

_IN_A_PASSAGE, _IN_A_DOCUMENT, _ACROSS_DOCUMENTS, _IN_A_TABLE = 0.9, 0.6, 0.3, 0.7
_ONE_SUBJECT, _OTHER_SUBJECT, _COSINES_AT_ONCE = 0.5, 0.2, 20_000
"""Sentences of this cosine speak of one subject. Less alike ones pass less on, down to the second share."""
_PLAIN_SENTENCE = 20
"""Content words. A longer sentence is misread more often."""
_MOST_JOINS = 1_000_000
_TRIED_A_ROUTE = 8


@dataclass(frozen=True)
class Stories:
    """Sequences of claims of one length."""

    rows: Ints
    """Positions among the scope's pooled claims, a story in each row."""
    weight: Floats
    """The first end's match, times each claim's mass, times a share for each joint."""
    origin: Ints
    """Which of the caller's starts it grew from."""

    def take(self, chosen: Flags | Ints) -> "Stories":
        return Stories(self.rows[chosen], self.weight[chosen], self.origin[chosen])


class Spread:
    """The claims that can carry a change: they back a link that has not ended, and are sure enough to conclude from."""

    def __init__(self, graph: Graph, deadline: Deadline, *, signed: bool = True) -> None:
        self._deadline, self.pooled = deadline, graph.pooled
        self.claims, self.links, self.link = self.pooled.claims, self.pooled.links, self.pooled.supported
        claims, links = self.claims, self.links
        rows = np.flatnonzero((self.link >= 0) & (claims.source != claims.target))
        own = self.link[rows]
        self.ended = (links.until > 0) & (links.until < (graph.clock.now or dt.date.today()).toordinal())
        self._declared = links.imported | links.verified
        kept = ~self.ended[own] & (self._declared[own] | (claims.confidence[rows] >= SURE_CLAIM))
        if signed:
            kept &= ((links.sign[own] != 0) | links.contested[own]) & (
                (claims.sign[rows] != 0) | self._declared[own]
            )
        self.usable = np.zeros(len(claims), bool)
        self.usable[rows[kept]] = True
        # One row stands for a table's link, since it joins any other whatever its date.
        rows = rows[kept]
        tabled = claims.imported[rows]
        leaders = rows[tabled][np.unique(self.link[rows[tabled]], return_index=True)[1]]
        self._rows = np.sort(np.concatenate([rows[~tabled], leaders]))
        self._starts = row_starts(np.bincount(claims.source[self._rows], minlength=len(self.pooled.objects)))
        self._agreement = agreements(self.pooled.places)
        self._anywhere = anywhere(self.pooled.places)
        # The reader's doubts are mostly about signs, and one wrong sign turns the whole route around.
        self._mass = claims.mass * np.where(claims.imported | claims.verified, 1, claims.confidence**2)
        self.told = _told(graph, deadline)
        self.told_rows = np.full(len(claims), -1)
        """Each claim's row in ``told``, or -1."""
        if told := self.told:
            at = places_in(claims.id, told.claims.id)
            self.told_rows[at] = np.arange(len(told))
            words = told.index.lengths[told.sentence]
            self._mass[at] *= (_PLAIN_SENTENCE / words.clip(_PLAIN_SENTENCE)) ** 2
        self._name_order = ranks(self.pooled.objects.name)

    def starting(self, match: Floats, origin: int = 0) -> Stories:
        """Return the single claims whose source matches."""
        rows = self._rows[match[self._rows] > 0]
        return Stories(rows[:, None], match[rows] * self._mass[rows], np.full(len(rows), origin))

    def longer(self, stories: Stories) -> Stories:
        """Return the stories that go one claim further. Some may come back to an object that they have passed."""
        self._deadline.check()
        stories = self._likeliest(stories)
        ends = self.claims.target[stories.rows[:, -1]]
        counts = self._starts[ends + 1] - self._starts[ends]
        counts[counts.cumsum() - counts > _MOST_JOINS] = 0
        grown = stories.take(np.arange(len(ends)).repeat(counts))
        second = self._rows[ragged(self._starts[ends], counts)]
        weight = grown.weight * self._joints(grown.rows[:, -1], second) * self._mass[second]
        return Stories(np.column_stack([grown.rows, second]), weight, grown.origin).take(weight > 0)

    def passed(self, stories: Stories) -> Flags:
        """Return, for each story and step, whether the story ends on the object from which that step set out."""
        again: Flags = self.claims.source[stories.rows] == self.claims.target[stories.rows[:, -1:]]
        return again

    def routes(self, stories: Stories) -> Iterator[tuple[Stories, float]]:
        """Yield the stories of each sequence of links, best first, with the route's weight.

        That is its best story's, times the documents that tell its least told link. A repeated wording counts once.
        """
        if not len(stories.weight):
            return
        stories = self._in_order(stories)
        route = ranks(hashed(stories.origin, *self.link[stories.rows].T))
        told = np.full(route.max() + 1, np.inf)
        for rows in stories.rows.T:
            for witness in (self.claims.document[rows], self.claims.wording[rows]):
                told = np.minimum(told, np.bincount(route[firsts(hashed(route, witness))]))
        order, starts = np.argsort(route, kind="stable"), row_starts(np.bincount(route))
        for first in np.sort(firsts(route)).tolist():
            number = route[first]
            own = order[starts[number] : starts[number + 1]][:_TRIED_A_ROUTE]
            yield stories.take(own), float(stories.weight[first] * told[number])

    def best_by_end(self, stories: Stories, most: int) -> Stories:
        """Return the best story to each object with each sign, and then the best of the rest, up to ``most``."""
        stories = self._in_order(stories)
        signs = self.links.sign[self.link[stories.rows]].prod(axis=1)
        kept = np.arange(len(signs)) < most
        kept[firsts(hashed(self.claims.target[stories.rows[:, -1]], stories.origin, signs))] = True
        return stories.take(kept)

    def _in_order(self, stories: Stories) -> Stories:
        """Best first, and of equals by names and places in the documents, so that no id or history decides."""
        claims, rows = self.claims, stories.rows
        keys = (
            *claims.offset[rows].T,
            *-claims.document[rows].T.astype(np.int64),
            *self._name_order[claims.target[rows]].T,
            self._name_order[claims.source[rows[:, 0]]],
        )
        return stories.take(np.lexsort((*keys, -stories.weight.round(9))))

    def _likeliest(self, stories: Stories) -> Stories:
        """Keep the best story that ends in each claim, from each start and with each sign."""
        if not len(stories.weight):
            return stories
        stories = self._in_order(stories)
        signs = self.links.sign[self.link[stories.rows]].prod(axis=1)
        starts = self.claims.source[stories.rows[:, 0]]
        return stories.take(np.sort(firsts(hashed(stories.rows[:, -1], stories.origin, starts, signs))))

    def _joints(self, first: Ints, second: Ints) -> Floats:
        """Return the share of a story's weight that each joint passes on: 0 where ``grades`` calls it tentative."""
        claims = self.claims
        places = self._agreement[claims.target_place[first], claims.source_place[second]]
        days = claims.day[first], claims.day[second]
        dated = days[0] > 0, days[1] > 0
        one_time = ~(dated[0] & dated[1]) | (abs(days[1] - days[0]) <= ONE_PERIOD_DAYS)
        one_place = (places == SAME) | (claims.place[first] == claims.place[second])
        one_place |= self._anywhere[claims.place[first]] & self._anywhere[claims.place[second]]
        conditions = [
            (claims.chunk[first] == claims.chunk[second]) & (claims.chunk[first] != 0),
            places == APART,
            self._declared[self.link[first]] | self._declared[self.link[second]],
            self.pooled.objects.generic[claims.target[first]] | ~one_time,
            claims.document[first] == claims.document[second],
            one_place & (dated[0] == dated[1]),
        ]
        shares = np.select(conditions, [_IN_A_PASSAGE, 0, _IN_A_TABLE, 0, _IN_A_DOCUMENT, _ACROSS_DOCUMENTS])
        pieced = np.flatnonzero((shares == _IN_A_DOCUMENT) | (shares == _ACROSS_DOCUMENTS))
        for start in range(0, len(pieced), _COSINES_AT_ONCE):
            at = pieced[start : start + _COSINES_AT_ONCE]
            shares[at] *= self._one_subject(first[at], second[at])
        return shares

    def _one_subject(self, first: Ints, second: Ints) -> Floats:
        """Return how far pairs of claims speak of one thing. "Construction" may be of homes, and then of pipelines."""
        if self.told is None:
            return np.ones(len(first))
        told = self.told
        rows = [self.told_rows[each] for each in (first, second)]
        cosines = told.cosines(*(told.sentence_rows[each] for each in rows)).astype(np.float64).round(4)
        return np.where(np.minimum(*rows) < 0, 1, (cosines / _ONE_SUBJECT).clip(_OTHER_SUBJECT, 1))


def _told(graph: Graph, deadline: Deadline) -> Told | None:
    """Without the model there are no vectors, and matching the ends has warned of that."""
    with suppress(UnavailableError):
        if graph.has_text and len(told := told_in(graph, deadline)):
            return told
    return None
