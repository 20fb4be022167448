"""Commands that give, undo and call for verdicts."""

from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import options, with_scope, with_store, with_user
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator

_signed = options(
    click.option("--note", help="Why, for those who read the verdict later."), with_user, with_store()
)
_relation_type = click.option("--relation-type", help="Only the link of this relation type.")
_narrowed = options(_relation_type, click.option("--claim", help="Only the claim with this id."))
_link_or_claim = options(
    click.argument("source", required=False), click.argument("target", required=False), _narrowed
)
_top = click.option("--top", type=int, default=20, show_default=True, help="How many to list.")


@click.command()
@_link_or_claim
@_signed
def verify(kb: "Correlator", **given: Any) -> Value:
    """Vouch for a link, or for one claim."""
    return kb.verify(**given)


@click.command()
@_link_or_claim
@_signed
def reject(kb: "Correlator", **given: Any) -> Value:
    """Keep a link, or one claim, out of every result."""
    return kb.reject(**given)


@click.command("set-sign")
@click.argument("source")
@click.argument("target")
@click.argument("sign", type=click.Choice(["+", "-", "?"]))
@_narrowed
@_signed
def set_sign(kb: "Correlator", **given: Any) -> Value:
    """Correct the sign of a link, or of one claim."""
    return kb.set_sign(**given)


@click.command()
@click.argument("keep")
@click.argument("others", nargs=-1, required=True)
@_signed
def merge(kb: "Correlator", keep: str, others: tuple[str, ...], **given: Any) -> Value:
    """Make several objects one, under the first name."""
    return kb.merge(keep, *others, **given)


@click.command()
@click.argument("first")
@click.argument("second")
@_signed
def separate(kb: "Correlator", **given: Any) -> Value:
    """Rule that two names are different objects."""
    return kb.separate(**given)


@click.command("dismiss-gap")
@click.argument("source")
@click.argument("target")
@_signed
def dismiss_gap(kb: "Correlator", **given: Any) -> Value:
    """Stop listing a pair as a gap."""
    return kb.dismiss_gap(**given)


@click.command("add-alias")
@click.argument("name")
@click.argument("alias")
@_signed
def add_alias(kb: "Correlator", **given: Any) -> Value:
    """Give an object another name."""
    return kb.add_alias(**given)


@click.command("set-power")
@click.argument("name")
@click.argument("power", type=float)
@_signed
def set_power(kb: "Correlator", **given: Any) -> Value:
    """Declare an object's power."""
    return kb.set_power(**given)


@click.command()
@click.argument("verdict", type=int)
@with_user
@with_store()
def undo(kb: "Correlator", **given: Any) -> Value:
    """Take back a verdict, by its id."""
    return kb.undo(**given)


@click.command()
@with_user
@with_store()
def verdicts(kb: "Correlator", **given: Any) -> Value:
    """List the verdicts, with who gave each and when."""
    return kb.verdicts(**given)


@click.command()
@click.argument("source")
@click.argument("target")
@_relation_type
@with_scope
@with_store()
def evidence(kb: "Correlator", **given: Any) -> Value:
    """Show every claim for and against the link from one object to another."""
    return kb.evidence(**given)


@click.command()
@_top
@with_scope
@with_store()
def contested(kb: "Correlator", **given: Any) -> Value:
    """List the links on which sources disagree."""
    return kb.contested(**given)


@click.command("proposed-merges")
@_top
@with_scope
@with_store()
def proposed_merges(kb: "Correlator", **given: Any) -> Value:
    """List the pairs that may be two names for one object."""
    return kb.proposed_merges(**given)
