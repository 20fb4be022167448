"""The LLM's replies on disk, by model, prompt and passage."""

import os
import tempfile
from hashlib import blake2b
from pathlib import Path

from correlator.extract.llm_prompt import Reply, whole_prompt
from correlator.model.errors import CorrelatorError
from correlator.runtime.config import cache_folder


class ReplyCache:
    """One file a reply, so that several processes can share it and a kill loses none."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._folder = cache_folder() / "llm-replies"

    def get(self, passage: str) -> Reply | None:
        """Return the kept reply. A damaged file counts as none."""
        try:
            return Reply.model_validate_json(self._path(passage).read_bytes())
        except (OSError, ValueError):
            return None

    def put(self, passage: str, reply: Reply) -> None:
        """Keep a reply. It quotes the user's documents, so only the user may read it."""
        path = self._path(passage)
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
                draft.write(reply.model_dump_json().encode())
            os.replace(draft.name, path)
        except OSError as error:
            raise CorrelatorError(
                f"The LLM's replies cannot be kept in {self._folder} ({error.strerror}). "
                "Set CORRELATOR_CACHE to a folder that can be written."
            ) from None

    def _path(self, passage: str) -> Path:
        digest = blake2b(
            "\x00".join((self._model, whole_prompt(), passage)).encode(), digest_size=16
        ).hexdigest()
        return self._folder / digest[:2] / f"{digest}.json"
