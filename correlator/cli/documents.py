"""Commands that put documents in, take them out and list them."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import JsonObject, options, with_scope, with_store
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator

extractor_options = options(
    click.option(
        "--extractor",
        type=click.Choice(["learned", "rules", "llm", "none"]),
        default="learned",
        help="What reads claims from text: the learned reader, the quicker rules, the configured LLM, or nothing.",
    ),
    click.option("--max-tokens", type=int, help="The most tokens that the LLM extractor may spend."),
)


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--category", help="The documents' one main category.")
@click.option("--metadata", type=JsonObject(), help="A JSON object to keep with each document.")
@click.option(
    "--access", multiple=True, help="A group that may read them. Repeat for more; '' opens them again."
)
@click.option("--date", metavar="DATE", help="Their date, in place of any that they state.")
@click.option("--reliability", type=float, help="From 0 to 1: how much their claims count.")
@click.option("--language", help="en or pl, in place of the detected language.")
@click.option("--coverage", help="A note on what they leave out. Gaps repeat it.")
@click.option("--columns", multiple=True, help="A table's columns, as in source=From,target=2.")
@click.option("--date-order", help="dmy or mdy, for dates such as 03/04/2024.")
@click.option("--encoding", help="The files' encoding, in place of the detected one.")
@click.option("--decimal", help="'.' or ',', for numbers such as 1,234.")
@extractor_options
@click.option("--replace", is_flag=True, help="Replace a different file that has the same relative path.")
@click.option("--prune", is_flag=True, help="Drop the documents of files deleted from the given folders.")
@click.option("--dry-run", is_flag=True, help="Show how each file would be read, and store nothing.")
@click.option("--embed", is_flag=True, help="Also embed the passages now, not at the first search.")
@click.option("--cluster", metavar="ADDRESS", help="Read on the workers of this Dask scheduler.")
@with_store(create=True)
def ingest(
    kb: "Correlator", paths: tuple[str, ...], access: tuple[str, ...], **chosen: Any
) -> tuple[Value, int]:
    """Read files and folders into the store. Only what changed is read again."""
    groups = [group for group in access if group] if access else None
    done = kb.ingest(*(Path(path) for path in paths if path), access=groups, **chosen)
    return done, int(bool(done.failed))


@click.command()
@extractor_options
@with_store()
def reextract(kb: "Correlator", **chosen: Any) -> tuple[Value, int]:
    """Read the claims of every stored text again, as after an upgrade."""
    done = kb.reextract(**chosen)
    return done, int(bool(done.failed))


@click.command()
@click.argument("document")
@click.option(
    "--erase", is_flag=True, help="Also erase its words from stored runs, packs, verdicts and caches."
)
@with_store()
def remove(kb: "Correlator", document: str, erase: bool) -> Value:
    """Remove a document and its claims, by relative path or unique name."""
    return kb.remove(document, erase=erase)


@click.command()
@with_scope
@with_store()
def documents(kb: "Correlator", **scope: Any) -> Value:
    """List the documents."""
    return kb.documents(**scope)


@click.command()
@click.argument("name", metavar="[DOCUMENT]", required=False)
@click.option("--document", help="Only this document's claims, by relative path or unique name.")
@with_scope
@with_store()
def claims(kb: "Correlator", name: str | None, document: str | None, **scope: Any) -> Value:
    """List the claims as they were read, each with its quote."""
    return kb.claims(name or document, **scope)


@click.command()
@click.argument("chunk_id")
@with_scope
@with_store()
def passage(kb: "Correlator", chunk_id: str, **scope: Any) -> Value:
    """Show the passage that a quote or a hit comes from."""
    return kb.passage(chunk_id, **scope)


@click.command()
@with_scope
@with_store()
def status(kb: "Correlator", **scope: Any) -> Value:
    """Count the documents, objects, claims and links."""
    return kb.status(**scope)
