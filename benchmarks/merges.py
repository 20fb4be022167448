"""Count what joining wordings does to a store's graphs, and draw merges at random for a judge to read.

python -m benchmarks.merges STORE... > merges.txt
"""

import argparse
import random
from typing import NamedTuple

from correlator import Correlator

_DRAWN = 100
_MERGES = """
    SELECT o.name AS kept, min(e.name) AS other, m.reversed
    FROM merged_keys AS m
    JOIN collections AS c ON c.id = m.graph_id AND c.name = %s
    JOIN objects AS o ON o.graph_id = m.graph_id AND o.id = m.object_id
    JOIN descriptions AS e ON e.key_id = m.key_id
    GROUP BY m.key_id, o.name, m.reversed ORDER BY 1, 2"""
_OBJECTS = """
    SELECT count(*) AS objects, count(*) FILTER (WHERE links_in > 0 AND links_out > 0 AND NOT generic) AS bridges
    FROM objects AS o JOIN collections AS c ON c.id = o.graph_id AND c.name = %s"""


class Merge(NamedTuple):
    collection: str
    kept: str
    other: str
    reversed: bool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    merges: list[Merge] = []
    for store in arguments.stores:
        with Correlator(store) as kb, kb._database.read() as tx:
            for (collection,) in tx.rows("SELECT name FROM collections ORDER BY name"):
                own = [Merge(collection, *row) for row in tx.rows(_MERGES, [collection])]
                objects, bridges = tx.row(_OBJECTS, [collection])
                print(
                    f"# {collection}: {objects:,} objects, {bridges:,} bridges, {len(own):,} wordings merged"
                )
                merges += own
    drawn = random.Random(arguments.seed).sample(merges, min(_DRAWN, len(merges)))
    for number, merge in enumerate(drawn, 1):
        polarity = "OPPOSITE" if merge.reversed else "SAME"
        print(f"{number} | {merge.collection} | {merge.other} | {polarity} | {merge.kept}")


if __name__ == "__main__":
    main()
