"""Noun phrases and lists of them, read from left to right.

The parser often hangs a list item or a preposition on the wrong word. The tags and the kinds of the
nouns tell better whether "higher labor and fuel costs" is two costs or labor and a cost.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from correlator.extract.en.vocabulary import (
    CHANGE_ADJECTIVES,
    CHANGE_NOUNS,
    CHANGE_VERBS,
    CONNECTIVES,
    NOUNS,
    VARIABLES,
    is_actor,
)
from correlator.extract.en.words import Word

_PREPOSITIONS = frozenset(CONNECTIVES["prepositions"].split())
_DEEPEST = 6
_PREMODIFIERS = ("amod", "compound", "nmod", "poss", "det", "nummod", "advmod", "predet", "npadvmod")
_NOMINAL = ("pobj", "dobj", "nsubj", "nsubjpass", "compound", "nmod", "attr")
_TIME_OPENERS = (
    "last",
    "next",
    "earlier",
    "later",
    "year-over-year",
    "year-to-date",
    "overall",
    "nationwide",
)


@dataclass(eq=False)
class Phrase:
    """A noun with the words before it, and the phrases that follow its prepositions."""

    words: list[Word]
    complements: dict[str, list["Phrase"]] = field(default_factory=dict)
    leader: "Phrase | None" = None
    """The list item before it, whose "higher" may hold for both."""

    @property
    def head(self) -> Word:
        return self.words[-1]

    @property
    def stands_alone(self) -> bool:
        """Whether it opens with its own article or direction, and so continues no other phrase."""
        first = self.words[0]
        return first.tag in ("DT", "PRP$") or (len(self.words) > 1 and move_of(first) is not None)

    def after(self, *prepositions: str) -> list["Phrase"]:
        """Return the phrases after the first of the prepositions that it has."""
        return next((self.complements[word] for word in prepositions if word in self.complements), [])


def move_of(modifier: Word) -> str | None:
    """Return the way that an adjective or a participle says its noun moves."""
    word = modifier.low.partition("-than-")[0].removeprefix("still-").removeprefix("ever-")
    if word in CHANGE_ADJECTIVES:
        return CHANGE_ADJECTIVES[word]
    if modifier.verb == "lift" and any(modifier.at(n).noun in NOUNS["restrictions"] for n in (1, 2, 3)):
        return "down"
    is_participle = word != modifier.verb and not word.endswith("s")
    return CHANGE_VERBS.get(modifier.verb) if is_participle else None


def phrases_at(first: Word, stop: int | None = None) -> list[Phrase]:
    """Read the list of noun phrases that begins at a word and ends before ``stop``."""
    limit = len(first.line) if stop is None else stop
    if not (phrase := _chunk(first, limit)):
        return []
    levels = [(first.at(-1).low, [phrase])]
    unconfirmed: list[tuple[list[Phrase], Phrase]] = []
    while (word := phrase.head.at(1)).i < limit and len(levels) <= _DEEPEST:
        if word.starts(", such as") or word.starts(", including"):
            word = word.at(1)
        if word.low in _PREPOSITIONS or word.starts("such as") or word.low in ("including", "like"):
            if not (inner := _chunk(word.at(2 if word.low == "such" else 1), limit)):
                break
            if not _is_time(inner) or word.low == "of":
                levels.append((word.low, [inner]))
                levels[-2][1][-1].complements.setdefault(word.low, levels[-1][1])
            phrase = inner
            continue
        item, depth, closes = _next_item(word, levels, limit, is_subject=stop is not None)
        if not item or (stop is None and not unconfirmed and _may_open_clause(word)):
            break
        del levels[depth + 1 :]
        items = levels[depth][1]
        item.leader = items[-1]
        items.append(item)
        unconfirmed = [] if closes else [*unconfirmed, (items, item)]
        phrase = item
    # One comma with no "and" after it began an aside, not a list.
    if len(unconfirmed) < 2 or any(item.head.dep != "conj" for _, item in unconfirmed):
        for items, item in unconfirmed:
            items.remove(item)
    return _with_shared_heads(levels[0][1])


def phrases_around(noun: Word, stop: int | None = None) -> list[Phrase]:
    """Read the list whose first item has this head."""
    return phrases_at(first_word(noun), stop)


def first_word(noun: Word) -> Word:
    """Return the word with which a noun's phrase begins."""
    before = [child for child in noun.children if child.i < noun.i and child.dep in _PREMODIFIERS]
    # An opening adverb may hang on the noun: "Overall, the damage".
    before = [child for child in before if not (child.dep == "advmod" and child.at(1).low in (",", "the"))]
    return first_word(before[0]) if before else noun


def _chunk(word: Word, limit: int) -> Phrase | None:
    if word.low == "both" and word.at(1).low != "of":
        word = word.at(1)
    if word.tag in ("PRP", "WDT", "WP") and word.i < limit:
        return Phrase([word])
    words: list[Word] = []
    while word.i < limit and _continues(words, word):
        words.append(word)
        word = word.at(1)
        if _joins_adjectives(words[-1], word):
            word = word.at(1)
    if any(map(_is_noun, words)):
        while not _is_noun(words[-1]):
            words.pop()
    return Phrase(words) if words else None


def _joins_adjectives(before: Word, word: Word) -> bool:
    is_adjective = before.tag.startswith("JJ") or (before.tag in ("VBN", "VBG") and before.dep == "amod")
    return is_adjective and word.low in (",", "and", "but") and word.at(1).tag[:2] in ("JJ", "VB", "RB")


def _is_noun(word: Word) -> bool:
    if word.verb in ("be", "have") or word.starts("thanks to"):
        return False
    if word.low == "remains" and word.at(1).tag in ("VBN", "VBD", "JJ"):
        return False
    if word.is_verb and word.dep in _NOMINAL:
        return True
    return word.is_noun or (word.low in NOUNS["gerunds"] and not word.child("dobj", "aux"))


def _continues(words: list[Word], word: Word) -> bool:
    after_noun = bool(words) and _is_noun(words[-1])
    if after_noun and (word.low in _TIME_OPENERS or (word.dep == "npadvmod" and word.noun in NOUNS["times"])):
        return False
    if _is_noun(word) or word.tag == "POS":
        return True
    if after_noun:
        modifies_next = word.dep in ("amod", "nummod") and _is_noun(word.at(1))
        is_compound = (
            word.dep == "amod" and words[-1].dep in ("npadvmod", "nmod") and word.at(1).dep == "amod"
        )
        return is_compound or (modifies_next and (not move_of(word) or words[-1].dep in _PREMODIFIERS))
    if word.dep == "amod" and word.tag[:2] not in ("DT", "RB"):
        return word.low != "due"
    if word.tag in ("DT", "PDT", "PRP$"):
        return not words or words[-1].low in ("all", "such")
    if word.tag.startswith("RB"):
        return (
            word.at(1).tag[:2] in ("JJ", "VB", "RB")
            or word.low in ("more", "less")
            or (word.at(1).tag == "CD" and word.head is word.at(1))
        )
    if word.is_verb:
        if word.verb in ("be", "have") or (word.tag == "VBD" and word.dep == "conj" and word.child("dobj")):
            return False
        is_modifier = word.dep == "amod" or move_of(word) or word.verb == "continue"
        return (
            bool(is_modifier or words) and word.at(1).tag[:2] in ("NN", "JJ", "VB", "CC") and word.tag != "VB"
        )
    return word.tag in ("JJ", "JJR", "JJS", "CD", "$") and word.low != "due"


def _is_time(phrase: Phrase) -> bool:
    return phrase.head.noun in NOUNS["times"] or phrase.head.tag == "CD"


def _next_item(
    word: Word, levels: list[tuple[str, list[Phrase]]], limit: int, is_subject: bool
) -> tuple[Phrase | None, int, bool]:
    """Return the next list item, how deep its list lies, and whether a conjunction came before it."""
    start = word.at(1) if word.low == "," else word
    if closes := start.low in ("and", "or"):
        start = start.at(1)
    if start is word:
        return None, 0, False
    repeated = [depth for depth, (preposition, _) in enumerate(levels) if preposition == start.low]
    if closes and repeated and start.tag in ("IN", "TO"):
        return _chunk(start.at(1), limit), repeated[0], True
    item = _chunk(start, limit)
    if not item or item.head.tag in ("PRP", "WDT", "WP") or not (is_subject or _is_no_subject(item, word)):
        return None, 0, False
    return item, _depth_of(item, [items[-1] for _, items in levels]), closes


def _may_open_clause(separator: Word) -> bool:
    """Two items are not parted by ", and", so a verb after that has a subject of its own."""
    if not separator.starts(", and") or separator.at(2).tag in ("IN", "TO"):
        return False
    return any(word.tag in ("VBD", "VBZ", "VBP", "MD") for word in separator.line[separator.i :])


def _is_no_subject(item: Phrase, separator: Word) -> bool:
    """Whether an item belongs to the list before it, and not to a new clause."""
    head = item.head
    while head.dep == "conj" and head.head and head.head.i > separator.i:
        head = head.head
    if head.dep in ("nsubj", "nsubjpass"):
        return False
    following = item.head.at(1)
    return following.tag not in ("VBD", "VBZ", "VBP", "MD") or (
        following.child("nsubj") is not None and separator.low != ","
    )


def _depth_of(item: Phrase, open_phrases: list[Phrase]) -> int:
    deepest = len(open_phrases) - 1
    if _shares_head(open_phrases[-1], item) or item.head.tag == open_phrases[-1].head.tag == "NNP":
        return deepest
    outermost = next(
        (depth for depth, phrase in enumerate(open_phrases) if phrase.head.noun not in NOUNS["transparent"]),
        deepest,
    )
    if item.stands_alone or item.head.noun in CHANGE_NOUNS:
        alike = [d for d, p in enumerate(open_phrases) if p.stands_alone and not is_actor(p.head.noun)]
        return outermost if item.head.noun in VARIABLES or not alike or move_of(item.words[0]) else alike[-1]
    if item.head.noun in VARIABLES:
        alike = [depth for depth, phrase in enumerate(open_phrases) if phrase.head.noun in VARIABLES]
        return alike[-1] if alike else outermost
    return deepest


def _shares_head(first: Phrase, second: Phrase) -> bool:
    if len(second.words) < 2 or second.stands_alone or first.complements:
        return False
    if not _is_noun(first.head):
        return first.head.tag.startswith("JJ")
    if second.head.noun not in NOUNS["measures"] and second.head.noun not in CHANGE_NOUNS:
        return False
    if first.head.noun in CHANGE_NOUNS or (first.head.tag == "NNS" and first.head.noun not in NOUNS["wares"]):
        return False
    if first.head.noun not in VARIABLES or first.head.noun in NOUNS["wares"] - {"sale"}:
        is_thing = first.head.noun in NOUNS["wares"] or second.head.noun not in CHANGE_NOUNS
        return (is_thing and second.words[-2].tag[:2] in ("NN", "VB")) or first.head.dep in (
            "nmod",
            "compound",
        )
    return first.head.tag == "NN" and first.head.dep in ("nmod", "compound")


def _with_shared_heads(items: list[Phrase]) -> list[Phrase]:
    """Complete "crop and cattle prices", at every depth."""
    for first, second in reversed(list(pairwise(items))):
        if _shares_head(first, second):
            first.words = [*first.words, second.head]
            first.complements = second.complements
    for item in items:
        for inner in item.complements.values():
            _with_shared_heads(inner)
    return items
