"""Finding the passages that hold given words, with no model and no search index."""

import re

from correlator.model.text import fold

_WORD = re.compile(r"\w+")
_ENDING = re.compile(r"(?<=...)(?:ach|ami|ego|ych|ów|om|ies|es|s|[aeiouyąę]+)$")
_KEPT_LETTERS = 7


def word_roots(text: str) -> list[str]:
    """Return a text's words without their commonest English and Polish endings.

    >>> word_roots("Oil prices"), word_roots("cenach ropy")
    (['oil', 'pric'], ['cen', 'rop'])
    """
    return [_ENDING.sub("", word)[:_KEPT_LETTERS] for word in _WORD.findall(fold(text))]
