"""The options that commands share."""

import functools
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

from correlator.model.errors import NotFoundError
from correlator.model.scope import User
from correlator.model.values import Value
from correlator.render import formats

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator

Command = Callable[..., Any]


class JsonObject(click.ParamType):  # type: ignore[type-arg]
    name = "json"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            parsed = json.loads(value)
        except (ValueError, RecursionError) as error:
            self.fail(f"it is not JSON ({error}).", param, ctx)
        if not isinstance(parsed, dict):
            self.fail('it must be a JSON object, such as {"key": "value"}.', param, ctx)
        return parsed


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Combine options into one decorator that lists them in the order given."""
    return lambda command: functools.reduce(
        lambda inner, decorate: decorate(inner), reversed(decorators), command
    )


store_options = options(
    click.option(
        "--store", help="A folder or a postgresql:// URL. [default: CORRELATOR_STORE, else .correlator]"
    ),
    click.option("--collection", help="The collection in the store. [default: default]"),
)
format_option = click.option(
    "--format", "format_", type=click.Choice(formats.FORMATS), default="text", help="How to print the result."
)


def open_store(store: str | None, collection: str | None, create: bool) -> "Correlator":
    """Open the store named after the command, or else before it."""
    from correlator.api.correlator import Correlator

    outer = click.get_current_context().find_root().params
    return Correlator(
        store or outer.get("store"), collection or outer.get("collection") or "default", create=create
    )


@contextmanager
def _trial_store(store: str | None, collection: str | None) -> Iterator["Correlator"]:
    """Open the store for a dry run, which must not create it: a temporary one stands in."""
    with TemporaryDirectory() as folder:
        try:
            kb = open_store(store, collection, create=False)
        except NotFoundError:
            kb = open_store(folder, collection, create=True)
        with kb:
            yield kb


def with_store(*, create: bool = False) -> Callable[[Command], Command]:
    """Add --store, --collection and --format. The command gets ``kb``, and what it returns is printed.

    A command that sets the exit status
    returns the result and the status as a pair.
    """

    def decorate(command: Command) -> Command:
        @store_options
        @format_option
        @functools.wraps(command)
        def run(store: str | None, collection: str | None, format_: str, **arguments: Any) -> None:
            trial = create and arguments.get("dry_run")
            with _trial_store(store, collection) if trial else open_store(store, collection, create) as kb:
                outcome = command(kb, **arguments)
                result, status = outcome if isinstance(outcome, tuple) else (outcome, 0)
                if isinstance(result, Value):
                    formats.show(result, format_)
            click.get_current_context().exit(status)

        return run

    return decorate


def with_user(command: Command) -> Command:
    """Add --user and --group. The command gets ``user``."""

    @click.option("--user", help="Act as this user, who sees only open documents and those of --group.")
    @click.option(
        "--group", "groups", multiple=True, help="One of the user's access groups. Repeat for more."
    )
    @functools.wraps(command)
    def run(*given: Any, user: str | None, groups: tuple[str, ...], **arguments: Any) -> Any:
        return command(
            *given, user=User(user or "user", groups) if user is not None or groups else None, **arguments
        )

    return run


with_scope = options(
    with_user,
    click.option(
        "--filters", type=JsonObject(), help='Document filters, such as {"categories": ["energy"]}.'
    ),
    click.option("--since", metavar="DATE", help="Leave out evidence before this date."),
    click.option("--as-of", metavar="DATE", help="Answer as of this date, with no later evidence."),
    click.option(
        "--place",
        multiple=True,
        callback=lambda context, option, names: list(names) or None,
        help="Keep what is about this country or region. Repeat for more.",
    ),
)
"""Add the scope's options. The command gets ``user``, ``filters``, ``since``, ``as_of`` and ``place``."""
