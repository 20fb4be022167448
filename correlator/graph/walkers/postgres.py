"""The walker that runs in PostgreSQL and needs no copy of the graph. Its SQL is ``sql/functions/41_walk.sql``."""

from collections.abc import Sequence

from correlator.graph.links.lookup import ranking_literal
from correlator.graph.links.scoped import Graph
from correlator.graph.walkers.walk import Leaderboard, Walk, Walked
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError
from correlator.model.signs import SIGN_NUMBERS
from correlator.pattern.ends import Grounded
from correlator.store.transaction import Transaction, id_array

_PATHS = """SELECT * FROM paths_of_length(
    %(ranking)s::ranking, %(length)s::integer, %(sources)s::bigint[], %(source_matches)s::float8[],
    %(targets)s::bigint[], %(target_matches)s::float8[], %(top)s::integer, %(floor)s::float8, %(per)s::text,
    %(types)s::text[], %(signs)s::integer[], %(via)s::bigint[], %(avoid)s::bigint[], %(ends_only)s::bigint[])"""
_HOPES = (0.8, 0.4, 0.1)


class PostgresWalker:
    """Walks the owner's graph, the only one that the tables hold."""

    def __init__(self, tx: Transaction, graph: Graph) -> None:
        self._tx, self._graph = tx, graph

    def walk(self, walk: Walk, deadline: Deadline) -> Walked:
        board = Leaderboard(walk)
        params = {
            "ranking": ranking_literal(self._graph.collection.id, self._graph.clock, walk.weights),
            **_end("source", walk.sources),
            **_end("target", walk.targets),
            "top": walk.top,
            "per": walk.per,
            "types": list(walk.types) or None,
            "signs": id_array(SIGN_NUMBERS[sign] for sign in walk.signs) if walk.signs else None,
            "via": None if walk.via is None else id_array(walk.via),
            "avoid": id_array(walk.avoid),
            "ends_only": id_array(walk.ends_only),
        }
        try:
            with self._tx.within(deadline):
                # One statement a length: short paths raise the floor for long ones, and outlive a timeout.
                for length in range(1, walk.depth + 1):
                    # An open end has so many paths that it pays to look first for very good ones only.
                    hopes = (
                        [0.25**length * share for share in _HOPES]
                        if None in (walk.sources, walk.targets)
                        else []
                    )
                    for hope in (*hopes, 0.0):
                        floor = max(hope, board.floor)
                        for row in self._tx.rows(_PATHS, {**params, "length": length, "floor": floor}):
                            board.offer(row.potential, row.names, row.object_ids, row.relation_types)
                        if board.floor >= floor:
                            break
        except BudgetSpentError:
            return Walked(board.routes(), complete=False)
        return Walked(board.routes(), complete=True)


def _end(end: str, matches: Sequence[Grounded] | None) -> dict[str, str | None]:
    if matches is None:
        return {f"{end}s": None, f"{end}_matches": None}
    signed = ",".join(str(-each.match if each.reversed else each.match) for each in matches)
    return {f"{end}s": id_array(each.id for each in matches), f"{end}_matches": "{" + signed + "}"}
