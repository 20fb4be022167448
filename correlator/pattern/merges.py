"""Names that are probably of one object. Such merges are proposed to the analyst and never made silently."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations

from correlator.language.words.concepts import Concepts, Phrase, load_concepts
from correlator.language.words.senses import polarity_between
from correlator.language.words.stems import english_stem, polish_stem, split_words
from correlator.model.ids import OBJECT, show_id
from correlator.model.merges import ProposedMerge
from correlator.model.text import fold
from correlator.pattern.likeness import likeness
from correlator.pattern.spelling import is_english_word, is_slip
from correlator.store.catalog import Candidate, Catalog

_SCORES = {
    "word forms": 0.95,
    "legal form": 0.9,
    "spelling": 0.8,
    "acronym": 0.7,
    "synonym": 0.6,
    "translation": 0.6,
}
_MOST_OBJECTS = 20_000
_MOST_ALIKE = 12
_LEGAL_FORM = re.compile(
    r",?\s(?:inc|ltd|llc|plc|corp|corporation|co|gmbh|ag|s\.?\s?a|n\.?v|p?jsc|sp\.?\s?z\s?o\.?\s?o)\.?$",
    re.IGNORECASE,
)


def propose_merges(catalog: Catalog, top: int) -> list[ProposedMerge]:
    """Return likely merges among the best-linked objects: the surest first, then the best linked."""
    concepts = load_concepts()
    objects = catalog.best_linked(_MOST_OBJECTS)
    blocks: dict[Hashable, list[int]] = defaultdict(list)
    for position, found in enumerate(objects):
        for key in set(_block_keys(found.name, concepts)):
            blocks[key].append(position)
    pairs = {pair for block in blocks.values() for pair in combinations(block[:_MOST_ALIKE], 2)}

    best: dict[int, tuple[Candidate, Candidate, str]] = {}
    for first, second in sorted(pairs):
        keep, other = objects[first], objects[second]
        # Namesakes were told apart on purpose.
        reason = None if fold(keep.name) == fold(other.name) else _why_same(keep.name, other.name, concepts)
        if reason and (second not in best or _SCORES[reason] > _SCORES[best[second][2]]):
            best[second] = keep, other, reason
    ranked = sorted(best.items(), key=lambda item: (-_SCORES[item[1][2]], item[0]))[:top]
    return [
        ProposedMerge(
            keep.name, other.name, show_id(OBJECT, keep.id), show_id(OBJECT, other.id), _SCORES[why], why
        )
        for _, (keep, other, why) in ranked
    ]


def same_thing(name_a: str, name_b: str) -> bool:
    """Whether two names speak of one thing, from either side, so that a link between them would say nothing.

    >>> same_thing("house prices", "ceny mieszkań"), same_thing("hiring", "layoffs")
    (True, True)
    >>> same_thing("oil prices", "gas prices"), same_thing("Iceland", "Ireland")
    (False, False)
    """
    concepts = load_concepts()
    if likeness(concepts.read(name_a), concepts.read(name_b), concepts, narrower=False):
        return True
    if polarity_between(name_a, name_b):
        return True
    return _why_same(name_a, name_b, concepts) is not None


def _why_same(name_a: str, name_b: str, concepts: Concepts) -> str | None:
    first, second = concepts.read(name_a), concepts.read(name_b)
    if like := likeness(first, second, concepts, narrower=False):
        if like.reversed:
            return None
        if like.reason == "name" and len(concepts.content_words(name_a)) == len(
            concepts.content_words(name_b)
        ):
            return "word forms"
        return "synonym" if first.polish == second.polish else "translation"
    if fold(_LEGAL_FORM.sub("", name_a)) == fold(_LEGAL_FORM.sub("", name_b)):
        return "legal form"
    for short, long in ((name_a, name_b), (name_b, name_a)):
        if _is_acronym(short) and fold(short) == _initials(long, concepts):
            return "acronym"
    return "spelling" if _one_slip_apart(first, second) else None


def _is_acronym(name: str) -> bool:
    return 3 <= len(name) <= 7 and name.isalpha() and name.isupper()


def _initials(name: str, concepts: Concepts) -> str:
    """Only a capitalised name has initials: any three common words would spell some acronym."""
    return "".join(word[0] for word in concepts.content_words(name)) if name[:1].isupper() else ""


def _one_slip_apart(first: Phrase, second: Phrase) -> bool:
    if len(first.words) != len(second.words) or first.polish or second.polish:
        return False
    pairs = [(a.words[0], b.words[0]) for a, b in zip(first.words, second.words, strict=True)]
    differing = [pair for pair in pairs if english_stem(pair[0]) != english_stem(pair[1])]
    if len(differing) != 1:
        return False
    a, b = differing[0]
    listed = {
        word for phrase in (first, second) for term in phrase.terms if term.group for word in term.words
    }
    if min(len(a), len(b)) < 5 or not (a + b).isalpha() or {a, b} <= listed or not is_slip(a, b):
        return False
    return not (is_english_word(a) and is_english_word(b))


def _block_keys(name: str, concepts: Concepts) -> Iterator[Hashable]:
    """Yield keys such that two names of one object share at least one, so that not all pairs are compared."""
    phrase = concepts.read(name)
    stem = polish_stem if phrase.polish else english_stem
    yield frozenset((term.group or stem(term.words[0]), term.reversed) for term in phrase.terms)
    yield frozenset(stem(term.words[0]) for term in phrase.words)
    bare = " ".join(split_words(_LEGAL_FORM.sub("", name)))
    yield bare
    if _is_acronym(name) or len(_initials(name, concepts)) >= 3:
        yield "initials", fold(name) if _is_acronym(name) else _initials(name, concepts)
    if len(bare) <= 40 and not any(letter.isdigit() for letter in bare):
        yield from (bare[:at] + bare[at + 1 :] for at in range(1, len(bare) - 1))
