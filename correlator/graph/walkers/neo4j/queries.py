"""The Cypher that finds the links which can lie on a best path of one length.

After each step the trails are merged by the object reached, keeping their best bound, so the work grows
with the number of links and not with the number of paths. A bound is a potential without coherence,
which can only lower it. The text depends on the search's shape alone: every value is a parameter.
Lists come inside one map, because Neo4j plans a query anew for each size of a list that it can see.
"""

from functools import cache

# A link that a user added in Neo4j has no weight, and so passes no test.
_WEIGHT = """CASE WHEN $plain THEN r.weight ELSE
    r.evidence ^ $evidence * r.activity ^ $activity * r.power ^ $power * r.strength ^ $strength END"""
_ALLOWED = """($lists.types = [] OR r.relation_type IN $lists.types OR toLower(type(r)) IN $lists.types)
    AND ($lists.avoid = [] OR NOT next.id IN $lists.avoid)"""
_EVERY_OBJECT = "MATCH (at:CorrelatorNode) WHERE at.key STARTS WITH $copy WITH at, 1.0 AS bound, [] AS links"
_BEST_FIRST = f"""
    ORDER BY bound DESC LIMIT $limit
    WITH count(*) AS found, min(bound) AS least, collect(links) AS lists
    CALL (lists) {{
        UNWIND lists AS links UNWIND links AS r WITH DISTINCT r
        WITH r, startNode(r) AS a, endNode(r) AS b
        RETURN collect(DISTINCT a) + collect(DISTINCT b) AS objects, collect([
            a.id, b.id, r.relation_type, toLower(type(r)), r.sign, {_WEIGHT}, r.imported, r.verified,
            r.first_date, r.last_date, r.chunk_ids, r.document_ids, r.source_countries, r.target_countries]) AS links
    }}
    RETURN found, least, links, [n IN objects | [n.name_rank, n.id, n.generic, n.specificity]] AS objects"""

FANS = """
    RETURN reduce(fan = 0, n IN COLLECT {
               UNWIND $lists.sources AS given MATCH (n:CorrelatorNode {key: $copy + given[0]}) RETURN n.fan_out
           } | fan + n),
           reduce(fan = 0, n IN COLLECT {
               UNWIND $lists.targets AS given MATCH (n:CorrelatorNode {key: $copy + given[0]}) RETURN n.fan_in
           } | fan + n)"""


@cache
def from_one_end(length: int, backward: bool, anywhere: bool) -> str:
    """Return the query for the last links of paths that start at ``$lists.near``, or anywhere, and end anywhere.

    Their earlier links are the last links of shorter paths, and have been found already.
    """
    steps = [_step(backward, "$best ^ " + str(left)) + _merged() for left in range(length - 1, 0, -1)]
    start = _EVERY_OBJECT if anywhere else _start("$lists.near")
    return f"{start} {' '.join(steps)} {_step(backward, '1')} WITH bound, [r] AS links {_BEST_FIRST}"


@cache
def between_ends(length: int, backward: bool) -> str:
    """Return the query for all links of paths from ``$lists.near`` that meet, one link away, those from ``$lists.far``."""
    far = _start("$lists.far")
    if length > 1:
        far += _step(not backward, f"$best ^ {length - 1}") + _merged()
    near, carried = _start("$lists.near", "reach, rest, "), "reach, rest, "
    if length == 3:
        near += _step(backward, "$best * rest", carried) + _merged(carried)
    return f"""
        CALL () {{ {far} RETURN collect(at) AS reach, collect([at, bound, links]) AS far, max(bound) AS rest }}
        CALL (reach, rest) {{
            WITH reach, rest WHERE rest IS NOT NULL
            {near} {_step(backward, "rest", carried, "next IN reach")}
            WITH next, max(bound) AS bound, collect([bound, links + r]) AS trails
            RETURN collect([next, bound, trails]) AS near
        }}
        UNWIND CASE WHEN near = [] THEN [] ELSE near + far END AS side
        WITH side[0] AS at, collect(side) AS sides WHERE size(sides) = 2
        UNWIND sides[0][2] AS trail
        WITH trail[0] * sides[1][1] AS bound, trail[1] + sides[1][2] AS links WHERE bound >= $floor
        WITH bound, links {_BEST_FIRST}"""


def _start(end: str, carried: str = "") -> str:
    return f"""
        UNWIND {end} AS given MATCH (at:CorrelatorNode {{key: $copy + given[0]}})
        WITH {carried}at, given[1] AS bound, [] AS links"""


def _step(backward: bool, rest: str, carried: str = "", wanted: str = "true") -> str:
    """Follow one more link, unless even the best ``rest`` could not bring the trail up to the floor."""
    arrow = "<-[r:SUPPLY|CONTROL]-" if backward else "-[r:SUPPLY|CONTROL]->"
    return f"""
        WITH {carried}at, bound, links WHERE bound * $best * {rest} >= $floor
        MATCH (at){arrow}(next) WHERE {wanted}
        WITH {carried}next, r, links, bound * {_WEIGHT} AS bound
        WHERE bound * {rest} >= $floor AND {_ALLOWED}"""


def _merged(carried: str = "") -> str:
    return f"""
        WITH {carried}next AS at, max(bound) AS bound, collect(r) AS links
        WITH {carried}at, bound * at.specificity ^ $specificity AS bound, links"""
