"""Ids are hashes of their key, so they are the same in every store and after every re-ingestion."""

import re
from hashlib import blake2b

_SHOWN = re.compile(r"([a-z])-([0-7][0-9a-f]{15})")

OBJECT, CLAIM, CHUNK = "o", "c", "p"


def make_id(*parts: object) -> int:
    """Return a 63-bit id, which fits PostgreSQL's ``bigint``."""
    digest = blake2b("\x00".join(map(str, parts)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def show_id(kind: str, number: int) -> str:
    """Return an id as users see it. It is text because JavaScript and spreadsheets round long numbers.

    >>> show_id(OBJECT, 255)
    'o-00000000000000ff'
    """
    return f"{kind}-{number:016x}"


def read_id(kind: str, text: str) -> int | None:
    """Return the number in a shown id, or None if the text is not an id of that kind."""
    found = _SHOWN.fullmatch(text.strip())
    return int(found[2], 16) if found and found[1] == kind else None
