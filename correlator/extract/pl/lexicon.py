"""The Polish word lists, as sets and tables."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from correlator.extract.lexicons import load_lexicon
from correlator.model.claims import Family, Stance

Direction = Literal["+", "-", "?", "better", "worse"]


@dataclass(frozen=True, slots=True)
class Cue:
    """How a word ties two ends together. ``cues.toml`` explains the fields."""

    takes: tuple[tuple[str, str], ...]
    """Each way to mark the other end: a preposition, which may be empty, and a case."""
    sign: Direction
    backward: bool = False
    carries: bool = False
    rule: str | None = None
    stance: Stance = "asserted"
    family: Family = "control"


def _entries(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in text.split(",") if entry.strip()]


@cache
def listed(file: str, key: str) -> frozenset[str]:
    """Return one list of words."""
    return frozenset(_entries(load_lexicon("pl", file)[key]))


@cache
def directions(table: str) -> dict[str, Direction]:
    """Return the direction of each word in one table of ``directions.toml``."""
    lists = load_lexicon("pl", "directions")[table]
    return {word: direction for direction, words in lists.items() for word in _entries(words)}


@cache
def completions() -> frozenset[tuple[str, str]]:
    """Return the pairs of a noun and a preposition that belong to one name."""
    lists = load_lexicon("pl", "nouns")["completed_by"]
    return frozenset((noun, preposition) for preposition, nouns in lists.items() for noun in _entries(nouns))


@cache
def cues(table: str) -> dict[str, Cue]:
    """Return the cues of one table of ``cues.toml``. Every verb that changes its object is a cue too."""
    found = {}
    if table == "verbs":
        found = {verb: Cue((("", "acc"),), sign) for verb, sign in directions("changing").items()}
    for entry in load_lexicon("pl", "cues")[table]:
        takes = tuple(marking.rpartition(" ")[::2] for marking in entry["takes"])
        fields = {key: value for key, value in entry.items() if key not in ("words", "takes")}
        found |= dict.fromkeys(_entries(entry["words"]), Cue(takes, **fields))
    return found


def verb_cue(verb: str, reflexive: bool) -> Cue | None:
    """Return a verb's cue. With "się", one that takes a bare object has none: "ceny zwiększają się"."""
    cue = cues("verbs").get(verb)
    if reflexive:
        return cues("verbs").get(f"{verb} się") or (cue if cue and cue.takes[0][0] else None)
    return cue


@cache
def object_marking(verb: str) -> tuple[tuple[str, str], ...]:
    """Return how a verb of happening marks its object, where that is not by the accusative."""
    lists = load_lexicon("pl", "directions")["marked_by"]
    return tuple(marking.rpartition(" ")[::2] for marking, verbs in lists.items() if verb in _entries(verbs))
