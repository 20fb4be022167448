"""The claims that the texts of one scope tell, with their words and with the scope's own word statistics."""

from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from correlator.graph.arrays import Ints, firsts, hashed, order_by, places_in, ranks
from correlator.graph.links.claim_columns import STANCES
from correlator.graph.links.pooled import PooledGraph
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.index import Indexes, Scores, WordIndex
from correlator.graph.meaning.vectors import LENGTH, unit
from correlator.language.words.places import agreements, anywhere
from correlator.model.budget import Deadline

Side = Literal[0, 1]
"""The source of a claim, or its target."""
SIDES: tuple[Side, Side] = (0, 1)
NAME_WORDS, SENTENCE_WORDS = 6, 48

# As if so many more sentences held none of the words, so that no word of a small corpus counts as common.
_UNSEEN_SENTENCES = 200


class Told:
    """Rows are the claims of texts that support a link, in the order of reading, which no id or history changes."""

    def __init__(self, pooled: PooledGraph, index: WordIndex) -> None:
        self.index, self.objects, self.places = index, pooled.objects, pooled.places
        claims = pooled.claims
        rows = np.flatnonzero((pooled.supported >= 0) & ~claims.imported)
        rows = rows[places_in(index.claim_ids, claims.id[rows]) >= 0]
        names = pooled.resolved.name_rank[np.concatenate([claims.source[rows], claims.target[rows]])]
        keys = claims.document[rows], claims.offset[rows], *np.split(names, 2), claims.relation[rows]
        rows = rows[order_by(*keys)]
        self.claims, self.link = claims.take(rows), pooled.supported.take(rows)
        self.ends = self.claims.source, self.claims.target
        self.end_places = self.claims.source_place, self.claims.target_place
        self.agreement = agreements(pooled.places)
        self.is_placed = ~anywhere(pooled.places).take(self.claims.place)
        source, target, self.sentence, self.passage, self.title = np.ascontiguousarray(
            index.claim_texts[places_in(index.claim_ids, self.claims.id)].T
        )
        self.names = source, target
        """Like ``sentence``, ``passage`` and ``title``, the number of a text in the index."""
        self.name_rows = index.vector_rows.take(source), index.vector_rows.take(target)
        self.sentence_rows = index.vector_rows.take(self.sentence)
        """Like ``name_rows``, a row of the index's ``text_vectors``."""

        self.first_of_wording = firsts(self.claims.wording) if len(rows) else rows
        self.counts = index.counts(self.sentence[self.first_of_wording])
        self.rarity = self.rarity_of(self.counts)
        self.rarity[0] = 0
        self.languages = sorted(
            {index.languages[id_] for id_ in set(pooled.document_ids[self.claims.document].tolist())}
        )
        self.hedged = self.claims.stance == STANCES.index("hedged")
        pair = ranks(hashed(*self.ends))
        distinct = firsts(hashed(pair, self.claims.wording)) if len(rows) else rows
        self.repeats = np.bincount(pair[distinct]).take(pair)
        """In how many wordings the claim's two objects are joined."""

    def __len__(self) -> int:
        return len(self.link)

    def rarity_of(self, counts: Ints) -> Scores:
        """Return the inverse frequency of words that stand in so many sentences."""
        sentences = len(self.first_of_wording) + _UNSEEN_SENTENCES
        return np.log(sentences / (counts + 2 + sentences / 500)).clip(0.5).astype(np.float32)

    def name_words(self, side: Side, rows: Ints) -> Ints:
        return self.index.padded(self.names[side].take(rows), NAME_WORDS)

    def sentence_words(self, rows: Ints) -> Ints:
        return self.index.padded(self.sentence.take(rows), SENTENCE_WORDS)

    def cosines(self, first: Ints, second: Ints) -> Scores:
        """Return how alike pairs of texts are, given as rows of ``text_vectors``."""
        vectors = self.index.text_vectors
        return np.asarray(np.einsum("ij,ij->i", vectors[first], vectors[second]) / LENGTH**2, np.float32)

    def name_vectors(self, side: Side, rows: Ints) -> Scores:
        """Return the unit vector of each name: the sum of its words', by rarity."""
        words = self.name_words(side, rows)
        return unit((self.rarity[words][:, None] @ self.index.vectors[words])[:, 0])


class _Scopes(WeakKeyDictionary[PooledGraph, Told]):
    """Each goes when its graph does."""

    def __bool__(self) -> bool:
        return True


def told_in(graph: Graph, deadline: Deadline) -> Told:
    """Return a scope's claims. A model that cannot be had is an ``UnavailableError``."""
    index = graph.tx.cache.held(Indexes).index(graph.tx, graph.collection, deadline)
    scopes = graph.tx.cache.held(_Scopes)
    if (told := scopes.get(graph.pooled)) is None or told.index is not index:
        told = scopes[graph.pooled] = Told(graph.pooled, index)
    return told
