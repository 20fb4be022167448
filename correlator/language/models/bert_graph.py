"""Build an int8 ONNX graph from the safetensors of a BERT, XLM-R or DeBERTa model, so that torch is never needed."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike, NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

FAMILIES = ("bert", "xlm-roberta")
"""The models of which a whole graph can be written."""


def write_graph(config: Mapping[str, Any], weights_file: Path, target: Path) -> None:
    """Write a graph that reads one unpadded sequence, and gives token states or a classifier's logit."""
    with safe_open(weights_file, "numpy") as weights:
        graph = _Graph(config, weights)
        states = graph.embeddings()
        layers = config["num_hidden_layers"]
        classifies = config.get("architectures", [""])[0].endswith("SequenceClassification")
        for layer in range(layers):
            states = graph.layer(states, layer, first_token_only=classifies and layer == layers - 1)
        output = graph.classifier(states) if classifies else states
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in graph.inputs]
    _save(graph, inputs, output, target)


def write_layers(config: Mapping[str, Any], weights: Any, layers: range, target: Path) -> None:
    """Write a graph of some layers alone, from token states to token states.

    ``weights`` has the ``keys`` and ``get_tensor`` of an open safetensors file. For DeBERTa, it also gives each layer's
    ``attention.self.query_distances`` and ``key_distances``: a row for each distance between tokens, with 0 in the middle.
    """
    graph, states = (
        (_RelativeGraph if config.get("relative_attention") else _Graph)(config, weights),
        "states",
    )
    for layer in layers:
        states = graph.layer(states, layer, first_token_only=False)
    shape: list[int | str] = [1, "tokens", config["hidden_size"]]
    _save(graph, [helper.make_tensor_value_info("states", TensorProto.FLOAT, shape)], states, target)


def _save(graph: "_Graph", inputs: list[onnx.ValueInfoProto], output: str, target: Path) -> None:
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    body = helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants)
    onnx.save(helper.make_model(body, opset_imports=opsets, ir_version=9), target)


class _Graph:
    """Collects nodes. Each method returns the name of its result."""

    def __init__(self, config: Mapping[str, Any], weights: Any) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self._config, self._weights = config, weights
        self._keys = {key.removeprefix("bert.").removeprefix("roberta."): key for key in weights.keys()}  # noqa: SIM118
        self._roberta = config["model_type"] == "xlm-roberta"
        self.inputs = ["input_ids"] if self._roberta else ["input_ids", "token_type_ids"]

    def embeddings(self) -> str:
        words, positions, types = (
            self._weight(f"embeddings.{kind}_embeddings.weight")
            for kind in ("word", "position", "token_type")
        )
        if self._roberta:
            positions = positions[self._config["pad_token_id"] + 1 :]
        # A multilingual vocabulary is most of the model's size, so it is kept as int8 with a scale a row.
        codes, scales = quantized(words, axis=1, largest=127)
        gathered = self._op("Gather", self._constant(codes, np.int8), "input_ids")
        states = self._op(
            "Mul",
            self._op("Cast", gathered, to=TensorProto.FLOAT),
            self._op("Gather", self._constant(scales), "input_ids"),
        )
        length = self._op("Shape", "input_ids", start=1)
        states = self._op("Add", states, self._op("Slice", self._constant(positions), self._ints(0), length))
        segments = (
            self._constant(types[0])
            if self._roberta
            else self._op("Gather", self._constant(types), "token_type_ids")
        )
        return self._norm(self._op("Add", states, segments), "embeddings.LayerNorm")

    def layer(self, states: str, number: int, *, first_token_only: bool) -> str:
        name = f"encoder.layer.{number}"
        key, value = (self._dense(states, f"{name}.attention.self.{part}") for part in ("key", "value"))
        if first_token_only:
            states = self._op("Slice", states, self._ints(0), self._ints(1), self._ints(1))
        attended = self._attended(self._dense(states, f"{name}.attention.self.query"), key, value, name)
        states = self._op("Add", self._dense(attended, f"{name}.attention.output.dense"), states)
        states = self._norm(states, f"{name}.attention.output.LayerNorm")
        hidden = self._op("Gelu", self._dense(states, f"{name}.intermediate.dense"))
        states = self._op("Add", self._dense(hidden, f"{name}.output.dense"), states)
        return self._norm(states, f"{name}.output.LayerNorm")

    def classifier(self, states: str) -> str:
        pool, out = (
            ("classifier.dense", "classifier.out_proj") if self._roberta else ("pooler.dense", "classifier")
        )
        return self._dense(self._op("Tanh", self._dense(states, pool)), out)

    def _attended(self, query: str, key: str, value: str, layer: str) -> str:
        heads = self._config["num_attention_heads"]
        return self._op("MultiHeadAttention", query, key, value, num_heads=heads, domain="com.microsoft")

    def _dense(self, states: str, name: str) -> str:
        # Seven bits, because processors without VNNI saturate when they add products of eight.
        codes, scales = quantized(self._weight(f"{name}.weight").T, axis=0, largest=63)
        return self._op(
            "DynamicQuantizeMatMul",
            states,
            self._constant(codes, np.int8),
            self._constant(scales[0]),
            "",
            self._constant(self._weight(f"{name}.bias")),
            domain="com.microsoft",
        )

    def _norm(self, states: str, name: str) -> str:
        scale, bias = (self._constant(self._weight(f"{name}.{part}")) for part in ("weight", "bias"))
        return self._op("LayerNormalization", states, scale, bias, epsilon=self._config["layer_norm_eps"])

    def _weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(self._keys[name]), np.float32)

    def _ints(self, *values: int) -> str:
        return self._constant(values, np.int64)

    def _constant(self, value: ArrayLike, dtype: DTypeLike = np.float32) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def _op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(kind, inputs, [f"n{len(self.nodes)}"], **attributes))
        return str(self.nodes[-1].output[0])


class _RelativeGraph(_Graph):
    """DeBERTa's layers, in which each query and each key also scores how far away the other token is."""

    _places: tuple[str, str, str] | None = None

    def _attended(self, query: str, key: str, value: str, layer: str) -> str:
        heads = self._config["num_attention_heads"]
        width = self._config["hidden_size"] // heads
        scale, scores = (3 * width) ** -0.5, []
        for states, other in ((query, "key"), (key, "query")):
            table = scale * self._weight(f"{layer}.attention.self.{other}_distances")
            self._places = start, stop, apart = self._places or self._distances(query, len(table) // 2)
            whole = self._constant(table.reshape(-1, heads, width).transpose(1, 0, 2))
            near = self._op("Slice", whole, start, stop, self._ints(1))
            split = self._op("Reshape", states, self._ints(-1, heads, width))
            split = self._op("Transpose", split, perm=[1, 0, 2])
            factors = (split, near) if other == "key" else (near, split)
            products = self._op("FusedMatMul", *factors, transB=1, domain="com.microsoft")
            scores.append(self._op("GatherElements", products, apart, axis=2 if other == "key" else 1))
        bias = self._op("Unsqueeze", self._op("Add", *scores), self._ints(0))
        given = query, key, value, "", "", bias
        return self._op("MultiHeadAttention", *given, num_heads=heads, scale=scale, domain="com.microsoft")

    def _distances(self, states: str, most: int) -> tuple[str, str, str]:
        """Return where the rows that a sequence needs start and stop, and each pair of tokens' row among them."""
        length = self._op("Shape", states, start=1, end=2)
        reach = self._op("Min", self._op("Sub", length, self._ints(1)), self._ints(most))
        zero, one = (self._constant(each, np.int64) for each in (0, 1))
        places = self._op("Range", zero, self._op("Squeeze", length), one)
        apart = self._op("Sub", self._op("Unsqueeze", places, self._ints(1)), places)
        rows = self._op("Max", self._op("Add", self._op("Min", apart, reach), reach), zero)
        rows = self._op("Expand", rows, self._ints(self._config["num_attention_heads"], 1, 1))
        return self._op("Sub", self._ints(most), reach), self._op("Add", self._ints(most + 1), reach), rows


def quantized(matrix: NDArray[np.float32], axis: int, largest: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return whole numbers up to ``largest``, and the scales along an axis that give the matrix back."""
    scales = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True), 1e-12) / largest
    return np.rint(matrix / scales), scales
