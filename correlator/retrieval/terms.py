"""Words as BM25 counts them: English stems and Polish dictionary forms, without stop words."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from correlator.language.words.languages import ENGLISH, language_of
from correlator.model.text import fold

TERM = np.dtype("<u4")
"""A term is stored as its checksum. The rare collision only adds a stray candidate."""

_WORD = re.compile(
    r"[\u3040-\u30ff\u4e00-\u9fff]|v?\d+(?:\.\d+)+|[^\W_\u3040-\u30ff\u4e00-\u9fff]+(?:\+\+|#)?"
)
_VERSION = re.compile(r"v\d[\d.]*")


def words(text: str) -> list[str]:
    """Return a text's folded words. Nothing in it is an operator.

    >>> words('Oil/gas, C++ AND (release "v15.2')
    ['oil', 'gas', 'c++', 'and', 'release', 'v15.2']
    """
    return _WORD.findall(fold(text))


def written_words(text: str) -> list[re.Match[str]]:
    """Return a text's words with their capitals and their places."""
    return list(_WORD.finditer(text))


def stop_words(language: str | None) -> frozenset[str]:
    """Return the stop words of a language, given by its code."""
    return language_of(language).stop_words


@lru_cache(maxsize=500_000)
def stem(word: str, language: str | None) -> str:
    """Return what the forms of a folded word share.

    >>> stem("prices", "en"), stem("cenami", "pl"), stem("v15", "en")
    ('price', 'cena', '15')
    """
    if _VERSION.fullmatch(word):
        return word[1:]
    if not word.isalpha():
        return word
    return language_of(language).search_stem(word)


def stems(text: str, language: str | None) -> list[str]:
    """Return the stems of a text's words that carry meaning, in order."""
    stop = stop_words(language)
    return [stem(word, language) for word in words(text) if word not in stop]


def term(stemmed: str) -> int:
    """Return the number under which a stem is stored."""
    return zlib.crc32(stemmed.encode())


def packed_terms(text: str, language: str | None) -> bytes:
    """Return a passage's terms as they are stored."""
    return np.array(list(map(term, stems(text, language))), TERM).tobytes()


def question_terms(question: str, language: str | None, languages: Iterable[str | None]) -> list[set[int]]:
    """Return, for each word of a question, the terms that it has in passages of the given languages."""
    analyses = {language_of(each).code for each in languages} or {ENGLISH.code}
    stop = stop_words(language) if language else frozenset().union(*map(stop_words, analyses))
    forms = {frozenset(stem(word, each) for each in analyses) for word in words(question) if word not in stop}
    return [set(map(term, each)) for each in sorted(forms, key=sorted)]
