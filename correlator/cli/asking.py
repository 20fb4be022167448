"""The commands that ask, and look at what was asked."""

from typing import TYPE_CHECKING, Any, get_args

import click

from correlator.cli.options import with_scope, with_store, with_user
from correlator.model.packs import Fusion, Strategy
from correlator.model.scope import User
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


@click.command()
@click.argument("question")
@click.option("--strategy", type=click.Choice(get_args(Strategy)), help="[default: by the question's type]")
@click.option(
    "--fusion", type=click.Choice(get_args(Fusion)), help="[default: by the question's type and constraints]"
)
@click.option("--top", type=int, default=5, show_default=True, help="How many chunks the pack holds.")
@click.option("--budget", type=float, help="Seconds. [default: 30, once models and embeddings are ready]")
@click.option("--max-passages", type=int, help="The most passages to read. [default: 50]")
@click.option("--max-hops", type=int, help="The most hops of a walk, from 0 to 3. [default: 3]")
@click.option("--max-steps", type=int, help="The most steps of the iterative strategy. [default: 3]")
@click.option(
    "--engine",
    type=click.Choice(["postgres", "memory", "neo4j"]),
    help="[default: the fastest that is ready]",
)
@with_scope
@with_store()
def ask(kb: "Correlator", question: str, **chosen: Any) -> Value:
    """Answer any question with cited evidence, or refuse."""
    return kb.ask(question, **chosen)


@click.command()
@click.argument("trace_id")
@with_user
@with_store()
def pack(kb: "Correlator", trace_id: str, user: User | None) -> Value:
    """Show an earlier answer of `ask` again."""
    return kb.pack(trace_id, user=user)


@click.command()
@click.option("--top", type=int, default=50, show_default=True, help="How many to list.")
@click.option("--send", is_flag=True, help="Post those not yet delivered to the webhook.")
@with_user
@with_store()
def escalations(kb: "Correlator", **chosen: Any) -> Value:
    """List the questions that `ask` refused."""
    return kb.escalations(**chosen)
