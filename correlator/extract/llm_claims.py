"""Check an LLM's claims against their chunk, and name their ends as the offline rules would."""

import re
from collections.abc import Iterable, Sequence

from correlator.extract.extractor import reading_language
from correlator.extract.llm_prompt import Reply, StatedClaim
from correlator.extract.naming import name_phrase
from correlator.extract.sentences import Sentence, split_sentences, wholeness_within
from correlator.extract.spans import locate
from correlator.extract.statements import Statement
from correlator.language.words.languages import LANGUAGES, language_of
from correlator.model.claims import SteeringObject
from correlator.model.documents import Chunk, Document
from correlator.model.limits import MAX_NAME_LENGTH
from correlator.model.signs import multiply
from correlator.model.text import fold, tidy

CONFIDENCE = 0.7
"""A model's precision is unknown, so its claims weigh about as much as a middling rule's."""

_SHORTEST_QUOTE = 10
_STEM = 3
_WORD = re.compile(r"\w+")
_ALIKE = {" ": r"\s+"} | {mark: f"[{marks}]" for marks in ("'’‘‚ʼ\"“”„«»", "-‐‑–—−") for mark in marks}


def stated_by(document: Document, replies: Iterable[tuple[Chunk, Reply]], model: str) -> list[Statement]:
    """Return the claims that quote their chunk, and whose ends it mentions."""
    language = reading_language(document)
    sentences = split_sentences(document.text, language) if language in LANGUAGES else []
    statements = []
    for chunk, reply in replies:
        for claim in reply.claims:
            sentence = _quoted(claim, document, chunk, sentences)
            source, target = (
                name_phrase(_cased(name, document.text), language) for name in (claim.source, claim.target)
            )
            if sentence and source and target and _can_be_linked(source.object, target.object):
                statements.append(
                    Statement(
                        source.object,
                        target.object,
                        multiply(source.direction, claim.sign, target.direction),
                        f"llm {model}",
                        CONFIDENCE,
                        sentence,
                        stance=claim.stance,
                        family=claim.family,
                        source_span=locate(claim.source, sentence.text),
                        target_span=locate(claim.target, sentence.text),
                    )
                )
    return statements


def _can_be_linked(source: SteeringObject, target: SteeringObject) -> bool:
    return source.key != target.key and max(len(source.name), len(target.name)) <= MAX_NAME_LENGTH


def _quoted(
    claim: StatedClaim, document: Document, chunk: Chunk, sentences: Sequence[Sentence]
) -> Sentence | None:
    """Return where a claim's quote stands in its chunk. Only white space, quotation marks and dashes may differ."""
    text, language = document.text, reading_language(document)
    quote = tidy(claim.quote)
    if len(quote) < _SHORTEST_QUOTE:
        return None
    pattern = "".join(_ALIKE.get(character) or re.escape(character) for character in quote)
    found = re.compile(pattern).search(text, chunk.start, chunk.end)
    names, passage = (claim.source, claim.target), text[chunk.start : chunk.end]
    # One end may lie outside the quote, as what "this" points at does.
    is_named = all(_mentions(passage, name, language) for name in names)
    if found and is_named and any(_mentions(quote, name, language) for name in names):
        wholeness = wholeness_within(sentences, found.start(), chunk.start)
        return Sentence(quote, found.start(), found.end(), wholeness=wholeness)
    return None


def _mentions(text: str, name: str, language: str) -> bool:
    """Whether some word of a name is in a text, in any inflection."""
    text = fold(text)
    words = _WORD.findall(fold(name))
    telling = [word for word in words if len(word) >= _STEM] or words
    if any(word[: max(_STEM - (len(word) <= _STEM), len(word) - 3)] in text for word in telling):
        return True
    stem = language_of(language).search_stem  # A stem itself may change: cła and ceł, crises and crisis.
    return not set(map(stem, telling)).isdisjoint(map(stem, _WORD.findall(text)))


def _cased(name: str, text: str) -> str:
    """Return a name without the capitals that only the model gave it."""
    words = tidy(name).rstrip(".").split()
    return " ".join(word.lower() if word.istitle() and word[:-2] not in text else word for word in words)
