"""Cross-encoders, which read a question and a passage together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from correlator.language.models.embedder import model_setting
from correlator.language.models.encoder import load_encoder, on_all_cores
from correlator.language.words.languages import ENGLISH, language_of
from correlator.model.errors import UnavailableError

ENGLISH_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
MULTILINGUAL_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
_CALIBRATION = {MULTILINGUAL_RERANKER: 1.0}
"""Added to a model's log-odds. This one is too doubtful of right answers for the threshold that all share."""
_WINDOW, _OVERLAP = 256, 48
"""Tokens. The models take 512, but they were trained on short passages and overlook the end of a long one."""


@dataclass(frozen=True)
class Reranker:
    """Making one loads nothing."""

    name: str

    def logits(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """Return the log-odds that each passage answers the question.

        What is too long for the model is read in overlapping windows, and the best window counts.
        """
        encoder = load_encoder(self.name)
        tokenizer = encoder.tokenizer
        asked = _windows(tokenizer.encode(question, add_special_tokens=False), encoder.max_tokens // 2)
        room = encoder.max_tokens - len(asked[0].ids) - tokenizer.num_special_tokens_to_add(True)

        def logit(passage: str) -> float:
            windows = _windows(tokenizer.encode(passage, add_special_tokens=False), min(room, _WINDOW))
            outputs = [
                encoder.run(tokenizer.post_process(part, window)) for part in asked for window in windows
            ]
            if outputs[0].size != 1:
                raise UnavailableError(
                    f"The model {self.name} does not give one score for a pair of texts. "
                    "Name a cross-encoder under [models] in correlator.toml."
                )
            return float(np.max(outputs)) + _CALIBRATION.get(self.name, 0.0)

        return np.array(on_all_cores(logit, passages), np.float32)


def load_reranker(languages: Iterable[str | None]) -> Reranker:
    """Return the English model, which is twice as quick, unless another language is known to be involved."""
    if all(language_of(each) is ENGLISH for each in languages):
        return Reranker(model_setting("reranker", ENGLISH_RERANKER))
    return Reranker(model_setting("multilingual_reranker", MULTILINGUAL_RERANKER))


def _windows(tokens: Any, length: int) -> list[Any]:
    tokens.truncate(length, stride=min(_OVERLAP, length // 2))
    return [tokens, *tokens.overflowing]
