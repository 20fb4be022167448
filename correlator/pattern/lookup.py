"""The queries that grounding makes. They read one graph's objects, so hidden documents cannot leak."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from correlator.language.words.stems import english_stem, plain, polish_stem
from correlator.store.transaction import Transaction, id_array

MOST_CANDIDATES = 5_000

# "graph_id + 0" keeps the planner off the primary key, which it takes for a graph too new to have statistics.
_COLUMNS = "id, name, names, named, generic, links_out, links_in"
_BY_NAMES = f"SELECT {_COLUMNS} FROM objects WHERE names && %(names)s::text[] AND graph_id + 0 = %(graph)s"
_BY_ID = f"""
    SELECT {_COLUMNS} FROM objects WHERE graph_id = %(graph)s AND id = coalesce(
        (SELECT object_id FROM merged_keys WHERE graph_id = %(graph)s AND key_id = %(id)s), %(id)s)
"""
_BY_WORDS = f"""
    SELECT {_COLUMNS} FROM objects WHERE name_words(names) @@ %(words)s::tsquery AND graph_id + 0 = %(graph)s
    ORDER BY links_out + links_in DESC, name, id LIMIT %(most)s
"""
_BEST_LINKED = f"""
    SELECT {_COLUMNS} FROM objects WHERE graph_id = %(graph)s
    ORDER BY links_out + links_in DESC, name, id LIMIT %(most)s
"""
_LETTERS = re.compile(r"[^\W_]{1,40}")
_POLISH_ACCENTS = str.maketrans("ąćęłńóśźż", "acelnoszz")


class Candidate(NamedTuple):
    """An object that a phrase might mean."""

    id: int
    name: str
    names: list[str]
    named: bool
    generic: bool
    links_out: int
    links_in: int


def by_names(tx: Transaction, graph_id: int, folded: Sequence[str]) -> list[Candidate]:
    """Return the objects that bear one of these names or aliases."""
    return [Candidate(*row) for row in tx.rows(_BY_NAMES, {"graph": graph_id, "names": list(folded)})]


def by_id(tx: Transaction, graph_id: int, number: int) -> list[Candidate]:
    """Return the object with this id, or the one into which it was merged."""
    return [Candidate(*row) for row in tx.rows(_BY_ID, {"graph": graph_id, "id": number})]


def by_words(tx: Transaction, graph_id: int, query: str, most: int = MOST_CANDIDATES) -> list[Candidate]:
    """Return the objects whose words fit a query made by the functions below, the best linked first."""
    if not query:
        return []
    return [Candidate(*row) for row in tx.rows(_BY_WORDS, {"graph": graph_id, "words": query, "most": most})]


def best_linked(tx: Transaction, graph_id: int, most: int) -> list[Candidate]:
    """Return the objects with the most links."""
    return [Candidate(*row) for row in tx.rows(_BEST_LINKED, {"graph": graph_id, "most": most})]


def any_steers(tx: Transaction, graph_id: int, ids: Sequence[int]) -> bool:
    """Whether a link leaves any of these objects."""
    query = "SELECT bool_or(links_out > 0) FROM objects WHERE graph_id = %s AND id = ANY(%s::bigint[])"
    return bool(tx.value(query, (graph_id, id_array(ids))))


def starting(beginning: str) -> str:
    """Return a query for a word that begins so. Only letters and digits enter it, so text stays text."""
    letters = _LETTERS.match(beginning.translate(_POLISH_ACCENTS))
    return f"'{letters[0]}':*" if letters else ""


def any_form(word: str) -> str:
    """Return a query for a folded word in any inflection. It finds more, so its rows need checking.

    >>> any_form("subsidies"), any_form("rynku")
    ("'subsid':*", "'ryn':*")
    """
    if len(word) <= 2 or word.isdecimal():
        return starting(word).removesuffix(":*")
    # A Polish stem's last letter may alternate: rynku and rynek, Polska and Polsce.
    stems = (english_stem(word).removesuffix("y").removesuffix("is"), polish_stem(word).rstrip("ktlr"))
    length = max(min(map(len, stems)), 3)
    return any_of([starting(word[:length]), starting(plain(word)[:length])])


def any_of(queries: Iterable[str]) -> str:
    """Join queries by "or"."""
    return _joined(queries, " | ")


def all_of(queries: Iterable[str]) -> str:
    """Join queries by "and"."""
    return _joined(queries, " & ")


def _joined(queries: Iterable[str], operator: str) -> str:
    parts = sorted(set(queries) - {""})
    return f"({operator.join(parts)})" if len(parts) > 1 else "".join(parts)
