"""``search_params``: the document filters, and the options of one search."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from correlator.model.errors import CorrelatorError
from correlator.model.filters import FILTER_KEYS, check_keys, checked_flag, parse_filters
from correlator.model.limits import checked_count
from correlator.retrieval.candidates import THRESHOLD

_OPTION_KEYS = (
    *("max_results", "rerank_results", "rerank_threshold"),
    *("return_with_factored_fields", "wait_for_embeddings"),
)
_MOST_RESULTS = 1_000


@dataclass(frozen=True)
class SearchParams:
    """Checked ``search_params``."""

    filters: dict[str, Any]
    max_results: int
    rerank: bool
    threshold: float
    factored: bool
    wait: bool


def parse_params(given: Mapping[str, Any] | None) -> SearchParams:
    """Check ``search_params``, naming any key that is unknown or wrong."""
    given = {} if given is None else given
    if not isinstance(given, Mapping):
        raise CorrelatorError(
            f'search_params must be a mapping such as {{"max_results": 10}}, not {given!r:.60}.'
        )
    check_keys(given, FILTER_KEYS + _OPTION_KEYS, "search_params")
    given = {key: value for key, value in given.items() if value is not None}
    filters = {key: value for key, value in given.items() if key in FILTER_KEYS}
    parse_filters(filters)
    threshold = given.get("rerank_threshold", THRESHOLD)
    if isinstance(threshold, bool) or not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
        raise CorrelatorError(f"rerank_threshold must be a number from 0 to 1, not {threshold!r:.60}.")
    return SearchParams(
        filters=filters,
        max_results=checked_count(given.get("max_results", 50), "max_results", _MOST_RESULTS),
        rerank=checked_flag(given, "rerank_results"),
        threshold=float(threshold),
        factored=checked_flag(given, "return_with_factored_fields"),
        wait=checked_flag(given, "wait_for_embeddings", default=True),
    )
