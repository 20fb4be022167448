"""What the Polish words around a link tell the learned reader."""

import re
from collections.abc import Sequence

from correlator.extract.pl.span_names import name_span
from correlator.extract.sentences import Sentence
from correlator.extract.subject import Subject
from correlator.language.words.polish import readings

POINTS_BACK = re.compile(
    r"(?:(?:\w+ ){0,2}to |dlatego|stąd|dzięki temu|przez to|w związku z tym|z tego (?:powodu|względu)|tym samym"
    r"|w (?:rezultacie|efekcie|konsekwencji)|skutkiem tego|efektem)",
    re.IGNORECASE,
)
GOES_ON = re.compile(r"(?:głównie )?(?:z powodu|w wyniku|wskutek|na skutek|(?:spowodowan|wywołan)[aey]) ")
DELIVERY = re.compile(
    r"dosta(?:rcz|w)|eksport|import|sprzeda|przes[ył]|wys[ył][łl]?a|pożycz|tłocz|zaopatr|finansu|finansowa|dotu|dotowa|zasil"
    r"|dokapitaliz|kup[iu]|kupowa|sprowadz|przekaz",
    re.IGNORECASE,
)
_PLACE = re.compile(r"\b(?:[Ww]e?|[Nn]a) ([A-ZŁŚŻ]\w+)")


def context_of(sentences: Sequence[Sentence], at: int, cause: str, subject: Subject) -> str | None:
    """Return the place that a sentence is about."""
    text = sentences[at].text
    for found in _PLACE.finditer(text):
        if any(form.place for form in readings(found[1])):
            place = name_span(found[1], text[: found.start(1)], text[found.end() :], "+")
            return place[0].name if place else None
    return None
