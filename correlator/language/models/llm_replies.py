"""Finding the JSON in what an LLM sent back."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from correlator.model.text import clean_json

if TYPE_CHECKING:
    from pydantic import BaseModel

Shape = TypeVar("Shape", bound="BaseModel")

_OBJECT_START = re.compile(r'\{\s*["}]')
_MOST_OBJECTS = 50


class UnusableReplyError(Exception):
    """The reply holds no answer. The message completes the sentence "The LLM ..."."""

    def __init__(
        self, what: str, *, final: bool = False, refused: bool = False, reasoning: bool = False
    ) -> None:
        super().__init__(what)
        self.final, self.refused = final, refused
        self.reasoning = reasoning
        """The model spent its tokens on thinking."""


def read_reply(body: str, schema: type[Shape]) -> Shape:
    """Return the answer in a chat completion, whether it stands alone, in a fence or amid prose."""
    try:
        completion = json.loads(body)
        choice = completion["choices"][0]
        message, ending = choice["message"], choice.get("finish_reason")
        content, refusal = message.get("content") or "", message.get("refusal")
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        spent = (completion.get("usage") or {}).get("completion_tokens_details") or {}
        thoughts = (
            spent.get("reasoning_tokens") or message.get("reasoning_content") or message.get("reasoning")
        )
        reasoning = bool(thoughts or "think>" in content or not content.strip())
        # A reasoning model drafts answers before it gives one.
        content = content.rpartition("</think>")[2]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UnusableReplyError("sent something other than a chat completion", final=True) from None
    if refusal or ending == "content_filter":
        raise UnusableReplyError("refused to answer", final=True, refused=True)
    for found in _objects(content):
        # Where every field has a default, any object at all would pass for an answer.
        if found.keys() & schema.model_fields.keys() or content.strip() == "{}":
            try:
                return schema.model_validate(clean_json(found))
            except (ValueError, RecursionError):  # Pydantic's ValidationError is a ValueError.
                continue
    if ending == "length":
        raise UnusableReplyError("sent a reply that was cut off", reasoning=reasoning)
    if not content.strip():
        raise UnusableReplyError("sent an empty reply")
    raise UnusableReplyError("sent a reply that is not JSON of the shape asked for")


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """Yield the outermost JSON objects in a text, and nothing from the sound part of a broken one."""
    decoder, position = json.JSONDecoder(strict=False), 0
    for _ in range(_MOST_OBJECTS):
        if not (start := _OBJECT_START.search(text, position)):
            return
        try:
            found, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            position = max(error.pos, start.end())
        except (ValueError, RecursionError):
            return
        else:
            yield found
