"""Read English sentences into statements."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from correlator.extract.en.actor_rules import actor_links
from correlator.extract.en.attribution_rules import attribution_links
from correlator.extract.en.candidates import Candidate
from correlator.extract.en.connective_rules import connective_links
from correlator.extract.en.cues import has_cue, points_back
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.naming import name_end
from correlator.extract.en.noun_rules import noun_links
from correlator.extract.en.parsing import parse
from correlator.extract.en.pointers import resolved
from correlator.extract.en.scorer import LEAST_CONFIDENCE, confidence_of
from correlator.extract.en.setting import acronyms_of, setting_of
from correlator.extract.en.stance import stance_of
from correlator.extract.en.verb_rules import verb_links
from correlator.extract.en.words import Word
from correlator.extract.sentences import Sentence
from correlator.extract.spans import Span, locate
from correlator.extract.statements import Statement
from correlator.extract.subject import chosen_subject

_RULES = (verb_links, attribution_links, connective_links, noun_links, actor_links)
_WINDOW = 500
"""Sentences parsed at a time, which bounds the memory that a long text takes."""


def read(texts: Sequence[Sequence[Sentence]]) -> list[list[Statement]]:
    """Return the statements of each text that are likely enough to be right."""
    statements: list[list[Statement]] = [[] for _ in texts]
    for text, _, statement in proposals(texts):
        if statement.confidence >= LEAST_CONFIDENCE:
            statements[text].append(statement)
    return statements


def proposals(texts: Sequence[Sequence[Sentence]]) -> Iterator[tuple[int, Candidate, Statement]]:
    """Yield all that the rules propose, however doubtful, with the number of its text."""
    subject = chosen_subject()
    acronyms = [acronyms_of(sentences) for sentences in texts]
    for text, number, line, previous in _parsed(texts):
        sentences = texts[text]
        for candidate in _candidates(line, previous):
            setting = setting_of(sentences, number, candidate.source.terms, subject)
            source = name_end(candidate.source, candidate.target, setting, acronyms[text])
            target = name_end(candidate.target, candidate.source, setting, acronyms[text])
            if source is None or target is None or source.key == target.key:
                continue
            looks_back = any(end.word.line is not line for end in (candidate.source, candidate.target))
            yield (
                text,
                candidate,
                Statement(
                    source,
                    target,
                    candidate.sign,
                    f"en {candidate.rule}",
                    confidence_of(candidate),
                    sentences[number],
                    stance=stance_of(candidate),
                    family=candidate.family,
                    antecedent=sentences[number - 1] if looks_back else None,
                    context=setting.context,
                    source_span=_span(candidate.source, line, sentences[number]),
                    target_span=_span(candidate.target, line, sentences[number]),
                ),
            )


def _span(end: SignedPhrase, line: list[Word], sentence: Sentence) -> Span | None:
    """The rules read a simplified sentence, so an end is found again by its words."""
    if end.word.line is not line:
        return None
    return locate(" ".join(end.terms), sentence.text) or locate(end.word.text, sentence.text)


def _parsed(texts: Sequence[Sequence[Sentence]]) -> Iterator[tuple[int, int, list[Word], list[Word] | None]]:
    cued = [
        (text, number)
        for text, sentences in enumerate(texts)
        for number, sentence in enumerate(sentences)
        if has_cue(sentence.text)
    ]
    for start in range(0, len(cued), _WINDOW):
        window = cued[start : start + _WINDOW]
        earlier = {
            (text, number): (text, number - 1)
            for text, number in window
            if not texts[text][number].opens_paragraph and points_back(texts[text][number].text)
        }
        places = sorted({*window, *earlier.values()})
        lines = dict(zip(places, parse([texts[text][number].text for text, number in places]), strict=True))
        for place in window:
            yield *place, lines[place], lines[earlier[place]] if place in earlier else None


def _candidates(line: list[Word], previous: list[Word] | None) -> Iterator[Candidate]:
    for word in line:
        for rule in _RULES:
            for candidate in rule(word):
                for source in resolved(candidate.source, previous):
                    for target in resolved(candidate.target, previous):
                        yield replace(candidate, source=source, target=target)
