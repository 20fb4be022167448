"""Files to ingest, and ways to tell whether two stores hold the same."""

import json
import random
from collections import defaultdict

import psycopg

from correlator.graph.links.derivation import Derivation
from correlator.store.database import Database
from correlator.store.scope import find_collection
from correlator.store.tables import DERIVED, KEPT

GRAPH = ("objects", "links", "merged_keys")
_PARTS = ("texts", "chunks", "descriptions", "aliases", "claims")
_WORDS = [
    "the",
    "price",
    "of",
    "gas",
    "rose",
    "and",
    "mills",
    "cut",
    "their",
    "output",
    "while",
    "farms",
    "waited",
    "for",
    "rain",
]


def write_corpus(folder, tables, rows, texts):
    """Write tables that share objects, texts of 15 kB, and a file of many records, mixed in order."""
    chance = random.Random(1)

    def prose(sentences):
        return " ".join(" ".join(chance.choices(_WORDS, k=10)).capitalize() + "." for _ in range(sentences))

    folder.mkdir(parents=True)
    for number in range(tables):
        pairs = (chance.sample(range(300), 2) for _ in range(rows))
        lines = [f"thing {a},thing {b},{chance.choice('+-')},2024-0{number % 9 + 1}-15" for a, b in pairs]
        (folder / f"{number:02}.csv").write_text("\n".join(["source,target,sign,date", *lines]))
    for number in range(texts):
        (folder / f"{number % tables:02}-{number}.txt").write_text(prose(300))
    records = (json.dumps({"id": f"record {number}", "text": prose(5)}) for number in range(20))
    (folder / "01-records.jsonl").write_text("\n".join(records))
    return folder


def contents(url, tables=(*KEPT[1:], *GRAPH)):
    """Return the tables' rows, without the numbers that a store gives its collections and writes."""
    with psycopg.connect(url, prepare_threshold=None) as connection:
        return {table: _rows(connection, table) for table in tables}


def documents(url):
    """Return all the rows of each document, by its id."""
    held = defaultdict(list)
    for table, rows in contents(url, ("documents", *_PARTS)).items():
        for row in rows:
            held[json.loads(row)["id" if table == "documents" else "document_id"]].append(row)
    return held


def assert_whole_or_absent(url, undisturbed):
    """Check each document against an undisturbed run's, and the graph against one derived afresh."""
    held = documents(url)
    assert all(rows == undisturbed[id_] for id_, rows in held.items()), "a document is partly stored"
    database = Database(url)
    with database.write() as tx:
        if collection := find_collection(tx, "default"):
            stored = [_rows(tx.connection, table) for table in GRAPH]
            Derivation(tx, collection).rebuild()
            assert stored == [_rows(tx.connection, table) for table in GRAPH], "the graph lags its claims"
        tx.connection.rollback()
    database.close()
    return len(held)


def empty(url):
    with psycopg.connect(url) as connection:
        for table in (*DERIVED, *reversed(KEPT)):
            connection.execute(f"DELETE FROM correlator.{table}")


def _rows(connection, table):
    owners = "graph_id > 0" if table in GRAPH else "true"
    row = "(to_jsonb(t) - 'collection_id' - 'graph_id' - 'stamp')::text"
    return sorted(
        each for (each,) in connection.execute(f"SELECT {row} FROM correlator.{table} AS t WHERE {owners}")
    )


def holders(kb, *words):
    """Return the tables and the cached files in which any of some words stands, in any case."""
    with psycopg.connect(kb.url) as connection:
        tables = connection.execute(
            "SELECT tablename FROM pg_tables WHERE schemaname = 'correlator'"
        ).fetchall()
        query = "SELECT FROM correlator.{} AS t WHERE lower(t::text) LIKE ANY(%s) LIMIT 1"
        patterns = [[f"%{form}%" for word in words for form in (word.lower(), word.encode().hex())]]
        found = {table for (table,) in tables if connection.execute(query.format(table), patterns).rowcount}
    files = {
        path: path.read_bytes().lower() for path in kb._database.cache_folder.rglob("*") if path.is_file()
    }
    return found | {path.name for path, held in files.items() if any(word.encode() in held for word in words)}
