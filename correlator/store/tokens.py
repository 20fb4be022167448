"""The tokens table. It holds each secret's hash, never the secret."""

import secrets
from hashlib import sha256
from typing import Any

from correlator.model.errors import CorrelatorError, NotFoundError
from correlator.model.scope import User
from correlator.model.text import tidy
from correlator.model.tokens import NewToken, Token, Tokens
from correlator.store.transaction import Transaction

_FIELDS = "id, user_name, collection, groups, can_write, created"


def add_token(tx: Transaction, user: User, collection: str, can_write: bool) -> NewToken:
    if not user.name:
        raise CorrelatorError("A token needs a user's name, which is recorded with their verdicts.")
    secret = f"cor_{secrets.token_urlsafe(32)}"
    row = tx.row(
        "INSERT INTO tokens (hash, id, user_name, collection, groups, can_write) "
        f"VALUES (%s, %s, %s, %s, %s, %s) RETURNING {_FIELDS}",
        [_hash(secret), f"t-{secrets.token_hex(5)}", user.name, collection, list(user.groups), can_write],
    )
    fields: list[Any] = [*row, secret]
    return NewToken(*fields)


def list_tokens(tx: Transaction) -> Tokens:
    return Tokens([Token(*row) for row in tx.rows(f"SELECT {_FIELDS} FROM tokens ORDER BY 3, 2, 6, 1")])


def remove_token(tx: Transaction, token_id: str) -> Token:
    row = tx.row(f"DELETE FROM tokens WHERE id = %s RETURNING {_FIELDS}", [tidy(token_id)])
    if row is None:
        raise NotFoundError("No token has that id. `correlator token list` shows the ids.")
    return Token(*row)


def find_token(tx: Transaction, secret: str) -> Token | None:
    row = tx.row(f"SELECT {_FIELDS} FROM tokens WHERE hash = %s", [_hash(secret)])
    return Token(*row) if row else None


def has_tokens(tx: Transaction) -> bool:
    return bool(tx.value("SELECT EXISTS (SELECT FROM tokens)"))


def _hash(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
