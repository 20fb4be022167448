"""The export command."""

from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import with_scope, with_store
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


@click.command()
@click.argument("path")
@click.option("--query", help="Export the chains found for this question or pattern, not the whole graph.")
@click.option("--top", type=int, default=10, show_default=True, help="How many chains --query finds.")
@with_scope
@with_store()
def export(kb: "Correlator", path: str, query: str | None, top: int, **scope: Any) -> Value:
    """Write the graph to PATH, which ends in .csv, .xlsx, .graphml, .gexf, or .json for Kumu."""
    if query is None:
        return kb.export(path, **scope)
    return kb.export(path, kb.find_correlations(query, top=top, **scope))
