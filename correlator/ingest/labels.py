"""What the user says about the documents of one ingestion. It prevails over what they say of themselves."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from correlator.model.dates import DateLike, parse_date
from correlator.model.documents import Document
from correlator.model.errors import CorrelatorError
from correlator.model.limits import check_nesting
from correlator.model.text import clean_json, tidy

Labels = dict[str, Any]
"""The labels that were given, as JSON, in which form they are kept with each file."""


def checked_labels(
    *,
    category: str | None = None,
    metadata: Mapping[str, Any] | None = None,
    date: DateLike | None = None,
    reliability: float | None = None,
    language: str | None = None,
    coverage: str | None = None,
) -> Labels:
    texts = {"category": category, "language": language, "coverage": coverage}
    labels: Labels = {key: tidy(str(text)) or None for key, text in texts.items() if text is not None}
    if metadata is not None:
        labels["metadata"] = _checked_metadata(metadata)
    if date is not None:
        labels["date"] = parse_date(date).isoformat()
    if reliability is not None:
        if not isinstance(reliability, int | float) or not 0 <= reliability <= 1:
            raise CorrelatorError(f"reliability must be a number from 0 to 1, not {reliability!r}.")
        labels["reliability"] = float(reliability)
    return labels


def labelled(document: Document, labels: Labels) -> Document:
    changes = dict(labels)
    if "metadata" in labels:
        changes["metadata"] = {**document.metadata, **labels["metadata"]}
    if "date" in labels:
        changes["date"] = parse_date(labels["date"])
    return replace(document, **changes)


def _checked_metadata(metadata: Mapping[str, Any]) -> Any:
    if not isinstance(metadata, Mapping):
        raise CorrelatorError(f'metadata must be a mapping such as {{"desk": "energy"}}, not {metadata!r}.')
    check_nesting(metadata, "metadata")
    try:
        return clean_json(json.loads(json.dumps(dict(metadata), allow_nan=False, default=_plain)))
    except (TypeError, ValueError) as error:
        raise CorrelatorError(f"metadata must hold only JSON values and dates: {error}.") from None


def _plain(value: Any) -> Any:
    for conversion in ("isoformat", "tolist"):
        if hasattr(value, conversion):
            return getattr(value, conversion)()
    raise TypeError(f"{type(value).__name__} is not one")
