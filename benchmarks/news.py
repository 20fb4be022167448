"""The Causal News Corpus (Tan et al., CC0) and its countercausal rewriting (Webis, CC BY 4.0).

Half of the articles, by the checksum of their id, are held out of training.
"""

import csv
import json
import re
from collections import defaultdict
from pathlib import Path
from zlib import crc32

from benchmarks.signed_links import Link, shared, words

Pairs = dict[str, list[tuple[str, str]]]
"""Each sentence with its causes and effects."""

_TAG = re.compile(r"</?(?:ARG|SIG|e)\d+>")
_DENIED = 2


def held_out_causes(data: Path) -> Pairs:
    pairs = defaultdict(list)
    with (data / "causal-news" / "train.csv").open(encoding="utf-8-sig", newline="") as table:
        for row in csv.DictReader(table):
            if _is_held_out(row["doc_id"]):
                pairs[row["text"]].append(
                    tuple(_marked(row["text_w_pairs"], tag) for tag in ("ARG0", "ARG1"))
                )
    return pairs


def held_out_denials(data: Path) -> Pairs:
    pairs = defaultdict(list)
    for row in map(json.loads, (data / "countercausal" / "train.jsonl").read_text("utf-8").splitlines()):
        for relation in row["relations"]:
            if relation["relationship"] == _DENIED and _is_held_out(row["index"][5:].rsplit("_", 2)[0]):
                ends = (_marked(row["text"], relation[end]) for end in ("first", "second"))
                pairs[_TAG.sub("", row["text"])].append(tuple(ends))
    return pairs


def joins(link: Link, cause: str, effect: str) -> bool:
    """Whether at least half of each of a link's names stands in the right clause."""
    names = (words(link["source"]), words(link["target"]))
    return all(
        2 * shared(words(clause), name) >= len(name)
        for clause, name in zip((cause, effect), names, strict=True)
    )


def _is_held_out(article: str) -> bool:
    return crc32(article.encode()) % 2 == 1


def _marked(text: str, tag: str) -> str:
    return _TAG.sub("", text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0])
