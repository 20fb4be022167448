"""A short walk over mentions: from the question's named things, and from those of good passages."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from correlator.extract.chunks import split_sentences
from correlator.planner.evidence import Found, log_odds, ranked, shifted
from correlator.planner.inquiry import Inquiry
from correlator.retrieval.bm25 import Rows
from correlator.retrieval.candidates import THRESHOLD, Candidate, probability
from correlator.retrieval.mentions import name_key
from correlator.retrieval.names import mentions_of, titles_in
from correlator.retrieval.passages import Passage

_TITLE_BONUS = 3.0
"""Log-odds for being the very document that the question names."""
_TITLE_COST, _SHARED_NAME_COST, _LEAST_COST, _NEIGHBOUR_COST = 1.5, 6.0, 0.2, 1.0
_GAIN_WEIGHT, _MOST_LOSS = 1.5, 3.0
_MOST_TITLED, _MOST_MENTIONING = 8, 6
_PARENTS, _CHILDREN = 3, 5
_RARE = 8
"""A name in more passages than this is too common to tie two of them together."""


@dataclass(frozen=True)
class Lead:
    """A way from one passage to another, by a name in one of its sentences."""

    source: Found
    name: str
    row: int
    cost: float = _SHARED_NAME_COST


def named_in_question(inquiry: Inquiry) -> list[Found]:
    """Return the passages that are about the question's named things, or else mention them."""
    selection, question = inquiry.selection, inquiry.question
    languages = (
        [inquiry.language]
        if inquiry.language in selection.languages
        else sorted(selection.languages, key=str)
    )
    titles = [named for language in languages for named in titles_in(selection, question, language)]
    titles.sort(key=lambda named: -inquiry.word_scores[named.rows].max())
    about = {row: named.name for named in titles for row in _best(inquiry, named.rows, 2)}
    about = dict(list(about.items())[:_MOST_TITLED])
    mentioning = {
        row: named.name
        for language in languages
        for named in mentions_of(selection, question, language)
        if not any(named.name in title for title in about.values())
        for row in named.rows.tolist()
    }
    rows = [*about, *_best(inquiry, np.array(sorted(mentioning.keys() - about), np.int64), _MOST_MENTIONING)]
    candidates = [
        Candidate(row, passage, 0, fused=1 if row in about else 0.4)
        for row, passage in zip(rows, selection.passages(rows), strict=True)
    ]
    names = mentioning | about
    found = [
        shifted(
            replace(each, name=names[each.row], asked_for=each.row in about),
            _TITLE_BONUS * (each.row in about),
        )
        for each in inquiry.judged(candidates)
    ]
    listed = ", ".join(dict.fromkeys(names[row] for row in rows))
    inquiry.record.note("find names", f"{listed}: {len(found)} passages" if rows else "none in the question")
    return ranked(found)


def follow(inquiry: Inquiry, seeds: Sequence[Found], hops: int) -> list[Found]:
    """Return the passages reached from the best seeds in up to ``hops`` hops."""
    reached: list[Found] = []
    left: set[int] = set()
    sections = inquiry.selection.corpus.sections
    for hop in range(hops):
        if hop and inquiry.hurried:
            inquiry.record.drop(f"The walk stopped after {hop} of {hops} hops.")
            break
        leaders = {sections[each.row]: each for each in reversed(ranked([*seeds, *reached]))}
        parents = [
            each
            for each in ranked(leaders.values())[:_PARENTS]
            if each.score >= THRESHOLD and sections[each.row] not in left and (each.adds or not hop)
        ]
        left.update(sections[each.row] for each in parents)
        for parent in parents:
            reached += children(inquiry, parent, _leads(inquiry, parent))
    return ranked(reached)


def children(inquiry: Inquiry, parent: Found, leads: Sequence[Lead]) -> list[Found]:
    """Score each passage that a parent leads to, read together with the sentence that leads there.

    The second passage of a two-hop question says nothing of what the question names, so it scores low
    alone. It takes its parent's score instead, less the cost of the way, plus what the pair gains
    over the parent alone. Merely sharing a name counts only where the pair does gain.
    """
    passages = inquiry.selection.passages(lead.row for lead in leads)
    logits = inquiry.read(
        [
            (p.document_id, f"{_leading(lead.source.passage, lead.name)}\n{p.titled}")
            for lead, p in zip(leads, passages, strict=True)
        ]
    )
    if not logits:
        return []
    alone = inquiry.logits([parent.passage.titled])[0]
    found = []
    for lead, passage, logit in zip(leads, passages, logits, strict=False):
        gain = logit - alone
        if gain < (0 if lead.cost == _SHARED_NAME_COST else -_MOST_LOSS):
            continue
        odds = log_odds(parent.score) - max(lead.cost - _GAIN_WEIGHT * gain, _LEAST_COST)
        found.append(Found(lead.row, passage, probability(odds), lead.name, lead.source, adds=gain > 0))
    names = ", ".join(dict.fromkeys(lead.name for lead in leads[: len(logits)]))
    inquiry.record.note("follow", f"from {parent.passage.title or parent.passage.document}: {names}")
    return found


def _leads(inquiry: Inquiry, parent: Found) -> list[Lead]:
    """Return the most promising ways out of a passage and its section into other documents."""
    corpus = inquiry.selection.corpus
    rows = [row for row in corpus.section_of(parent.row).tolist() if inquiry.selection.rows[row]]
    sources = [
        parent if row == parent.row else replace(shifted(parent, -_NEIGHBOUR_COST), row=row, passage=passage)
        for row, passage in zip(rows, inquiry.selection.passages(rows), strict=True)
    ]
    leads = sorted(
        (lead for source in sources for lead in _leads_from(inquiry, source, shared_names=source is parent)),
        key=lambda lead: (lead.cost, lead.source is not parent, -inquiry.word_scores[lead.row], lead.row),
    )
    best: dict[int, Lead] = {}
    for lead in leads:
        best.setdefault(lead.row, lead)
    return list(best.values())[:_CHILDREN]


def _leads_from(inquiry: Inquiry, source: Found, *, shared_names: bool) -> Iterator[Lead]:
    selection, passage = inquiry.selection, source.passage
    home, asked = selection.corpus.documents[source.row], f" {name_key(inquiry.question, passage.language)} "

    def is_new(name: str) -> bool:
        return f" {name_key(name, passage.language)} " not in asked

    own_title = f" {name_key(passage.title or '', passage.language)} "
    for named in titles_in(selection, passage.text, passage.language):
        if is_new(named.name) and f" {name_key(named.name, passage.language)} " not in own_title:
            # A document says what its subject is in its first passage.
            for row in dict.fromkeys([int(named.rows[0]), *_best(inquiry, named.rows, 1)]):
                yield Lead(source, named.name, row, _TITLE_COST * (1 + math.log(named.bearers)))
    for named in mentions_of(selection, passage.text, passage.language) if shared_names else ():
        if len(named.rows) <= _RARE and is_new(named.name):
            for row in _best(inquiry, named.rows[selection.corpus.documents[named.rows] != home], 2):
                yield Lead(source, named.name, row, _SHARED_NAME_COST)


def _leading(passage: Passage, name: str) -> str:
    first = name.split()[0]
    sentences = split_sentences(passage.text)
    sentence = next((s for part in (name, first) for s in sentences if part in s), passage.text)
    return replace(passage, text=sentence).titled


def _best(inquiry: Inquiry, rows: Rows, count: int) -> list[int]:
    best: list[int] = rows[np.argsort(-inquiry.word_scores[rows], kind="stable")[:count]].tolist()
    return best
