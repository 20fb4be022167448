"""Check an LLM's claims against their chunk, and name their ends as the offline rules would."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from itertools import product

from correlator.extract.llm_prompt import Reply, StatedClaim
from correlator.extract.prose import extract
from correlator.extract.sentences import Sentence
from correlator.extract.statements import Statement, to_extraction
from correlator.model.claims import Extraction, SteeringObject
from correlator.model.documents import Chunk, Document
from correlator.model.signs import Sign, multiply
from correlator.model.text import fold, tidy

CONFIDENCE = 0.7
"""A model's precision is unknown, so its claims weigh about as much as a middling rule's."""

_SHORTEST_QUOTE = 10
_STEM = 3
_WORD = re.compile(r"\w+")
# The rules read a name from a sentence, so each is put into one. That gives the same keys by construction.
_CARRIERS = {"en": "{} caused the xenolith erosion.", "pl": "{} to przyczyna erozji ksenolitu."}
_EFFECT = "enolit"
"""In the key of the carriers' own effect, in both languages."""

Named = list[tuple[SteeringObject, Sign]]


def read_claims(document: Document, replies: Iterable[tuple[Chunk, Reply]], model: str) -> Extraction:
    """Return the claims that quote their chunk, and whose ends it mentions."""
    language = document.language or ""
    quoted = [
        (claim, sentence)
        for chunk, reply in replies
        for claim in reply.claims
        if (sentence := _quoted(claim, document.text, chunk))
    ]
    named = _objects(
        sorted({name for claim, _ in quoted for name in (claim.source, claim.target)}),
        document.text,
        language,
    )
    statements = [
        Statement(
            source,
            target,
            multiply(source_sign, claim.sign, target_sign),
            f"llm {model}",
            CONFIDENCE,
            sentence,
            stance=claim.stance,
            family=claim.family,
            date=_own_date(sentence.text, language, document.date),
        )
        for claim, sentence in quoted
        for (source, source_sign), (target, target_sign) in product(named[claim.source], named[claim.target])
    ]
    return to_extraction(document.text, language, statements)


def _quoted(claim: StatedClaim, text: str, chunk: Chunk) -> Sentence | None:
    """Return where a claim's quote stands in its chunk. Only white space may differ."""
    quote = tidy(claim.quote)
    if len(quote) < _SHORTEST_QUOTE:
        return None
    found = re.compile(r"\s+".join(map(re.escape, quote.split()))).search(text, chunk.start, chunk.end)
    names, passage = (claim.source, claim.target), text[chunk.start : chunk.end]
    # One end may lie outside the quote, as what "this" points at does.
    if found and all(_mentions(passage, name) for name in names) and any(_mentions(quote, n) for n in names):
        return Sentence(quote, found.start(), found.end())
    return None


def _mentions(text: str, name: str) -> bool:
    """Whether some word of a name is in a text, in any inflection."""
    text = fold(text)
    words = _WORD.findall(fold(name))
    telling = [word for word in words if len(word) >= _STEM] or words
    return any(word[: max(_STEM - (len(word) <= _STEM), len(word) - 3)] in text for word in telling)


def _objects(names: Sequence[str], text: str, language: str) -> dict[str, Named]:
    """Return what each name stands for, with the sign of any direction word that the model left in it."""
    if language not in _CARRIERS:
        return {name: _as_written(name) for name in names}
    sentences = [_CARRIERS[language].format(_cased(name, text)) for name in names]
    named = {}
    for name, read in zip(names, extract(sentences, language, [None] * len(names)), strict=True):
        objects = {found.key: found for found in read.objects}
        ends = [(objects[claim.source], claim.sign) for claim in read.claims if _EFFECT in claim.target]
        # A lone word that the rules refuse is an empty one: "factors", "some".
        named[name] = ends or (_as_written(name) if len(name.split()) > 1 else [])
    return named


def _cased(name: str, text: str) -> str:
    """Return a name as the start of a sentence, without the capitals that only the model gave it."""
    first, *others = tidy(name).rstrip(".").split() or [""]
    others = [word.lower() if word.istitle() and word[:-2] not in text else word for word in others]
    return " ".join([first[:1].upper() + first[1:], *others])


def _as_written(name: str) -> Named:
    return [(SteeringObject(fold(name), tidy(name)), "+")]


def _own_date(quote: str, language: str, published: dt.date | None) -> dt.date | None:
    # Imported here because the rules load spaCy.
    from correlator.extract.en import setting
    from correlator.extract.pl import times

    own_date = {"en": setting.own_date, "pl": times.own_date}.get(language)
    return own_date(quote, published) if own_date else None
