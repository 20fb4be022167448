"""The command that finds what steers what."""

from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import with_scope, with_store
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


def _weights(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, float]:
    pairs = [part.partition("=") for item in given for part in item.split(",")]
    try:
        return {factor.strip(): float(weight) for factor, _, weight in pairs}
    except ValueError:
        raise click.BadParameter("write them as factor=number, such as power=2,activity=0.") from None


@click.command()
@click.argument("query")
@click.option("--top", type=int, default=10, show_default=True, help="How many paths to show.")
@click.option(
    "--depth", type=int, help="The most links in a path, from 1 to 3. [default: the pattern's, else 3]"
)
@click.option(
    "--engine",
    type=click.Choice(["postgres", "memory", "neo4j"]),
    help="[default: the fastest that is ready]",
)
@click.option(
    "--weights", multiple=True, callback=_weights, help="Factors' exponents, as in power=2,activity=0."
)
@click.option(
    "--budget", type=float, help="The seconds after which the search stops as incomplete. [default: 20]"
)
@with_scope
@with_store()
def find(kb: "Correlator", query: str, **chosen: Any) -> Value:
    """Find the chains of influence for a question or a steering pattern."""
    return kb.find_correlations(query, **{name: value for name, value in chosen.items() if value is not None})
