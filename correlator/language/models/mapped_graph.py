"""A model whose weights stay on disk. Most of them are a table of words, of which a question reads a few rows."""

import os
from contextlib import suppress
from pathlib import Path

from correlator.runtime.files import written_whole

_LEAST_BYTES = 2**16


def mapped_graph(model: Path) -> Path:
    """Return a small graph that points into a model's file for its weights, or else the model itself.

    ONNX Runtime maps such weights into memory instead of reading them, and processes share them.
    """
    mapped = model.with_name("mapped.onnx")
    if not mapped.exists() and os.access(model.parent, os.W_OK):
        with suppress(OSError), written_whole(mapped) as file:
            file.write(_pointing_into(model))
    return mapped if mapped.exists() else model


def _pointing_into(model: Path) -> bytes:
    import onnx
    from onnx.external_data_helper import set_external_data

    whole, offset = model.read_bytes(), 0
    parsed = onnx.load_model_from_string(whole)
    for tensor in parsed.graph.initializer:
        # Single bytes may lie at any offset, and wider numbers may not.
        if tensor.data_type == onnx.TensorProto.INT8 and len(data := tensor.raw_data) >= _LEAST_BYTES:
            offset = whole.index(data, offset)
            set_external_data(tensor, model.name, offset, len(data))
            tensor.ClearField("raw_data")
    return bytes(parsed.SerializeToString())
