"""The vocabulary of one kind of reporting, which a user may choose: ``[vocabulary] subject = "us-economy"``."""

import tomllib
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files

from correlator.language.words.vocabulary import VOCABULARY_KEYS
from correlator.model.errors import CorrelatorError
from correlator.runtime.config import config_path, section


@dataclass(frozen=True, eq=False)
class Subject:
    """What only suits some English texts. ``subjects/us-economy.toml`` explains the parts."""

    heading_words: frozenset[str] = frozenset()
    fixed_phrases: frozenset[str] = frozenset()
    sector_of_word: dict[str, str] = field(default_factory=dict)
    sector_of_heading: dict[str, str] = field(default_factory=dict)
    names: dict[tuple[str | None, str], str] = field(default_factory=dict)
    """What a bare noun means, by sector and noun."""


def chosen_subject() -> Subject:
    """Return the subject that the settings name, or an empty one."""
    return _load(section("vocabulary", VOCABULARY_KEYS).get("subject"))


@lru_cache(maxsize=4)
def _load(name: str | None) -> Subject:
    if name is None:
        return Subject()
    known = {
        each.name.removesuffix(".toml"): each for each in files(__package__).joinpath("subjects").iterdir()
    }
    if name not in known:
        raise CorrelatorError(
            f"{config_path()}: subject in [vocabulary] cannot be {name!r}. There is: {', '.join(sorted(known))}."
        )
    data = tomllib.loads(known[name].read_text("utf-8"))
    sectors = data["sectors"]
    by_word, by_heading = (
        {word: sector for sector, entry in sectors.items() for word in entry.get(key, "").split()}
        for key in ("words", "headings")
    )
    return Subject(
        frozenset(data["heading_words"].split()),
        frozenset(data["fixed_phrases"]),
        by_word,
        by_heading,
        {(sector, noun): full for sector, entry in sectors.items() for noun, full in entry["names"].items()},
    )
