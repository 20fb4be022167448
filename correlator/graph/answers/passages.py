"""The passages that speak of both ends of a question, for when no chain answers it."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import and_, or_

import numpy as np

from correlator.graph.answers.passage_roots import passage_roots
from correlator.graph.arrays import Flags, Floats
from correlator.graph.links.scoped import Graph
from correlator.language.words.concepts import load_concepts
from correlator.language.words.languages import LANGUAGES
from correlator.language.words.place_mentions import places_in
from correlator.language.words.places import codes_named
from correlator.model.hits import Hit
from correlator.model.ids import CHUNK, show_id
from correlator.store.passages import word_roots
from correlator.store.transaction import id_array

_SHOWN, _LEAST_SHARE, _MOST_WORDS = 5, 0.5, 12
_HITS = """
    SELECT d.name, d.relative_path, c.id, c.text, c.page, d.language, d.title, d.date, d.category
    FROM unnest(%s::bigint[], %s::integer[]) WITH ORDINALITY AS wanted (document_id, ordinal, place),
         LATERAL (SELECT * FROM chunks WHERE (document_id, ordinal) = (wanted.document_id, wanted.ordinal) OFFSET 0) AS c,
         LATERAL (SELECT * FROM documents WHERE id = wanted.document_id OFFSET 0) AS d
    ORDER BY wanted.place"""

Wordings = list[frozenset[str]]
"""The ways to say one word of a phrase, each as its roots."""


def passages_about(
    graph: Graph, ends: Sequence[Sequence[str]], akin: Mapping[str, Sequence[str]], most: int = _SHOWN
) -> list[Hit]:
    """Return the passages that hold most of a phrase of each end, the fullest first and then the newest.

    ``akin`` gives, for a word's dictionary form, other words that may stand for it.
    """
    if not graph.has_text:
        return []
    asked = [[terms for phrase in phrases if (terms := _terms(phrase, akin))] for phrases in ends if phrases]
    if not asked or not all(asked):
        return []
    roots = [{root for terms in end for term in terms for way in term for root in way} for end in asked]
    index = passage_roots(graph)
    passages, holds = index.holding(graph, roots)
    held = {root: holds(root) for root in set.union(*roots)}
    scores = np.minimum.reduce([_shares(end, held, len(passages)) for end in asked])
    best = np.flatnonzero(scores >= _LEAST_SHARE)
    if not len(best := best[np.argsort(-scores[best], kind="stable")[: 4 * most]]):
        return []
    hits: dict[str, Hit] = {}
    rows = graph.tx.rows(_HITS, list(map(id_array, index.located(passages[best]))))
    for row, score in zip(rows, scores[best].tolist(), strict=True):
        if all(_names_a_place_of(row.text, row.language, phrases) for phrases in ends if phrases):
            found = row.name, row.relative_path, show_id(CHUNK, row.id), row.text, round(score, 6)
            hits.setdefault(row.text, Hit(*found, row.page, row.language, row.title, row.date, row.category))
        if len(hits) == most:
            break
    return list(hits.values())


def _names_a_place_of(text: str, language: str | None, phrases: Sequence[str]) -> bool:
    """Whether a text names the place, where an end is one. By their roots, Niger would be Nigeria."""
    wanted = [codes_named(phrase) for phrase in phrases]
    return not all(wanted) or any(
        each.code in codes for each in places_in(text, language) for codes in wanted
    )


def _terms(phrase: str, akin: Mapping[str, Sequence[str]]) -> list[Wordings]:
    concepts, terms = load_concepts(), []
    for term in concepts.read(phrase).terms[:_MOST_WORDS]:
        if term.group or not any(term.words[0] in each.stop_words for each in LANGUAGES.values()):
            members = concepts.members(term.group) if term.group else []
            lemmas = {each.lemma(term.words[0]) for each in LANGUAGES.values() if akin and not term.words[1:]}
            others = [(word,) for lemma in sorted(lemmas) for word in akin.get(lemma, ())]
            ways = [term.words, *map(concepts.content_words, members), *others]
            terms.append([roots for way in ways if (roots := frozenset(word_roots(" ".join(way))))])
    return [term for term in terms if term]


def _shares(phrases: list[list[Wordings]], held: Mapping[str, Flags], count: int) -> Floats:
    """Return, for each passage, the largest share of a phrase that it holds. Rarer words count for more."""
    best = np.zeros(count)
    for terms in phrases:
        holders = [reduce(or_, (reduce(and_, map(held.__getitem__, way)) for way in term)) for term in terms]
        weights = [1 + math.log((count + 1) / (np.count_nonzero(each) + 1)) for each in holders]
        best = np.maximum(best, sum(map(np.multiply, weights, holders)) / sum(weights))
    return best
