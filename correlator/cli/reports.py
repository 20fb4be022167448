"""The commands that run watchlists and show past runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import format_option, open_store, store_options, with_scope, with_store, with_user
from correlator.model.errors import CorrelatorError
from correlator.model.reports import Report
from correlator.model.scope import User
from correlator.model.values import Value
from correlator.render import formats
from correlator.render.plain import line

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator

_EXIT_STATUS = {"ok": 0, "failed": 1, "flagged": 3}


@click.command()
@click.argument("watchlist", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Also write it to this .html, .md, .json, .csv or .txt file.",
)
@click.option("--dry-run", is_flag=True, help="Show the report, but ingest, send and keep nothing.")
@click.option("--budget", type=float, default=120, show_default=True, help="The seconds for each search.")
@with_scope
@store_options
@format_option
def report(
    watchlist: Path,
    output: Path | None,
    dry_run: bool,
    budget: float,
    store: str | None,
    collection: str | None,
    format_: str,
    **scope: Any,
) -> None:
    """Run a watchlist, and flag what is missing or has changed.

    The exit status is 3 when there are flags, and 1 when the run failed.
    """
    from correlator.reports.watchlist import read_watchlist

    # Printing is the last delivery, so a closed pipe or a full disk swallows no change either.
    def show(done: Report) -> None:
        try:
            formats.show(done, format_)
        except OSError as error:
            raise CorrelatorError(f"The report cannot be printed: {error.strerror}.") from None

    with open_store(store, collection, create=bool(read_watchlist(watchlist).ingest) and not dry_run) as kb:
        done = kb._run_report(watchlist, kb._scope(**scope), output, dry_run, budget, [show])
    for failure in done.failures:
        click.echo(f"Error: {line(failure)}", err=True)
    click.get_current_context().exit(_EXIT_STATUS[done.status])


@click.command()
@click.argument("run_id", required=False)
@click.option("--watchlist", help="List only the runs of the watchlist with this name.")
@click.option("--top", type=int, default=50, show_default=True, help="How many runs to list.")
@with_user
@with_store()
def runs(kb: "Correlator", run_id: str | None, watchlist: str | None, top: int, user: User | None) -> Value:
    """List the stored runs of watchlists, or show one again."""
    return kb.report(run_id, user=user) if run_id else kb.runs(watchlist, top=top, user=user)
