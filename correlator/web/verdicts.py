"""Routes for analysts' decisions, and for the lists that call for them."""

from fastapi import APIRouter, Response

from correlator.model.findings import Link
from correlator.model.merges import ProposedMerge
from correlator.model.values import Items
from correlator.model.verdicts import Verdict
from correlator.web import bodies
from correlator.web.answers import answer
from correlator.web.callers import Reader, Writer

router = APIRouter(tags=["verdicts"])


@router.post("/contested", response_model=Items[Link])
def contested(caller: Reader, body: bodies.Listing) -> Response:
    """List the unverified links on which sources disagree."""
    return answer(caller.kb.contested(user=caller.user, **body.keywords()))


@router.post("/proposed-merges", response_model=Items[ProposedMerge])
def proposed_merges(caller: Reader, body: bodies.Listing) -> Response:
    """List the pairs that may be two names for one object."""
    return answer(caller.kb.proposed_merges(user=caller.user, **body.keywords()))


@router.get("/verdicts", response_model=Items[Verdict])
def verdicts(caller: Reader) -> Response:
    """List the verdicts, with who gave each and when."""
    return answer(caller.kb.verdicts(user=caller.user))


@router.post("/verify", response_model=Verdict)
def verify(caller: Writer, body: bodies.Ruling) -> Response:
    """Vouch for a link, or for one claim of it."""
    return answer(caller.kb.verify(user=caller.user, **body.keywords()))


@router.post("/reject", response_model=Verdict)
def reject(caller: Writer, body: bodies.Ruling) -> Response:
    """Keep a link, or one claim of it, out of every result."""
    return answer(caller.kb.reject(user=caller.user, **body.keywords()))


@router.post("/set-sign", response_model=Verdict)
def set_sign(caller: Writer, body: bodies.Correction) -> Response:
    """Correct the sign of a link, or of one claim of it."""
    return answer(caller.kb.set_sign(user=caller.user, **body.keywords()))


@router.post("/merge", response_model=Items[Verdict])
def merge(caller: Writer, body: bodies.Merge) -> Response:
    """Make several objects one."""
    return answer(caller.kb.merge(body.keep, *body.others, note=body.note, user=caller.user))


@router.post("/separate", response_model=Verdict)
def separate(caller: Writer, body: bodies.Separation) -> Response:
    """Rule that two names are different objects."""
    return answer(caller.kb.separate(user=caller.user, **body.keywords()))


@router.post("/add-alias", response_model=Verdict)
def add_alias(caller: Writer, body: bodies.Alias) -> Response:
    """Give an object another name."""
    return answer(caller.kb.add_alias(user=caller.user, **body.keywords()))


@router.post("/set-power", response_model=Verdict)
def set_power(caller: Writer, body: bodies.Power) -> Response:
    """Declare an object's power."""
    return answer(caller.kb.set_power(user=caller.user, **body.keywords()))


@router.post("/dismiss-gap", response_model=Verdict)
def dismiss_gap(caller: Writer, body: bodies.Dismissal) -> Response:
    """Stop listing a pair as a gap."""
    return answer(caller.kb.dismiss_gap(user=caller.user, **body.keywords()))


@router.post("/undo", response_model=Verdict)
def undo(caller: Writer, body: bodies.Undo) -> Response:
    """Take back a verdict."""
    return answer(caller.kb.undo(body.verdict, user=caller.user))
