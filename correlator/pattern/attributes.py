"""Objects by what they are rather than by name: type, feature, or an attribute from a table."""

from collections.abc import Sequence

from psycopg import sql

from correlator.language.words.taxonomy import spellings, types_of_class
from correlator.model.patterns import Condition
from correlator.model.text import fold
from correlator.pattern.ends import Grounded
from correlator.store.transaction import Transaction, id_array

_TYPE = """(
    type = ANY({words}::text[]) OR domain = ANY({words}::text[]) OR system_class = ANY({words}::text[])
    OR (system_class IS NULL AND type = ANY({types}::text[]))
)"""
_TYPE_KEYS = ("type", "domain", "system_class")
_VALUES = """
    SELECT value FROM objects, unnest({values}) AS value
    WHERE graph_id = {graph} AND {present} AND value IS NOT NULL
    GROUP BY value ORDER BY count(*) DESC, value COLLATE "C" LIMIT {most}
"""


def having(
    tx: Transaction, graph_id: int, conditions: Sequence[Condition], among: Sequence[int] | None = None
) -> list[Grounded]:
    """Return the objects that meet all the conditions, by name."""
    tests = [sql.SQL("graph_id = {}").format(graph_id), *map(_test, conditions)]
    if among is not None:
        tests.append(sql.SQL("id = ANY({}::bigint[])").format(id_array(among)))
    query = sql.SQL("SELECT id, name FROM objects WHERE {} ORDER BY name, id").format(
        sql.SQL(" AND ").join(tests)
    )
    return [Grounded(number, name, reason="attributes") for number, name in tx.rows(query)]


def values_in_scope(tx: Transaction, graph_id: int, key: str, most: int) -> list[str]:
    """Return the commonest values that a key has."""
    values, present = "ARRAY[attributes ->> {key}::text]", "attributes ? {key}::text"
    if key in _TYPE_KEYS:
        values, present = (
            "ARRAY[type, domain, system_class]",
            "coalesce(type, domain, system_class) IS NOT NULL",
        )
    elif key == "feature":
        values, present = "features", "cardinality(features) > 0"
    parts = {
        name: sql.SQL(text).format(key=fold(key)) for name, text in (("values", values), ("present", present))
    }
    return [row.value for row in tx.rows(sql.SQL(_VALUES).format(graph=graph_id, most=most, **parts))]


def _test(condition: Condition) -> sql.Composable:
    if condition.key in _TYPE_KEYS:
        return sql.SQL(_TYPE).format(
            words=[form for value in condition.values for form in spellings("type", value)],
            types=[form for value in condition.values for form in types_of_class(value)],
        )
    if condition.key == "feature":
        forms = [form for value in condition.values for form in spellings("feature", value)]
        return sql.SQL("features && {}::text[]").format(forms)
    folded = [fold(value) for value in condition.values]
    return sql.SQL("attributes ->> {}::text = ANY({}::text[])").format(fold(condition.key), folded)
