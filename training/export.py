"""Write the weights that are shipped: ``python -m training.export CHECKPOINT.npz TARGET.npz``. Needs no torch."""

import sys
from pathlib import Path

import numpy as np

from correlator.language.models.bert_graph import quantized

_PARTS = {
    "mix": "attention.output.dense",
    "first_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "second_norm": "output.LayerNorm",
}


def main(checkpoint: Path, target: Path) -> None:
    weights = {}
    for name, value in {**np.load(checkpoint), **np.load(checkpoint.with_suffix(".gates.npz"))}.items():
        if name.startswith("head.gates.") or ".token." in name:  # These only help the training.
            continue
        if name.startswith("head."):
            weights[name] = value.astype(np.float16)
            continue
        _, number, part, kind = name.split(".")
        parts = (
            [f"attention.self.{each}" for each in ("query", "key", "value")]
            if part == "attend"
            else [_PARTS[part]]
        )
        for part, piece in zip(parts, np.split(value, len(parts)), strict=True):
            key = f"encoder.layer.{number}.{part}.{kind}"
            if piece.ndim == 2:  # Rounded as the graph will round it, so nothing more is lost there.
                codes, weights[f"{key}.scales"] = quantized(piece, axis=1, largest=63)
                piece = codes.astype(np.int8)
            weights[key] = piece
    np.savez_compressed(target, **weights)
    print(f"{target}: {target.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
