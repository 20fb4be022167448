"""Document filters as a condition on ``documents AS d``."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from psycopg.sql import SQL, Composable, Identifier, Literal

from correlator.model.filters import Comparison, Filters, parse_filters
from correlator.store.templates import find_template
from correlator.store.transaction import Transaction

_ORDERINGS = {"gt": SQL(">"), "lt": SQL("<"), "gte": SQL(">="), "lte": SQL("<=")}


def filter_condition(
    tx: Transaction, collection_id: int, filters: Mapping[str, Any], for_user: bool
) -> Composable:
    """Check the filters and return their condition.

    Templates and relative dates are written out in it, so its text can key a cache. It holds no
    percent sign, so it can stand in a query with or without parameters.
    """
    parsed = parse_filters(filters)
    saved = [find_template(tx, collection_id, name, for_user) for name in parsed.templates or ()]
    return _condition(parsed, _any(_condition(parse_filters(each.filters), _any([])) for each in saved))


def _condition(filters: Filters, templates: Composable) -> Composable:
    selections: list[Composable] = []
    if filters.templates is not None or filters.only_templates:
        selections.append(templates)
    if not filters.only_templates:
        if filters.categories is not None:
            selections.append(_among("category", filters.categories))
        if filters.documents is not None:
            selections.append(_among("name", filters.documents))
        if filters.path_phrases is not None:
            holds = SQL("strpos(d.relative_path, {0}) > 0 OR strpos(d.metadata ->> 'url', {0}) > 0")
            selections.append(_any(holds.format(text_literal(phrase)) for phrase in filters.path_phrases))
        if filters.metadata is not None:
            selections += [_all(map(_comparison, leaves)) for leaves in filters.metadata] or [_any([])]
    narrowing = [_all(selections) if filters.intersect else _any(selections)] if selections else []
    if filters.paths is not None:
        narrowing.append(_among("relative_path", filters.paths))
    if filters.date_from:
        narrowing.append(SQL("d.date >= {}").format(filters.date_from))
    if filters.date_to:
        narrowing.append(SQL("d.date <= {}").format(filters.date_to))
    return _all(narrowing)


def _comparison(leaf: Comparison) -> Composable:
    held = SQL("(d.metadata -> {})").format(SQL(" -> ").join(map(text_literal, leaf.path)))
    given = _json(leaf.value)
    same_type = SQL("jsonb_typeof({}) = jsonb_typeof({})").format(held, given)
    if leaf.operator == "eq":
        return SQL("{} = {}").format(held, given)
    if leaf.operator == "ne":
        return _all([same_type, SQL("{} <> {}").format(held, given)])
    if leaf.operator in _ORDERINGS:
        order = _ORDERINGS[leaf.operator]
        if isinstance(leaf.value, str):
            # By code point, so that the answer does not depend on the server's locale.
            as_text = SQL('({} #>> ARRAY[]::text[]) COLLATE "C" {} {}')
            return _all([same_type, as_text.format(held, order, text_literal(leaf.value))])
        if isinstance(leaf.value, int | float) and not isinstance(leaf.value, bool):
            return _all([same_type, SQL("{} {} {}").format(held, order, given)])
        return _any([])
    if leaf.operator == "hse" and not isinstance(leaf.value, list):
        return _any([])
    values = SQL("SELECT jsonb_array_elements({})").format(
        given if isinstance(leaf.value, list) else _json([leaf.value])
    )
    return SQL(
        "CASE WHEN jsonb_typeof({held}) = 'array' "
        "THEN EXISTS (SELECT FROM jsonb_array_elements({held}) AS item WHERE item.value IN ({values})) "
        "ELSE {scalar} END"
    ).format(
        held=held,
        values=values,
        scalar=SQL("{} IN ({})").format(held, values) if leaf.operator == "in" else _any([]),
    )


def _among(column: str, names: Iterable[str]) -> Composable:
    listed = SQL(", ").join(map(text_literal, names))
    return SQL("d.{} = ANY (ARRAY[{}]::text[])").format(Identifier(column), listed)


def text_literal(value: str) -> Composable:
    if "%" in value:  # The driver would take it for the start of a placeholder, even inside quotes.
        return SQL("convert_from(decode({}, 'hex'), 'UTF8')").format(value.encode().hex())
    return SQL("{}::text").format(Literal(value))


def _json(value: Any) -> Composable:
    return SQL("{}::jsonb").format(text_literal(json.dumps(value, ensure_ascii=False)))


def _all(parts: Iterable[Composable]) -> Composable:
    return SQL("({})").format(SQL(" AND ").join(list(parts) or [SQL("true")]))


def _any(parts: Iterable[Composable]) -> Composable:
    return SQL("({})").format(SQL(" OR ").join(list(parts) or [SQL("false")]))
