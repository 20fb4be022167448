"""Tell from its words alone whether a sentence may state a link. Most cannot, and are never parsed."""

import re
from itertools import pairwise

from correlator.extract.en.actor_rules import SUPPLIERS
from correlator.extract.en.verb_rules import ATTRIBUTING, BLAMING, PASSING
from correlator.extract.en.vocabulary import (
    ACTOR_VERBS,
    CHANGE_VERBS,
    CONNECTIVES,
    DEPENDENCE_VERBS,
    INFLUENCE_NOUNS,
    INFLUENCE_VERBS,
    NOUNS,
    VERB_OF,
    VERBS,
)

_WORD = re.compile(r"[a-z]+|[,.;]")
_PHRASES = [
    *(
        phrase
        for kind in ("firm", "unsigned", "associations", "consequences", "loose", "clauses")
        for phrase in CONNECTIVES[kind]
    ),
    *(f"{noun}s? of" for noun in NOUNS["results"]),
]
_TOO_COMMON = ("with", "from", "on", "as", "since", "so")
_CONNECTIVE = re.compile(
    rf"\b(?:{'|'.join(phrase for phrase in _PHRASES if phrase not in _TOO_COMMON)})\b"
    rf"|-(?:{'|'.join(CONNECTIVES['suffixes'])})\b|^(?:with|since) |, (?:so|since) "
    r"|(?<!such )(?<!well )\bas (?!well|of|much|many|a whole|compared|expected|\w+[,.])"
    r"|(?<!ed)(?<!ly)(?<!up)(?<!down)(?<!percent) from (?!\d|a year|last|the (?:previous|prior|last))| on (?:\w+er|strong|weak|\w+ing) |\bresponsible for\b"
)
_VERBS = frozenset().union(INFLUENCE_VERBS, DEPENDENCE_VERBS, VERBS["carriers"], VERBS["inducing"])
_SURE = frozenset((*ATTRIBUTING, *BLAMING, *PASSING, *SUPPLIERS, "imposed", "imposes")) - {
    "credit",
    "credits",
}
_INFLUENCE = frozenset(form for noun in INFLUENCE_NOUNS for form in (noun, noun + "s"))
_NO_OBJECT = frozenset(
    ", . ; in at from to over during since for on across and but as of further again slightly modestly moderately "
    "somewhat sharply compared throughout while with this last pace rate about significantly".split()
)
_NAME = re.compile(r" [A-Z]")
_POINTS_BACK = re.compile(
    r"\b(?:[Tt]his|[Tt]hese|That|[Aa]s a (?:result|consequence)(?! of)|[Cc]onsequently|[Tt]herefore|Thus|Hence|In response,"
    r"|[Tt]he (?:increase|decline|decrease|drop|rise|slowdown|gain|improvement|weakness|strength|growth|uptick|pickup)s?(?! in| of))\b"
)


def has_cue(sentence: str) -> bool:
    """Whether a sentence holds a word that some rule starts from.

    >>> has_cue("Rain reduced yields."), has_cue("Yields increased in June.")
    (True, False)
    """
    lowered = sentence.lower()
    if sentence.endswith("?"):
        return False
    words = _WORD.findall(lowered)
    for word, following in pairwise([*words, "."]):
        verb = VERB_OF.get(word)
        if word in _SURE or (word in _INFLUENCE and following not in ",.;"):
            return True
        if verb in _VERBS and not (verb in CHANGE_VERBS and following in _NO_OBJECT):
            return True
        if verb and (f"{verb} {following}" in _VERBS or word == "rise" and following == "to"):
            return True
        if verb in ACTOR_VERBS and _NAME.search(sentence, max(0, lowered.find(word))):
            return True
    return bool(_CONNECTIVE.search(lowered))


def points_back(sentence: str) -> bool:
    """Whether a sentence may need the one before it."""
    return bool(_POINTS_BACK.search(sentence))
