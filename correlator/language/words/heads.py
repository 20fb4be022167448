"""The head of a name: the word that says what kind of thing it is."""

import re
from collections.abc import Sequence

from correlator.language.words.stems import plain

_ENGLISH_PREPOSITIONS = frozenset(
    {"of", "for", "in", "on", "to", "from", "at", "with", "by", "among", "over", "about"}
)
_POLISH_ADJECTIVE = re.compile(r"..(?:ow|[czljtw]n|[sc]k)(?:a|e|y|i|ie|i?ej|i?ego|[iy]ch|[iy]mi?)$")


def head_position(words: Sequence[str], polish: bool) -> int:
    """Return the position of the head among folded words.

    In English it is the last word before any preposition, in Polish the first that is no adjective.

    >>> head_position(["crude", "oil", "prices"], False), head_position(["price", "of", "oil"], False)
    (2, 0)
    >>> head_position(["hurtowe", "ceny", "energii"], True)
    1
    """
    if polish:
        return next((at for at, word in enumerate(words) if not _POLISH_ADJECTIVE.search(plain(word))), 0)
    return next((at for at, word in enumerate(words[1:]) if word in _ENGLISH_PREPOSITIONS), len(words) - 1)
