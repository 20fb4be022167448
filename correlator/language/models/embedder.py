"""Texts as unit vectors, from a local model or an OpenAI-compatible endpoint."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from correlator.language.models.encoder import fetch_encoder, load_encoder, on_all_cores
from correlator.model.errors import UnavailableError
from correlator.model.ids import make_id
from correlator.model.text import clean
from correlator.runtime.config import section
from correlator.runtime.files import written_whole

if TYPE_CHECKING:
    from openai import OpenAI

Vectors = NDArray[np.float32]

DEFAULT_EMBEDDER = "ibm-granite/granite-embedding-107m-multilingual"
DEFAULT_NAME_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ENDPOINT = "openai:"
_SETTINGS = (
    "embedder",
    "name_embedder",
    "reranker",
    "multilingual_reranker",
    "reader_base",
    "english_reader_base",
)


class Embedder(Protocol):
    """Gives one unit vector a text. Making one loads nothing, and it can be pickled."""

    @property
    def name(self) -> str: ...

    def embed(self, texts: Sequence[str], *, questions: bool = False) -> Vectors: ...


def model_setting(key: str, default: str) -> str:
    """Return the model named by ``CORRELATOR_<KEY>``, else under ``[models]``, else the default."""
    named = section("models", dict.fromkeys(_SETTINGS, str))
    return os.environ.get(f"CORRELATOR_{key.upper()}") or named.get(key) or default


def load_embedder(name: str | None = None) -> Embedder:
    """Return the embedder of that name, or the configured one. ``openai:MODEL`` names an endpoint's model."""
    name = name or model_setting("embedder", DEFAULT_EMBEDDER)
    return _EndpointEmbedder(name) if name.startswith(_ENDPOINT) else _LocalEmbedder(name)


def load_local_embedder() -> Embedder:
    """Return the configured embedder, or the default in place of an endpoint: a question must not wait for one."""
    name = model_setting("embedder", DEFAULT_EMBEDDER)
    return _LocalEmbedder(DEFAULT_EMBEDDER if name.startswith(_ENDPOINT) else name)


def load_name_embedder() -> Embedder:
    """Return the embedder for short names, where a model trained on translations beats a retrieval model."""
    return load_embedder(model_setting("name_embedder", DEFAULT_NAME_EMBEDDER))


def fixed_means(model: str, groups: Sequence[Sequence[str]]) -> Vectors:
    """Return a local model's mean vector for each group of texts. They are kept beside the model, so give no user's text."""
    path = fetch_encoder(model) / f"means-{make_id(groups):x}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path), np.float32)
    means = np.array([_LocalEmbedder(model).embed(texts).mean(axis=0) for texts in groups])
    with suppress(OSError), written_whole(path) as file:
        np.save(file, means)
    return means


@dataclass(frozen=True)
class _LocalEmbedder:
    name: str

    def embed(self, texts: Sequence[str], *, questions: bool = False) -> Vectors:
        encoder = load_encoder(self.name)
        # The E5 family was trained with these words in front, and is much worse without them.
        prefix = ("query: " if questions else "passage: ") if "e5-" in self.name.lower() else ""

        def vector(text: str) -> Vectors:
            tokens = encoder.tokenizer.encode(prefix + clean(text), add_special_tokens=False)
            tokens.truncate(encoder.max_tokens - 2)
            windows = [tokens, *tokens.overflowing]
            states = [encoder.run(encoder.tokenizer.post_process(window)) for window in windows]
            pooled = np.concatenate([each[:1] if encoder.pools_first_token else each for each in states])
            return np.asarray(pooled.mean(axis=0))

        return _unit(on_all_cores(vector, texts))


@dataclass(frozen=True)
class _EndpointEmbedder:
    name: str

    def embed(self, texts: Sequence[str], *, questions: bool = False) -> Vectors:
        import openai

        model, vectors = self.name.removeprefix(_ENDPOINT), []
        try:
            client = _client(
                os.environ.get("OPENAI_BASE_URL") or None, os.environ.get("OPENAI_API_KEY") or ""
            )
            for start in range(0, len(texts), 64):
                batch = [clean(text) or " " for text in texts[start : start + 64]]
                reply = client.embeddings.create(model=model, input=batch, encoding_format="float")
                # Some endpoints leave out an index of 0.
                vectors += [item.embedding for item in sorted(reply.data, key=lambda item: item.index or 0)]
            if len(vectors) != len(texts):
                raise ValueError(f"{len(vectors)} vectors came back for {len(texts)} texts")
            return _unit(vectors)
        except (openai.OpenAIError, ValueError, TypeError, AttributeError) as error:
            # A refusal's own text may repeat the key.
            cause = (
                f"status {error.status_code}"
                if isinstance(error, openai.APIStatusError)
                else str(error).rstrip(".")
            )
            raise UnavailableError(
                f"The endpoint gave no embeddings from {model}: {cause}. "
                "Check OPENAI_BASE_URL and OPENAI_API_KEY."
            ) from None


@lru_cache(maxsize=2)
def _client(base_url: str | None, key: str) -> "OpenAI":
    from openai import OpenAI

    if not (base_url or key):
        raise ValueError("no endpoint is set")
    return OpenAI(base_url=base_url, api_key=key or "none", timeout=60)


def _unit(vectors: Sequence[Vectors] | Sequence[Sequence[float]]) -> Vectors:
    if not vectors:
        return np.empty((0, 0), np.float32)
    matrix = np.asarray_chkfinite(vectors, np.float32)
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12), np.float32)
