"""Tokens, by which the server knows who calls it."""

import datetime as dt
from dataclasses import dataclass

from correlator.model.values import Items, Value


@dataclass(frozen=True)
class Token(Value):
    """What the bearer of one token may do."""

    id: str
    user: str
    collection: str
    groups: list[str]
    can_write: bool
    created: dt.date


@dataclass(frozen=True)
class NewToken(Token):
    """A token with its secret, which is not stored and cannot be shown again."""

    secret: str


@dataclass(frozen=True)
class Tokens(Items[Token]):
    """The tokens of every collection in a store."""
