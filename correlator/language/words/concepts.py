"""Reads a name as concepts, so that "ceny mieszkań" and "house prices" come out the same."""

from dataclasses import dataclass
from functools import lru_cache

from correlator.language.words.countries import country_names
from correlator.language.words.languages import ENGLISH, LANGUAGES, POLISH
from correlator.language.words.stems import (
    plain,
    spelled_polish,
    split_words,
)
from correlator.language.words.vocabulary import Entries, Override, PhraseIndex, override, read_vocabulary
from correlator.model.errors import CorrelatorError

_MEMBER_FIELDS = tuple(f"{code}{role}" for role in ("", "_reversed", "_modifier") for code in LANGUAGES)
_FIELDS = {"words": tuple(LANGUAGES), "groups": (*_MEMBER_FIELDS, "kinds", "like", "unlike")}
COUNTRY = "country:"
_AND = frozenset({"and", "i", "oraz"})


@dataclass(frozen=True, slots=True)
class Term:
    """One word, or the words of one member of a group."""

    words: tuple[str, ...]
    is_head: bool
    group: str | None = None
    reversed: bool = False

    @property
    def is_country(self) -> bool:
        """Whether it names a country."""
        return self.group is not None and self.group.startswith(COUNTRY)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A name without its small words, both word by word and with the members of groups recognised."""

    words: tuple[Term, ...]
    terms: tuple[Term, ...]
    polish: bool
    falling: bool
    """It speaks of a fall in the thing: "lower prices"."""
    coordinated: bool
    """It joins things, as "oil and gas prices" does."""


def concept_tables(own: Override | None) -> dict[str, Entries]:
    """Return the tables of ``concepts.toml``, with the user's over them and one group for each country."""
    tables = read_vocabulary("concepts", own, _FIELDS)
    if own:  # A group that the user has replaced is all theirs: no built-in group is like it any more.
        built_in = read_vocabulary("concepts", None, _FIELDS)["groups"]
        replaced = {group for group, entry in built_in.items() if tables["groups"][group] != entry}
        for group in built_in.keys() - replaced:
            entry = tables["groups"][group]
            entry |= {key: sorted(set(entry[key]) - replaced) for key in ("like", "unlike")}
    groups = tables["groups"] | {COUNTRY + code: names for code, names in country_names().items()}
    for group, entry in groups.items():
        for field, called in (("kinds", "has the kind"), ("like", "is like"), ("unlike", "is unlike")):
            if unknown := [other for other in entry.get(field, []) if other not in groups]:
                raise CorrelatorError(
                    f"The concept group {group!r} {called} {unknown[0]!r}, which is no group. Add it."
                )
    return tables | {"groups": groups}


def _for_questions(groups: Entries) -> Entries:
    """Fold each group that is ``like`` or ``unlike`` another into that one."""
    folded: Entries = {}
    for group, entry in groups.items():
        wider = folded.setdefault([*entry.get("like", []), *entry.get("unlike", []), group][0], {})
        wider.setdefault("kinds", []).extend(entry.get("kinds", []))
        for field in _MEMBER_FIELDS:
            is_reversed = field.endswith("reversed") != bool(entry.get("unlike"))
            wider.setdefault(field[:2] + "_reversed" * is_reversed, []).extend(entry.get(field, []))
    return folded


class Concepts:
    """The concept groups as questions see them, which is more loosely than objects are told apart."""

    def __init__(self, own: Override | None) -> None:
        tables = concept_tables(own)
        self._groups = _for_questions(tables["groups"])
        self._small = frozenset(word for words in tables["words"]["small"].values() for word in words)
        self._roles = {
            (language, LANGUAGES[language].noun_stem(word)): (role, word)
            for role in ("measure", "up", "down")
            for language, words in tables["words"][role].items()
            for word in words
        }
        self._index = PhraseIndex[tuple[str, bool]](self._small)
        for group, entry in self._groups.items():
            for field in _MEMBER_FIELDS:
                for member in entry.get(field, []):
                    self._index.add(member, field[:2], (group, field.endswith("reversed")))
        aspects = (
            found for word in tables["words"]["aspect"]["en"] for found in self._index.find([word], ["en"])
        )
        self.aspects = frozenset(found.value[0] for found in aspects)
        self.read = lru_cache(maxsize=100_000)(self._read)
        self.kinds = lru_cache(maxsize=None)(self._kinds)
        self.direction = lru_cache(maxsize=100_000)(self._direction)

    def _direction(self, word: str) -> int:
        """Return 1 for a folded word such as "rising", -1 for one such as "spadek", and otherwise 0."""
        return {"up": 1, "down": -1}.get(self._role(word), 0)

    def content_words(self, text: str) -> list[str]:
        """Return the folded words of a text but for the small ones."""
        return [word for word in split_words(text) if word not in self._small]

    def members(self, group: str) -> list[str]:
        """Return every phrase of a group and of its kinds."""
        return [
            member
            for name in (group, *sorted(self.kinds(group)))
            for field, members in self._groups[name].items()
            if field != "kinds"
            for member in members
        ]

    def phrases(self, language: str) -> list[tuple[str, str]]:
        """Return every group's own phrases in one language, each with its group. Countries are left out."""
        return [
            (member, group)
            for group, entry in self._groups.items()
            if not group.startswith(COUNTRY)
            for member in (*entry[language], *entry[f"{language}_reversed"])
        ]

    def _kinds(self, group: str) -> frozenset[str]:
        found: set[str] = set()
        waiting = [group]
        while waiting:
            new = set(self._groups[waiting.pop()]["kinds"]) & self._groups.keys() - found
            found |= new
            waiting += new
        return frozenset(found - {group})

    def _role(self, word: str) -> str:
        for code, language in LANGUAGES.items():
            listed = self._roles.get((code, language.noun_stem(word)))
            if listed and language.same_word(word, listed[1]):
                return listed[0]
        return ""

    def _read(self, text: str) -> Phrase:
        written = split_words(text)
        # "A" in "vitamin A" and "I" in "Nord Stream I" are not small words.
        kept = [at for at, word in enumerate(written) if word not in self._small or at == len(written) - 1]
        words = [written[at] for at in kept]
        polish = self._is_polish(words)
        members = self._members_among(words, polish)

        listed = {at for positions in members for at in positions}
        edges = {0, len(words) - 1} if "-" not in text else set()
        roles = {at: self._role(word) for at, word in enumerate(words) if at not in listed}
        idle = {at for at, role in roles.items() if role == "measure" or (role and at in edges)}
        if len(idle) == len(words):
            idle = set()
        if not words:
            return Phrase((), (), polish, False, False)

        said = [at for at in range(len(written)) if at not in {kept[position] for position in idle}]
        while said[0] not in kept:
            del said[0]
        chosen = said[(POLISH if polish else ENGLISH).head_position([written[at] for at in said])]
        head = max(position for position, at in enumerate(kept) if at <= chosen and position not in idle)

        single = {at: Term((word,), at == head) for at, word in enumerate(words) if at not in idle}
        terms = [term for at, term in single.items() if at not in listed]
        # "COVID pandemic" says one thing twice.
        together: dict[tuple[str, bool], tuple[int, ...]] = {}
        for positions, member in members.items():
            together[member] = together.get(member, ()) + positions
        for (group, is_reversed), positions in together.items():
            terms.append(Term(tuple(words[at] for at in positions), head in positions, group, is_reversed))
        falling = any(roles[at] == "down" for at in idle)
        return Phrase(tuple(single.values()), tuple(terms), polish, falling, not _AND.isdisjoint(written))

    def _is_polish(self, words: list[str]) -> bool:
        def listed(language: str) -> set[int]:
            return {at for found in self._index.find(words, [language]) for at in found.positions}

        english, accented = listed(ENGLISH.code), not all(word == plain(word) for word in words)
        others = [word for at, word in enumerate(words) if at not in english]
        spelled = any(map(spelled_polish, others))
        # Otherwise "energy" would load the Polish dictionary, only to be told from "energia".
        if not (accented or spelled or any(self._index.may_hold(word, POLISH.code) for word in others)):
            return False
        polish = listed(POLISH.code)
        return spelled if len(english) == len(polish) else len(polish) > len(english) or accented

    def _members_among(self, words: list[str], polish: bool) -> dict[tuple[int, ...], tuple[str, bool]]:
        members: dict[tuple[int, ...], tuple[str, bool]] = {}
        taken: set[int] = set()
        for found in self._index.find(words, ("pl", "en") if polish else ("en",)):
            if taken.isdisjoint(found.positions):
                taken.update(found.positions)
                members[found.positions] = found.value
        return members


def load_concepts() -> Concepts:
    """Return the concept groups in force."""
    return _load(override("concepts"))


_load = lru_cache(maxsize=2)(Concepts)
