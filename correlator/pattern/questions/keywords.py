"""Bare keywords as ends. Only the store can tell "tariffs hiring" from "arms control"."""

from collections.abc import Iterator
from itertools import combinations, groupby

from correlator.language.words.languages import language_of
from correlator.model.text import fold
from correlator.pattern.questions.tokens import split_question

_MOST_WORDS = 12


def keyword_pairs(text: str, language: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to take keywords for a source and a target, the likeliest first.

    >>> list(keyword_pairs("oil prices and jobs", "en"))
    [('oil prices', 'jobs'), ('oil', 'prices jobs'), ('oil prices', 'jobs')]
    """
    small, tokens = language_of(language).stop_words, split_question(text)
    groups = groupby(tokens, lambda token: token.is_word and fold(token.text) not in small)
    runs = [[token.text for token in group] for telling, group in groups if telling]
    words = [word for run in runs for word in run]
    if len(words) > _MOST_WORDS:
        return
    for first, last in sorted(combinations(range(len(runs)), 2), key=lambda pair: (pair[0], -pair[1])):
        yield " ".join(runs[first]), " ".join(runs[last])
    for at in range(1, len(words)):
        yield " ".join(words[:at]), " ".join(words[at:])
