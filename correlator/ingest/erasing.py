"""Erasing documents' words from all that outlives them: runs, packs, verdicts and caches."""

import json
import os
import posixpath
import shutil
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from psycopg.sql import SQL, Identifier
from psycopg.types.json import Jsonb

from correlator.ingest.redaction import Phrases, Places, names_in, redacted_pack, redacted_run
from correlator.store import quoted
from correlator.store.database import Database
from correlator.store.former import versions_holding, versions_of
from correlator.store.scope import Collection
from correlator.store.tables import DERIVED, KEPT, UNTRACED
from correlator.store.transaction import Transaction, id_array

_WORDS = """
    SELECT unnest(name || aliases) AS words, 'name' AS kind FROM descriptions WHERE document_id = ANY(%(ids)s::bigint[])
    UNION SELECT quote, 'quote' FROM claims WHERE document_id = ANY(%(ids)s::bigint[]) AND quote <> ''
    UNION SELECT text, 'text' FROM texts WHERE document_id = ANY(%(ids)s::bigint[])
    UNION SELECT unnest(ARRAY[relative_path, name]), 'name' FROM documents WHERE id = ANY(%(ids)s::bigint[])"""
_STILL_NAMED = """
    SELECT given FROM unnest(%(names)s::text[]) AS given WHERE given IN (
        SELECT unnest(e.name || e.aliases) FROM descriptions AS e JOIN documents AS d ON d.id = e.document_id
        WHERE d.collection_id = %(collection)s
        UNION ALL SELECT unnest(ARRAY[relative_path, name]) FROM documents WHERE collection_id = %(collection)s)"""


class Eraser:
    """Notes the documents' words while they are still stored, and erases them once they are removed.

    ``given`` is the path or name that the user gave, by which release 1.0's runs and packs know a removed document.
    """

    def __init__(self, tx: Transaction, collection: Collection, ids: Sequence[int], given: str) -> None:
        self._tx, self._collection, self._ids, self._given = tx, collection, set(ids), given
        self._contents = {each.content_hash for each in versions_of(tx, collection.id, ids)}
        # The same content may once have stood under another name.
        alike = versions_holding(tx, collection.id, self._contents)
        self._versions = {(each.document_id, each.content_hash) for each in alike if not each.stored}
        rows = tx.rows(_WORDS, {"ids": id_array(ids)})
        self._names, self._quotes, self._texts = (
            {row.words for row in rows if row.kind == kind} for kind in ("name", "quote", "text")
        )

    def erase(self) -> bool:
        """Return whether any run or pack had quoted the documents."""
        tx = self._tx
        quoting = [
            (result, places)
            for _, _, result, sources in self._results()
            if (places := self._places(result, sources)) is not None
        ]
        for result, places in quoting:
            self._names.update(names_in(result), *places)
        self._names.add(self._given)
        vanished = self._vanished(self._names)
        self._rewrite_results(Phrases(vanished, cache(self._is_common)))
        self._rewrite_verdicts(Phrases(vanished | self._quotes, cache(self._is_common)))
        self._drop_orders(vanished)
        for table in UNTRACED:
            tx.execute(SQL("DELETE FROM {}").format(Identifier(table)))
        from correlator.extract.llm_cache import forget_replies  # Late, since it loads pydantic.

        forget_replies(self._contents, self._texts)
        return bool(quoting)

    def _results(self) -> Iterator[tuple[str, object, dict[str, Any], list[quoted.Quoted]]]:
        for table, query in (
            ("packs", "SELECT trace_id, pack::text, sources FROM packs WHERE collection = %s"),
            ("report_runs", "SELECT id, report, sources FROM report_runs WHERE collection = %s"),
        ):
            for key, result, sources in self._tx.stream(query, [self._collection.name], size=200):
                yield table, key, json.loads(result), quoted.from_json(sources)

    def _places(self, result: dict[str, Any], sources: Sequence[quoted.Quoted]) -> Places | None:
        """Return how a result cites the documents, or None if it does not draw on them."""
        places = {
            (each.relative_path, each.name)
            for each in sources
            if each.document_id in self._ids or (each.document_id, each.content_hash) in self._versions
        }
        traced = {(each.relative_path, each.name) for each in sources if each.content_hash}
        cited = set(map(quoted.cited_as, quoted.citations(result)))
        return places | {place for place in cited - traced if self._given in place} or None

    def _rewrite_results(self, phrases: Phrases) -> None:
        for table, key, result, sources in self._results():
            new, places = result, self._places(result, sources)
            if places is not None:
                new = (redacted_pack if table == "packs" else redacted_run)(result, places)
                sources = [
                    each._replace(relative_path="", name="")
                    if (each.relative_path, each.name) in places
                    else each
                    for each in sources
                ]
            if (new := phrases.struck_from(new)) == result and places is None:
                continue
            if table == "packs":
                statement, value = "UPDATE packs SET pack = %s, sources = %s WHERE trace_id = %s", Jsonb(new)
                self._tx.execute(statement, [value, quoted.to_json(sources), key])
            else:
                statement = "UPDATE report_runs SET report = %s, sources = %s WHERE id = %s"
                self._tx.execute(statement, [json.dumps(new), quoted.to_json(sources), key])

    def _rewrite_verdicts(self, wordings: Phrases) -> None:
        """A verdict stays in force, by its keys. A note written on these documents alone goes with them."""
        query = "SELECT id, source, target, note, document_ids FROM verdicts WHERE collection_id = %s"
        rows = self._tx.rows(query, [self._collection.id])
        ids = self._ids | {id_ for id_, _ in self._versions}
        ends = {
            end
            for row in rows
            if ids.intersection(row.document_ids)
            for end in (row.source, row.target)
            if end
        }
        names = Phrases(vanished := self._vanished(ends))
        for row in rows:
            source, target = (quoted.ERASED if end in vanished else end for end in (row.source, row.target))
            alone = row.document_ids and self._ids.issuperset(row.document_ids)
            note = row.note and (quoted.ERASED if alone else names.struck(wordings.struck(row.note)))
            if (source, target, note) != (row.source, row.target, row.note):
                statement = "UPDATE verdicts SET source = %s, target = %s, note = %s WHERE collection_id = %s AND id = %s"
                self._tx.execute(statement, [source, target, note, self._collection.id, row.id])

    def _is_common(self, phrase: str) -> bool:
        """Whether other texts say it too, or it is a plain word that only served as a document's name."""
        query = """SELECT EXISTS (SELECT FROM texts JOIN documents AS d ON d.id = document_id
                                  WHERE d.collection_id = %s AND strpos(lower(text), lower(%s)) > 0)"""
        return (phrase == self._given and phrase.isalpha()) or bool(
            self._tx.value(query, [self._collection.id, phrase])
        )

    def _vanished(self, names: set[str]) -> set[str]:
        """Return the names that no stored document bears or gives."""
        rows = self._tx.rows(_STILL_NAMED, {"names": list(names), "collection": self._collection.id})
        return names - {row.given for row in rows}

    def _drop_orders(self, vanished: set[str]) -> None:
        """An order for a file spells its name. The file stays closed by the digests in ``former_documents``."""
        names = {posixpath.basename(name) for name in vanished} - {""}
        query = """SELECT place FROM access_orders AS o WHERE collection_id = %s
                   AND NOT EXISTS (SELECT FROM files WHERE collection_id = o.collection_id AND origin = o.place)"""
        places = [row.place for row in self._tx.rows(query, [self._collection.id])]
        named = [place for place in places if posixpath.basename(place).removeprefix("python:") in names]
        # A file of that name in another folder, which is not stored just now, must stay closed.
        paths = tuple(f"/{name}" for name in vanished if "/" in name)
        in_folders = set(map(posixpath.basename, paths))
        named = [
            place
            for place in named
            if posixpath.basename(place) not in in_folders
            or place.endswith(paths)
            or not os.path.lexists(place)
        ]
        statement = "DELETE FROM access_orders WHERE collection_id = %s AND place = ANY(%s)"
        self._tx.execute(statement, [self._collection.id, named])


def drop_copies(database: Database) -> None:
    """After the commit, drop all that is cached of the store, and let the server reuse the rows' space."""
    database.cache.clear()
    shutil.rmtree(database.cache_folder, ignore_errors=True)
    database.vacuum([*KEPT, *DERIVED])
