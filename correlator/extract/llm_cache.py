"""The LLM's replies on disk, by model, prompt and passage."""

import json
import os
import tempfile
from collections.abc import Collection, Iterable
from contextlib import suppress
from hashlib import blake2b, sha256
from pathlib import Path

from correlator.extract.llm_prompt import Reply, whole_prompt
from correlator.model.errors import CorrelatorError
from correlator.model.text import fold
from correlator.runtime.config import cache_folder


class ReplyCache:
    """One file a reply, so that several processes can share it and a kill loses none."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._folder = _folder()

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

    def note(self, text: str, passages: Iterable[str]) -> None:
        """Note which replies belong to a text, so that they can be erased when only its hash is left."""
        listing = self._folder / f"{sha256(text.encode()).hexdigest()}.list"
        with suppress(OSError, ValueError):  # Where nothing can be kept, ``put`` says so.
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            known = set(listing.read_text().split()) if listing.exists() else set()
            with listing.open("a") as file:
                file.writelines(f"{stem}\n" for stem in {self._path(each).stem for each in passages} - known)

    def _path(self, passage: str) -> Path:
        digest = blake2b(
            "\x00".join((self._model, whole_prompt(), passage)).encode(), digest_size=16
        ).hexdigest()
        return self._folder / digest[:2] / f"{digest}.json"


def forget_replies(content_hashes: Collection[str], texts: Collection[str]) -> None:
    """Delete the replies noted for texts with these hashes, and any other that quotes one of the texts."""
    folded, stems = [fold(text) for text in texts], set()
    try:
        listings = [each for each in _folder().glob("*.list") if each.stem in content_hashes]
        for listing in listings:
            stems.update(listing.read_text().split())
        for path in _folder().glob("*/*"):
            if path.stem in stems or any(quote in text for quote in _quotes(path) for text in folded):
                path.unlink(missing_ok=True)
        for listing in listings:
            listing.unlink(missing_ok=True)
    except OSError as error:
        raise CorrelatorError(
            f"The LLM's replies in {_folder()} cannot be erased ({error.strerror}). Delete that folder, and run this again."
        ) from None


def _quotes(path: Path) -> list[str]:
    try:
        return [quote for claim in json.loads(path.read_bytes())["claims"] if (quote := fold(claim["quote"]))]
    except (FileNotFoundError, ValueError, KeyError):
        return []


def _folder() -> Path:
    return cache_folder() / "llm-replies"
