"""Noun phrases as ends: "a sharp rise in the price of gas" is gas prices, going up."""

from dataclasses import replace

from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.phrases import Phrase, move_of, phrases_at
from correlator.extract.en.terms import classifies, is_name, spelled
from correlator.extract.en.vocabulary import (
    ADJECTIVES,
    CHANGE_NOUNS,
    COUNTRIES,
    DEEDS,
    NOUNS,
    PLACES,
    QUALIFYING,
    RELATIONAL,
    UPSETS,
    VARIABLES,
    WEATHER,
    singular,
)
from correlator.extract.en.words import Word

MAX_NAME_WORDS = 3
_POINTERS = ("this", "that", "these", "which")
_READINESS = {"ability": None, "willingness": None} | dict.fromkeys(
    ("difficulty", "inability", "reluctance", "reticence", "hesitancy", "unwillingness"), "down"
)
_LISTED_WITH_DIRECTION = NOUNS["measures"] | NOUNS["plural"] | NOUNS["activities"]
_EVENTS = NOUNS["bad"] - {"cost"} | NOUNS["levers"]
_MEASURED = VARIABLES | NOUNS["generic"]
_WANTING = NOUNS["measures"] | NOUNS["generic"] | NOUNS["empty"]
"""Nouns that say little until something qualifies them."""


def ends_of(phrases: list[Phrase]) -> list[SignedPhrase]:
    """Return what each item of a list names."""
    return [end for phrase in phrases for end in (*_ends(phrase), *_examples(phrase))]


def _examples(phrase: Phrase) -> list[SignedPhrase]:
    """Return the cholera of "diseases such as cholera". Examples of a quantity only say where it is measured."""
    while (inner := phrase.after("of")) and phrase.head.noun in NOUNS["transparent"]:
        phrase = inner[-1]
    is_kind = phrase.head.noun in UPSETS or phrase.head.noun in NOUNS["experiences"]
    if not is_kind or any(map(move_of, phrase.words[:-1])):
        return []
    return [end for end in ends_of(phrase.after("such", "including", "like")) if not end.is_actor]


def _ends(phrase: Phrase) -> list[SignedPhrase]:
    words = _own_words(phrase)
    moves = [move for word in words[:-1] if (move := move_of(word))]
    ends = _things(phrase, words)
    if not moves and not phrase.stands_alone and phrase.head.noun in _LISTED_WITH_DIRECTION:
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
    """Return the direction that "higher wages and rents" gives to rents."""
    leader = phrase.leader
    while leader and not leader.stands_alone:
        leader = leader.leader
    if not leader or leader.head.noun in _EVENTS or leader.head.noun in CHANGE_NOUNS:
        return []
    if leader.head.noun not in _LISTED_WITH_DIRECTION and leader.head.tag != "NNS":
        return []
    is_apart = leader.complements and leader.head is not phrase.head
    has_own_adjective = any(word.low in ADJECTIVES["idle"] for word in phrase.words)
    if is_apart or has_own_adjective or phrase.head.noun in _EVENTS:
        return []
    return [move for word in leader.words[:-1] if (move := move_of(word))]


def _things(phrase: Phrase, words: list[Word]) -> list[SignedPhrase]:
    head, noun = phrase.head, phrase.head.noun
    kept = [word for word in words[:-1] if classifies(word, noun)]
    if head.low in _POINTERS or (words[0].low in _POINTERS and noun in NOUNS["summaries"] and not kept):
        return [SignedPhrase((), head)]
    if attempted := _attempted(head):
        return [attempted]
    if weather := _weather(head, words):
        return weather
    if noun in CHANGE_NOUNS and not is_name(head) and (noun != "spread" or phrase.after("of")):
        return _changed(phrase, kept)
    if (inner := _unwrapped(phrase, kept)) is not None:
        return inner
    is_time = noun in NOUNS["times"] and noun not in ("winter", "summer")
    is_quantity = noun in NOUNS["quantities"] and noun != "rate"
    return (
        _named(phrase, words, kept) if (head.is_noun or head.is_verb) and not (is_time or is_quantity) else []
    )


def _unwrapped(phrase: Phrase, kept: list[Word]) -> list[SignedPhrase] | None:
    """Return what a noun only wraps, as in "a wave of strikes" or "inventory levels", if it wraps anything."""
    noun, inner = phrase.head.noun, phrase.after("of")
    if (examples := phrase.after("such", "including", "like")) and noun in NOUNS["empty"]:
        return ends_of(examples)
    if noun == "pressure" and (pressed := ends_of(phrase.after("on"))) and pressed[0].noun in VARIABLES:
        return pressed
    if inner and noun in ("value", "rate") and inner[0].head.noun in NOUNS["currencies"]:
        return ends_of(inner)
    is_count = phrase.head.tag in ("CD", "DT", "JJ", "JJS")
    if inner and (is_count or (noun in NOUNS["transparent"] and not _has_noun(kept))):
        return ends_of(inner)
    if noun in ("concern", "fear", "worry") and (feared := phrase.after("about", "over", "of", "regarding")):
        return [_feared(end) for end in ends_of(feared)]
    if not kept or not (kept[-1].noun in VARIABLES or kept[-1].low in RELATIONAL):
        return None
    if noun in NOUNS["trailing"] or (noun == "condition" and kept[-1].noun in NOUNS["conditions"]):
        return [end.moving("up" if noun == "pressure" else None) for end in _from_modifiers(phrase, kept)]
    return None


def _weather(head: Word, words: list[Word]) -> list[SignedPhrase]:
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
    return [SignedPhrase(tuple(kind.split()), head) for kind in kinds]


def _feared(end: SignedPhrase) -> SignedPhrase:
    """To worry about margins is to fear less of them, and to worry about tariffs is to fear more."""
    is_wanted = end.noun in NOUNS["wanted"] and not end.moved
    return replace(end.moving("down" if is_wanted else None), form="feared")


def _has_noun(words: list[Word]) -> bool:
    return any(word.is_noun for word in words)


def _changed(phrase: Phrase, kept: list[Word]) -> list[SignedPhrase]:
    head = phrase.head
    inner = ends_of(phrase.after("of", "in", *(("to",) if head.noun in ("cut", "boost", "change") else ())))
    ends = [end for end in inner if not _is_place(end)]
    if head.noun in NOUNS["mishaps"] and not kept and all(end.noun not in _MEASURED for end in ends):
        whole = SignedPhrase((head.low,), head)
        return [_qualified(whole, end) for end in ends if _can_qualify(end)] or [whole]
    if kept and (kept[-1].noun in _MEASURED or kept[-1].low in RELATIONAL):
        ends = _from_modifiers(phrase, kept)
    elif _has_noun(kept) and not ends:
        if head.noun in NOUNS["bad"] or head.noun in NOUNS["mishaps"] | {"surge", "boom", "fall"}:
            return [SignedPhrase(_shortened((*map(spelled, kept), head.low)), head)]
        ends = _from_modifiers(phrase, kept)
    elif not ends and head.noun in NOUNS["generic"]:
        if kept:
            return [SignedPhrase((spelled(kept[-1]), head.low), head)]
        if inner and " ".join(inner[0].terms) in PLACES:
            return [SignedPhrase((*inner[0].terms, "growth"), head).moving(CHANGE_NOUNS[head.noun])]
    return [end.moving(CHANGE_NOUNS[head.noun]) for end in ends or [SignedPhrase((), head)]]


def _attempted(head: Word) -> SignedPhrase | None:
    """Read "reluctance to hire" as hiring, going down, and keep "difficulty finding workers" whole."""
    deed = head.at(2) if head.at(1).low in ("to", "in") else head.at(1)
    if head.noun not in _READINESS or not (deed.tag == "VB" or deed.low.endswith("ing")):
        return None
    if head.noun == "difficulty":
        objects = phrases_at(deed.at(1))
        return SignedPhrase((head.noun, deed.low, *(phrase.head.low for phrase in objects[:1])), head)
    if deed.verb in DEEDS:
        return SignedPhrase((DEEDS[deed.verb],), head).moving(_READINESS[head.noun])
    return None


def _is_place(end: SignedPhrase) -> bool:
    return " ".join(end.terms) in PLACES or end.noun in ("district", "region", "area")


def _from_modifiers(phrase: Phrase, kept: list[Word]) -> list[SignedPhrase]:
    """Read "price increases" as prices."""
    if kept[-1].low in RELATIONAL:
        return [SignedPhrase((RELATIONAL[kept[-1].low],), phrase.head)]
    inner = {word: found for word, found in phrase.complements.items() if word != "in"}
    return _ends(Phrase([word for word in phrase.words if word in kept or word.low in WEATHER], inner))


def _named(phrase: Phrase, words: list[Word], kept: list[Word]) -> list[SignedPhrase]:
    head = phrase.head
    if is_name(head):
        terms = [word.text for word in words if is_name(word)]
        if (rest := phrase.after("of")) and is_name(rest[0].head) and len(rest) == 1:
            terms += ["of", *(word.text for word in rest[0].words)]
        return [SignedPhrase(tuple(terms), head, named=True)]
    end = SignedPhrase((*map(spelled, kept), spelled(head)), head, owner=_owner(phrase))
    for word in words[:-1]:
        if head.noun not in VARIABLES and word.low in ADJECTIVES["cheap"] | ADJECTIVES["dear"]:
            return [priced(end, word)]
    ends = [end]
    if not _has_noun(kept) or (head.noun == "demand" and kept[-1].noun in ("consumer", "customer")):
        ends = [_qualified(end, by) for by in _qualifiers(phrase)] or ends
    return [replace(end, terms=(*_whose(phrase, end), *_shortened(end.terms))) for end in ends]


def _whose(phrase: Phrase, end: SignedPhrase) -> tuple[str, ...]:
    """Keep Iran's economy apart from Mexico's, and the war in Sudan from the war in Ukraine."""
    owners = [word.at(-1) for word in phrase.words if word.tag == "POS"]
    if end.noun in ("war", "invasion", "conflict", "coup") and len(end.terms) == 1:
        places = [inner.head.text for inner in phrase.after("in", "of") if inner.head.text in PLACES]
        return tuple(places[:1])
    if owners and owners[-1].text in COUNTRIES and len(end.terms) < MAX_NAME_WORDS:
        return (f"{owners[-1].text}'s",)
    return (owners[-1].noun,) if owners and end.terms in (("stability",), ("security",)) else ()


def priced(end: SignedPhrase, adjective: Word) -> SignedPhrase:
    """Read "cheaper oil" as oil prices, going down."""
    terms = end.terms if end.noun in VARIABLES else (*end.terms[:-1], singular(end.terms[-1]), "prices")
    return replace(end, terms=terms).moving("down" if adjective.low in ADJECTIVES["cheap"] else "up")


def _qualifiers(phrase: Phrase) -> list[SignedPhrase]:
    noun = phrase.head.noun
    inner = phrase.after(*QUALIFYING.get(noun, "of").split()) if noun in _WANTING else []
    ends = [end for end in ends_of(inner) if _can_qualify(end)]
    # In "the effect of tariffs on demand", nothing is a tariff on demand.
    return [end for end in ends if noun not in NOUNS["levers"] or end.noun not in NOUNS["generic"]][:3]


def _can_qualify(end: SignedPhrase) -> bool:
    if not end.terms or _is_place(end) or end.noun in NOUNS["always_empty"]:
        return False
    return len(end.terms) > 1 or end.noun not in NOUNS["empty"]


def _qualified(end: SignedPhrase, by: SignedPhrase) -> SignedPhrase:
    terms = by.terms[:-1] if len(by.terms) > 1 and by.noun in NOUNS["wrappers"] else by.terms
    if by.noun in NOUNS["labor"] and end.noun in ("shortage", "supply", "demand", "availability"):
        terms = ("labor",)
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
