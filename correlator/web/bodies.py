"""What requests may hold. An unknown field is refused, so none can smuggle in a user or a path."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from correlator.model.limits import MAX_NAME_LENGTH, MAX_QUERY_LENGTH
from correlator.model.packs import Fusion, Strategy
from correlator.model.signs import Sign

Name = Annotated[
    str, Field(min_length=1, max_length=MAX_NAME_LENGTH, description="A name, an alias or an id.")
]
Text = Annotated[str, Field(min_length=1, max_length=MAX_QUERY_LENGTH)]
Top = Annotated[int, Field(ge=1, le=1000)]
Budget = Annotated[float, Field(gt=0, le=60, description="Seconds, after which the result is incomplete.")]
Date = Annotated[str, Field(max_length=40, description="2024-06-30, 2024-06 or 2024.")]
Place = Annotated[
    str, Field(max_length=MAX_NAME_LENGTH, description="A country or a region: Nigeria, the Sahel.")
]


class Body(BaseModel):
    """Its fields are the keywords of the method of the same name."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    def keywords(self) -> dict[str, Any]:
        """Return the fields that were given, which leaves every default to the method."""
        return self.model_dump(exclude_none=True)


class Scoped(Body):
    filters: dict[str, Any] | None = Field(None, examples=[{"categories": ["energy"]}])
    since: Date | None = None
    as_of: Date | None = None
    place: Place | Annotated[list[Place], Field(min_length=1, max_length=300)] | None = None


class Find(Scoped):
    query: Text = Field(description="A question or a steering pattern.", examples=["What drives inflation?"])
    top: Top | None = None
    depth: int | None = Field(None, ge=1, le=3)
    engine: Literal["postgres", "memory", "neo4j"] | None = None
    weights: dict[str, float] | None = Field(None, examples=[{"activity": 2}])
    budget: Budget | None = None


class Changes(Scoped):
    changes: dict[Name, Literal["+", "-"]] | Text = Field(
        description="What to push up or down, or a question.", examples=[{"gas prices": "+"}]
    )
    depth: int | None = Field(None, ge=1, le=3)
    top: Top | None = None


class Compare(Scoped):
    query: Text = Field(examples=["What drives inflation?"])
    scopes: dict[Name, Scoped] | None = Field(
        None,
        description="By label. Without them, the question must name the periods or places.",
        examples=[{"before": {"as_of": "2024-12-31"}, "after": {"since": "2025-01-01"}}],
    )


class Briefing(Scoped):
    question: Text = Field(examples=["What drives inflation?"])


class Browse(Scoped):
    top: Top | None = None
    around: Name | None = None
    budget: Budget | None = None


class Leverage(Scoped):
    target: Name
    top: Top | None = None
    budget: Budget | None = None


class Listing(Scoped):
    top: Top | None = None


class Lookup(Listing):
    text: str | None = Field(None, max_length=MAX_QUERY_LENGTH)


class Claims(Scoped):
    document: Text | None = None


class Evidence(Scoped):
    source: Name
    target: Name
    relation_type: Name | None = None


class Chunk(Scoped):
    chunk_id: str = Field(max_length=40)


class Search(Scoped):
    question: Text
    search_params: dict[str, Any] | None = Field(None, examples=[{"max_results": 10}])
    ignore_question_lang_detect: bool | None = Field(None, description="Search passages in every language.")


class Ask(Scoped):
    question: Text
    strategy: Strategy | None = None
    fusion: Fusion | None = None
    top: int | None = Field(None, ge=1, le=100)
    budget: Budget | None = None


class Noted(Body):
    note: str | None = Field(None, max_length=MAX_QUERY_LENGTH)


class Ruling(Noted):
    """A link by its ends, or one claim by its id."""

    source: Name | None = None
    target: Name | None = None
    relation_type: Name | None = None
    claim: str | None = Field(None, max_length=40)


class Correction(Ruling):
    source: Name
    target: Name
    sign: Sign


class Merge(Noted):
    keep: Name
    others: list[Name] = Field(min_length=1, max_length=100)


class Separation(Noted):
    first: Name
    second: Name


class Alias(Noted):
    name: Name
    alias: Name


class Power(Noted):
    name: Name
    power: float = Field(ge=0)


class Dismissal(Noted):
    source: Name
    target: Name


class Undo(Body):
    verdict: int
