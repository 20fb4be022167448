"""Matches the words of a question against the forms in ``questions.toml``, in every way that they fit."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from correlator.language.words.stems import plain
from correlator.model.text import fold

_TOKEN = re.compile(r'"([^"]+)"|[„“]([^”“]+)[”“]|(->|=>|→|(?:(?!->|=>|→)\S)+)')
_YEAR = re.compile(r"(?:19|20)\d\d")
_SLOTS = ("A", "B")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Word:
    """A word as typed, and as forms see it. Quoted text is one word, which no form mistakes for its own."""

    text: str
    key: str
    trail: str = ""
    """The punctuation that follows it."""

    @property
    def comma(self) -> bool:
        """Whether it ends an item of a list."""
        return self.trail.endswith((",", ";"))


@dataclass(frozen=True, slots=True)
class _Step:
    """One place in a form: any of these words, beginnings or lists."""

    words: frozenset[str]
    beginnings: tuple[str, ...]
    lists: tuple[str, ...]
    optional: bool
    slot: str | None


def split_question(question: str) -> list[Word]:
    """Return a question's words without the punctuation between them."""
    words = []
    for found in _TOKEN.finditer(question):
        if found[3] is None:
            words.append(Word(found[1] or found[2], ""))
            continue
        text = found[3].rstrip("?!,;:")
        if found.end() == len(question) and text.count(".") == 1:
            text = text.removesuffix(".")
        trail = found[3][len(text) :]
        if text:
            words.append(Word(text, plain(fold(text)), trail))
        elif words:
            words[-1] = Word(words[-1].text, words[-1].key, trail)
    return words


class Matcher:
    """The forms, tried on one question."""

    def __init__(self, words: Sequence[Word]) -> None:
        self._keys = [word.key for word in words]
        self._words = words
        self._ends: dict[tuple[str, int], list[int]] = {}

    def fits(self) -> Iterator[dict[str, Span]]:
        """Yield where A and B stand, for each way in which a form covers the whole question."""
        for form in _grammar()[0]:
            yield from self._fits(form, 0, {})

    def ends(self, name: str, start: int) -> list[int]:
        """Return where a phrase of a list that begins at ``start`` may end, the longest first."""
        if start >= len(self._keys):
            return []
        if name == "year":
            return [start + 1] if _YEAR.fullmatch(self._keys[start]) else []
        if (name, start) not in self._ends:
            found: set[int] = set()
            for phrase in _beginning_with(name, self._keys[start]):
                reached = [start]
                for step in phrase:
                    if not (reached := [end for at in reached for end in self._after(step, at)]):
                        break
                found.update(reached)
            self._ends[name, start] = sorted(found - {start}, reverse=True)
        return self._ends[name, start]

    def _asks(self, at: int) -> bool:
        """Whether a question word stands here, as against a name such as WHO or Acme Co."""
        text = self._words[at].text
        is_plain = text.islower() or (at == 0 and text[1:].islower())
        return is_plain and bool(self.ends("asking", at))

    def _after(self, step: _Step, at: int) -> list[int]:
        ends = [end for name in step.lists for end in self.ends(name, at)]
        if at < len(self._keys) and (
            self._keys[at] in step.words or self._keys[at].startswith(step.beginnings)
        ):
            ends.append(at + 1)
        return [*ends, at] if step.optional else ends

    def _fits(self, steps: Sequence[_Step], at: int, slots: dict[str, Span]) -> Iterator[dict[str, Span]]:
        if not steps:
            if at == len(self._keys):
                yield slots
        elif slot := steps[0].slot:
            for end in range(at + 1, len(self._keys) + 1):
                if self._asks(end - 1):
                    break
                yield from self._fits(steps[1:], end, slots | {slot: (at, end)})
        else:
            for end in self._after(steps[0], at):
                yield from self._fits(steps[1:], end, slots)


@cache
def _grammar() -> tuple[list[list[_Step]], dict[str, list[list[_Step]]]]:
    data = tomllib.loads(files(__package__).joinpath("questions.toml").read_text("utf-8"))
    forms = [_steps(form) for forms in data["forms"].values() for form in forms]
    return forms, {
        name: [_steps(phrase) for phrase in text.split(",")] for name, text in data["lists"].items()
    }


@lru_cache(maxsize=50_000)
def _beginning_with(name: str, key: str) -> list[list[_Step]]:
    """Return the phrases of a list that can begin with a word, so that matching skips the rest."""
    if name == "year":
        return [[]] if _YEAR.fullmatch(key) else []
    return [phrase for phrase in _grammar()[1][name] if _can_begin(phrase, key)]


def _can_begin(phrase: list[_Step], key: str) -> bool:
    for step in phrase:
        if (
            key in step.words
            or key.startswith(step.beginnings)
            or any(_beginning_with(name, key) for name in step.lists)
        ):
            return True
        if not step.optional:
            break
    return False


def _steps(phrase: str) -> list[_Step]:
    steps = []
    for written in phrase.split():
        choices = written.removesuffix("?").split("|")
        steps.append(
            _Step(
                words=frozenset(form for choice in choices for form in _tenses(choice)),
                beginnings=tuple(choice[:-1] for choice in choices if choice.endswith("*")),
                lists=tuple(choice[1:] for choice in choices if choice.startswith("@")),
                optional=written.endswith("?"),
                slot=written if written in _SLOTS else None,
            )
        )
    return steps


def _tenses(choice: str) -> list[str]:
    if not choice.endswith("~"):
        return [] if choice.startswith("@") else [choice]
    verb = choice[:-1]
    stems = [verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)]
    return [verb, verb + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]
