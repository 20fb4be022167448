"""The request, with the routes and the budget as the user set them."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_args

from correlator.language.words.detection import detect_language
from correlator.model.errors import CorrelatorError
from correlator.model.limits import checked_count
from correlator.model.packs import Budget, Fusion, QuestionType, Strategy
from correlator.model.patterns import MAX_DEPTH
from correlator.model.scope import Scope
from correlator.planner.webhook import webhook_host
from correlator.runtime.config import config_path, section

Choice = TypeVar("Choice", bound=str)

STRATEGY_NAMES: tuple[Strategy, ...] = get_args(Strategy)
FUSION_NAMES: tuple[Fusion, ...] = get_args(Fusion)
MOST_PASSAGES = 1_000

_ROUTES: dict[QuestionType, Strategy] = {
    "definitional": "vector_first",
    "relational": "graph_first",
    "procedural": "iterative",
    "comparative": "hybrid",
}
_MOST_STEPS, _MOST_SECONDS = 20, 86_400


@dataclass(frozen=True)
class Request:
    """A question and how to look. A strategy or fusion of None is left to the planner."""

    question: str
    scope: Scope
    strategy: Strategy | None
    fusion: Fusion | None
    engine: str | None
    top: int
    budget: Budget
    patient: bool
    """No time was named, so fetching models and embedding passages happen before the clock starts."""

    @cached_property
    def language(self) -> str | None:
        return detect_language(self.question)


def chosen(value: object, valid: tuple[Choice, ...], what: str) -> Choice:
    """Return one of a few names, or say which they are."""
    for name in valid:
        if value == name:
            return name
    raise CorrelatorError(f"There is no {what} {value!r:.60}. Choose one of {', '.join(valid)}.")


def route(question_type: QuestionType) -> Strategy:
    """Return a type's strategy, from ``[routes]`` in the settings or else the default."""
    table = section("routes", dict.fromkeys(_ROUTES, str))
    try:
        routes = {key: chosen(name, STRATEGY_NAMES, "strategy") for key, name in table.items()}
    except CorrelatorError as error:
        raise CorrelatorError(f"{config_path()}, [routes]: {error}") from None
    return routes.get(question_type, _ROUTES[question_type])


def default_fusion(question_type: QuestionType, constrained: bool) -> Fusion:
    """Constraints must hold. Otherwise a procedure should be the current one, and the rest just relevant."""
    if constrained:
        return "constraint"
    return "weighted" if question_type == "procedural" else "union"


def checked_budget(seconds: object, passages: object, hops: object, steps: object, top: int) -> Budget:
    """Return the budget asked for. Each part that is None has its default."""
    seconds = 30 if seconds is None else seconds
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= _MOST_SECONDS:
        raise CorrelatorError(
            f"The time budget must be seconds, above 0 and at most {_MOST_SECONDS:,}, not {seconds!r:.60}."
        )
    hops = MAX_DEPTH if hops is None else hops
    if isinstance(hops, bool) or not isinstance(hops, int) or not 0 <= hops <= MAX_DEPTH:
        raise CorrelatorError(f"max_hops must be a whole number from 0 to {MAX_DEPTH}, not {hops!r:.60}.")
    by_default = min(max(50, 2 * top), MOST_PASSAGES)
    return Budget(
        checked_count(by_default if passages is None else passages, "max_passages", MOST_PASSAGES),
        hops,
        checked_count(3 if steps is None else steps, "max_steps", _MOST_STEPS),
        float(seconds),
    )


def escalation_webhook() -> str | None:
    """Return the address to which refusals are posted, if the store's operator set one."""
    table: dict[str, Any] = section("escalations", {"webhook": str})
    if url := os.environ.get("CORRELATOR_ESCALATION_WEBHOOK") or table.get("webhook"):
        webhook_host(url)
    return url or None
