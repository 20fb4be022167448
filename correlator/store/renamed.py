"""An object's id and name lead to what a new reading of the same sentence calls it.

A description's ``former_ids`` hold the earlier keys and the hashes of their names. They join no objects: they
are looked at only for an id or a name that nothing bears any longer. An object that the new reading has no
word for is kept in its document's ``dropped``, for as long as its sentence is in the text.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from psycopg.sql import SQL, Composable

from correlator.model.documents import Document
from correlator.model.ids import OBJECT, make_id, read_id
from correlator.model.text import fold
from correlator.store.passages import word_roots
from correlator.store.transaction import Transaction, id_array

_MENTIONS = """
    SELECT DISTINCT c.document_id, c.quote, e.key_id, e.name, coalesce(e.former_ids, '{}')
    FROM claims AS c, unnest(ARRAY[c.source_key, c.target_key]) AS end_key, descriptions AS e
    WHERE c.document_id = ANY (%s::bigint[]) AND c.start IS NOT NULL
      AND (e.document_id, e.key_id) = (c.document_id, end_key) ORDER BY 1, 3, 2"""
_NOTE = """
    UPDATE descriptions AS e SET former_ids = noted.ids::bigint[]
    FROM unnest(%s::bigint[], %s::bigint[], %s::text[]) AS noted (document_id, key_id, ids)
    WHERE (e.document_id, e.key_id) = (noted.document_id, noted.key_id)"""
_DROPPED = SQL(
    """SELECT d.id, o.quote, o.key, o.name, o.ids FROM documents AS d,
              jsonb_to_recordset(d.dropped) AS o (quote text, key bigint, name text, ids bigint[])
       WHERE d.dropped IS NOT NULL AND {} ORDER BY o.name, o.key, d.id"""
)
_NOTE_DROPPED = """
    UPDATE documents AS d SET dropped = nullif(noted.objects::jsonb, '[]')
    FROM unnest(%s::bigint[], %s::text[]) AS noted (id, objects)
    WHERE d.id = noted.id AND coalesce(d.dropped, '[]') <> noted.objects::jsonb"""
_SUCCESSORS = SQL(
    """SELECT DISTINCT e.key_id FROM descriptions AS e JOIN documents AS d ON d.id = e.document_id
       WHERE e.former_ids && %s::bigint[] AND {} ORDER BY 1"""
)


class Mention(NamedTuple):
    """An object as an end of a claim in one sentence."""

    document_id: int
    quote: str
    key: int
    name: str
    former_ids: list[int]

    @property
    def sentence(self) -> str:
        """A quote may start a sentence earlier, so its last words tell which sentence it is."""
        return self.quote[-40:]


def mentions(tx: Transaction, document_ids: Sequence[int]) -> list[Mention]:
    """Return the objects that some texts have, and those that they once had."""
    queries = _MENTIONS, _DROPPED.format(SQL("d.id = ANY (%s::bigint[])"))
    return [Mention(*row) for query in queries for row in tx.rows(query, [id_array(document_ids)])]


def note_renamed(tx: Transaction, earlier: Sequence[Mention], texts: Mapping[int, Document]) -> None:
    """Give the objects that some texts now have the ids and names which they had in ``earlier``."""
    if not earlier:
        return
    in_sentence: dict[tuple[int, str], list[Mention]] = defaultdict(list)
    present: dict[tuple[int, int], Mention] = {}
    dropped: dict[int, dict[int, dict[str, object]]] = {each.document_id: {} for each in earlier}
    for each in map(Mention._make, tx.rows(_MENTIONS, [id_array(dropped)])):
        in_sentence[each.document_id, each.sentence].append(each)
        present[each.document_id, each.key] = each
    former: dict[tuple[int, int], set[int]] = defaultdict(set)
    for old in earlier:
        new = present.get((old.document_id, old.key)) or _likest(
            old, in_sentence[old.document_id, old.sentence]
        )
        ids = {old.key, _name_id(old.name), *old.former_ids}
        if new and (others := ids - {new.key, _name_id(new.name)}):
            former[new.document_id, new.key] |= others
        elif not new and old.quote in texts[old.document_id].text:
            noted = {"quote": old.quote, "key": old.key, "name": old.name, "ids": sorted(ids)}
            dropped[old.document_id][old.key] = noted
    tx.execute(
        _NOTE_DROPPED, [id_array(dropped), [json.dumps([*each.values()]) for each in dropped.values()]]
    )
    if former:
        documents, keys = zip(*former, strict=True)
        lists = [id_array(sorted(ids)) for ids in former.values()]
        tx.execute(_NOTE, [id_array(documents), id_array(keys), lists])


def successors(tx: Transaction, visible: Composable, name_or_id: str) -> list[int]:
    """Return the keys that the documents in a scope have in place of an earlier name or id."""
    return [row.key_id for row in tx.rows(_SUCCESSORS.format(visible), [id_array([_id_of(name_or_id)])])]


def dropped_object(tx: Transaction, visible: Composable, name_or_id: str) -> Mention | None:
    """Return the object that had this name or id in the documents of a scope, and has no link there now."""
    wanted = _id_of(name_or_id)
    query = _DROPPED.format(SQL("d.dropped @> %s::jsonb AND {}").format(visible))
    found = map(Mention._make, tx.rows(query, [json.dumps([{"ids": [wanted]}])]))
    return next((each for each in found if wanted in each.former_ids), None)


def likeness(first: str, second: str) -> float:
    """The share of words in common, or 0 where each name has its own: steel prices are not lumber prices."""
    ours, theirs = set(word_roots(first)), set(word_roots(second))
    share = len(ours & theirs) / max(len(ours | theirs), 1)
    return share if ours <= theirs or theirs <= ours or share > 0.5 else 0.0


def _likest(old: Mention, fresh: Sequence[Mention]) -> Mention | None:
    alike = [each for each in fresh if likeness(old.name, each.name)]
    return max(alike, key=lambda each: likeness(old.name, each.name), default=None)


def _id_of(name_or_id: str) -> int:
    number = read_id(OBJECT, name_or_id)
    return _name_id(name_or_id) if number is None else number


def _name_id(name: str) -> int:
    return make_id(fold(name))
