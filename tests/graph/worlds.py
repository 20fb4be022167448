"""Small random collections, written straight into a store so that every feature of a claim can be drawn."""

import datetime as dt
import random

from correlator.graph.links.derivation import follow_write
from correlator.model.claims import Claim, SteeringObject
from correlator.model.documents import Chunk, Document
from correlator.store.documents import Entry, Touched, write_documents
from correlator.store.scope import lock_collection

DATES = [None, *(dt.date(year, month, 1) for year in (2019, 2022, 2023) for month in (1, 7))]
PASSAGE = 100
PLACES = [None, "world", "NG", "NG", "PL", "PL", "NG PL", "TD"]


def store(kb, *documents):
    with kb._database.write() as tx:
        collection, touched = lock_collection(tx, kb._collection), Touched()
        write_documents(tx, collection, [Entry(each.name, each, "") for each in documents], touched)
        follow_write(tx, collection, touched)


def random_world(seed):
    """Return documents about up to 12 objects. In one world of four every link is alike, so that all ties."""
    rng = random.Random(seed)
    plain = rng.random() < 0.25
    objects = [_object(rng, name, plain) for name in rng.sample("abcdefghijkŻéZ", rng.randint(4, 12))]
    documents = [
        _document(rng, f"d{number}", objects, plain) for number in range(1 if plain else rng.randint(2, 5))
    ]
    powerful = [
        SteeringObject(
            each.key,
            each.name,
            type=rng.choice(["firm", None]),
            power=rng.choice([0, 3, 500.0]),
            declared=True,
        )
        for each in objects
        if not plain and not each.generic and rng.random() < 0.25
    ]
    return [*documents, Document("powers", "table", objects=powerful, access=_access(rng))]


def _object(rng, letter, plain):
    kind = 1 if plain else rng.random()
    name = f"{letter} {ord(letter)}"
    return SteeringObject(name.casefold(), name, generic=kind < 0.15, named=0.15 <= kind < 0.3)


def _access(rng):
    return rng.choice([(), (), ("red",), ("blue", "red"), ("blue",)])


def _document(rng, name, objects, plain):
    table = plain or rng.random() < 0.4
    claims = [
        _claim(rng, objects, table, plain) for _ in range(rng.randint(2, 5 * len(objects) if plain else 25))
    ]
    claims = [claim._replace(row=row if table else None) for row, claim in enumerate(claims)]
    if not plain:
        claims = [
            claim._replace(
                **{field: rng.choice(PLACES) for field in ("place", "source_place", "target_place")}
            )
            for claim in claims
        ]
    used = {key for claim in claims for key in claim[:2]}
    return Document(
        name,
        "table" if table else "text",
        text="" if table else "x" * 3 * PASSAGE,
        chunks=[] if table else [Chunk(start, start + PASSAGE) for start in range(0, 3 * PASSAGE, PASSAGE)],
        category=rng.choice(["news", "study"]),
        date=None if plain else rng.choice(DATES),
        reliability=1.0 if plain else rng.choice([1.0, 1.0, 0.6]),
        access=_access(rng),
        objects=[each for each in objects if each.key in used],
        claims=claims,
    )


def _claim(rng, objects, table, plain):
    source, target = (each.key for each in rng.sample(objects, 2))
    relation, family = rng.choice([("control", "control"), ("control", "control"), ("ships", "supply")])
    if plain:
        return Claim(source, target, relation, family, rng.choice("+-"))
    return Claim(
        source,
        target,
        relation,
        family,
        sign=rng.choice("++--?"),
        stance=rng.choice(["asserted"] * 6 + ["hedged", "denied", "intended"]),
        confidence=rng.choice([1.0, 0.8, 0.5]),
        strength=rng.choice([None, None, 0.3, 0.9]) if table else None,
        date=rng.choice(DATES) if table else None,
        until=rng.choice([None] * 5 + DATES[-3:]) if table else None,
        quote=rng.choice([None, "row"]) if table else rng.choice("pqrs"),
        start=None if table else rng.randrange(3 * PASSAGE),
        verified=table and rng.random() < 0.1,
        undirected=table and rng.random() < 0.1,
    )
