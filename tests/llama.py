"""A real llama.cpp server with SmolLM2-135M-Instruct, converted to GGUF here so that torch is not needed."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np

from correlator.model.errors import UnavailableError
from correlator.runtime import conda
from tests.real_parts import free_port, running, unavailable

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = "config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"


@contextmanager
def llama_server(folder):
    program, model, port = _program(), _model(), free_port()
    url = f"http://127.0.0.1:{port}"

    def ready():
        try:
            return httpx.get(f"{url}/health", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    # One thread: llama.cpp's threads spin as they wait for each other, which crawls on a busy machine.
    options = ["--host", "127.0.0.1", "--port", str(port), "--ctx-size", "8192", "--threads", "1"]
    with running([program, "--model", model, "--parallel", "1", *options], folder / "log", ready):
        yield f"{url}/v1"


def _program():
    try:
        return shutil.which("llama-server") or (
            conda.install("tests/llama.cpp", ["llama.cpp=*=cpu*"]) / "bin" / "llama-server"
        )
    except UnavailableError as error:
        unavailable(f"llama-server is not on PATH. {error}")


def _model():
    from huggingface_hub import hf_hub_download

    with conda.filling("tests/smollm2") as folder:
        if folder:
            try:
                files = [hf_hub_download(REPOSITORY, name) for name in FILES]
            except Exception as error:
                unavailable(f"{REPOSITORY} cannot be fetched ({type(error).__name__})")
            folder.mkdir()
            _convert(Path(files[0]).parent, folder / "model.gguf")
    return conda.installed("tests/smollm2") / "model.gguf"


def _convert(source, target):
    import gguf

    config = json.loads((source / "config.json").read_bytes())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_vocabulary(writer, source)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in _tensors(source / "model.safetensors"):
        if count := heads.get(name.split(".")[-2]):
            # Transformers keeps the two halves of each rotary pair apart; llama.cpp interleaves them.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        stored = weights.astype(np.float16) if weights.ndim == 2 else weights
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_vocabulary(writer, source):
    import gguf

    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    control = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_add_bos_token(False)
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in control else gguf.TokenType.NORMAL for t in tokens]
    )
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)


def _tensors(path):
    """Yield bfloat16 tensors as float32, of which they are the upper half."""
    from safetensors import deserialize

    for name, tensor in deserialize(path.read_bytes()):
        halves = np.frombuffer(tensor["data"], np.uint16).reshape(tensor["shape"])
        yield name, (halves.astype(np.uint32) << 16).view(np.float32)
