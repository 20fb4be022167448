"""Version numbers, which look alike to every model: "release 12" is no answer about "release 15"."""

import re
from typing import NamedTuple

from correlator.language.words.languages import LANGUAGES

_NUMBER = r"(\d+(?:\.\d+)*)(?![\w%]|[.,]\d)"
_LABELLED = re.compile(rf"\b(?:([^\W\d_]{{2,}})\.?\s+(?:(?:no|nr)\.?\s*)?(v)?|(v)){_NUMBER}", re.IGNORECASE)
_VERSION_WORD = re.compile(
    r"versions?|ver|releases?|rel|editions?|revision|rev|build|wersj\w+|wydani\w+|edycj\w+"
)
_MONTH = re.compile(r"january|february|march|april|may|june|july|august|september|october|november|december")
_YEAR = re.compile(r"(?:19|20)\d\d")
_VERSION = ""


class Version(NamedTuple):
    """A number after a word such as "release", or after a name, which is then its label."""

    label: str
    number: str

    def __str__(self) -> str:
        return f"{self.label} {self.number}".strip()

    @classmethod
    def parse(cls, text: str) -> "Version":
        """Return the version that was printed as this text."""
        label, _, number = text.rpartition(" ")
        return cls(label, number)


def asked_versions(question: str) -> list[Version]:
    """Return the versions that a question names.

    >>> asked_versions("What did release 15 and Python 3.11 change in 2020 for over 40 firms?")
    [Version(label='', number='15'), Version(label='python', number='3.11')]
    """
    stop = {word for language in LANGUAGES.values() for word in language.stop_words}
    return [
        version
        for found, version in _labelled(question)
        if version.label == _VERSION
        or not (
            found[1].islower()
            or version.label in stop
            or _MONTH.fullmatch(version.label)
            or _YEAR.fullmatch(version.number)
        )
    ]


def is_version(number: str, asked: str) -> bool:
    """Whether a number is the version asked for, or a point release of it."""
    return f"{number}.".startswith(f"{asked}.") or asked == f"{number}.0"


def names_version(text: str, asked: Version) -> bool:
    """Whether a text gives the asked number as a version, or after the same name."""
    return any(is_version(number, asked.number) for number in _numbers(text, asked))


def is_other_version(text: str, asked: list[Version]) -> bool:
    """Whether a text is about versions, and none that was asked for.

    >>> fifteen = asked_versions("What is new in release 15?")
    >>> [is_other_version(text, fifteen) for text in ("Release 12 adds 15 tools.", "v15.2 is out.", "No.")]
    [True, False, False]
    """
    if not asked or any(names_version(text, version) for version in asked):
        return False
    # "Releases 12 and 15" labels only its first number.
    listed = re.findall(r"\d(?:\s*,|\s+(?:and|or|to|i|oraz|lub|do))\s+v?(\d+(?:\.\d+)*)", text)
    if any(is_version(number, version.number) for number in listed for version in asked):
        return False
    return any(_numbers(text, version) for version in asked)


def _numbers(text: str, asked: Version) -> list[str]:
    """Return the numbers that stand where the asked one could. "PostgreSQL 15" may be "release 15"."""
    return [
        version.number
        for found, version in _labelled(text)
        if version.label in (asked.label, _VERSION)
        or (asked.label == _VERSION and not found[1].islower() and is_version(version.number, asked.number))
    ]


def _labelled(text: str) -> list[tuple[re.Match[str], Version]]:
    def label(found: re.Match[str]) -> str:
        if found[2] or found[3] or _VERSION_WORD.fullmatch(found[1].lower()):
            return _VERSION
        return found[1].lower()

    return [(found, Version(label(found), found[4])) for found in _LABELLED.finditer(text)]
