"""Corrects an LLM server's HTTP responses before the client decides whether to try again."""

import json
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

_BAD_GATEWAY = 502


async def mend_response(give_up_at: float, response: Any) -> None:
    """Make an error sent with status 200 an error, and forbid a wait that would outlast the time limit."""
    if response.status_code == 200 and (code := _code_within(await response.aread())):
        response.status_code = code
    if response.status_code >= 400 and time.monotonic() + asked_wait(response) >= give_up_at:
        response.headers["x-should-retry"] = "false"


def asked_wait(response: Any) -> float:
    """Return the seconds that a response asks the client to wait, or 0."""
    with suppress(KeyError, ValueError):
        return float(response.headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(response.headers["retry-after"])
    with suppress(KeyError, ValueError):
        return float(parsedate_to_datetime(response.headers["retry-after"]).timestamp() - time.time())
    return 0.0


def _code_within(body: bytes) -> int | None:
    """Return the status of an error that a gateway passed on in place of a completion."""
    with suppress(ValueError, AttributeError, RecursionError):
        sent = json.loads(body)
        if (error := sent.get("error")) and not sent.get("choices"):
            code = error.get("code") if isinstance(error, dict) else None
            return code if isinstance(code, int) and 400 <= code < 600 else _BAD_GATEWAY
    return None
