"""The LLM: any OpenAI-compatible endpoint, asked for JSON of a given shape.

JSON is found inside a fence or prose. A reply that is cut off, empty or of the wrong shape is asked for once
more, with twice the room. A 429 or 5xx is tried twice more, waiting as told.
"""

import asyncio
import json
import os
import re
import time
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from correlator.language.models.llm_replies import Shape, UnusableReplyError, read_reply
from correlator.language.models.llm_responses import asked_wait, mend_response
from correlator.model.budget import Deadline, wait_for
from correlator.model.errors import CorrelatorError, RefusedError, UnavailableError
from correlator.model.text import clean
from correlator.runtime.config import config_path, section

if TYPE_CHECKING:
    from openai import APIStatusError, AsyncOpenAI

_DEFAULT_TIMEOUT = 60
_LONGEST_TIMEOUT = 86_400
_TO_REASON = 8_000
"""Tokens added to the cap for a model that reasons, whose thoughts count against it."""
_FORMAT_WORDS = ("response_format", "response format", "schema", "json", "grammar", "structured")
# How providers word the verdict of their content filters.
_FILTERED = re.compile(
    r"content.{0,12}(filter|polic|risk)|usage polic|filtered|moderation|flagged|safety|data.?inspection|prohibited"
)

_Messages = list[dict[str, str]]


def configured_llm() -> "Llm | None":
    """Return the LLM that the user named. With none named, no text ever leaves the machine."""
    table = section(
        "llm", {"model": str, "timeout": (int, float), "max_tokens": int, "reasoning_effort": str}
    )
    model = (os.environ.get("CORRELATOR_LLM_MODEL") or table.get("model", "")).strip()
    timeout = table.get("timeout", _DEFAULT_TIMEOUT)
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise CorrelatorError(
            f"{config_path()}: timeout in [llm] must be seconds, above 0 and at most {_LONGEST_TIMEOUT:,}."
        )
    if table.get("max_tokens", 1) < 1:
        raise CorrelatorError(f"{config_path()}: max_tokens in [llm] must be 1 or more.")
    if not model:
        return None
    base_url, key = (os.environ.get(name, "").strip() for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"))
    return _llm(model, base_url, key, timeout, table.get("max_tokens", 0), table.get("reasoning_effort", ""))


class Llm:
    """A model at an endpoint. It learns which parts of a request are refused there, and leaves them out."""

    def __init__(
        self, model: str, base_url: str, key: str, timeout: float, least_cap: int = 0, effort: str = ""
    ) -> None:
        self.model = model
        self._base_url = base_url
        self._key = key
        self._timeout = timeout
        self._least_cap, self._effort = least_cap, effort
        self._refused: set[str] = set()
        self._reasons = False

    @property
    def warnings(self) -> list[str]:
        """What the user should know about the replies so far."""
        if "json_schema" not in self._refused:
            return []
        return [f"The server of {self.model} does not support JSON schemas, so it was asked for plain JSON."]

    def parse(
        self,
        system: str,
        user: str,
        schema: type[Shape],
        *,
        max_tokens: int,
        deadline: Deadline | None = None,
        examples: Sequence[tuple[str, Shape]] = (),
    ) -> Shape:
        """Return the model's reply as ``schema``, or raise ``UnavailableError`` saying why there is none.

        The time limit covers every retry, and holds even if the server sends a byte at a time.
        ``examples`` are sent as earlier turns of the talk, which small models follow better than a description.
        """
        if not (self._base_url or self._key):
            raise self._failure("has no endpoint. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server")
        seconds = min(self._timeout, deadline.remaining) if deadline else self._timeout

        def work() -> Shape:
            talk = self._talk(
                _opening(clean(system), schema, examples), clean(user), schema, max_tokens, seconds
            )
            return asyncio.run(asyncio.wait_for(talk, seconds))

        # Only the asynchronous client can be cancelled in mid-reply. It gets a thread of its own,
        # because the caller's may already run an event loop.
        try:
            return wait_for(work, seconds)
        except TimeoutError:
            remedy = "Raise timeout in [llm]" if seconds == self._timeout else "Give a larger time budget"
            raise self._failure(f"did not answer within {seconds:.3g} seconds. {remedy}") from None

    async def _talk(
        self, opening: _Messages, user: str, schema: type[Shape], max_tokens: int, seconds: float
    ) -> Shape:
        import openai

        try:
            async with openai.AsyncOpenAI(
                base_url=self._base_url or "https://api.openai.com/v1",
                api_key=self._key or "none",
                timeout=None,
                http_client=openai.DefaultAsyncHttpxClient(
                    event_hooks={"response": [partial(mend_response, time.monotonic() + seconds)]}
                ),
            ) as client:
                try:
                    return read_reply(await self._ask(client, opening, user, schema, max_tokens), schema)
                except UnusableReplyError as first:
                    if first.final:
                        raise
                    self._reasons |= first.reasoning
                    user += f"\n\nYou {first}. Reply with one short JSON object and nothing else."
                    return read_reply(await self._ask(client, opening, user, schema, 2 * max_tokens), schema)
        except UnusableReplyError as error:
            raise self._failure(f"{error}. Try again, or name another model", error.refused) from None
        except openai.APIStatusError as error:
            is_filtered = error.status_code in (400, 403, 422, 451) and _FILTERED.search(
                error.message.lower()
            )
            raise self._failure(self._explain(error), bool(is_filtered)) from None
        except Exception as error:  # A malformed URL, key or proxy setting fails outside the client's errors.
            raise self._failure(
                f"cannot be reached ({type(error).__name__}). Check OPENAI_BASE_URL, and that the server runs"
            ) from None

    async def _ask(
        self, client: "AsyncOpenAI", opening: _Messages, user: str, schema: type[Shape], max_tokens: int
    ) -> str:
        """Return the body of one completion. The client itself retries 429, 5xx and lost connections."""
        import openai

        messages = [*opening, {"role": "user", "content": user}]
        completions = client.chat.completions.with_raw_response
        refused = frozenset(self._refused)
        while True:
            request: dict[str, Any] = {"model": self.model, "messages": messages}
            cap = max(max_tokens + _TO_REASON * self._reasons, self._least_cap)
            request["max_completion_tokens" if "max_tokens" in refused else "max_tokens"] = cap
            if (self._effort or self._reasons) and "reasoning_effort" not in refused:
                request["reasoning_effort"] = self._effort or "low"
            if "temperature" not in refused:
                request["temperature"] = 0
            try:
                if "json_schema" not in refused:
                    body = (await completions.parse(**request, response_format=schema)).text
                else:
                    if "json_object" not in refused:
                        request["response_format"] = {"type": "json_object"}
                    body = (await completions.create(**request)).text
            except openai.APIStatusError as error:
                if not (part := _refused_part(error, refused, "reasoning_effort" in request)):
                    raise
                refused |= {part}
            else:
                # Only success shows that a part was at fault: "too many tokens" also mentions the schema.
                self._refused |= refused
                return body

    def _explain(self, error: "APIStatusError") -> str:
        remedies = {
            401: "Check OPENAI_API_KEY",
            403: "Check OPENAI_API_KEY",
            404: "Check the model's name, and that OPENAI_BASE_URL ends in /v1",
            429: "Wait, or check the account's quota",
        }
        said = str(error.body.get("message", error.body) if isinstance(error.body, dict) else error.body)
        if self._key:
            said = said.replace(self._key, "***")
        said = "".join(filter(str.isprintable, " ".join(said.split())))[:200].rstrip(".")
        remedy = remedies.get(error.status_code, "See the server's log")
        if (wait := asked_wait(error.response)) >= 1:
            remedy = f"It asks for a wait of {wait:,.0f} seconds. {remedy}"
        return f"answered with status {error.status_code}: {said}. {remedy}"

    def _failure(self, what: str, refused: bool = False) -> UnavailableError:
        return (RefusedError if refused else UnavailableError)(f"The LLM {self.model} {what}.")


def _opening(system: str, schema: type[Shape], examples: Sequence[tuple[str, Shape]]) -> _Messages:
    # Servers that enforce a schema seldom show it to the model, so the prompt always does.
    shape = json.dumps(schema.model_json_schema(), ensure_ascii=False, separators=(",", ":"))
    messages = [
        {"role": "system", "content": f"{system}\n\nReply with one JSON object of this schema: {shape}"}
    ]
    for asked, reply in examples:
        messages += [
            {"role": "user", "content": asked},
            {"role": "assistant", "content": reply.model_dump_json()},
        ]
    return messages


def _refused_part(error: "APIStatusError", already: frozenset[str], has_effort: bool) -> str | None:
    """Name the optional part of a request that an error complains of."""
    if error.status_code not in (400, 422, 500, 501):
        return None
    said = error.message.lower()
    formats = ["json_schema", "json_object"] if any(word in said for word in _FORMAT_WORDS) else []
    suspects = ["max_tokens"] if "max_tokens" in said and "support" in said else []
    suspects += ["reasoning_effort"] if has_effort and re.search("reasoning|thinking", said) else []
    suspects += ["temperature"] if "temperature" in said else []
    return next((part for part in (*suspects, *formats) if part not in already), None)


_llm = lru_cache(maxsize=4)(Llm)
