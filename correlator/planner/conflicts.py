"""Where the sources in a pack disagree: on a link's sign, on a number, or on a plain yes or no."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from correlator.extract.chunks import split_sentences
from correlator.model.findings import Evidence, Path
from correlator.model.ids import CHUNK, show_id
from correlator.model.packs import Conflict, Side
from correlator.retrieval.passages import Passage
from correlator.retrieval.terms import stems
from correlator.retrieval.versions import asked_versions
from correlator.store.transaction import Transaction, id_array

_ALIKE = 0.75
_LEAST_WORDS = 3
_NEGATION = re.compile(r"\b(?:not|no|never|cannot|nie)\b|n['’]t\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_YEAR = re.compile(r"(?:19|20)\d\d")


def find_conflicts(tx: Transaction, passages: Sequence[Passage], paths: Sequence[Path]) -> list[Conflict]:
    """Return each disagreement once."""
    by_link: dict[str, Conflict] = {}
    for conflict in (*_contested(paths), *_opposed_claims(tx, passages)):
        by_link.setdefault(conflict.about, conflict)
    by_quotes: dict[frozenset[str], Conflict] = {}
    for conflict in (*by_link.values(), *_opposed_sentences(passages)):
        by_quotes.setdefault(frozenset(side.quote or conflict.about for side in conflict.sides), conflict)
    return list(by_quotes.values())


def _contested(paths: Sequence[Path]) -> Iterator[Conflict]:
    def side(evidence: Evidence) -> Side:
        # A sentence that looks back has only the first day of some period for a date of its own.
        date = evidence.document_date if evidence.chunk_id and evidence.document_date else evidence.date
        return Side(evidence.document, evidence.relative_path, evidence.chunk_id, date, evidence.quote)

    for link in (link for path in paths for link in path.links if link.contested):
        best = {evidence.against: evidence for evidence in reversed(link.evidence)}
        if len(best) == 2:
            yield Conflict(
                f"the effect of {link.source} on {link.target}", [side(best[False]), side(best[True])]
            )


def _opposed_claims(tx: Transaction, passages: Sequence[Passage]) -> Iterator[Conflict]:
    by_id = {passage.id: passage for passage in passages}
    claims = tx.rows(
        "SELECT c.chunk_id, c.source_key, c.target_key, c.sign, c.stance, c.quote, "
        "s.name AS source, t.name AS target FROM claims AS c "
        "JOIN descriptions AS s ON s.document_id = c.document_id AND s.key_id = c.source_key "
        "JOIN descriptions AS t ON t.document_id = c.document_id AND t.key_id = c.target_key "
        "WHERE c.document_id = ANY (%s::bigint[]) AND c.chunk_id = ANY (%s::bigint[]) "
        "AND c.stance <> 'intended' ORDER BY array_position(%s::bigint[], c.chunk_id), c.start",
        [id_array(passage.document_id for passage in passages), id_array(by_id), id_array(by_id)],
    )
    for one, other in combinations(claims, 2):
        pair = by_id[one.chunk_id], by_id[other.chunk_id]
        if one[1:3] != other[1:3] or pair[0].document_id == pair[1].document_id:
            continue
        denials, opposite = [one.stance, other.stance].count("denied"), {one.sign, other.sign} == {"+", "-"}
        if (denials == 1 and not opposite) or (denials == 0 and opposite):
            sides = [_side(pair[0], one.quote), _side(pair[1], other.quote)]
            yield Conflict(f"the effect of {one.source} on {one.target}", sides)


def _opposed_sentences(passages: Sequence[Passage]) -> Iterator[Conflict]:
    sentences = {
        passage.id: [
            (text, set(stems(_NUMBER.sub(" ", _NEGATION.sub(" ", text)), passage.language)))
            for text in split_sentences(passage.text)
        ]
        for passage in passages
    }
    for first, second in combinations(passages, 2):
        if first.document_id == second.document_id:
            continue
        for (one, its), (other, others) in product(sentences[first.id], sentences[second.id]):
            shared = len(its & others)
            if shared >= max(_LEAST_WORDS, _ALIKE * len(its | others)) and (about := _difference(one, other)):
                yield Conflict(about, [_side(first, one), _side(second, other)])


def _difference(one: str, other: str) -> str | None:
    """Name what two sentences of the same words disagree on. Another figure for another year is none."""
    its, others = set(_NUMBER.findall(one)), set(_NUMBER.findall(other))
    differing = its ^ others
    if asked_versions(one) != asked_versions(other):
        return None
    if its - others and others - its and len(set(map(bool, map(_YEAR.fullmatch, differing)))) == 1:
        return f"a number: {', '.join(sorted(its - others))} against {', '.join(sorted(others - its))}"
    if not differing and len(_NEGATION.findall(one)) % 2 != len(_NEGATION.findall(other)) % 2:
        return "whether it is so"
    return None


def _side(passage: Passage, quote: str) -> Side:
    return Side(passage.document, passage.relative_path, show_id(CHUNK, passage.id), passage.date, quote)
