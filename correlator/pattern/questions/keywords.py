"""What only the store's names can settle: that "tariffs hiring" is two things, and "arms control" one."""

from collections.abc import Iterator
from itertools import combinations, groupby

from correlator.language.words.languages import language_of
from correlator.model.text import fold
from correlator.pattern.questions.question import Question
from correlator.pattern.questions.tokens import split_question
from correlator.store.catalog import Catalog

_MOST_WORDS, _LONGEST_NAME, _MOST_TOKENS = 12, 8, 40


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


def with_names_quoted(catalog: Catalog, question: Question) -> str | None:
    """Return the question with quotes around the objects' names that its ends tore apart or missed, if any."""
    text, tokens = question.text, split_question(question.text)[:_MOST_TOKENS]
    runs = (tokens[at : at + size] for at in range(len(tokens)) for size in range(1, _LONGEST_NAME + 1))
    # A name may begin or end with a mark, as "#MeToo" and "Police (Iran)" do.
    spans = sorted(
        {
            (run[0].start, run[-1].end)
            for run in runs
            if any(token.is_word for token in run) and not (run[0].quoted or run[-1].quoted)
        }
    )
    found = catalog.by_names([fold(text[start:end]) for start, end in spans])
    names = {name for each in found for name in each.names}
    ends = [fold(end.words) for end in (*question.sources, *question.targets, *question.via)]
    taken: list[tuple[int, int]] = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if fold(text[start:end]) in names and all(end <= a or b <= start for a, b in taken):
            taken.append((start, end))
    # A name within an end stays there: "South Sudan" is not Sudan.
    torn = [span for span in taken if not any(fold(text[slice(*span)]) in each for each in ends)]
    for start, end in sorted(torn, reverse=True):
        text = f'{text[:start]}"{text[start:end]}"{text[end:]}'
    return text if torn else None
