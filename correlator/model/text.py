"""Text is cleaned once, at the door, and names are compared in one folded form."""

import re
import unicodedata
from typing import Any

_SURROGATE = re.compile("[\ud800-\udfff]")
_LOOKALIKES = str.maketrans({"’": "'", "‘": "'", "\u200b": None, "\ufeff": None, "\xad": None})


def clean(text: str) -> str:
    r"""Return text that PostgreSQL can hold: composed, with no NUL and no lone surrogate.

    >>> clean("oil\x00 price\ud800")
    'oil price'
    """
    text = text.replace("\x00", "")
    return text if text.isascii() else unicodedata.normalize("NFC", _SURROGATE.sub("", text))


def clean_json(value: Any) -> Any:
    """Clean every string in a JSON value, keys included."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, dict):
        return {clean(str(key)): clean_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [clean_json(item) for item in value]
    return value


def tidy(name: str) -> str:
    """Return a name as it is shown: cleaned, with single spaces.

    >>> tidy(" Gas   Price ")
    'Gas Price'
    """
    return " ".join(clean(name).split())


def fold(name: str) -> str:
    """Return a name as it is compared: without case, extra spacing or Unicode variants.

    >>> fold("Gas  Price") == fold("gas price")
    True
    """
    name = clean(name)
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name.translate(_LOOKALIKES))
    return " ".join(name.casefold().split())
