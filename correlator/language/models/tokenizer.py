"""Loading tokenizers.

The multilingual models have a Unigram vocabulary of 250,000 pieces, which takes most of a second and 250 MB to load.
A text can only be cut into pieces that it contains. So the vocabulary stays on disk as a sorted table, and each text
is cut with its own few pieces, which gives the same tokens.
"""

import json
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from correlator.runtime.files import written_whole

_SOURCE, _STEPS, _PIECES, _FACTS = "tokenizer.json", "steps.json", "pieces.npy", "piece-facts.npy"
_FACT = np.dtype([("id", np.int32), ("score", np.float64)])
_REMEMBERED_WORDS = 30_000
# A piece that no text holds, since texts are cleaned of NUL.
_FLOOR = " \0 "


class Tokenizer:
    """Has no padding and no truncation. Take an encoding's ids from ``ids``, and not from the encoding."""

    def __init__(self, text: bytes) -> None:
        import tokenizers

        self._whole = tokenizers.Tokenizer.from_buffer(text)
        self._whole.no_padding()
        self._whole.no_truncation()

    def encode(self, text: str | Sequence[str], **options: bool) -> Any:
        return self._whole.encode(text, **options)

    def post_process(self, first: Any, second: Any = None) -> Any:
        return self._whole.post_process(first, second)

    def num_special_tokens_to_add(self, is_pair: bool) -> int:
        return int(self._whole.num_special_tokens_to_add(is_pair))

    def ids(self, encoding: Any) -> list[int]:
        """Return the model's ids of an encoding's tokens."""
        return list(encoding.ids)


class _TableTokenizer(Tokenizer):
    """Looks its pieces up in the table. The library knows only a few fixed ones, which come first in each vocabulary."""

    def __init__(self, folder: Path) -> None:
        import tokenizers

        steps = (folder / _STEPS).read_bytes()
        super().__init__(steps)
        self._cutter, self._cutting = tokenizers.Tokenizer.from_buffer(steps), threading.Lock()
        self._fixed = [(piece, score) for piece, score in json.loads(steps)["model"]["vocab"]]
        self._bare = tokenizers.models.Unigram([(_FLOOR, 0.0)], 0, False)
        self._pieces, self._facts = (np.asarray(np.load(folder / name, "r")) for name in (_PIECES, _FACTS))
        self._fixed_ids = self._ids_of([piece for piece, _ in self._fixed])
        self._rows_in = lru_cache(_REMEMBERED_WORDS)(self._find_rows)

    def encode(self, text: str | Sequence[str], **options: bool) -> Any:
        from tokenizers.models import Unigram

        with self._cutting:
            # With no pieces, each normalised word comes back whole.
            self._cutter.model = self._bare
            words = set(self._cutter.encode(text, **options).tokens)
            rows = list(set(memoryview(b"".join(map(self._rows_in, words))).cast("i")))
            pieces = map(bytes.decode, self._pieces[rows].tolist())
            scores = dict(self._fixed) | dict(zip(pieces, self._facts["score"][rows].tolist(), strict=True))
            self._cutter.model = Unigram(list(scores.items()), 0, False)
            return self._cutter.encode(text, **options)

    def ids(self, encoding: Any) -> list[int]:
        rows = zip(encoding.ids, encoding.special_tokens_mask, self._ids_of(encoding.tokens), strict=True)
        return [
            own if added else self._fixed_ids[own] if own < len(self._fixed) else listed
            for own, added, listed in rows
        ]

    def _ids_of(self, pieces: Sequence[str]) -> list[int]:
        wanted = np.array([piece.encode() for piece in pieces], self._pieces.dtype)
        ids: list[int] = self._facts["id"][self._pieces[:-1].searchsorted(wanted)].tolist()
        return ids

    def _find_rows(self, word: str) -> bytes:
        """Return the rows of the pieces that a word contains, packed."""
        found, most, size = [], self._pieces.itemsize, len(word)
        # In stretches, since a text with no spaces is one word.
        for first in range(0, size, most):
            starts = range(first, min(first + most, size))
            parts = {
                word[at:end].encode() for at in starts for end in range(at + 1, min(at + most, size) + 1)
            }
            # A part that is too long is cut short here, and can then only match a piece that the word holds too.
            wanted = np.array(list(parts), self._pieces.dtype)
            rows = self._pieces[:-1].searchsorted(wanted).astype(np.int32)
            found.append(rows[self._pieces[rows] == wanted].tobytes())
        return b"".join(found)


def load_tokenizer(folder: Path) -> Tokenizer:
    """Return the tokenizer in a converted model's folder. Its table is made on first use, if the folder is writable."""
    if not (folder / _STEPS).exists() and os.access(folder, os.W_OK):
        with suppress(OSError):
            _write_table(folder)
    if (folder / _STEPS).exists():
        return _TableTokenizer(folder)
    return Tokenizer((folder / _SOURCE).read_bytes())


def _write_table(folder: Path) -> None:
    """Write nothing for a tokenizer of another kind."""
    if b'"Unigram"' not in (source := (folder / _SOURCE).read_bytes()):
        return
    # The library's own reading of a score may differ from Python's in the last bit, which decides ties.
    steps = json.loads(Tokenizer(source)._whole.to_str())
    model = steps["model"]
    scores: dict[str, float] = dict(model["vocab"]) if model["type"] == "Unigram" else {}
    added = [token["content"] for token in steps["added_tokens"]]
    if (
        model.get("unk_id") is None
        or model.get("byte_fallback")
        or any(piece not in scores for piece in added)
        or any("\0" in piece for piece in scores)
        or len(scores) != len(model["vocab"])
    ):
        return
    pieces = np.array([piece.encode() for piece in scores])
    order = pieces.argsort()
    with written_whole(folder / _PIECES) as file:
        np.save(file, pieces[order])
    with written_whole(folder / _FACTS) as file:
        np.save(file, np.array(list(enumerate(scores.values())), _FACT)[order])
    fixed = dict.fromkeys([model["vocab"][model["unk_id"]][0], *added])
    # An unknown letter is scored by the least score of all.
    vocabulary = [*((piece, scores[piece]) for piece in fixed), (_FLOOR, min(scores.values()))]
    steps["model"] = model | {"unk_id": 0, "vocab": vocabulary}
    for token in steps["added_tokens"]:
        token["id"] = list(fixed).index(token["content"])
    with written_whole(folder / _STEPS) as file:
        file.write(json.dumps(steps).encode())
