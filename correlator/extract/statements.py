"""What an extractor reads from a sentence, and how that becomes claims and objects."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, replace

from correlator.extract.sentences import Sentence
from correlator.extract.spans import Span
from correlator.extract.times import is_forecast, own_date
from correlator.language.words.senses import lacks_direction, with_sense
from correlator.language.words.taxonomy import classify
from correlator.model.claims import Claim, Extraction, Family, Stance, SteeringObject
from correlator.model.limits import MAX_NAME_LENGTH
from correlator.model.signs import Sign


@dataclass(frozen=True, slots=True)
class Statement:
    """One influence that a sentence states, with direction words already folded into its sign."""

    source: SteeringObject
    target: SteeringObject
    sign: Sign
    rule: str
    confidence: float
    sentence: Sentence
    stance: Stance = "asserted"
    family: Family = "control"
    antecedent: Sentence | None = None
    """The earlier sentence that "this" points at. The quote starts there."""
    context: str | None = None
    source_span: Span | None = None
    """Where the source stands in ``sentence.text``. None if it stands elsewhere, as what "this" points at does."""
    target_span: Span | None = None


def to_extraction(
    text: str, language: str, statements: Iterable[Statement], written: dt.date | None = None
) -> Extraction:
    """Return one claim for each pair of objects in a sentence, by its most confident statement.

    A sentence that the text repeats counts once. A fragment gives weaker claims, or none.
    """
    objects: dict[str, SteeringObject] = {}
    claims: dict[tuple[str, str, str], Claim] = {}
    for statement in statements:
        if not (wholeness := statement.sentence.wholeness):
            continue
        statement = replace(statement, confidence=statement.confidence * wholeness)
        ends = statement.source, statement.target
        if ends[0].key == ends[1].key or not all(0 < len(end.name) <= MAX_NAME_LENGTH for end in ends):
            continue
        place = statement.sentence.text, ends[0].key, ends[1].key
        if place not in claims or claims[place].confidence < statement.confidence:
            claims[place] = _claim(text, statement, language, written)
        for end in ends:
            objects[end.key] = _merged(objects[end.key], end) if end.key in objects else end
    kept = tuple(
        claim
        for (sentence, source, target), claim in claims.items()
        if not _is_misreading(claim, claims.get((sentence, target, source)))
    )
    return Extraction(
        tuple(classify(with_sense(found, language), language) for found in objects.values()), kept
    )


def _is_misreading(claim: Claim, reverse: Claim | None) -> bool:
    """Two rules that read one sentence in opposite directions cannot both be right: it is no feedback loop."""
    return reverse is not None and reverse.rule != claim.rule and reverse.confidence > claim.confidence


def _claim(text: str, statement: Statement, language: str, written: dt.date | None) -> Claim:
    is_open = any(lacks_direction(end.name, language) for end in (statement.source, statement.target))
    start = (statement.antecedent or statement.sentence).start
    sentence = statement.sentence.text
    forecast = is_forecast(sentence, statement.target_span, language, written)
    return Claim(
        statement.source.key,
        statement.target.key,
        relation_type=statement.family,
        family=statement.family,
        sign="?" if is_open else statement.sign,
        stance=statement.stance,
        confidence=statement.confidence,
        date=None if forecast else own_date(sentence, language, written),
        context=statement.context,
        rule=statement.rule,
        quote=text[start : statement.sentence.end],
        start=start,
        forecast=forecast,
    )


def _merged(first: SteeringObject, other: SteeringObject) -> SteeringObject:
    return replace(
        first,
        aliases=tuple(dict.fromkeys(first.aliases + other.aliases)),
        type=first.type or other.type,
        named=first.named or other.named,
    )
