"""A local transformer on ONNX Runtime: fetched on first need, converted once, and offline ever after."""

import json
import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from correlator.language.models.mapped_graph import mapped_graph
from correlator.language.models.tokenizer import load_tokenizer
from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.runtime.config import cache_folder, config_path
from correlator.runtime.progress import report

T = TypeVar("T")
R = TypeVar("R")
FindFile = Callable[[str], Path | None]

_POOLING = "1_Pooling/config.json"
_loading = threading.Lock()


class Encoder:
    """Runs one sequence at a time, so that a text's result never depends on its neighbours in a batch."""

    def __init__(self, folder: Path) -> None:
        self._session = open_session(mapped_graph(folder / "model.onnx"))
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]
        self.tokenizer = load_tokenizer(folder)
        facts = json.loads((folder / "encoder.json").read_text("utf-8"))
        self.max_tokens: int = facts["max_tokens"]
        self.pools_first_token: bool = facts["pools_first_token"]

    def run(self, encoding: Any) -> NDArray[np.float32]:
        """Return the model's output for one tokenized text."""
        given = {
            "input_ids": self.tokenizer.ids(encoding),
            "token_type_ids": encoding.type_ids,
            "attention_mask": encoding.attention_mask,
        }
        output = self._session.run(None, {name: np.array([given[name]], np.int64) for name in self._inputs})
        return np.asarray(output[0][0], np.float32)


def open_session(graph: Path) -> Any:
    """Return an ONNX Runtime session that works on the thread that calls it."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    slower = ["SkipLayerNormFusion"]  # The fused kernel takes several times as long as its two parts.
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"], disabled_optimizers=slower)


def on_all_cores(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Map over threads, which scales better for small models than splitting each product of matrices."""
    allowed = os.environ.get("OMP_NUM_THREADS", "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = min(int(allowed) if allowed.isdecimal() else cores, len(items))
    if threads <= 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def load_encoder(model: str) -> Encoder:
    """Return the model in a folder, or in a Hugging Face repository, loaded once in a process."""
    with _loading:
        return _opened(fetch_encoder(model))


def fetch_encoder(model: str) -> Path:
    """Make sure that the converted model is on disk, and return its folder."""
    return prepared_folder(model, _convert)


def prepared_folder(model: str, convert: Callable[[str, FindFile, Path], None], variant: str = "") -> Path:
    """Return the folder in the cache that ``convert`` fills, once, from a model's files."""
    source = config_path().parent / os.path.expanduser(model)
    local = source.is_dir()
    identity = (
        f"{source.resolve()} {[f.stat().st_mtime_ns for f in sorted(source.iterdir())]}" if local else model
    )
    digest = blake2b(identity.encode(), digest_size=4).hexdigest()
    folder = cache_folder() / "models" / f"{source.name}-{digest}{variant}"
    if folder.is_dir():
        return folder

    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            if not folder.is_dir():
                report(f"Preparing the model {model}. This happens once.")
                built = Path(scratch, "model")
                built.mkdir()
                convert(model, (lambda name: _in_folder(source, name)) if local else _on_hub(model), built)
                built.rename(folder)
    except OSError as error:
        raise UnavailableError(
            f"The model {model} cannot be kept in {folder.parent}: {error}. "
            "Set CORRELATOR_CACHE to another folder."
        ) from None
    return folder


@cache
def _opened(folder: Path) -> Encoder:
    try:
        return Encoder(folder)
    except Exception as error:  # Neither library has an exception class of its own to catch.
        raise UnavailableError(
            f"The model in {folder} cannot be loaded: {error}. Delete that folder to have it made again."
        ) from None


def _in_folder(folder: Path, name: str) -> Path | None:
    return folder / name if (folder / name).is_file() else None


def _on_hub(model: str) -> FindFile:
    from huggingface_hub import constants, hf_hub_download

    def download(name: str) -> Path | None:
        try:
            return Path(hf_hub_download(model, name))
        except Exception as error:  # Its errors differ by version and HTTP library.
            responses = (getattr(each, "response", None) for each in (error, error.__cause__))
            if constants.HF_HUB_OFFLINE or any(getattr(each, "status_code", 0) == 404 for each in responses):
                return None
            # Some files are optional, and a model converted without one that it has would stay wrong.
            raise not_available(model, name) from error

    return download


def not_available(model: str, name: str) -> UnavailableError:
    return UnavailableError(
        f"The model {model} is not available: {name} is in no such folder and could not be "
        "fetched from Hugging Face. Connect to the network once, or copy the model's files into a "
        "folder and name that folder under [models] in correlator.toml."
    )


def _convert(model: str, find: FindFile, target: Path) -> None:
    from correlator.language.models.bert_graph import FAMILIES, write_graph

    def required(*names: str) -> Path:
        if found := next(filter(None, map(find, names)), None):
            return found
        raise not_available(model, names[0])

    try:
        config = json.loads(required("config.json").read_text("utf-8"))
        shutil.copyfile(required("tokenizer.json"), target / "tokenizer.json")
        if config.get("model_type") in FAMILIES and (weights := find("model.safetensors")):
            write_graph(config, weights, target / "model.onnx")
        else:
            shutil.copyfile(required("onnx/model.onnx", "model.onnx"), target / "model.onnx")
        pooling = json.loads(found.read_text("utf-8")) if (found := find(_POOLING)) else {}
        facts = {
            "max_tokens": min(512, config.get("max_position_embeddings", 512)),
            "pools_first_token": bool(pooling.get("pooling_mode_cls_token")),
        }
    except (CorrelatorError, OSError):
        raise
    except Exception as error:  # safetensors, JSON and missing weights each raise their own kind.
        raise UnavailableError(
            f"The files of the model {model} cannot be read ({error!r}). Use a BERT or XLM-R model with "
            "safetensors weights, or one that has onnx/model.onnx."
        ) from None
    (target / "encoder.json").write_text(json.dumps(facts), "utf-8")
