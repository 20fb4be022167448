"""The copies of graphs that Neo4j holds. Each has one ``CorrelatorCopy`` node that says what it is.

A copy is built beside the one that it replaces, and is answered from only while it is whole. Its objects
are ``CorrelatorNode`` nodes whose keys begin with its id. No statement matches any other label.
"""

from typing import NamedTuple

from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.neo4j.server import Server
from correlator.model.budget import Deadline

_CONSTRAINTS = (
    "CREATE CONSTRAINT correlator_copy IF NOT EXISTS FOR (c:CorrelatorCopy) REQUIRE c.name IS UNIQUE",
    "CREATE CONSTRAINT correlator_node IF NOT EXISTS FOR (n:CorrelatorNode) REQUIRE n.key IS UNIQUE",
)
_FIELDS = """c.id, c.stamp, c.version, c.main, c.name IS NULL AS retired, c.done, c.batches, c.best"""
_NODES = "MATCH (n:CorrelatorNode) WHERE n.key STARTS WITH $copy"
_AT_A_TIME = 20_000


class Copy(NamedTuple):
    id: str
    stamp: str
    version: str
    main: bool
    """Whether ``sync`` made it. Release 1.0 also made one for each scope."""
    retired: bool
    done: int
    batches: int
    best: list[float]
    """The largest weight, evidence, activity, power and strength of any link."""

    @property
    def whole(self) -> bool:
        return not self.retired and self.done == self.batches


def copies_of(server: Server, graph: Graph, deadline: Deadline) -> list[Copy]:
    """Return every copy of the graph's collection, oldest first."""
    cypher = f"""MATCH (c:CorrelatorCopy {{store: $store, collection: $collection}})
                 RETURN {_FIELDS} ORDER BY c.begun"""
    rows = server.read(cypher, deadline, store=graph.tx.store_id, collection=graph.collection.name)
    return [Copy(*row) for row in rows]


def begin_copy(server: Server, graph: Graph, deadline: Deadline, *, batches: int, best: list[float]) -> Copy:
    """Return the graph's copy, new or as far as an earlier sync took it."""
    for constraint in _CONSTRAINTS:
        server.write(constraint, deadline)
    cypher = f"""MERGE (c:CorrelatorCopy {{name: $name}})
                 ON CREATE SET c += $fields, c.id = left(replace(randomUUID(), '-', ''), 12) + ':',
                               c.done = 0, c.begun = timestamp()
                 RETURN {_FIELDS}"""
    origin = {
        "store": graph.tx.store_id,
        "collection": graph.collection.name,
        "version": graph.collection.version,
    }
    fields = {**origin, "stamp": graph.stamp, "main": True, "batches": batches, "best": best}
    name = f"main {graph.stamp}"
    return Copy(*server.write(cypher, deadline, name=name, fields=fields)[0])


def count_copy(server: Server, copy: Copy, deadline: Deadline) -> tuple[int, int]:
    """Return the numbers of objects and links that a copy really has."""
    cypher = (
        f"{_NODES} RETURN count(n), sum(COUNT {{ (n)-[r:SUPPLY|CONTROL]->() WHERE r.weight IS NOT NULL }})"
    )
    objects, links = server.read(cypher, deadline, copy=copy.id)[0]
    return objects, links


def drop_copy(server: Server, copy: Copy, deadline: Deadline) -> None:
    """Take a copy out of use, and then delete it in small transactions. A later sync finishes the job."""
    server.write("MATCH (c:CorrelatorCopy {id: $copy}) REMOVE c.name", deadline, copy=copy.id)
    for cypher in (
        f"{_NODES} MATCH (n)-[r]->() WITH r LIMIT $most DELETE r RETURN count(*)",
        f"{_NODES} WITH n LIMIT $most DETACH DELETE n RETURN count(*)",
    ):
        while server.write(cypher, deadline, copy=copy.id, most=_AT_A_TIME)[0][0]:
            pass
    server.write("MATCH (c:CorrelatorCopy {id: $copy}) DETACH DELETE c", deadline, copy=copy.id)
