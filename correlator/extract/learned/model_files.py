"""The reader's files: trained weights that come with the package, laid over a base model from the hub."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from correlator.extract.learned.edition import edition, weights_of
from correlator.language.models.embedder import model_setting
from correlator.language.models.encoder import FindFile, not_available, prepared_folder
from correlator.model.errors import UnavailableError


class Base(NamedTuple):
    """A model that gives the vocabulary, the embeddings and the first layers, none of which was trained further."""

    model: str
    setting: str
    layers: int
    """How many of its layers are used."""
    pieces: int


BASES = {
    "en": Base("cross-encoder/nli-deberta-v3-xsmall", "english_reader_base", 11, 128_100),
    "pl": Base("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "reader_base", 10, 250_002),
}
GATES = (2, 4, 6)
"""After so many layers a graph ends, so that a sentence which shows no sign of a link can skip the rest."""
MOST_TOKENS = 512

_MOST_APART = 128
_ROWS_AT_ONCE = 10_000
_USEFUL_PIECE = re.compile(r"[ -~▁ąćęłńóśźżĄĆĘŁŃÓŚŹŻ\u2010-\u20ff«»§°£]+|▁?.")


def fetch_reader(language: str, weights: Path | None = None) -> Path:
    """Make sure that a language's reader is on disk, ready to run, and return its folder."""
    base, trained = BASES[language], weights or weights_of(language)

    def convert(model: str, find: FindFile, target: Path) -> None:
        files = {}
        for name in ("config.json", "tokenizer.json", "model.safetensors"):
            if (found := find(name)) is None:
                raise not_available(model, name)
            files[name] = found
        try:
            _convert(base, files, trained, target)
        except OSError:
            raise
        except Exception as error:  # safetensors, JSON and missing weights each raise their own kind.
            raise UnavailableError(
                f"The reader cannot be built on {model} ({error!r}). It needs the files of {base.model}."
            ) from None

    return prepared_folder(model_setting(base.setting, base.model), convert, f"-reader-{edition(trained)}")


def _convert(base: Base, files: dict[str, Path], weights: Path, target: Path) -> None:
    from safetensors import safe_open

    from correlator.language.models.bert_graph import quantized, write_layers

    kept = _write_tokenizer(files["tokenizer.json"], target / "tokenizer.json")
    config = json.loads(files["config.json"].read_text("utf-8"))
    with safe_open(files["model.safetensors"], "numpy") as file, np.load(weights) as trained:
        tensors = _Overlay(file, trained)
        for number, layers in enumerate(map(range, (0, *GATES), (*GATES, base.layers))):
            write_layers(config, tensors, layers, target / f"stage{number}.onnx")
        words = file.get_slice(tensors.names["embeddings.word_embeddings.weight"])
        if words.get_shape()[0] != base.pieces:
            raise ValueError("another vocabulary")
        rows = (
            quantized(words[at : min(at + _ROWS_AT_ONCE, base.pieces)], axis=1, largest=127)
            for at in range(0, base.pieces, _ROWS_AT_ONCE)
        )
        codes, scales = zip(*((codes.astype(np.int8), scales) for codes, scales in rows), strict=True)
        np.save(target / "words.npy", np.concatenate(codes)[kept])
        small = {name.removeprefix("head."): trained[name] for name in trained if name.startswith("head.")}
        small["word_scales"] = np.concatenate(scales)[kept]
        for kind in ("weight", "bias"):
            small[f"norm.{kind}"] = tensors.get_tensor(f"embeddings.LayerNorm.{kind}")
        if not config.get("relative_attention"):
            positions, types = (
                tensors.get_tensor(f"embeddings.{kind}_embeddings.weight")
                for kind in ("position", "token_type")
            )
            small["positions"] = positions[config["pad_token_id"] + 1 :] + types[0]
        np.savez(target / "head.npz", **small)


def _write_tokenizer(source: Path, target: Path) -> list[int]:
    """Keep the pieces that English and Polish can hold, and single letters, and return their old numbers.

    That is two in five of a multilingual model's, and loading the tokenizer is most of the reader's start and of its memory.
    """
    tokenizer = json.loads(source.read_text("utf-8"))
    pieces = tokenizer["model"]["vocab"]
    kept = [number for number, (piece, _) in enumerate(pieces) if _USEFUL_PIECE.fullmatch(piece)]
    tokenizer["model"]["vocab"] = [pieces[number] for number in kept]
    tokenizer["added_tokens"] = []  # So that "</s>" in a user's text stays text.
    target.write_text(json.dumps(tokenizer), "utf-8")
    return kept


class _Overlay:
    """The base model's tensors under BERT's names, with the trained ones in place of theirs."""

    def __init__(self, base: Any, trained: Any) -> None:
        self._base, self._trained = base, trained
        self.names = {key.partition(".")[2].replace("_proj.", "."): key for key in base.keys()}  # noqa: SIM118

    def keys(self) -> list[str]:
        projections = (name for name in self.names if name.endswith(("query.weight", "key.weight")))
        return [*self.names, *(name.replace(".weight", "_distances") for name in projections)]

    def get_tensor(self, name: str) -> Any:
        if name.endswith("_distances"):
            return self._distances(name.removesuffix("_distances"))
        if name not in self._trained:
            return self._untrained(name)
        return self._trained[name] * self._trained.get(f"{name}.scales", 1)

    def _untrained(self, name: str) -> Any:
        return self._base.get_tensor(self.names[name])

    def _distances(self, projection: str) -> Any:
        """Return DeBERTa's query or key for each distance. Training left them as the base model has them."""
        table = self._untrained("encoder.rel_embeddings.weight")
        rows = table[len(table) // 2 - _MOST_APART : len(table) // 2 + _MOST_APART + 1]
        rows = (rows - rows.mean(1, keepdims=True)) / rows.std(1, keepdims=True)
        rows = rows * self._untrained("encoder.LayerNorm.weight") + self._untrained("encoder.LayerNorm.bias")
        return rows @ self._untrained(f"{projection}.weight").T + self._untrained(f"{projection}.bias")
