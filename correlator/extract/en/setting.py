"""What surrounds a sentence: its sector, its place, and the acronyms of its text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from correlator.extract.en.vocabulary import ADJECTIVES, CHANGE_ADJECTIVES, NOUNS, PLACES, VERB_OF, singular
from correlator.extract.sentences import Sentence
from correlator.extract.subject import Subject

_MEMORY = 1
"""How many sentences back a sector still holds."""

_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_TRADE = re.compile(
    r"\b([a-z]{3,}) (?:makers?|producers?|manufacturers?|mills?|growers?|refiners?|dealers?|dealerships?)\b"
    r"|\b(?:maker|producer|manufacturer)s? of ([a-z]{3,}) (?:said|reported|noted)\b"
)
_TOPIC = re.compile(r"([a-z]+) activity\b")
_OWN_SPEAKERS = re.compile(r"\b(?:providers?|producers?|makers?|services?|sectors?|industry|industries)\b")
_PLACE = re.compile(
    rf"\b(?:[Ii]n|[Aa]cross) (?:the |\w+ern )?({'|'.join(map(re.escape, sorted(PLACES, reverse=True)))})\b"
)
_DEFINITION = re.compile(r"\(([A-Z][A-Za-z&]{0,6}[A-Z])s?[);,]")
_MINOR_WORDS = ("of", "and", "the", "for", "on", "in", "to")


@dataclass(frozen=True)
class Setting:
    sector: str | None
    trade: str | None
    """What the speakers make, as the cement of "cement makers said"."""
    place: str | None
    subject: Subject
    """The chosen vocabulary. With none there are no sectors."""

    @property
    def context(self) -> str | None:
        return ", ".join(filter(None, (self.trade or self.sector, self.place))) or None


def setting_of(sentences: Sequence[Sentence], number: int, cause: Iterable[str], subject: Subject) -> Setting:
    """Return a sentence's setting. The words of the cause do not count: fuel costs hurt any sector."""
    sentence = sentences[number]
    text = sentence.text.lower()
    place = _PLACE.search(sentence.text)
    sectors = _sectors(text, subject.sector_of_word, {singular(term.lower()) for term in cause})
    if not sectors and (topic := _TOPIC.match(text)):
        sectors = _sectors(topic[1], subject.sector_of_heading)
    for earlier in range(number - 1, max(number - _MEMORY, 0) - 1, -1):
        if sectors or sentences[earlier + 1].opens_paragraph or _OWN_SPEAKERS.search(text):
            break
        sectors = _sectors(sentences[earlier].text.lower(), subject.sector_of_word)
    if (
        not sectors
        and len(headed := _sectors((sentence.section or "").lower(), subject.sector_of_heading)) == 1
    ):
        sectors = headed
    if sectors[:1] == ["construction"] and "housing" in sectors:
        sectors = ["housing"]
    return Setting(sectors[0] if sectors else None, trade_of(text), place[1] if place else None, subject)


def trade_of(text: str) -> str | None:
    """Return what the speakers in a lower-case text make or deal in."""
    return next((word for found in _TRADE.findall(text) if _is_ware(word := "".join(found))), None)


def _is_ware(word: str) -> bool:
    is_adjective = (
        word in CHANGE_ADJECTIVES or word in ADJECTIVES["idle"] or word.endswith(("ed", "ian", "ese", "can"))
    )
    is_adjective = is_adjective or word in ADJECTIVES["determiners"] or word in ADJECTIVES["prepositions"]
    return (
        not is_adjective
        and word not in NOUNS["of_goods"]
        and word not in ADJECTIVES["speakers"]
        and word not in VERB_OF
    )


def sector_named(terms: Iterable[str], subject: Subject) -> str | None:
    """Return the sector that some words name."""
    return next(iter(_sectors(" ".join(terms).lower(), subject.sector_of_word)), None)


def _sectors(text: str, sector_of: Mapping[str, str], ignored: Iterable[str] = ()) -> list[str]:
    if not sector_of:
        return []
    nouns = [noun for word in _WORD.findall(text) if (noun := singular(word)) not in ignored]
    return list(dict.fromkeys(sector_of[noun] for noun in nouns if noun in sector_of))


def acronyms_of(sentences: Iterable[Sentence]) -> dict[str, str]:
    """Return the long form of each acronym that a text defines, as in "liquefied natural gas (LNG)"."""
    acronyms: dict[str, str] = {}
    for sentence in sentences:
        for found in _DEFINITION.finditer(sentence.text):
            if long_form := _spelled_out(found[1], sentence.text[: found.start()].split()):
                acronyms.setdefault(found[1], long_form)
    return acronyms


def _spelled_out(acronym: str, before: list[str]) -> str | None:
    letters = [letter.lower() for letter in acronym if letter.isalpha()]
    for length in range(2, min(len(before), len(letters) + 4) + 1):
        words = before[-length:]
        parts = [part for word in words for part in word.lower().split("-") if part]
        initials = [part[0] for part in parts], [part[0] for part in parts if part not in _MINOR_WORDS]
        if letters in initials and words[0].lower() not in _MINOR_WORDS:
            long_form = " ".join(words)
            return long_form if long_form[1:] != long_form[1:].lower() else long_form.lower()
    return None
