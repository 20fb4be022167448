"""Results as responses: in the format asked for, or as a stream of progress that ends in the result."""

import contextvars
import json
import queue
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from correlator.api.results import displayable
from correlator.model.errors import CorrelatorError
from correlator.model.values import Value
from correlator.render import formats
from correlator.runtime.progress import listening
from correlator.web.problems import explain, log

Format = Literal["json", "csv", "markdown", "html", "text", "svg"]

LINES = "application/x-ndjson"
_MEDIA_TYPES = {
    "csv": "text/csv",
    "markdown": "text/markdown",
    "html": "text/html",
    "text": "text/plain",
    "svg": "image/svg+xml",
}
_PROGRESS_SECONDS = 0.1
_RECORDED = ("as_of", "since", "place", "filters", "weights")

IN_FORMATS: dict[int | str, dict[str, Any]] = {200: {"content": {kind: {} for kind in _MEDIA_TYPES.values()}}}
WITH_PROGRESS: dict[int | str, dict[str, Any]] = {200: {"content": {LINES: {}}}}


def answer(value: Value, format: Format = "json", keywords: Mapping[str, Any] | None = None) -> Response:
    """A file to keep also records the scope and the weights among the request's ``keywords``."""
    if format == "json":
        return Response(json.dumps(value.to_dict(), separators=(",", ":")), media_type="application/json")
    asked = {key: keywords[key] for key in _RECORDED if keywords and keywords.get(key)}
    text = displayable(value).to_svg() if format == "svg" else formats.write(value, format, asked)
    return Response(text, headers={"Content-Disposition": "attachment"}, media_type=_MEDIA_TYPES[format])


def answer_in_time(request: Request, work: Callable[[], Value]) -> Response:
    """Answer work that may be long. A client that accepts JSON lines is sent its progress meanwhile.

    Progress travels in the response itself, so no job has to be remembered, polled for or hidden from others.
    """
    if LINES not in request.headers.get("accept", ""):
        return answer(work())
    events: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    run = contextvars.copy_context().run
    threading.Thread(target=run, args=(_report, work, events.put, request.state.caller.user is None)).start()

    def lines() -> Iterator[str]:
        while "task" in (event := events.get()):
            yield json.dumps(event) + "\n"
        yield json.dumps(event) + "\n"

    return StreamingResponse(lines(), media_type=LINES)


def _report(work: Callable[[], Value], send: Callable[[dict[str, Any]], None], to_owner: bool) -> None:
    last = 0.0

    def progress(task: str, done: int, total: int | None) -> None:
        nonlocal last
        if done in (0, total) or time.monotonic() - last > _PROGRESS_SECONDS:
            last = time.monotonic()
            send({"task": task, "done": done, "total": total})

    try:
        with listening(progress):
            send({"result": work().to_dict()})
    except CorrelatorError as error:
        send({"detail": explain(error, to_owner=to_owner)[1]})
    except Exception:
        log.exception("A request failed")
        send({"detail": "The server failed. Its log says why."})
