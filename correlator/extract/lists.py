"""A list whose items complete the sentence before it."""

from collections.abc import Sequence
from dataclasses import replace

from correlator.extract.notation import is_notation
from correlator.extract.sentences import MAX_SENTENCE_LENGTH, Sentence


def with_items(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Join the items of a list to the sentence that introduces them with a colon."""
    joined: list[Sentence] = []
    in_list = False
    for sentence in sentences:
        last = joined[-1] if joined else None
        if (
            last
            and in_list
            and sentence.text[0].islower()
            and not _is_stray(sentence)
            and sentence.end - last.start < MAX_SENTENCE_LENGTH
        ):
            text = last.text if last.text.endswith(":") else last.text.rstrip(",;") + ","
            joined[-1] = replace(last, text=f"{text} {sentence.text}", end=sentence.end)
            in_list = not sentence.text.endswith(".")
        else:
            joined.append(sentence)
            in_list = sentence.text.endswith(":")
    return joined


def _is_stray(sentence: Sentence) -> bool:
    """Whether some words under a colon are a formula or a chart's label, and no item."""
    is_scrap = " " not in sentence.text or "=" in sentence.text
    return not sentence.wholeness and (is_scrap or is_notation(sentence.text))
