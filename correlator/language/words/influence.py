"""The verbs that state an influence wherever they stand: in prose, in a table's cell or in a question."""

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
def _lists() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("influence.toml").read_text("utf-8"))
