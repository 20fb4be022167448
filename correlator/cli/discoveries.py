"""The commands that look over the whole graph."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import Command, options, with_scope, with_store
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


def _survey_options(top: int = 20, budget: int = 120) -> Callable[[Command], Command]:
    return options(
        click.option("--top", type=int, default=top, show_default=True, help="How many to rank."),
        click.option(
            "--budget",
            type=float,
            default=budget,
            show_default=True,
            help="The seconds after which the search stops as incomplete.",
        ),
        with_scope,
        with_store(),
    )


@click.command()
@click.option("--around", help="An object that must be one end, or a pattern for both ends.")
@_survey_options()
def gaps(kb: "Correlator", **chosen: Any) -> Value:
    """Rank the pairs that chains join, though no direct link does."""
    return kb.find_gaps(**chosen)


@click.command()
@click.option("--around", help="An object that the loops pass through.")
@_survey_options()
def loops(kb: "Correlator", **chosen: Any) -> Value:
    """Rank the feedback loops of up to 4 links."""
    return kb.find_loops(**chosen)


@click.command()
@click.argument("target")
@_survey_options()
def leverage(kb: "Correlator", target: str, **chosen: Any) -> Value:
    """Rank objects by how much they steer a target, over all paths."""
    return kb.find_leverage(target, **chosen)


@click.command()
@click.argument("cutoffs", nargs=-1, metavar="[CUTOFF]...")
@click.option(
    "--days", type=int, default=61, show_default=True, help="How long after a cut-off a gap may close."
)
@_survey_options(top=1000, budget=600)
def backtest(kb: "Correlator", cutoffs: tuple[str, ...], **chosen: Any) -> Value:
    """Count how many top gaps of past dates closed, beside the classical scores."""
    return kb.backtest_gaps(*cutoffs, **chosen)
