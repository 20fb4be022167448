"""A question as tokens, and what the tagger is told of each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from correlator.language.models.encoder import Encoder
from correlator.language.words.stems import plain
from correlator.model.text import fold

_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]+"|[„“][^”“"]+[”“"])|<[-=]>|[-=]{1,2}>|<[-=]|\.{2,}|(?:[A-Z]\.){2,}|\b(?:St|Mt)\.|"""
    r"""\w+(?:(?:[-'’&/]|(?<=\d)[.,–](?=\d))\w+)*(?:[+%]+|(?<=s)['’])?|\S"""
)
_SAME_MARK = {"→": "->", "=>": "->", "-->": "->", "←": "<-", "<=": "<-", "↔": "<->", "–": "-", "—": "-"}


class Token(NamedTuple):
    """A word, a mark, or a whole phrase in quotes, which the tagger never looks into."""

    text: str
    start: int
    end: int
    quoted: bool = False

    @property
    def is_word(self) -> bool:
        return self.quoted or self.text[0].isalnum()

    @property
    def is_arrow(self) -> bool:
        return _SAME_MARK.get(self.text, self.text) in ("->", "<-", "<->")


def split_question(question: str) -> list[Token]:
    """Return the tokens of a question.

    >>> [token.text for token in split_question('Does "arms control" hit U.S. take-home pay->jobs?')]
    ['Does', '"arms control"', 'hit', 'U.S.', 'take-home', 'pay', '->', 'jobs', '?']
    """
    return [Token(found[0], *found.span(), bool(found["quoted"])) for found in _TOKEN.finditer(question)]


def features(token: Token) -> list[str]:
    """Return a token's shape and endings, and last the two features that say which word it is."""
    if token.quoted:
        return ["shape:quoted"]
    text = _SAME_MARK.get(token.text, token.text)
    word = re.sub(r"\d", "0", plain(fold(text)).replace("’", "'"))
    case = "upper" if text.isupper() else "title" if text[0].isupper() else "lower"
    shape = f"shape:{case if token.is_word else 'mark'}{'-' if '-' in word[1:] else ''}"
    return [shape, *(f"end{size}:{word[-size:]}" for size in (1, 2, 3)), f"start:{word[:5]}", f"word:{word}"]


def token_states(encoder: Encoder, tokens: Sequence[Token]) -> NDArray[np.float32]:
    """Return each token's meaning in its sentence: the encoder's mean state over its pieces, standardised."""
    words = ["X" if token.quoted else _SAME_MARK.get(token.text, token.text) for token in tokens]
    encoding = encoder.tokenizer.encode([word[:30] for word in words], is_pretokenized=True)
    encoding.truncate(encoder.max_tokens)
    pieces = encoder.run(encoding)
    states = np.zeros((len(tokens), pieces.shape[1]), np.float32)
    for piece, at in zip(pieces, encoding.word_ids, strict=True):
        if at is not None:
            states[at] += piece
    return np.asarray(states / (states.std(axis=1, keepdims=True) + 1e-6), np.float32)
