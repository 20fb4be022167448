"""The words that tables use, kept in ``data/``."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from correlator.model.text import fold

_DASHES = str.maketrans("−–—_", "--- ")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


@cache
def data_file(name: str) -> dict[str, Any]:
    """Return one of the TOML files in ``data/``."""
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def word_table(section: str) -> dict[str, str]:
    """Return the meaning of each word in one section of ``cells.toml``."""
    return {word: meaning for meaning, words in data_file("cells")[section].items() for word in words}


def keyword(text: str) -> str:
    """Return a cell as it is looked up.

    >>> keyword(" Autonomous_System. "), keyword("leadsTo")
    ('autonomous system', 'leads to')
    """
    return fold(_CAMEL.sub(" ", text).translate(_DASHES)).rstrip(".")


def is_blank(text: str) -> bool:
    """Whether a cell that is not a name says that there is no value."""
    return keyword(text) in word_table("blanks")
