"""Name what befell people: a storm that "killed 60 people" brought deaths, and did not lower "people"."""

import re

from correlator.extract.en.vocabulary import is_actor, singular

_FATES = {
    "kill": "deaths",
    "injur": "injuries",
    "wound": "injuries",
    "displac": "displacement",
    "evacuat": "evacuation",
    "arrest": "arrests",
    "detain": "detentions",
}
_ANYONE = frozenset(
    {"people", "person", "other", "individual", "population", "resident", "inhabitant", "villager"}
)
_FATE = f"({'|'.join(_FATES)})"
_COUNT = (
    r"(?:(?:[\d,.]+|an?|at|least|more|than|over|about|around|nearly|almost|some|up|to|as|many|of|another|estimated"
    r"|several|one|two|three|four|five|six|seven|eight|nine|ten|(?:dozen|hundred|thousand|million)s?) )*"
)
_ACTIVE = re.compile(rf"\b{_FATE}(?:e?s|ed|ing) {_COUNT}(.*)", re.IGNORECASE)
_PASSIVE = re.compile(rf"(?: (?:w(?:as|ere)|ha(?:s|ve|d)|been|are|also|\w+ly))+ {_FATE}ed\b")


def casualties(phrase: str, before: str, after: str) -> str | None:
    """Return the name of what the sentence says befell the people in a phrase, if it is one of a few fates.

    >>> casualties("civilians", "Shelling killed at least 12 ", "."), casualties("people", "", " were displaced.")
    ('civilian deaths', 'displacement')
    >>> casualties("killing seven", "", ""), casualties("crops", "Frost killed ", ".")
    ('deaths', None)
    """
    clause = f"{before[-60:]}{phrase} "
    if (active := _ACTIVE.search(clause)) and len(active[2]) <= len(phrase) + 1:
        fate, words = active[1], active[2].split()
    elif passive := _PASSIVE.match(after):
        fate, words = passive[1], phrase.split()
    else:
        return None
    name = _FATES[fate.lower()]
    if not words:  # "The arrests" is a noun, which may itself fall.
        return None if phrase.endswith(("s", "ing")) else name
    who = singular(words[-1].lower())
    if who not in _ANYONE and not is_actor(who):
        return None
    is_group = who not in _ANYONE and words[-1].endswith("s")
    return f"{words[-1][0]}{who[1:]} {name}" if is_group else name
