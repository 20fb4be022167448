"""The command that looks objects up by name."""

from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import with_scope, with_store
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


@click.command()
@click.argument("text", default="")
@click.option("--top", type=int, default=20, show_default=True, help="How many objects to list.")
@with_scope
@with_store()
def objects(kb: "Correlator", text: str, **chosen: Any) -> Value:
    """List the objects with words that begin as in TEXT, or else the best linked."""
    return kb.objects(text, **chosen)
