"""Word lists and patterns, kept as TOML files beside each language's rules."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def load_lexicon(language: str, name: str) -> dict[str, Any]:
    """Return the tables of ``extract/<language>/<name>.toml``."""
    return tomllib.loads(files("correlator.extract").joinpath(language, f"{name}.toml").read_text("utf-8"))
