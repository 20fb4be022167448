"""Tell from its words alone whether a sentence may state a link. Most cannot, and are never parsed."""

import re

from correlator.extract.en.actor_rules import SUPPLIERS
from correlator.extract.en.attribution_rules import ATTRIBUTING, BLAMING, PASSING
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
_KINDS = ("firm", "unsigned", "associations", "consequences", "loose", "clauses")
_NARROWED = {
    "with": r"^with",
    "since": r"(?:^|, )since(?! (?:the|our) (?:last|previous))",
    "so": r"(?:,|and) so",
    "on": r"on (?:\w+er|strong|weak|\w+ing)",
    "as": r"(?<!such )(?<!well )as(?! (?:well|of|much|many|a whole|compared|expected|\w+[,.]))",
    "from": r"(?:(?<!ed )|(?<=died )|(?<=starved ))(?<!ly )(?<!up )(?<!down )(?<!percent )"
    r"from(?! (?:\d|a year|last|the (?:previous|prior|last)))",
}
"""Words too common to be cues wherever they stand."""
_PHRASES = [
    *(_NARROWED.get(phrase, phrase) for kind in _KINDS for phrase in CONNECTIVES[kind]),
    *(f"{noun}s? of" for noun in sorted(NOUNS["results"])),
    *(f"-{suffix}" for suffix in CONNECTIVES["suffixes"]),
    *(f"{adjective} (?:for|to)" for adjective in CONNECTIVES["needs"]),
    "responsible for",
    "rise to",
    r"\w+ed (?:in part|\w+ly) by",
]
_CONNECTIVE = re.compile(rf"\b(?:{'|'.join(_PHRASES)})\b")
_VERBS = frozenset().union(INFLUENCE_VERBS, DEPENDENCE_VERBS, VERBS["carriers"], VERBS["inducing"])
_SURE = frozenset((*ATTRIBUTING, *BLAMING, *PASSING, *SUPPLIERS, "imposed", "imposes")) - {"credit"}
_INFLUENCE = frozenset(form for noun in INFLUENCE_NOUNS for form in (noun, noun + "s"))
_TOWARDS = frozenset(("on", "upon", "to", "of", "for", "behind", "in", "from"))
_BEFORE_NOUNS = frozenset(CONNECTIVES["cues"]["before_nouns"].split())
_NO_OBJECT = frozenset(CONNECTIVES["cues"]["no_object"].split())
_NAME = re.compile(r" [A-Z]")
_POINTS_BACK = re.compile(
    r"\b(?:[Tt]his|[Tt]hese|That|[Aa]s a (?:result|consequence)(?! of)|[Cc]onsequently|[Tt]herefore|Thus|Hence"
    r"|In response(?! to)|[Tt]he (?:recent )?(?:increase|decline|decrease|drop|rise|slowdown|gain|improvement"
    r"|weakness|strength|growth|uptick|pickup)s?\b(?! in| of))\b"
)


def has_cue(sentence: str) -> bool:
    """Whether a sentence holds a word that some rule starts from.

    >>> has_cue("Rain reduced yields."), has_cue("Yields increased in June.")
    (True, False)
    """
    if sentence.endswith("?"):
        return False
    lowered = sentence.lower()
    words = ["", *_WORD.findall(lowered), "."]
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if word in _SURE or (word in _INFLUENCE and after in _TOWARDS):
            return True
        if (verb := VERB_OF.get(word)) and _may_take_object(before, verb, after):
            return True
        if verb in ACTOR_VERBS and _NAME.search(sentence, max(0, lowered.find(word))):
            return True
    return bool(_CONNECTIVE.search(lowered))


def _may_take_object(before: str, verb: str, after: str) -> bool:
    if f"{verb} {after}" in _VERBS:
        return True
    is_passive = (
        after in ("by", "in", "somewhat", "largely", "primarily", "partly") and verb not in CHANGE_VERBS
    )
    if verb in CHANGE_VERBS or verb in VERBS["carriers"] or verb in INFLUENCE_NOUNS:
        return verb in _VERBS and (is_passive or not (before in _BEFORE_NOUNS or after in _NO_OBJECT))
    return verb in _VERBS


def points_back(sentence: str) -> bool:
    """Whether a sentence may need the one before it."""
    return bool(_POINTS_BACK.search(sentence))
