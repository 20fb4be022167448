"""The model-labelled signed links, their held-out parts, and how a claim is matched to a label."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

_FILLER = {"the", "a", "an", "of", "for", "in", "on", "to", "s", "w", "na", "z", "do", "dla"}

Link = Mapping[str, Any]


def read_signed_links(data: Path, language: str, *, held_out: bool) -> list[dict[str, Any]]:
    """Return one part. Held out are the English sentences with an odd id, and two Polish ones in three."""
    lines = (data / "signed-links" / f"{language}.jsonl").read_text("utf-8").splitlines()
    return [
        sentence
        for number, sentence in enumerate(map(json.loads, lines))
        if bool(int(sentence["id"][-1], 16) % 2 if language == "en" else number % 3) == held_out
    ]


def words(name: str) -> list[str]:
    return [word for word in re.findall(r"\w+", name.lower()) if word not in _FILLER]


def shared(found: Sequence[str], wanted: Sequence[str]) -> int:
    """Count the wanted words that were found, whatever their endings."""
    return sum(any(a == b or _same_stem(a, b) for a in found) for b in wanted)


def _same_stem(a: str, b: str) -> bool:
    length = max(3, min(len(a), len(b)) - 2)
    return min(len(a), len(b)) >= length and a[:length] == b[:length]


def fit_of(claim: Link, label: Link) -> float:
    """Return the summed word F1 of the two ends, or 0 if either is under a half."""
    fits = []
    for end in ("source", "target"):
        found, wanted = words(claim[end]), words(label[end])
        fits.append(2 * min(shared(found, wanted), len(found)) / max(len(found) + len(wanted), 1))
    return sum(fits) if min(fits) >= 0.5 else 0.0


def match(claims: Sequence[Link], labels: Sequence[Link]) -> dict[int, int]:
    """Give each claim at most one label and each label at most one claim, the best fits first."""
    fits = [
        (-fit, label["optional"], i, j)
        for i, claim in enumerate(claims)
        for j, label in enumerate(labels)
        if (fit := fit_of(claim, label))
    ]
    matched: dict[int, int] = {}
    for *_, i, j in sorted(fits):
        if i not in matched and j not in matched.values():
            matched[i] = j
    return matched
