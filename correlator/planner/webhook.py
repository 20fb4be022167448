"""Post JSON to an address that the store's operator set. An asker never chooses it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from correlator.model.budget import wait_for
from correlator.model.errors import CorrelatorError, UnavailableError


def webhook_host(url: str) -> str:
    """Check a webhook's address and return its host. Messages show no more, since the path is a secret."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.hostname
    except ValueError:
        pass
    raise CorrelatorError(
        "A webhook must be an http:// or https:// address, such as https://example.org/hook."
    )


def deliver(url: str, payload: Mapping[str, Any], seconds: float = 10) -> None:
    """Post once, following no redirect, or raise ``UnavailableError`` within the time given."""
    import httpx

    host = webhook_host(url)

    def post() -> int:
        with httpx.stream("POST", url, json=payload, timeout=seconds) as reply:
            return reply.status_code

    # The client's time limit is for each read, so a server that trickles bytes would outlast it.
    try:
        code = wait_for(post, seconds)
    except Exception as error:  # A malformed proxy setting fails outside the client's own errors.
        raise UnavailableError(
            f"The webhook at {host} cannot be reached ({type(error).__name__}). Check its address."
        ) from None
    if not 200 <= code < 300:
        raise UnavailableError(f"The webhook at {host} answered with status {code}. Check its address.")
