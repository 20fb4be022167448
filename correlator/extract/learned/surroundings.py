"""What the network does not tell of a link, and the words around it do: its family and its context."""

import re
from collections.abc import Sequence

from correlator.extract.en import setting
from correlator.extract.naming import name_phrase
from correlator.extract.sentences import Sentence
from correlator.extract.subject import Subject
from correlator.language.words.polish import readings
from correlator.model.claims import Family

_DELIVERY = {
    "en": re.compile(
        r"\b(?:suppl(?:y|ie)|export|import(?!an)|sell|sold|ship|deliver|provid|sen[dt]|len[dt]|g[ai]ve|don(?:at|or)|transfer|pipe"
        r"|fund(?!am)|financ(?:e|ing)|arm(?:s|ed)?\b|subsidi[sz]|bankroll|buy|bought|purchas|receiv|obtain|gets?\b|got\b|sourc"
        r"|borrow|depend|rel(?:y|ie[sd])\b)",
        re.IGNORECASE,
    ),
    "pl": re.compile(
        r"dosta(?:rcz|w)|eksport|import|sprzeda|przes[ył]|wys[ył][łl]?a|pożycz|tłocz|zaopatr|finansu|finansowa|dotu|dotowa|zasil"
        r"|dokapitaliz|kup[iu]|kupowa|sprowadz|przekaz",
        re.IGNORECASE,
    ),
}
_POLISH_PLACE = re.compile(r"\b(?:[Ww]e?|[Nn]a) ([A-ZŁŚŻ]\w+)")


def family_of(sentence: str, language: str) -> Family:
    """Return how one named actor helps another: by delivering energy, goods or money, or otherwise."""
    return "supply" if _DELIVERY[language].search(sentence) else "control"


def context_of(
    sentences: Sequence[Sentence], at: int, cause: str, language: str, subject: Subject
) -> str | None:
    """Return the sector and the place that a sentence is about."""
    if language == "en":
        return setting.setting_of(sentences, at, cause.split(), subject).context
    return _polish_place(sentences[at].text)


def _polish_place(text: str) -> str | None:
    for found in _POLISH_PLACE.finditer(text):
        if any(form.place for form in readings(found[1])):
            place = name_phrase(found[1], "pl", text, found.start(1))
            return place.object.name if place else None
    return None
