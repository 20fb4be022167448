"""Draw claims at random with their places and times, for a judge to read.

python -m benchmarks.places STORE COLLECTION... > places.txt

The rules were tuned on the documents whose names have an even CRC-32. Claims are drawn from the others.
"""

import argparse
import random
import zlib

from correlator import Correlator
from correlator.language.words.places import place_label

_CLAIMS = """
    SELECT d.name, d.title, d.date AS written, c.date, c.forecast, c.source_place, c.target_place, c.quote,
           (SELECT name FROM descriptions WHERE document_id = d.id AND key_id = c.source_key) AS source,
           (SELECT name FROM descriptions WHERE document_id = d.id AND key_id = c.target_key) AS target
    FROM claims AS c JOIN documents AS d ON d.id = c.document_id
    WHERE d.collection_id = (SELECT id FROM collections WHERE name = %s) ORDER BY c.id"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("collections", nargs="+")
    parser.add_argument("--each", type=int, default=34, help="Claims from each collection.")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with Correlator(arguments.store) as kb, kb._database.read() as tx:
        for collection in arguments.collections:
            claims = [row for row in tx.rows(_CLAIMS, [collection]) if zlib.crc32(row.name.encode()) % 2]
            placed = sum(bool(row.source_place or row.target_place) for row in claims)
            print(f"# {collection}: {len(claims):,} claims, {placed:,} with a place")
            for number, row in enumerate(random.Random(arguments.seed).sample(claims, arguments.each), 1):
                time = "forecast" if row.forecast else "" if row.date == row.written else row.date
                print(
                    f"{number} [{(row.title or row.name)[:60]}] {row.source} <{place_label(row.source_place)}> -> "
                    f"{row.target} <{place_label(row.target_place)}> {time}\n   {' '.join(row.quote.split())}"
                )


if __name__ == "__main__":
    main()
