"""The command that copies the graph to Neo4j."""

from typing import TYPE_CHECKING

import click

from correlator.cli.options import with_store
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


@click.command()
@with_store()
def sync(kb: "Correlator") -> Value:
    """Copy the collection's graph to the Neo4j server at NEO4J_URI."""
    return kb.sync()
