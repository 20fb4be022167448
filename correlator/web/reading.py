"""Routes that read. Each calls the Correlator method of its name, as the caller's user."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from correlator.graph.links.listing import list_graph
from correlator.model.contents import Passage, StoredClaim, StoreStatus
from correlator.model.discoveries import Gaps, Levers, Loops
from correlator.model.findings import Findings, Link
from correlator.model.hits import SearchResult
from correlator.model.objects import FoundObjects
from correlator.model.packs import EvidencePack
from correlator.model.reports import Report, Runs
from correlator.model.values import Items
from correlator.render import export as exports
from correlator.web import bodies
from correlator.web.answers import IN_FORMATS, WITH_PROGRESS, Format, answer, answer_in_time
from correlator.web.callers import Reader
from correlator.web.finders import Finders

router = APIRouter(tags=["reading"])

GraphFormat = Literal["csv", "xlsx", "graphml", "gexf", "kumu"]


class Identity(BaseModel):
    """With no user, the caller is the store's owner."""

    user: str | None
    groups: list[str]
    can_write: bool
    max_upload: int = Field(description="The most bytes that one upload may hold.")


@router.get("/caller")
async def caller(request: Request, caller: Reader) -> Identity:
    """Say whom the request's token stands for."""
    name, groups = (caller.user.name, list(caller.user.groups)) if caller.user else (None, [])
    limit = request.app.state.upload_limit
    return Identity(user=name, groups=groups, can_write=caller.can_write, max_upload=limit)


@router.post("/status", response_model=StoreStatus)
def status(caller: Reader, body: bodies.Scoped) -> Response:
    """Count the documents, objects, claims and links in scope."""
    return answer(caller.kb.status(user=caller.user, **body.keywords()))


@router.post("/find", response_model=Findings, responses=IN_FORMATS)
async def find_correlations(
    request: Request, caller: Reader, body: bodies.Find, format: Format = "json"
) -> Response:
    """Return the best chains for a question or a pattern, or the gap where there is no direct link."""
    finders: Finders | None = request.app.state.finders
    if finders:
        return await finders.find(caller.kb._collection, caller.user, body.keywords(), format)
    return await run_in_threadpool(
        lambda: answer(
            caller.kb.find_correlations(user=caller.user, **body.keywords()), format, body.keywords()
        )
    )


@router.post("/gaps", response_model=Gaps, responses=IN_FORMATS)
def find_gaps(caller: Reader, body: bodies.Browse, format: Format = "json") -> Response:
    """Rank the pairs that chains join, though no direct link does."""
    return answer(caller.kb.find_gaps(user=caller.user, **body.keywords()), format, body.keywords())


@router.post("/loops", response_model=Loops, responses=IN_FORMATS)
def find_loops(caller: Reader, body: bodies.Browse, format: Format = "json") -> Response:
    """Rank the feedback loops."""
    return answer(caller.kb.find_loops(user=caller.user, **body.keywords()), format, body.keywords())


@router.post("/leverage", response_model=Levers, responses=IN_FORMATS)
def find_leverage(caller: Reader, body: bodies.Leverage, format: Format = "json") -> Response:
    """Rank objects by the summed potential of their paths to a target."""
    return answer(caller.kb.find_leverage(user=caller.user, **body.keywords()), format)


@router.post("/objects", response_model=FoundObjects)
def objects(caller: Reader, body: bodies.Lookup) -> Response:
    """List the objects with words that begin as in the text, or with no text the best linked."""
    return answer(caller.kb.objects(user=caller.user, **body.keywords()))


@router.post("/evidence", response_model=Items[Link], responses=IN_FORMATS)
def evidence(caller: Reader, body: bodies.Evidence, format: Format = "json") -> Response:
    """Return the links from one object to another, each with every claim for and against it."""
    return answer(caller.kb.evidence(user=caller.user, **body.keywords()), format)


@router.post("/claims", response_model=Items[StoredClaim], responses=IN_FORMATS)
def claims(caller: Reader, body: bodies.Claims, format: Format = "json") -> Response:
    """List the claims in scope, or those of one document."""
    return answer(caller.kb.claims(user=caller.user, **body.keywords()), format)


@router.post("/passage", response_model=Passage)
def passage(caller: Reader, body: bodies.Chunk) -> Response:
    """Return the passage that a quote or a hit comes from, with its neighbours."""
    return answer(caller.kb.passage(user=caller.user, **body.keywords()))


@router.post("/search", response_model=SearchResult, responses=WITH_PROGRESS)
def search(request: Request, caller: Reader, body: bodies.Search) -> Response:
    """Return the passages that best answer a question. The first search embeds the passages."""
    keywords = body.keywords()
    question = keywords.pop("question")
    return answer_in_time(
        request, lambda: caller.kb.search_with_options(question, user=caller.user, **keywords)
    )


@router.post("/ask", response_model=EvidencePack, responses=WITH_PROGRESS)
def ask(request: Request, caller: Reader, body: bodies.Ask) -> Response:
    """Answer a question with its evidence, or refuse."""
    return answer_in_time(request, lambda: caller.kb.ask(user=caller.user, **body.keywords()))


@router.get("/packs/{trace_id}", response_model=EvidencePack)
def pack(caller: Reader, trace_id: str) -> Response:
    """Return an evidence pack again."""
    return answer(caller.kb.pack(trace_id, user=caller.user))


@router.get("/reports", response_model=Runs)
def runs(caller: Reader, top: Annotated[int, Query(ge=1, le=1000)] = 200) -> Response:
    """List the newest runs of watchlists."""
    return answer(caller.kb.runs(top=top, user=caller.user))


@router.get("/reports/{run_id}", response_model=Report, responses=IN_FORMATS)
def report(caller: Reader, run_id: str, format: Format = "json") -> Response:
    """Return a run as it was reported."""
    return answer(caller.kb.report(run_id, user=caller.user), format)


@router.post(
    "/export",
    response_class=Response,
    responses={200: {"content": {kind.media_type: {} for kind in exports.FORMATS.values()}}},
)
def export(caller: Reader, body: bodies.Scoped, format: GraphFormat = "csv") -> Response:
    """Return every object and link in scope, as a file that other tools read."""
    kind = exports.FORMATS[format]
    with caller.kb._graph(caller.kb._scope(caller.user, **body.keywords())) as (tx, graph):
        listing = list_graph(tx, graph)
    headers = {"Content-Disposition": f'attachment; filename="links{kind.suffix}"'}
    return Response(kind.write(listing), headers=headers, media_type=kind.media_type)
