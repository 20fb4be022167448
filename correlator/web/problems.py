"""Every refusal is ``{"detail": "..."}``: one sentence on the cause and the remedy."""

import json
import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel

from correlator.model.errors import CorrelatorError, NotFoundError, UnavailableError

log = logging.getLogger("uvicorn.error")


class Problem(BaseModel):
    """Why a request was refused."""

    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        400: "The request cannot be answered as it stands.",
        401: "The token is missing or not valid.",
        403: "The token lacks the right, or the request comes from another site.",
        404: "The thing named does not exist in the caller's scope.",
        413: "The body is too large.",
        422: "A field is missing, unknown or of the wrong type.",
        503: "The store or a model cannot be reached.",
    }.items()
}


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")


def explain(error: CorrelatorError, *, to_owner: bool) -> tuple[int, str]:
    """Return an error's status and message. Only the owner is told of the server's own folders and hosts."""
    if not isinstance(error, UnavailableError):
        return 404 if isinstance(error, NotFoundError) else 400, str(error)
    log.error("%s", error)
    return 503, str(
        error
    ) if to_owner else "The store or a model cannot be reached. The server's log says why."


def handle_problems(app: FastAPI) -> None:
    @app.exception_handler(CorrelatorError)
    async def refuse(request: Request, error: CorrelatorError) -> Response:
        return refusal(*explain(error, to_owner=request.state.caller.user is None))

    @app.exception_handler(RequestValidationError)
    async def refuse_fields(request: Request, error: RequestValidationError) -> Response:
        faults = (
            f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))[:80]}: {fault['msg']}"
            for fault in error.errors()[:5]
        )
        return refusal(422, "; ".join(faults) + ".")

    @app.exception_handler(Exception)
    async def apologise(request: Request, error: Exception) -> Response:
        return refusal(500, "The server failed. Its log says why.")
