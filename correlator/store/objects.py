"""Objects by id."""

from collections.abc import Sequence

from correlator.model.ids import OBJECT, show_id
from correlator.model.objects import FoundObject, FoundObjects
from correlator.store.transaction import Transaction, id_array

_OBJECTS = """
    SELECT o.id, name, type, links_in, links_out
    FROM unnest(%s::bigint[]) WITH ORDINALITY AS wanted (id, place)
    JOIN objects AS o ON o.graph_id = %s AND o.id = wanted.id ORDER BY place"""


def list_objects(tx: Transaction, graph_id: int, ids: Sequence[int]) -> FoundObjects:
    """Return a graph's objects in the order of their ids in ``ids``."""
    rows = tx.rows(_OBJECTS, [id_array(ids), graph_id])
    return FoundObjects(
        [
            FoundObject(show_id(OBJECT, row.id), row.name, row.type, row.links_in, row.links_out)
            for row in rows
        ]
    )
