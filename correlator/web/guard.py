"""What every request passes before its body is read: Host, Origin, token and size."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from fastapi import HTTPException
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from correlator.model.errors import CorrelatorError
from correlator.web.callers import Doorkeeper
from correlator.web.problems import explain, refusal

MEGABYTE = 1_000_000

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def is_loopback(host: str) -> bool:
    """Whether a name or an address can only mean this machine.

    >>> is_loopback("::1"), is_loopback("localhost"), is_loopback("0.0.0.0"), is_loopback("localhost.example")
    (True, True, False, False)
    """
    return host == "localhost" or bool((address := _address(host)) and address.is_loopback)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def host_name(authority: str) -> str:
    """Return the name in ``name:port``, or nothing if that cannot be read."""
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


class Guard:
    """Checks the Host so that no other site can rebind its name to this server, and the Origin so that
    no other site's page can send it requests."""

    def __init__(
        self, app: ASGIApp, doorkeeper: Doorkeeper, hosts: Collection[str], public: bool, upload_limit: int
    ) -> None:
        self._app, self._doorkeeper, self._public, self._upload_limit = app, doorkeeper, public, upload_limit
        self._hosts = {host_name(host) for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path = scope["path"].removeprefix(scope.get("root_path", ""))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if path.startswith("/api/") else "no-cache"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        headers = Headers(scope=scope)
        limit = self._upload_limit if path == "/api/documents" else MEGABYTE
        try:
            self._check_site(headers)
            if path.startswith("/api/"):
                caller = await run_in_threadpool(self._doorkeeper.identify, headers.get("authorization"))
                scope.setdefault("state", {})["caller"] = caller
                limit = limit if caller.can_write else MEGABYTE
            if (length := headers.get("content-length", "")).isdecimal() and float(length) > limit:
                raise _too_large(limit)
        except HTTPException as error:
            response = refusal(error.status_code, error.detail, error.headers)
        except CorrelatorError as error:
            response = refusal(*explain(error, to_owner=not self._doorkeeper.tokens_required))
        else:
            return await self._app(scope, _limited(receive, limit), send_with_headers)
        return await response(scope, receive, send_with_headers)

    def _check_site(self, headers: Headers) -> None:
        authority = headers.get("host", "").lower()
        name = host_name(authority)
        # An address in figures cannot be rebound, so a public server answers to any.
        if not (is_loopback(name) or name in self._hosts or (self._public and _address(name))):
            raise HTTPException(
                400, "This server does not answer to that Host. Start it with --allow-host NAME."
            )
        if (origin := headers.get("origin")) is not None:
            site = origin.lower().partition("://")[2]
            if site != authority and site not in self._hosts:
                raise HTTPException(403, "Requests from another site's page are refused.")


def _too_large(limit: int) -> HTTPException:
    remedy = " Send fewer files at once, or raise --max-upload." if limit != MEGABYTE else ""
    return HTTPException(413, f"The request is larger than the limit of {limit // MEGABYTE} MB.{remedy}")


def _limited(receive: Receive, limit: int) -> Receive:
    """Count the body as it comes, since a chunked request declares no length."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise _too_large(limit)
        return message

    return counted
