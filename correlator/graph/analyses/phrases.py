"""The sentences of an analysis, in the language of its question. They are kept in ``phrases_<code>.toml``."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from correlator.graph.analyses.names import is_body
from correlator.language.words.gazetteer import gazetteer
from correlator.language.words.heads import english_head
from correlator.language.words.languages import ENGLISH
from correlator.language.words.themes import theme_title

_EITHER = re.compile(r"\[([^][|]*)\|([^][|]*)\]")
_STATES = ("conditions", "situation")
_PLURAL = re.compile(r"[a-z]+[^isu']s|people|children|women|men")


class Phrases:
    """One language's sentences. ``[one|many]`` in a sentence agrees with its subject.

    >>> say = Phrases("en")
    >>> say("link+", many=True, source=say.listed(["rents", "wages"]), target="inflation")
    'rents and wages raise inflation.'
    """

    def __init__(self, language: str = ENGLISH.code) -> None:
        self.language, self._tables = language, _tables(language)

    def __call__(self, key: str, /, *, many: bool = False, **values: object) -> str:
        template = _EITHER.sub(lambda found: found[1 + many], self._tables["sentences"][key])
        return template.format_map(
            {name: self.number(each) if isinstance(each, int) else each for name, each in values.items()}
        )

    def special(self, kind: str, key: str) -> str:
        """Return the key of a sentence's own form for a kind of subject, where the language has one."""
        return own if (own := f"{kind}_{key}") in self._tables["sentences"] else key

    def table(self, name: str) -> dict[str, Any]:
        return dict(self._tables.get(name, {}))

    def number(self, amount: int) -> str:
        return f"{amount:,}".replace(",", self._tables["sentences"]["thousands"])

    def percent(self, share: float) -> str:
        """Give a share to a tenth of a per cent.

        >>> Phrases().percent(0.14), Phrases("pl").percent(0.1443)
        ('14%', '14,4%')
        """
        return f"{round(100 * share, 1):g}%".replace(".", self("decimal"))

    def warning(self, note: str) -> str:
        """Put a warning about how a question was read into the language. One that is not known stays English."""
        for english, own in self.table("warnings").items():
            if found := re.fullmatch(re.escape(english).replace(r"\{\}", "(.*)"), note):
                return str(own).format(*found.groups())
        return note

    def listed(self, names: Sequence[str], word: str = "and") -> str:
        """Join names as a sentence does. Where one holds the word itself, another joint keeps them apart.

        >>> Phrases().listed(["oil", "gas", "coal"]), Phrases().listed(["food and fuel", "rents"])
        ('oil, gas and coal', 'food and fuel, and rents')
        """
        joint = f" {self(word)} "
        if any(joint in name for name in names):
            joint = self(f"last_{word}")
        return joint.join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

    def counted(self, amount: int, noun: str) -> str:
        """Give a number with its noun. Polish has a third form, for most numbers that end in 2, 3 or 4.

        >>> [Phrases("pl").counted(amount, "document") for amount in (1, 22, 12)]
        ['1 dokument', '22 dokumenty', '12 dokumentów']
        """
        forms = self._tables["nouns"][noun]
        few = amount % 10 in (2, 3, 4) and amount % 100 not in (12, 13, 14)
        return f"{self.number(amount)} {forms[0 if amount == 1 else 1 if few else -1]}"

    def definite(self, name: str) -> str:
        """Give a name the article that English wants before it: "the steel industry"."""
        wants_one = self.language == ENGLISH.code and is_body(name) and name[0].islower()
        return f"the {name}" if wants_one and not name.startswith("the ") else name

    def reduced(self, name: str) -> str:
        """Name a fall in a thing: "reduced harvests", "weakness in the economy"."""
        kind = "body" if is_body(name) else "state" if name.endswith(_STATES) else ""
        return self(self.special(kind, "reduced"), names=name)

    def places(self, label: str) -> str:
        """Put places as a claim shows them, "Germany, Poland", into the language."""
        known = {} if self.language == ENGLISH.code else _place_names(self.language)
        return ", ".join(known.get(each, each) for each in label.split(", "))

    def theme(self, name: str) -> str:
        return theme_title(name, self.language)


def are_many(names: Sequence[str]) -> bool:
    """Whether English names take a plural verb.

    >>> [are_many([name]) for name in ("prices of oil", "access", "crisis", "oil and gas", "Laos")]
    [True, False, False, True, False]
    """
    words = names[0].split() if len(names) == 1 else []
    return not words or words[1:-1] == ["and"] or bool(_PLURAL.fullmatch(words[english_head(words)]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _place_names(language: str) -> dict[str, str]:
    return {
        place.name: name.text
        for place in gazetteer().values()
        for name in reversed(place.names)
        if (name.language, name.kind) == (language, "name")
    }


@cache
def _tables(language: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"phrases_{language}.toml").read_text("utf-8"))
