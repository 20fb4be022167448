"""From the names in a text to the passages in scope that are about them, or mention them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from correlator.model.text import fold
from correlator.retrieval.bm25 import Rows
from correlator.retrieval.corpus import Selection
from correlator.retrieval.mentions import named_things
from correlator.retrieval.terms import stem, stop_words, term, written_words

_LONGEST_TITLE = 14
"""Words."""
_MOST_NAMES = 40
_GOES_ON = re.compile(r" (?:(?:the|of|de|von|van) )?(.)")
_LEAST_CAPITALISED = 0.6


@dataclass(frozen=True)
class Named:
    """A name as it is written, and the rows that it leads to."""

    name: str
    rows: Rows
    bearers: int = 1
    """How many documents in scope bear the title."""


def titles_in(selection: Selection, text: str, language: str | None) -> Iterator[Named]:
    """Yield, for each title that a text names, the rows of each document in scope that bears it.

    The longest title wins. It must be written as a name, unless the whole text is without capitals.
    """
    found = written_words(text)
    folded = [fold(word[0]) for word in found]
    stemmed, stop = [stem(word, language) for word in folded], stop_words(language)
    caseless, start = text[1:] == text[1:].lower(), 0
    while start < len(found):
        step = 1
        ends = range(min(len(found), start + _LONGEST_TITLE), start, -1)
        for end in ends if caseless or not found[start][0][0].islower() else ():
            bearers = selection.corpus.titled.get(" ".join(stemmed[start:end]), ())
            documents = [document for document in bearers if selection.documents[document]]
            name = text[found[start].start() : found[end - 1].end()]
            if not documents or (end - start < 3 and stop.issuperset(folded[start:end])):
                continue
            if end - start == 1:
                before, after = text[: found[start].start()], text[found[start].end() :][:20]
                in_longer_name = (goes_on := _GOES_ON.match(after)) and goes_on[1].isupper()
                doubtful = caseless or before.rstrip()[-1:] in ("", ".", "?", "!")
                if name.isdigit() or in_longer_name or (doubtful and not _is_name(selection, stemmed[start])):
                    continue
            for document in documents:
                rows = selection.corpus.rows_in(document)
                yield Named(name, rows[selection.rows[rows]], len(documents))
            step = end - start
            break
        start += step


def mentions_of(selection: Selection, text: str, language: str | None) -> Iterator[Named]:
    """Yield each name in a text with the rows in scope that mention it."""
    names = dict(list(named_things(text, language).items())[:_MOST_NAMES])
    for key, rows in _mentioning(selection, list(names)).items():
        if len(rows) and (" " in key or _is_name(selection, key, len(rows))):
            yield Named(names[key], rows)


def _mentioning(selection: Selection, keys: list[str]) -> dict[str, Rows]:
    found = selection.tx.rows(
        "SELECT (SELECT string_agg(int8send(chunk_id), '') FROM chunk_words WHERE mentions @> ARRAY[key]) AS ids "
        "FROM unnest(%s::text[]) WITH ORDINALITY AS wanted (key, place) ORDER BY place",
        [keys],
    )
    ids = (np.frombuffer(row.ids or b"", ">i8") for row in found)
    return {key: np.sort(selection.rows_of(each)) for key, each in zip(keys, ids, strict=True)}


def _is_name(selection: Selection, key: str, mentioned: int | None = None) -> bool:
    """Whether a lone word is mostly written with a capital in scope, as "Gazprom" is and "Prices" is not."""
    mentioned = len(_mentioning(selection, [key])[key]) if mentioned is None else mentioned
    return mentioned >= _LEAST_CAPITALISED * selection.corpus.postings.count([term(key)], selection.rows)
