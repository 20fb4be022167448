"""Templates: saved, named filters."""

from collections.abc import Mapping
from typing import Any

from psycopg.types.json import Jsonb

from correlator.model.errors import CorrelatorError, NotFoundError
from correlator.model.filters import Template, parse_filters, plain_json
from correlator.model.limits import MAX_NAME_LENGTH
from correlator.model.text import tidy
from correlator.store.transaction import Transaction


def list_templates(tx: Transaction, collection_id: int) -> list[Template]:
    """Return a collection's templates, oldest first."""
    query = "SELECT id, name, filters FROM templates WHERE collection_id = %(collection)s ORDER BY id"
    return [Template(*row) for row in tx.rows(query, {"collection": collection_id})]


def find_template(
    tx: Transaction, collection_id: int, name_or_id: str | int, for_user: bool = False
) -> Template:
    """Return one template, or name those that exist. Only the owner is told their names."""
    templates, wanted = list_templates(tx, collection_id), tidy(str(name_or_id))
    for template in templates:
        if wanted in (template.name, str(template.id)):
            return template
    known = ", ".join(f"{template.name} ({template.id})" for template in templates)
    remedy = f"The templates are {known}." if known else "Save one with `correlator templates save`."
    told = "Ask the store's owner for its name." if for_user else remedy
    raise NotFoundError(f"There is no template {wanted!r}. {told}")


def save_template(tx: Transaction, collection_id: int, name: str, filters: Mapping[str, Any]) -> Template:
    """Save filters under a name. One saved before under that name is replaced, and keeps its id."""
    name = tidy(str(name))
    if not name or name.isdecimal() or len(name) > MAX_NAME_LENGTH:
        raise CorrelatorError(
            f"A template cannot be named {name!r:.60}. Use a few words: a number would be taken for an id."
        )
    if parse_filters(filters).templates is not None:
        raise CorrelatorError("A template cannot use other templates. Write their filters into it.")
    row = tx.rows(
        "INSERT INTO templates (collection_id, name, filters) VALUES (%(collection)s, %(name)s, %(filters)s) "
        "ON CONFLICT (collection_id, name) DO UPDATE SET filters = excluded.filters RETURNING id, name, filters",
        {"collection": collection_id, "name": name, "filters": Jsonb(plain_json(filters))},
    )[0]
    return Template(*row)


def delete_template(tx: Transaction, collection_id: int, name_or_id: str | int) -> Template:
    """Delete a template and return what it was."""
    template = find_template(tx, collection_id, name_or_id)
    tx.execute("DELETE FROM templates WHERE id = %(id)s", {"id": template.id})
    return template
