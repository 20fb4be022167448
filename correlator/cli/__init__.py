"""The command line: a thin layer over the Correlator class, verb for verb."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from correlator.cli.options import store_options
from correlator.model.errors import CorrelatorError
from correlator.render.plain import line

# Each command's module, which is imported only when the command runs. Help lists them in this order.
_COMMANDS = {
    "demo": "demo",
    "ingest": "documents",
    "find": "correlations",
    "what-if": "analyses",
    "compare": "analyses",
    "brief": "analyses",
    "search": "searching",
    "ask": "asking",
    "gaps": "discoveries",
    "loops": "discoveries",
    "leverage": "discoveries",
    "backtest": "discoveries",
    "report": "reports",
    "runs": "reports",
    "status": "documents",
    "documents": "documents",
    "objects": "objects",
    "claims": "documents",
    "passage": "documents",
    "remove": "documents",
    "reextract": "documents",
    "evidence": "verdicts",
    "contested": "verdicts",
    "proposed-merges": "verdicts",
    "verify": "verdicts",
    "reject": "verdicts",
    "set-sign": "verdicts",
    "merge": "verdicts",
    "separate": "verdicts",
    "add-alias": "verdicts",
    "set-power": "verdicts",
    "dismiss-gap": "verdicts",
    "verdicts": "verdicts",
    "undo": "verdicts",
    "embed": "searching",
    "templates": "searching",
    "pack": "asking",
    "escalations": "asking",
    "serve": "serving",
    "token": "serving",
    "mcp": "serving",
    "export": "exporting",
    "backup": "backups",
    "restore": "backups",
    "sync": "syncing",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"{__name__}.{_COMMANDS[cmd_name]}"), cmd_name.replace("-", "_")
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CorrelatorError as error:
            click.echo("Error: " + "\n".join(map(_safe, str(error).splitlines())), err=True)
            ctx.exit(1)


def _safe(text: str) -> str:
    """Keep a line's indentation, which may point at a column, and make the rest safe for a terminal."""
    return " " * (len(text) - len(text.lstrip(" "))) + line(text)


@click.group(
    "correlator",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="correlator")
@store_options
def main(store: str | None, collection: str | None) -> None:
    """Find what steers what in your reports and tables. Start with `correlator demo`."""
    # A command loads many modules and lexicons that hold no garbage. Searching them for some, while it runs
    # and again as it exits, would take a tenth of its time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
