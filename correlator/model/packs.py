"""What ``ask`` returns: an evidence pack that can be audited, or a refusal."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any, Literal

from correlator.model.findings import Path
from correlator.model.hits import Hit
from correlator.model.values import Items, Value

QuestionType = Literal["definitional", "relational", "procedural", "comparative"]
Strategy = Literal["vector_first", "graph_first", "hybrid", "iterative"]
Fusion = Literal["union", "intersection", "constraint", "weighted"]
Mode = Literal["normal", "degraded", "fail_closed"]


@dataclass(frozen=True)
class Constraints(Value):
    """What a question demands of its evidence, besides the subject."""

    date_from: dt.date | None = None
    date_to: dt.date | None = None
    versions: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    """Categories or departments."""
    exclusions: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Budget(Value):
    """The most that one question may cost."""

    passages: int
    hops: int
    steps: int
    seconds: float


@dataclass(frozen=True)
class AnswerClaim(Value):
    """One statement of the answer, with the chunks that bear it out, or the claims of a table's rows."""

    text: str
    chunk_ids: list[str]
    claim_ids: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class FollowedMention(Value):
    """A chunk that was reached because another, or the question, names something. It is no influence link."""

    name: str
    from_chunk_id: str | None
    chunk_id: str


@dataclass(frozen=True)
class Side(Value):
    """What one source says in a conflict."""

    document: str
    relative_path: str
    chunk_id: str | None
    date: dt.date | None
    quote: str | None


@dataclass(frozen=True)
class Conflict(Value):
    """Two sources that disagree."""

    about: str
    sides: list[Side]


@dataclass(frozen=True)
class AccessPolicy(Value):
    """The scope that was applied. No user means the store's owner."""

    collection: str
    user: str | None
    groups: list[str]
    filters: dict[str, Any]
    since: dt.date | None
    as_of: dt.date | None
    place: list[str] | None = None


@dataclass(frozen=True)
class Step(Value):
    """One thing that the planner did."""

    action: str
    detail: str


@dataclass(frozen=True)
class Escalation(Value):
    """A question that was refused, for a person to take up."""

    trace_id: str
    asked_at: str
    collection: str
    user: str | None
    question: str
    reason: str
    delivered: bool
    """Whether the webhook has accepted it."""


@dataclass(frozen=True)
class Escalations(Items[Escalation]):
    """Refused questions, newest first."""


@dataclass(frozen=True)
class EvidencePack(Value):
    """The answer to one question, with all that it rests on."""

    trace_id: str
    question: str
    question_type: QuestionType
    domain: str | None
    constraints: Constraints
    strategy: Strategy
    fusion: Fusion
    mode: Mode
    answer: str | None
    answered_by: Literal["quotes", "llm"] | None
    reason: str | None
    """Why there is no answer."""
    claims: list[AnswerClaim]
    chunks: list[Hit]
    paths: list[Path]
    mentions: list[FollowedMention]
    conflicts: list[Conflict]
    dropped: list[str]
    """What was left undone for lack of time, a model or a server."""
    budget: Budget
    access_policy: AccessPolicy
    escalation: Escalation | None
    trace: list[Step]
    warnings: list[str]
