"""What a brief adds to a thin answer: findings on closely related things, and passages that it does not draw on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import replace

import numpy as np

from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.countries import Countries
from correlator.graph.analyses.narrator import Narrator
from correlator.graph.analyses.outline import MEMBERS_SHOWN, Outline, documents_of, likeness
from correlator.graph.analyses.reach import reach
from correlator.graph.analyses.threads import Threads
from correlator.graph.answers.passages import passages_about
from correlator.graph.meaning.search import worded
from correlator.graph.meaning.told import Side
from correlator.language.words.influence import is_bare_influence
from correlator.language.words.place_mentions import places_in
from correlator.language.words.senses import sense_of
from correlator.language.words.stems import split_words
from correlator.language.words.themes import theme_of
from correlator.model.briefs import Section, Statement
from correlator.model.findings import Evidence
from correlator.model.hits import Hit
from correlator.model.ids import CHUNK, show_id
from correlator.model.patterns import Condition
from correlator.store.passages import word_roots

_THIN = 8
"""An answer is thin with fewer documents, or with under twice as many if most findings have one each."""
_RELATED, _PASSAGES, _PASSAGES_READ, _LONGEST_EXCERPT, _HEADING_WORDS = 3, 4, 30, 330, 6
_KIN_COMPARED, _CLOSE, _REASONED = 40, 0.3, 8
_REASON = re.compile(
    r"\b(?:due to|owing to|because|result of|driven by|z powodu|wskutek|na skutek|w wyniku|ponieważ)\b",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s+[^a-z\d])|(?=\n\s*\n)|\Z)", re.DOTALL)


def nearby(outline: Outline, citer: Citer) -> list[Section]:
    """Return nothing for an answer that has documents enough."""
    threads, say = outline.threads, outline.threads.say
    documents, lone = len(documents_of(outline.found)), sum(each.count() == 1 for each in outline.shown)
    is_thin = documents < _THIN * (1 + (2 * lone > len(outline.shown)))
    if not is_thin or outline.declared or not threads.graph.has_text:
        return []
    related = list(_related(outline, citer)) if outline.role != "channel" else []
    sections = [
        Section(say("related"), say("related_note"), related),
        Section(say("unread"), say("unread_note"), list(_unread(outline, citer))),
    ]
    return [each for each in sections if each.statements]


def _related(outline: Outline, citer: Citer) -> Iterator[Statement]:
    """Tell the drivers or effects of other things of the asked one's theme: of malnutrition, for hunger."""
    threads, pooled = outline.threads, outline.threads.graph.pooled
    asked = threads.target if outline.role == "driver" else threads.source
    if not (theme := theme_of(asked.end.label)):
        return
    documents = defaultdict(set)
    free = ~np.isin(asked.objects, asked.objects[asked.holds]) & (pooled.supported >= 0)
    free &= ~pooled.objects.generic[asked.objects]
    for at, document in zip(asked.objects[free].tolist(), pooled.claims.document[free].tolist(), strict=True):
        documents[pooled.objects.name[at]].add(document)
    # Comparing the aspects first spares most names the search for a theme.
    aspects = (None, sense_of(asked.end.label).aspect)
    kin = [name for name in documents if sense_of(name).aspect in aspects and theme_of(name) == theme]
    kin = sorted(kin, key=lambda name: (-len(documents[name]), name))[:_KIN_COMPARED]
    cosines = likeness([asked.end.label, *kin])[0, 1:]
    for at in [at for at in (-cosines).argsort(kind="stable").tolist() if cosines[at] >= _CLOSE][:_RELATED]:
        name = kin[at]
        end = (Condition("name", (name,)),)
        pattern = (
            replace(threads.pattern, target=end)
            if asked is threads.target
            else replace(threads.pattern, source=end)
        )
        own = Threads(threads.graph, pattern, threads.deadline, threads.say)
        found = [each for each in own.found() if each.sign and each.is_plain and not each.vague]
        found = found[:MEMBERS_SHOWN]
        yield from Narrator(own, citer).statements(found, where=Countries(own).common(found))


def _unread(outline: Outline, citer: Citer) -> Iterator[Statement]:
    """Point to documents that name what was asked about in one sentence, and that the answer does not cite."""
    threads, say = outline.threads, outline.threads.say
    ends = [phrases for end in (threads.pattern.source, threads.pattern.target) if (phrases := worded(end))]
    seen = {(each.relative_path, each.document) for each in citer.citations}
    roots = [[set(word_roots(phrase)) for phrase in phrases] for phrases in ends]
    found, read = [], _already_read(outline)
    for hit in passages_about(threads.graph, ends, {}, _PASSAGES_READ):
        if hit.chunk_id in read:
            continue
        if (key := (hit.relative_path, hit.document)) not in seen and (quote := _excerpt(hit.text, roots)):
            # A passage is in a region if it so much as mentions it.
            named = {each.code for each in places_in(f"{hit.title or hit.document}. {quote}", hit.language)}
            if (place := threads.graph.scope.place) is None or not named.isdisjoint(place):
                seen.add(key)
                found.append((hit, quote))
    # A passage that gives a reason is worth more than one that has only the words.
    reasoned = [each for each in found if _gives_a_reason(each[1])]
    for hit, quote in (
        reasoned[:_REASONED]
        + [each for each in found if each not in reasoned][: max(0, _PASSAGES - len(reasoned))]
    ):
        yield citer.say(say("see", name=hit.title or hit.document), [_as_evidence(hit, quote)])


def _gives_a_reason(quote: str) -> bool:
    return bool(_REASON.search(quote)) or any(map(is_bare_influence, split_words(quote)))


def _already_read(outline: Outline) -> set[str]:
    """Return the passages that the answer draws on, and those that have the thing at the other end of a claim."""
    threads, pattern = outline.threads, outline.threads.pattern
    read = np.zeros(len(threads.claims), bool)
    if outline.role != "channel":
        side: Side = 0 if outline.role == "driver" else 1
        read |= reach(threads.graph, side, pattern.source if side else pattern.target, threads.deadline).holds
    for thread in outline.found:
        read[thread.rows] = True
    return {show_id(CHUNK, each) for each in threads.claims.chunk[read].tolist()}


def _excerpt(text: str, ends: list[list[set[str]]]) -> str:
    """Return the first sentence with a phrase of each end, or the one that follows if that is a heading."""
    sentences = [" ".join(each.split()) for each in _SENTENCE.findall(text)]
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
        if _names_all(set(word_roots(sentence)), ends):
            is_heading = len(sentence.split()) <= _HEADING_WORDS and not sentence.endswith(".")
            quote = following if is_heading else sentence
            # A title or a question says nothing, and what stands under a heading may be a mere footnote.
            if (
                quote.startswith(("#", "|"))
                or quote.endswith("?")
                or (is_heading and not (quote.endswith(".") or _gives_a_reason(quote)))
            ):
                continue
            if len(quote) <= _LONGEST_EXCERPT:
                return quote
            quote = quote[:_LONGEST_EXCERPT].rpartition(" ")[0]
            if is_heading or _names_all(set(word_roots(quote)), ends):
                return quote + " …"
    return ""


def _names_all(held: Set[str], ends: list[list[set[str]]]) -> bool:
    return all(any(phrase <= held for phrase in phrases) for phrases in ends)


def _as_evidence(hit: Hit, quote: str) -> Evidence:
    """A passage is no claim, so it has no id and no sign."""
    return Evidence(
        "", hit.document, hit.relative_path, hit.page, None, hit.chunk_id, hit.date, "asserted", "?", quote, None,
        against=False, document_date=hit.date,
    )  # fmt: skip
