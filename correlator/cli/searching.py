"""The commands for passage search."""

from typing import TYPE_CHECKING, Any

import click

from correlator.cli.options import JsonObject, with_scope, with_store
from correlator.model.values import Value

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator


@click.command()
@click.argument("text")
@click.option("--max-results", "--top", type=int, help="How many hits to give. [default: 50]")
@click.option(
    "--rerank",
    "rerank_results",
    is_flag=True,
    default=None,
    help="Score hits with a cross-encoder, and drop the weak.",
)
@click.option(
    "--threshold", "rerank_threshold", type=float, help="The least score of a reranked hit. [default: 0.4]"
)
@click.option(
    "--category", "categories", multiple=True, help="Search documents of this category. Repeat for more."
)
@click.option(
    "--template", "templates", multiple=True, help="Search a template's documents, by its name or id."
)
@click.option("--params", type=JsonObject(), help="Any search_params, as JSON. Other options override them.")
@click.option(
    "--factored",
    "return_with_factored_fields",
    is_flag=True,
    default=None,
    help="Give the whole pool, with each hit's component scores.",
)
@click.option("--context", is_flag=True, help="Add the passages before and after each hit.")
@click.option("--any-language", is_flag=True, help="Do not narrow to the question's language.")
@click.option(
    "--no-wait", is_flag=True, help="Use the embeddings that exist, instead of finishing them first."
)
@with_scope
@with_store()
def search(
    kb: "Correlator",
    text: str,
    params: dict[str, Any] | None,
    context: bool,
    any_language: bool,
    no_wait: bool,
    **chosen: Any,
) -> Value:
    """Find the passages that best answer a question."""
    scope = {name: chosen.pop(name) for name in ("user", "filters", "since", "as_of", "place")}
    given = {name: value for name, value in chosen.items() if value not in (None, ())}
    search_params = (params or {}) | given | ({"wait_for_embeddings": False} if no_wait else {})
    found: Value = kb.search_with_options(
        text, search_params, reformat_to_display=context, ignore_question_lang_detect=any_language, **scope
    )
    return found


@click.command()
@click.option("--rebuild", is_flag=True, help="Embed every passage anew, as a change of model needs.")
@click.option("--cluster", metavar="ADDRESS", help="Embed on the workers of this Dask scheduler.")
@with_store()
def embed(kb: "Correlator", rebuild: bool, cluster: str | None) -> Value:
    """Finish the passage embeddings now, so that no search waits for them."""
    return kb.embed(rebuild=rebuild, cluster=cluster)


@click.group()
def templates() -> None:
    """List, save and delete named document filters."""


@templates.command("list")
@with_store()
def list_templates(kb: "Correlator") -> Value:
    """List the templates."""
    return kb.templates()


@templates.command()
@click.argument("name")
@click.argument("filters", type=JsonObject())
@with_store()
def save(kb: "Correlator", name: str, filters: dict[str, Any]) -> Value:
    """Save FILTERS, such as '{"date_from": "{today-30d}"}', under NAME."""
    return kb.save_template(name, filters)


@templates.command()
@click.argument("template")
@with_store()
def delete(kb: "Correlator", template: str) -> Value:
    """Delete a template, by its name or id."""
    return kb.delete_template(template)
