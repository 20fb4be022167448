"""The head of a name: the word that says what kind of thing it is."""

import re
from collections.abc import Sequence

from correlator.language.words.stems import plain

_ENGLISH_PREPOSITIONS = frozenset(
    {"of", "for", "in", "on", "to", "from", "at", "with", "by", "among", "over", "about"}
)
_POLISH_ADJECTIVE = re.compile(r"..(?:ow|[czljtw]n|[sc]k)(?:a|e|y|i|ie|i?ej|i?ego|[iy]ch|[iy]mi?)$")


def english_head(words: Sequence[str]) -> int:
    """Return the position of the head among folded words: the last before any preposition.

    >>> english_head(["crude", "oil", "prices"]), english_head(["price", "of", "oil"])
    (2, 0)
    """
    return next((at for at, word in enumerate(words[1:]) if word in _ENGLISH_PREPOSITIONS), len(words) - 1)


def polish_head(words: Sequence[str]) -> int:
    """Return the position of the head among folded words: the first that is no adjective.

    >>> polish_head(["hurtowe", "ceny", "energii"])
    1
    """
    return next((at for at, word in enumerate(words) if not _POLISH_ADJECTIVE.search(plain(word))), 0)
