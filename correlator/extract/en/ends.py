"""The end of a link: the thing that a phrase names, and which way the phrase says it moves."""

from dataclasses import dataclass, replace

import simplemma

from correlator.extract.en.phrases import Phrase, move_of, phrases_at
from correlator.extract.en.vocabulary import (
    ADJECTIVES,
    CHANGE_NOUNS,
    COUNTRIES,
    DEEDS,
    NOUNS,
    PLACES,
    RELATIONAL,
    VARIABLES,
    WEATHER,
    is_actor,
    singular,
)
from correlator.extract.en.words import Word

MAX_NAME_WORDS = 3
_POINTERS = ("this", "that", "these", "which")
_SUMMARIES = (
    "factor",
    "development",
    "trend",
    "condition",
    "situation",
    "event",
    "issue",
    "problem",
    "dynamic",
)


@dataclass(frozen=True, slots=True)
class End:
    """With no terms it only points back at something said before: "this", "the decline"."""

    terms: tuple[str, ...]
    word: Word
    direction: int = 1
    """1 for more of it, -1 for less, 0 for a change that could be either."""
    moved: bool = False
    """The direction is stated, not assumed."""
    named: bool = False
    form: str = "noun"
    """How it was read: from a noun, or from one of the kinds of clause."""
    owner: tuple[str, ...] = ()
    """Whose it is, which can qualify a bare noun: the grocers of "demand at grocers"."""

    @property
    def noun(self) -> str:
        return singular(self.terms[-1].lower()).rpartition(" ")[2] if self.terms else ""

    @property
    def is_actor(self) -> bool:
        return is_actor(self.noun) or (self.named and self.noun not in VARIABLES)

    @property
    def is_country(self) -> bool:
        return " ".join(self.terms) in COUNTRIES

    def moving(self, move: str | None) -> "End":
        """Return it after one more word of direction."""
        if move is None:
            return self
        if move in ("tighter", "easier") and " ".join(self.terms).startswith(("labor market", "job market")):
            # A tight labor market is a strong one, so it cannot be read as less of a labor market.
            return replace(self, terms=("tight", "labor", "market")).moving(move)
        return replace(self, direction=self.direction * self.sign_of(move), moved=True)

    def sign_of(self, move: str) -> int:
        """Return whether a move gives more of this thing or less: worse inflation is more, worse stability less."""
        if move in ("better", "worse"):
            is_bad = self.noun in NOUNS["bad"] or self.direction < 0 or self.terms[-2:-1] in _COSTLY_RATES
            return 1 if is_bad == (move == "worse") else -1
        if move == "tighter":
            return 1 if self.noun in NOUNS["restrictions"] or self.terms[:1] == ("tight",) else -1
        if move == "pressing":
            return (
                1
                if self.noun in ("wage", "cost", "inflation", "compensation")
                else 0
                if self.noun in ("price", "rate", "rent")
                else -1
            )
        if move == "easier":
            return 1 if self.noun in NOUNS["freedoms"] else -1
        return {"down": -1, "unsigned": 0}.get(move, 1)


_COSTLY_RATES = [(word,) for word in ("interest", "mortgage", *sorted(NOUNS["bad"]))]


def ends_of(phrases: list[Phrase]) -> list[End]:
    """Return what each item of a list names."""
    return [end for phrase in phrases for end in _ends(phrase)]


def _ends(phrase: Phrase) -> list[End]:
    words = _own_words(phrase)
    moves = [move for word in words[:-1] if (move := move_of(word))]
    ends = _things(phrase, words)
    if not moves and not phrase.stands_alone and phrase.head.noun in NOUNS["measures"] | NOUNS["plural"]:
        moves = _inherited_moves(phrase)
    if any(end.noun == "weather" for end in ends):
        return ends
    # "A strong decline" is a decline, and "slower growth" is less of it.
    if CHANGE_NOUNS.get(phrase.head.noun) in ("down", "worse", "unsigned"):
        return ends
    for move in moves[-1:]:
        ends = [end.moving(move) for end in ends]
    return ends


def _own_words(phrase: Phrase) -> list[Word]:
    marks = [place for place, word in enumerate(phrase.words[:-1]) if word.tag == "POS"]
    return phrase.words[marks[-1] + 1 :] if marks else phrase.words


def _inherited_moves(phrase: Phrase) -> list[str]:
    leader = phrase.leader
    while leader and not leader.stands_alone:
        leader = leader.leader
    if (
        not leader
        or leader.head.noun not in NOUNS["measures"] | NOUNS["plural"]
        or phrase.head.noun in _EVENTS
    ):
        return []
    if any(word.low in ADJECTIVES["idle"] for word in phrase.words) or (
        leader.complements and leader.head is not phrase.head
    ):
        return []
    return [move for word in leader.words[:-1] if (move := move_of(word))]


_EVENTS = NOUNS["bad"] - {"cost"} | {
    "tariff",
    "sanction",
    "regulation",
    "restriction",
    "closure",
    "incentive",
}


def _things(phrase: Phrase, words: list[Word]) -> list[End]:
    head, noun = phrase.head, phrase.head.noun
    kept = [word for word in words[:-1] if _classifies(word)]
    if noun in VARIABLES:
        kept = [
            word for word in kept if word.tag not in ("VBN", "VBD") or word.low in ADJECTIVES["classifying"]
        ]
    if head.low in _POINTERS or (words[0].low in _POINTERS and noun in _SUMMARIES and not kept):
        return [End((), head)]
    if attempted := _attempted(head):
        return [attempted]
    if weather := _weather(head, words):
        return weather
    if (examples := phrase.after("such", "including")) and noun in NOUNS["empty"]:
        return ends_of(examples)
    if noun == "pressure" and (pressed := ends_of(phrase.after("on"))) and pressed[0].noun in VARIABLES:
        return pressed
    if noun in CHANGE_NOUNS and not _is_name(head) and (noun != "spread" or phrase.after("of")):
        return _changed(phrase, kept)
    inner = phrase.after("of")
    if (
        inner
        and noun in ("value", "rate")
        and inner[0].head.noun in ("dollar", "currency", "euro", "yen", "peso")
    ):
        return ends_of(inner)
    if inner and (
        head.tag in ("CD", "DT", "JJ", "JJS") or noun in NOUNS["transparent"] and not _has_noun(kept)
    ):
        return ends_of(inner)
    if noun in ("concern", "fear", "worry") and (feared := phrase.after("about", "over", "of", "regarding")):
        return [_feared(end) for end in ends_of(feared)]
    is_trailing = noun in NOUNS["trailing"] or (noun == "condition" and kept and kept[-1].noun in _CONDITIONS)
    if is_trailing and kept and (kept[-1].noun in VARIABLES or kept[-1].low in RELATIONAL):
        return [end.moving("up" if noun == "pressure" else None) for end in _from_modifiers(phrase, kept)]
    if not (head.is_noun or head.is_verb) or noun in NOUNS["times"] and noun not in ("winter", "summer"):
        return []
    if noun in NOUNS["quantities"] and noun != "rate":
        return []
    return _named(phrase, words, kept)


_CONDITIONS = ("drought", "weather", "demand", "supply", "moisture", "flood", "recession")


def _weather(head: Word, words: list[Word]) -> list[End]:
    """Name each kind in "cold, wet weather", "dry conditions" or "a mild winter"."""
    kinds = [kind for word in words[:-1] if (kind := WEATHER.get(word.low.partition("-than-")[0]))]
    definite = [kind for kind in kinds if kind.split()[0] not in ("good", "bad", "winter")]
    if head.noun == "weather":
        kinds = definite or kinds[-1:] or ["weather"]
    elif (
        head.noun in ("condition", "temperature", "winter", "spring", "summer")
        and kinds
        and not words[-2].is_noun
    ):
        kinds = definite or (["winter weather"] if kinds and head.noun == "winter" else [])
    else:
        return []
    return [End(tuple(kind.split()), head) for kind in kinds]


def _feared(end: End) -> End:
    """To worry about margins is to fear less of them, and to worry about tariffs is to fear more."""
    is_wanted = end.noun in NOUNS["wanted"] and not end.moved
    return replace(end.moving("down" if is_wanted else None), form="feared")


def _has_noun(words: list[Word]) -> bool:
    return any(word.is_noun for word in words)


def _changed(phrase: Phrase, kept: list[Word]) -> list[End]:
    head = phrase.head
    inner = ends_of(phrase.after("of", "in", *(("to",) if head.noun in ("cut", "boost", "change") else ())))
    ends = [end for end in inner if not _is_place(end)]
    if kept and (kept[-1].noun in VARIABLES | NOUNS["generic"] or kept[-1].low in RELATIONAL):
        ends = _from_modifiers(phrase, kept)
    elif _has_noun(kept) and not ends:
        if head.noun in NOUNS["bad"] or head.noun in ("collapse", "crash", "surge", "boom"):
            return [End(_shortened((*map(_spelled, kept), head.low)), head)]
        ends = _from_modifiers(phrase, kept)
    elif not ends and head.noun in NOUNS["generic"]:
        if kept:
            return [End((_spelled(kept[-1]), head.low), head)]
        if inner and " ".join(inner[0].terms) in PLACES:
            return [End((*inner[0].terms, "growth"), head).moving(CHANGE_NOUNS[head.noun])]
    return [end.moving(CHANGE_NOUNS[head.noun]) for end in ends or [End((), head)]]


def _attempted(head: Word) -> End | None:
    """Read "reluctance to hire" as hiring, going down, and keep "difficulty finding workers" whole."""
    deed = head.at(2) if head.at(1).low in ("to", "in") else head.at(1)
    if head.noun not in _READINESS or not (deed.tag == "VB" or deed.low.endswith("ing")):
        return None
    if head.noun == "difficulty":
        objects = phrases_at(deed.at(1))
        return End((head.noun, deed.low, *(phrase.head.low for phrase in objects[:1])), head)
    if deed.verb in DEEDS:
        return End((DEEDS[deed.verb],), head).moving(_READINESS[head.noun])
    return None


_READINESS = {"ability": None, "willingness": None} | dict.fromkeys(
    ("difficulty", "inability", "reluctance", "reticence", "hesitancy", "unwillingness"), "down"
)


def _is_place(end: End) -> bool:
    return " ".join(end.terms) in PLACES or end.noun in ("district", "region", "area")


def _from_modifiers(phrase: Phrase, kept: list[Word]) -> list[End]:
    """Read "price increases" as prices."""
    if kept[-1].low in RELATIONAL:
        return [End((RELATIONAL[kept[-1].low],), phrase.head)]
    inner = {word: found for word, found in phrase.complements.items() if word != "in"}
    return _ends(Phrase([word for word in phrase.words if word in kept or word.low in WEATHER], inner))


def _named(phrase: Phrase, words: list[Word], kept: list[Word]) -> list[End]:
    head = phrase.head
    if _is_name(head):
        terms = [word.text for word in words if _is_name(word)]
        if (rest := phrase.after("of")) and _is_name(rest[0].head) and len(rest) == 1:
            terms += ["of", *(word.text for word in rest[0].words)]
        return [End(tuple(terms), head, named=True)]
    end = End((*map(_spelled, kept), _spelled(head)), head, owner=_owner(phrase))
    for word in words[:-1]:
        if head.noun not in VARIABLES and word.low in ADJECTIVES["cheap"] | ADJECTIVES["dear"]:
            return [priced(end, word)]
    ends = [end]
    if not _has_noun(kept) or (head.noun == "demand" and kept[-1].noun in ("consumer", "customer")):
        ends = [_qualified(end, by) for by in _qualifiers(phrase)] or ends
    return [replace(end, terms=_shortened(end.terms)) for end in ends]


def priced(end: End, adjective: Word) -> End:
    """Read "cheaper oil" as oil prices, going down."""
    terms = end.terms if end.noun in VARIABLES else (*end.terms[:-1], singular(end.terms[-1]), "prices")
    return replace(end, terms=terms).moving("down" if adjective.low in ADJECTIVES["cheap"] else "up")


def _qualifiers(phrase: Phrase) -> list[End]:
    noun = phrase.head.noun
    if noun not in NOUNS["measures"] | NOUNS["generic"] | NOUNS["empty"]:
        return []
    prepositions = {"demand": ("for",), "order": ("for",), "price": ("of", "for"), "cost": ("of", "for")}.get(
        noun,
        ("of", "on") if noun in ("tariff", "tax", "spending", "ban", "embargo", "restriction") else ("of",),
    )
    if noun in ("investment", "activity", "condition", "delay", "disruption", "damage", "access", "shortage"):
        prepositions = ("of", "in", "to")
    return [end for end in ends_of(phrase.after(*prepositions)) if _can_qualify(end)][:3]


def _can_qualify(end: End) -> bool:
    if not end.terms or _is_place(end) or end.noun in NOUNS["hollow"]:
        return False
    return len(end.terms) > 1 or end.noun not in NOUNS["empty"]


def _qualified(end: End, by: End) -> End:
    terms = (
        ("labor",)
        if by.noun in NOUNS["labor"] and end.noun in ("shortage", "supply", "demand", "availability")
        else by.terms
    )
    if len(terms) > 1 and by.noun in (
        "product",
        "sector",
        "industry",
        "market",
        "service",
        "item",
        "activity",
    ):
        terms = terms[:-1]
    last = terms[-1] if by.named or terms[-1] in NOUNS["invariable"] else singular(terms[-1])
    return replace(end, terms=(*terms[:-1], last, end.terms[-1]))


def _owner(phrase: Phrase) -> tuple[str, ...]:
    marks = [place for place, word in enumerate(phrase.words) if word.tag == "POS"]
    owners = (
        [Phrase(phrase.words[: marks[-1]])]
        if marks and marks[-1]
        else phrase.after("at", "among", "from", "in")
    )
    return next((end.terms for end in ends_of(owners[:1])), ())


def _shortened(terms: tuple[str, ...]) -> tuple[str, ...]:
    while len(terms) > 2 and len(" ".join(terms).split()) > MAX_NAME_WORDS:
        terms = terms[1:]
    return terms


def _classifies(word: Word) -> bool:
    """Whether a word before a noun makes it another thing, as "crude" does and "recent" does not."""
    if word.low in ADJECTIVES["idle"] or move_of(word) or word.text in PLACES or word.text == "U.S.":
        return False
    if (
        word.low in ADJECTIVES["cheap"] | ADJECTIVES["dear"]
        or not word.low[0].isalpha()
        or "-than-" in word.low
    ):
        return False
    if word.low.endswith(("-related", "-induced", "-driven")):
        return False
    if word.noun in NOUNS["times"] | NOUNS["quantities"] and word.noun not in ("winter", "rate"):
        return False
    return word.tag[:2] in ("NN", "JJ", "VB") and word.tag != "JJS"


def _is_name(word: Word) -> bool:
    if not word.text[:1].isupper() or word.low.startswith(("covid", "coronavirus")):
        return False
    if word.text in PLACES or (word.text.isupper() and len(word.text) > 1 and word.low not in VARIABLES):
        return True
    if word.noun in VARIABLES and not word.at(-1).text.istitle() and not word.at(1).text.istitle():
        return False
    if word.i > 0:
        return word.tag.startswith("NNP") or word.is_noun
    if word.at(1).text.istitle():
        return word.tag.startswith("NNP")
    return word.tag.startswith("NNP") and not _is_common(word.low.split()[-1])


def _is_common(word: str) -> bool:
    return simplemma.is_known(word, lang="en") and simplemma.lemmatize(word, lang="en").islower()


def _spelled(word: Word) -> str:
    keeps_case = _is_name(word) or word.text[1:] != word.low[1:] or (word.i > 0 and not word.is_noun)
    return word.text if keeps_case else word.low
