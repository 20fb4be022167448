"""Names to offer: while one is being typed, and when a phrase matched nothing."""

from correlator.language.words.stems import plain, split_words
from correlator.model.limits import MAX_NAME_LENGTH
from correlator.model.text import fold
from correlator.pattern import lookup
from correlator.pattern.ends import Grounded, best_first
from correlator.store.catalog import MOST_CANDIDATES, Candidate, Catalog

# Any two names of a language have about half their letters in common, and among thousands some have two thirds.
_LEAST_SIMILARITY = 70
_MOST_WORDS = 8


def complete(catalog: Catalog, prefix: str, top: int) -> list[Grounded]:
    """Return the objects with words that begin as typed: whole names first, then the best linked."""
    typed = fold(prefix)[:MAX_NAME_LENGTH]
    words = split_words(typed)[:_MOST_WORDS]
    if not typed:
        return [Grounded(found.id, found.name) for found in catalog.best_linked(top)]
    candidates = catalog.by_words(lookup.all_of(map(lookup.starting, words)), max(top, 200))
    exact = catalog.by_names([typed])
    candidates.sort(key=lambda found: not any(plain(name).startswith(plain(typed)) for name in found.names))
    offered = {found.id: Grounded(found.id, found.name) for found in (*sorted(exact), *candidates)}
    return list(offered.values())[:top]


def near_names(catalog: Catalog, text: str, top: int = 5) -> list[Grounded]:
    """Return the names that look most like a text."""
    from rapidfuzz import fuzz

    typed = plain(fold(text)[:MAX_NAME_LENGTH])
    words = [word for word in split_words(typed) if len(word) > 2][:_MOST_WORDS] or split_words(typed)[:1]

    def scored(candidates: list[Candidate]) -> list[Grounded]:
        near = []
        for found in candidates:
            score = max(
                max(fuzz.ratio(typed, name), _sharing(words, name)) for name in map(plain, found.names)
            )
            if score >= _LEAST_SIMILARITY:
                near.append(Grounded(found.id, found.name, round(score / 100, 2), "spelling"))
        return near

    near = scored(catalog.by_words(lookup.any_of(lookup.starting(word[:3]) for word in words)))
    if len(near) < top:
        # The slip may be in the first letters, where the index cannot help.
        near += scored(catalog.best_linked(MOST_CANDIDATES))
    return best_first(near)[:top]


def _sharing(words: list[str], name: str) -> float:
    """Score a name by the words it shares, which letters alone miss: "Sudan" in "Republic of South Sudan"."""
    theirs = name.split()
    shared = sum(len(word) for word in words if word in theirs)
    return _LEAST_SIMILARITY + 25 * shared / max(len(name), sum(map(len, words))) if shared else 0
