"""Routes that serve the explorer alone, and are no part of the public API."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from correlator.graph.discovery.theme_map import theme_map
from correlator.model.errors import CorrelatorError
from correlator.web import bodies
from correlator.web.analyses import brief_response
from correlator.web.answers import answer
from correlator.web.briefing import TitledBriefing, brief_as_shown
from correlator.web.callers import Reader

router = APIRouter(prefix="/explorer", include_in_schema=False)


class Zoom(bodies.Scoped):
    zoom: list[bodies.Name] = Field([], max_length=2)
    top: int = Field(20, ge=1, le=200)


@router.post("/map")
def mapped(caller: Reader, body: Zoom) -> Response:
    scope = caller.kb._scope(caller.user, **body.model_dump(exclude={"zoom", "top"}))
    with caller.kb._graph(scope) as (_, graph):
        return answer(theme_map(graph, body.zoom, body.top))


@router.post("/brief")
def titled_brief(caller: Reader, body: TitledBriefing, format: Literal["html", "docx"]) -> Response:
    return brief_response(brief_as_shown(caller, body), format)


@router.post("/analysis")
def analysis_rows(caller: Reader, body: bodies.Find, format: Literal["csv"]) -> Response:
    """The rows of findings are their chains. These are those of the what-if or the comparison above them."""
    found = caller.kb.find_correlations(user=caller.user, **body.keywords())
    analysis = found.comparison if found.what_if is None else found.what_if
    if analysis is None:
        raise CorrelatorError("This question asks for no what-if and no comparison. Export its chains.")
    return answer(analysis, format, body.keywords())
