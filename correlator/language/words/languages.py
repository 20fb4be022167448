"""All that differs between languages, as one value for each."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from threading import Lock

import Stemmer

from correlator.language.words.heads import english_head, polish_head
from correlator.language.words.stems import (
    english_stem,
    irregular_singular,
    plain,
    polish_stem,
    same_polish_word,
)

_POLISH_STEM = 6
_stemming = Lock()


@dataclass(frozen=True)
class Language:
    """How the words of one language are compared."""

    code: str
    """Its ISO 639-1 code, which also names its entries in the word lists."""
    search_stem: Callable[[str], str]
    """What passage search keeps of a folded word. It joins derived words too: "inflation" and "inflate"."""
    noun_stem: Callable[[str], str] = english_stem
    """What the forms of one folded word in a name have in common."""
    same_word: Callable[[str, str], bool] = lambda first, second: True
    """Whether two words with one noun stem really are forms of one word."""
    head_position: Callable[[Sequence[str]], int] = english_head
    """Which word of a name says what kind of thing it is."""
    is_future: Callable[[str], bool] = lambda word: False
    """Whether a verb is in the future tense by its own form, with no word such as "will"."""
    spellings: tuple[str, ...] = ()
    """What a document's ``language`` field may call it, besides its code."""
    pipeline: str | None = None
    """The name of its spaCy model."""
    licence: str | None = None
    """The licence of that model."""
    lemma: Callable[[str], str] = str
    """The form in which a folded word is embedded."""

    @property
    def stop_words(self) -> frozenset[str]:
        """The words too common to tell passages apart."""
        return _stop_words().get(self.code, frozenset())


def _snowball(stemmer: Stemmer.Stemmer, word: str) -> str:
    with _stemming:  # A stemmer keeps its state between calls.
        return str(stemmer.stemWord(word))


def _english_search_stem(word: str) -> str:
    return _snowball(_ENGLISH_STEMMER, irregular_singular(plain(word)))


def _polish_lemma(word: str) -> str:
    from correlator.language.words.polish import dictionary_form

    return dictionary_form(word)


def _polish_search_stem(word: str) -> str:
    # The cut joins derived words, and the forms of names that no dictionary holds.
    return plain(_polish_lemma(word))[:_POLISH_STEM]


def _is_polish_future(word: str) -> bool:
    from correlator.language.words.polish import readings

    # A perfective verb has no present tense: "spowoduje" is "will cause".
    found = [reading for reading in readings(word) if not reading.rare]
    return bool(found) and all(
        each.kind == "fin" and {"perf", "ter"} <= each.features and "imperf" not in each.features
        for each in found
    )


_ENGLISH_STEMMER = Stemmer.Stemmer("english", 0)
ENGLISH = Language(
    "en",
    _english_search_stem,
    spellings=("english", "eng", "angielski"),
    pipeline="en_core_web_md",
    licence="MIT",
    lemma=english_stem,
)
POLISH = Language(
    "pl",
    _polish_search_stem,
    polish_stem,
    same_polish_word,
    polish_head,
    _is_polish_future,
    spellings=("polish", "pol", "polski"),
    pipeline="pl_core_news_md",
    licence="GPL-3.0",
    lemma=_polish_lemma,
)
LANGUAGES = {language.code: language for language in (ENGLISH, POLISH)}
"""The languages that have word lists, and in which claims and questions are read."""


@cache
def language_of(code: str | None) -> Language:
    """Return the language of a code. A text too short to tell has none, and is taken as English.

    Any other language is searched by its own Snowball stemmer, or by whole words where there is none.

    >>> [language_of(code).search_stem("preises") for code in ("de", None, "sw")]
    ['preis', 'preis', 'preises']
    >>> language_of("de").search_stem("häusern"), language_of(None).search_stem("häusern")
    ('haus', 'hausern')
    """
    if not code:
        return ENGLISH
    if code in LANGUAGES:
        return LANGUAGES[code]
    try:
        stemmer = Stemmer.Stemmer(code, 0)
    except (KeyError, UnicodeError):
        return Language(code, plain)
    return Language(code, partial(_stem_then_unaccent, stemmer))


def _stem_then_unaccent(stemmer: Stemmer.Stemmer, word: str) -> str:
    return plain(_snowball(stemmer, word))


def listed_language(code: str | None) -> Language:
    """Return the language whose word lists serve a code: its own, or else English."""
    return LANGUAGES.get(code or "", ENGLISH)


@cache
def _stop_words() -> dict[str, frozenset[str]]:
    lists = tomllib.loads(files(__package__).joinpath("stop_words.toml").read_text("utf-8"))
    return {code: frozenset(words.split()) for code, words in lists.items()}
