"""Who is calling. Only a token says so: no field of a request can name a user or a collection."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from correlator.api.correlator import Correlator
from correlator.model.scope import User
from correlator.store.tokens import find_token, has_tokens


@dataclass(frozen=True)
class Caller:
    """A token's collection, user and rights. With no user it is the store's owner."""

    kb: Correlator
    user: User | None = None
    can_write: bool = True


class Doorkeeper:
    """Lets the owner in without a token only while the server is private and no token has been seen."""

    def __init__(self, kb: Correlator, *, tokens_required: bool) -> None:
        self._kb = kb
        self.tokens_required = tokens_required

    def identify(self, authorization: str | None) -> Caller:
        with self._kb._database.read() as tx:
            if authorization is None and not self.tokens_required:
                # Once required, always required: revoking the last token must not open the door.
                self.tokens_required |= has_tokens(tx)
                if not self.tokens_required:
                    return Caller(self._kb)
            scheme, _, secret = (authorization or "").partition(" ")
            token = find_token(tx, secret.strip()) if scheme.lower() == "bearer" else None
        if token is None:
            detail = (
                "Send a valid token as `Authorization: Bearer TOKEN`. `correlator token create` makes one."
            )
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        self.tokens_required = True
        return Caller(self._kb.collection(token.collection), User(token.user, token.groups), token.can_write)


async def _reader(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


Reader = Annotated[Caller, Depends(_reader)]


async def _writer(caller: Reader) -> Caller:
    if not caller.can_write:
        raise HTTPException(403, "This token may only read. Ask the store's owner for one that may write.")
    return caller


Writer = Annotated[Caller, Depends(_writer)]
