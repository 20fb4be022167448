"""Commands that save a store to one file, and restore it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from correlator.cli.options import with_store
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


@click.command()
@click.argument("file")
@click.option("--replace", is_flag=True, help="Overwrite the file if it exists.")
@with_store()
def backup(kb: "Correlator", file: str, replace: bool) -> Value:
    """Save every collection of the store to one portable file."""
    return kb.backup(file, replace=replace)


def _restorable(context: click.Context, parameter: click.Parameter, file: str) -> str:
    """Refuse a wrong file before a store is made for it."""
    from correlator.store.backup_file import open_backup

    with open_backup(Path(file).expanduser()):
        return file


@click.command()
@click.argument("file", callback=_restorable)
@click.option("--replace", is_flag=True, help="Overwrite the store's collections of the same names.")
@with_store(create=True)
def restore(kb: "Correlator", file: str, replace: bool) -> Value:
    """Load the collections of a backup into the store."""
    return kb.restore(file, replace=replace)
