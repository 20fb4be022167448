"""Links stated by a noun: "the impact of A on B", "A is a drag on B", "weather-related delays"."""

from collections.abc import Iterator

from correlator.extract.en.candidates import Candidate, pairs
from correlator.extract.en.clauses import ends_before
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.ends import ends_of
from correlator.extract.en.participants import cited_as, described_by, ends_at, responsible
from correlator.extract.en.phrases import Phrase, first_word, phrases_around, phrases_at
from correlator.extract.en.roles import subject_phrases
from correlator.extract.en.vocabulary import (
    CHANGE_NOUNS,
    CONNECTIVES,
    INFLUENCE_NOUNS,
    NOUNS,
    VARIABLES,
    VERBS,
)
from correlator.extract.en.words import Word
from correlator.model.claims import Stance

_SLANTS = {
    "up": ("positive", "upward", "beneficial", "favorable", "stimulative", "inflationary"),
    "down": (
        "negative",
        "downward",
        "adverse",
        "detrimental",
        "harmful",
        "dampening",
        "chilling",
        "devastating",
        "damaging",
        "limiting",
        "depressing",
    ),
}
_NEGLIGIBLE = ("no", "little", "minimal", "negligible")
_TOWARDS = {
    "causes": ("of", "for", "behind", "in", "to"),
    "unsigned": ("on", "upon"),
    "up": ("to", "for"),
    "down": ("on", "to", "for"),
}


def noun_links(noun: Word) -> Iterator[Candidate]:
    """Yield the links that one noun or compound adjective states."""
    stem, _, suffix = noun.text.rpartition("-")
    if stem and suffix in CONNECTIVES["suffixes"]:
        yield from _compound(noun, stem, suffix)
    elif noun.starts("responsible for"):
        causes = [end for end in responsible(noun) if not end.is_actor]
        yield from pairs(causes, ends_of(phrases_at(noun.at(2))), "causes", "result", noun)
    elif noun.low in CONNECTIVES["needs"] and noun.at(1).low in ("for", "to") and noun.at(2).tag != "VB":
        causes = [end for end in responsible(noun) if not end.is_actor] if noun.dep == "acomp" else []
        effects = [end for end in ends_of(phrases_at(noun.at(2))) if not end.is_actor]
        yield from pairs(causes, effects, "up", "result", noun)
    elif noun.is_noun and not noun.at(1).is_noun:
        if noun.noun in NOUNS["results"]:
            yield from _result(noun)
        elif noun.noun in INFLUENCE_NOUNS:
            yield from _influence(noun)


def _compound(word: Word, stem: str, suffix: str) -> Iterator[Candidate]:
    cause = SignedPhrase((stem if stem[1:] != stem[1:].lower() else stem.lower(),), word)
    effects = ends_of(phrases_at(word.at(1))[:1])
    if suffix == "related":
        is_shock = cause.noun in NOUNS["bad"] | NOUNS["shocks"]
        effects = [
            end
            for end in effects
            if is_shock and (end.moved or end.noun in NOUNS["bad"] | {"closure", "shutdown"})
        ]
    yield from pairs([cause], [end for end in effects if end.terms], "causes", "compound", word)


def _result(noun: Word) -> Iterator[Candidate]:
    before = first_word(noun).at(-1)
    if noun.at(1).low != "of" or before.low == "as":
        return
    causes = ends_at(noun.at(2))
    if before.verb == "be":
        yield from pairs(causes, described_by(before), "causes", "result", noun)
    elif before.low == ",":
        yield from pairs(causes, ends_before(before), "causes", "result", noun)
    elif noun.dep == "nsubj" and noun.head and noun.head.verb == "be":
        yield from pairs(causes, ends_at(noun.head.at(1)), "causes", "result", noun)


def _influence(noun: Word) -> Iterator[Candidate]:
    kind = INFLUENCE_NOUNS[noun.noun]
    first = first_word(noun)
    modifiers = [word.low for word in noun.line[first.i : noun.i]]
    if noun.dep == "nsubj" and noun.head and (said := noun.head.child("acomp")):  # "the impact was negative"
        modifiers += [] if noun.head.child("neg") else [said.low]
    move = next((move for move, words in _SLANTS.items() if set(words) & set(modifiers)), kind)
    towards = noun.at(1) if noun.at(1).low in _TOWARDS[kind] else None
    causes = _holder(noun, first)
    if kind != "causes" and noun.at(1).low in ("of", "from"):
        towards = noun.scan(*_TOWARDS[kind][:1])
        causes = ends_of(phrases_at(noun.at(2), towards.i if towards else None))
    if towards is None:
        return
    effects = ends_at(towards.at(1))
    if kind != "causes" and (source := towards.scan("from", within=6)) and not causes:
        causes = ends_at(source.at(1))
    if noun.noun == "pressure" and move == "unsigned":
        move = "pressing"
    if noun.noun in ("source", "force", "engine", "support", "benefit", "incentive"):
        effects = [end for end in effects if end.noun in VARIABLES or end.word.noun in CHANGE_NOUNS]
    stance: Stance | None = "denied" if set(modifiers) & set(_NEGLIGIBLE) and "a" not in modifiers else None
    yield from pairs(
        [end for end in causes if end.named or not end.is_actor], effects, move, "noun", noun, stance
    )


def _holder(noun: Word, first: Word) -> list[SignedPhrase]:
    """Return what has, or is, the influence."""
    before = first.at(-1)
    if before.low == "of" and before.at(-1).low in ("one", "some", "much", "more"):
        first = before.at(-1)
        before = first.at(-1)
    if before.low == "among":
        before = before.at(-1)
    if owner := noun.child("poss"):
        return ends_of(phrases_around(owner, owner.i + 1))
    if before.low == "as":
        return cited_as(Phrase([first, noun])) or (
            described_by(before.at(-1)) if before.at(-1).verb in VERBS["serving"] else []
        )
    if before.verb in ("be", "remain", "become", *VERBS["light"]) and before.is_verb:
        return described_by(before) if not before.child("expl") else []
    verb = noun.head
    if noun.dep == "dobj" and verb and verb.verb in VERBS["light"]:
        return described_by(verb)
    if noun.dep == "nsubj" and verb and verb.verb in ("be", "include") and subject_phrases(verb):
        return ends_at(verb.at(1))
    return []
