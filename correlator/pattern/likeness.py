"""Whether an object's name means what a phrase asks for. No store is involved."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from correlator.language.words.concepts import Concepts, Phrase, Term
from correlator.language.words.stems import same_word

# Gentle, because a match multiplies a path's potential: a well-evidenced chain from "crude oil prices"
# should outrank a thin one from "oil prices".
GROUP = 0.9
NARROWER = 0.75
EACH_FURTHER_QUALIFIER = 0.85
ASPECT = 0.6

_NEGATIONS = frozenset({"non", "not", "no", "excluding", "except", "without", "nie", "bez", "poza"})


class Likeness(NamedTuple):
    """How a name matches a phrase.

    Besides name, group and narrower, the reason may be ``kind`` ("gas prices" for "energy prices") or ``aspect``
    ("oil prices" for "oil"). Those two are often steps on the way to the thing, so they only stand in for it.
    """

    match: float
    reason: str
    reversed: bool = False


def likeness(asked: Phrase, name: Phrase, concepts: Concepts, *, narrower: bool) -> Likeness | None:
    """Return how well a name fits, or None. A named thing is compared with ``narrower`` off.

    >>> from correlator.language.words.concepts import load_concepts
    >>> concepts = load_concepts()
    >>> likeness(concepts.read("hiring"), concepts.read("bezrobocie"), concepts, narrower=True)
    Likeness(match=0.9, reason='group', reversed=True)
    """
    polish = asked.polish or name.polish

    def same_words(wanted: Term, term: Term) -> bool:
        return len(wanted.words) == len(term.words) == 1 and same_word(wanted.words[0], term.words[0], polish)

    def same_group(wanted: Term, term: Term) -> bool:
        if wanted.group is None or term.group is None:
            return same_words(wanted, term)
        if wanted.reversed != term.reversed and not term.is_head:
            return False
        return wanted.group == term.group or (narrower and term.group in concepts.kinds(wanted.group))

    found = [
        _compared(asked, name, _paired(asked.words, name.words, same_words), name.words, grouped=False),
        _compared(asked, name, _paired(asked.terms, name.terms, same_group), name.terms, grouped=True),
    ]
    allowed = {"name", "group", "narrower", "kind"} if narrower else {"name", "group"}
    if fitting := [like for like in found if like and like.reason in allowed]:
        return max(fitting, key=lambda like: like.match)
    head = next((term for term in name.terms if term.is_head), None)
    if narrower and head and head.group in concepts.aspects and any(found):
        like = max(filter(None, found), key=lambda like: like.match)
        return like._replace(reversed=like.reversed != head.reversed)
    return None


def _paired(
    wanted: Sequence[Term], terms: Sequence[Term], same: Callable[[Term, Term], bool]
) -> list[tuple[Term, Term]]:
    """Give each wanted term its own term of the name, or return nothing."""
    left, pairs = list(terms), []
    for one in wanted:
        other = next((term for term in left if same(one, term)), None)
        if other is None:
            return []
        left.remove(other)
        pairs.append((one, other))
    return pairs


def _compared(
    asked: Phrase, name: Phrase, pairs: list[tuple[Term, Term]], terms: Sequence[Term], *, grouped: bool
) -> Likeness | None:
    if not pairs:
        return None
    extra = [term for term in terms if all(term is not other for _, other in pairs)]
    if any(term.words[0] in _NEGATIONS for term in extra) or (extra and name.falling):
        return None
    flips = sum(one.reversed != other.reversed for one, other in pairs) + (asked.falling != name.falling)
    kinds = sum(one.group != other.group for one, other in pairs if one.group and other.group)
    score = GROUP if grouped else 1.0
    heads_agree = any(one.is_head and other.is_head for one, other in pairs)
    if not (extra or kinds):
        # Polish word order is free, and its heads are only guessed.
        if not (heads_agree or asked.polish or name.polish):
            return None
        return Likeness(score, "group" if grouped else "name", flips % 2 == 1)
    interrupted = _is_interrupted(name, pairs, extra)
    if interrupted and grouped:
        return None
    score *= (NARROWER if heads_agree else ASPECT) * EACH_FURTHER_QUALIFIER ** (
        len(extra) + kinds + interrupted - 1
    )
    return Likeness(
        round(score, 4), "aspect" if not heads_agree else "kind" if kinds else "narrower", flips % 2 == 1
    )


def _is_interrupted(name: Phrase, pairs: list[tuple[Term, Term]], extra: list[Term]) -> bool:
    """Whether a word stands amid those asked for, which often changes the thing: "home heating costs"."""
    order = [term.words[0] for term in name.words]
    asked = [at for at, word in enumerate(order) if any(word in other.words for _, other in pairs)]
    amid = order[min(asked, default=0) : max(asked, default=0)]
    return not name.coordinated and any(term.words[0] in amid and not term.is_country for term in extra)
