"""The verbs that state an influence wherever they stand: in prose, in a table's cell or in a question."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

Effect = Literal["up", "down", "causes"]


def influence_verbs(language: str, *effects: Effect) -> list[str]:
    """Return the verbs of ``influence.toml`` that have one of the effects.

    >>> "weigh on" in influence_verbs("en", "down"), "zwiększ*" in influence_verbs("pl", "up", "causes")
    (True, True)
    """
    return [verb.replace("_", " ") for effect in effects for verb in _lists()[language][effect].split()]


@cache
def is_bare_influence(relation_type: str) -> bool:
    """Whether a relation type says only that one thing moves another, so that two of them can disagree.

    >>> [is_bare_influence(word) for word in ("reduces", "weighed on", "zwiększa", "control", "exports")]
    [True, True, True, True, False]
    """
    return relation_type == "control" or bool(_any_verb().fullmatch(relation_type))


@cache
def _any_verb() -> re.Pattern[str]:
    forms = []
    for verb in (verb for language in _lists() for verb in influence_verbs(language, "up", "down", "causes")):
        first, space, rest = verb.partition(" ")
        forms.append(
            first[:-1] + r"\w*"
            if first.endswith("*")
            else f"{first.rstrip('ey')}(?:e|y|[ie]?e?s|.?ed|.?ing)?{space}{rest}"
        )
    return re.compile("|".join(forms))


@cache
def _lists() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("influence.toml").read_text("utf-8"))
