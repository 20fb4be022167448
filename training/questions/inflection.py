"""Puts a phrase into the form that a wording needs. A slip here is only noise in the training data."""

import re
from functools import cache
from typing import Any

CASES = ("gen", "dat", "acc", "inst", "loc")
_PAST = """
drive:drove lead:led bring:brought feed:fed give:gave take:took eat:ate bite:bit find:found make:made hold:held
keep:kept get:got stand:stood throw:threw blow:blew do:did leave:left wear:wore come:came catch:caught tell:told
have:had lie:lay rise:rose fall:fell go:went grow:grew shrink:shrank sink:sank shoot:shot slide:slid run:ran
bear:bore light:lit bleed:bled breed:bred freeze:froze swing:swung speed:sped deal:dealt cut:cut put:put set:set
hit:hit hurt:hurt spread:spread bid:bid cast:cast
"""
_IRREGULAR = dict(pair.split(":") for pair in _PAST.split())


def english_verb(phrase: str, form: str) -> str:
    """Return a verb phrase with its first word in the form "s", "ed" or "ing"."""
    verb, space, rest = phrase.partition(" ")
    if form == "ed" and verb in _IRREGULAR:
        return _IRREGULAR[verb] + space + rest
    stem = verb if form == "ing" else re.sub(r"(?<=[^aeiou])y$", "ie", verb)
    if form == "s":
        word = "has" if verb == "have" else stem + ("es" if re.search("(s|sh|ch|x|o)$", stem) else "s")
    elif re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", verb):
        word = verb + verb[-1] + form
    else:
        word = stem.removesuffix("e") + form
    return word + space + rest


def polish_phrase(phrase: str, case: str) -> str:
    """Decline a phrase's first noun, and make the adjectives around it agree."""
    if " i " in phrase:
        return " i ".join(polish_phrase(part, case) for part in phrase.split(" i "))
    words = phrase.split()
    for at, word in enumerate(words):
        if (at + 1 < len(words) and _nominative(word, "adj")) or not (noun := _nominative(word, "subst")):
            continue
        _, number, _, gender, *_ = (part.split(".")[0] for part in noun[1].split(":"))
        words[at] = (case != "nom" and _form(noun[0], {"subst", number, case})) or word
        for near in {at - 1, at + 1} & set(range(len(words))):
            if adjective := _nominative(words[near], "adj"):
                wanted = {"adj", number, case, gender, adjective[1].split(":")[-1]}
                words[near] = _form(adjective[0], wanted) or words[near]
        break
    return " ".join(words)


@cache
def _morfeusz() -> Any:
    import morfeusz2

    return morfeusz2.Morfeusz()


@cache
def _nominative(word: str, part: str) -> tuple[str, str] | None:
    """Return the lemma and tag of a word as a nominative noun or adjective."""
    readings = [each[2] for each in _morfeusz().analyse(word) if each[2][0] == word]
    fitting = (
        (lemma, tag)
        for _, lemma, tag, *_ in readings
        if tag.startswith(f"{part}:") and "nom" in tag and lemma[0].isupper() == word[0].isupper()
    )
    return next(fitting, None)


def _form(lemma: str, wanted: set[str]) -> str | None:
    return next((form for form, marks in _forms(lemma) if wanted <= marks), None)


@cache
def _forms(lemma: str) -> list[tuple[str, set[str]]]:
    return [(form, set(re.split("[:.]", tag))) for form, _, tag, *_ in _morfeusz().generate(lemma)]
