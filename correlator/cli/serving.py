"""The commands that serve a store to browsers, programs and AI assistants, and the server's tokens."""

from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import open_store, store_options, with_store, with_user
from correlator.model.scope import User
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


@click.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs tokens."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one."
)
@click.option(
    "--allow-host", "hosts", metavar="NAME", multiple=True, help="Answer to this name too. Needs tokens."
)
@click.option(
    "--max-upload",
    metavar="MB",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    help="The largest upload.",
)
@click.option(
    "--workers",
    type=click.IntRange(0, 60),
    help="Processes that answer find. [default: cores + 1, at most 4]",
)
@store_options
def serve(store: str | None, collection: str | None, **chosen: Any) -> None:
    """Serve the explorer and the JSON API."""
    from correlator.web.server import Settings, run

    settings = Settings(store or click.get_current_context().find_root().params.get("store"), **chosen)
    with open_store(store, collection, create=True) as kb:
        run(kb, settings, lambda url: click.echo(f"The explorer is at {url} (Ctrl+C stops it)"))


@click.command()
@with_user
@store_options
def mcp(user: User | None, store: str | None, collection: str | None) -> None:
    """Offer the reading methods to an AI assistant, by the Model Context Protocol on standard input and output."""
    from correlator.mcp.server import create_server

    with open_store(store, collection, create=False) as kb:
        create_server(kb, user).run()


@click.group()
def token() -> None:
    """Make, list and revoke the server's tokens."""


@token.command()
@click.argument("user")
@click.option("--group", "groups", multiple=True, help="One of the user's access groups. Repeat for more.")
@click.option("--write", is_flag=True, help="Allow uploads, removals and verdicts.")
@with_store(create=True)
def create(kb: "Correlator", user: str, groups: tuple[str, ...], write: bool) -> Value:
    """Make a token for USER in one collection. It is shown only once."""
    return kb.create_token(user, groups=groups, write=write)


@token.command("list")
@with_store()
def list_(kb: "Correlator") -> Value:
    """List the tokens, without their secrets."""
    return kb.tokens()


@token.command()
@click.argument("token_id", metavar="ID")
@with_store()
def revoke(kb: "Correlator", token_id: str) -> Value:
    """Revoke a token."""
    return kb.revoke_token(token_id)
