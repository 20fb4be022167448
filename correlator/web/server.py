"""Listening on a port."""

import signal
import socket
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

import uvicorn

from correlator.api.correlator import Correlator
from correlator.model.errors import CorrelatorError
from correlator.web.app import create_app
from correlator.web.finders import Finders, usual_count
from correlator.web.guard import is_loopback


@dataclass(frozen=True)
class Settings:
    """The options of ``correlator serve``."""

    store: str | None
    host: str
    port: int
    hosts: Collection[str]
    max_upload: int
    workers: int | None


def run(kb: Correlator, settings: Settings, announce: Callable[[str], None]) -> None:
    """Serve until interrupted or terminated. ``announce`` is given the address once it is listened on."""
    host, public = settings.host, not is_loopback(settings.host)
    hosts = [*settings.hosts, host] if public else settings.hosts
    app = create_app(kb, public=public, hosts=hosts, max_upload=settings.max_upload)
    config = uvicorn.Config(
        app, log_level="warning", timeout_graceful_shutdown=10, server_header=False, ws="none"
    )
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        listener = stack.enter_context(_listen(host, settings.port))
        if workers := usual_count() if settings.workers is None else settings.workers:
            app.state.finders = stack.enter_context(closing(Finders(settings.store, workers)))
        # uvicorn raises the signal again once it has stopped. As an exception it lets the store be closed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CorrelatorError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from None
    # Connections inherit this. Without it each response's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
