"""The time and recall of the candidate pool at 100,000 passages, and the time of reranking.

Embedding that many passages takes most of an hour on one core, so the collection is made from real ones.
Each made passage joins the first half of one real passage to the second half of one of its 50 nearest
neighbours, and its vector is a random blend of their two real vectors. That keeps real word frequencies and
real clusters. The questions are real and really embedded.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from pgvector import HalfVector

from benchmarks import question_sets as sets
from benchmarks.question_sets import print_header, print_row
from correlator import Correlator
from correlator.language.models.embedder import load_embedder
from correlator.language.models.reranker import load_reranker
from correlator.model.scope import Scope
from correlator.retrieval import vectors
from correlator.retrieval.candidates import retrieve
from correlator.retrieval.corpus import select_passages

NAME, PER_DOCUMENT, QUESTIONS = "speed", 10, 40
FILTERS = {
    "none": {},
    "half": {"categories": [f"c{n}" for n in range(50)]},
    "a tenth": {"categories": [f"c{n}" for n in range(10)]},
    "a twentieth": {"categories": [f"c{n}" for n in range(5)]},
    "a hundredth": {"categories": ["c0"]},
    "half, by metadata": {"metadata_filter": {"operator": "lt", "field": {"lot": 50}}},
}


def real_passages(store: Correlator, names: list[str]) -> tuple[list[str], np.ndarray]:
    with store._database.read() as tx:
        rows = tx.rows(
            "SELECT c.text, e.embedding::text FROM embeddings AS e JOIN chunks AS c ON c.id = e.chunk_id "
            "JOIN collections AS o ON o.id = e.collection_id WHERE o.name = ANY (%s) ORDER BY c.text",
            [names],
        )
    return [row.text for row in rows], np.array([json.loads(row.embedding) for row in rows], np.float32)


def fill(kb: Correlator, texts: list[str], real: np.ndarray, count: int) -> None:
    random = np.random.default_rng(0)
    blocks = np.array_split(real, len(real) // 1000 + 1)
    near = np.vstack([np.argpartition(-block @ real.T, 50)[:, :50] for block in blocks])
    first = random.integers(len(real), size=count)
    second, share = near[first, random.integers(50, size=count)], random.uniform(0.3, 0.7, (count, 1))
    blends = share * real[first] + (1 - share) * real[second]
    blends /= np.linalg.norm(blends, axis=1, keepdims=True)
    halves = [(words[: len(words) // 2], words[len(words) // 2 :]) for words in map(str.split, texts)]
    made = [
        " ".join(halves[a][0] + halves[b][1]).replace("#", "")[:580] + "."
        for a, b in zip(first, second, strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "made.jsonl")).open("w", encoding="utf-8") as file:
            for n in range(count // PER_DOCUMENT):
                text = "\n\n".join(made[n * PER_DOCUMENT : (n + 1) * PER_DOCUMENT])
                labels = {"category": f"c{n % 100}", "metadata": {"lot": n % 100}, "language": "en"}
                print(json.dumps({"id": str(n), "text": text, **labels}), file=file)
        kb.ingest(path, extractor="none")
    with kb._database.write() as tx:
        collection = tx.value("SELECT id FROM collections WHERE name = %s", [NAME])
        tx.execute(
            "INSERT INTO embedders VALUES (%s, %s, %s)", [collection, load_embedder().name, real.shape[1]]
        )
        chunks = tx.rows(
            "SELECT c.id, d.name::int * %s + least(c.ordinal, %s) AS place FROM chunks AS c "
            "JOIN documents AS d ON d.id = c.document_id WHERE d.collection_id = %s",
            [PER_DOCUMENT, PER_DOCUMENT - 1, collection],
        )
        rows = ((each.id, collection, HalfVector(blends[each.place])) for each in chunks)
        tx.copy("embeddings", ["chunk_id", "collection_id", "embedding"], rows)


def measure(kb: Correlator, label: str, questions: list[str]) -> None:
    pool_times, call_times, recalls = [], [], []
    kb.search_with_options(questions[0], FILTERS[label])
    for question, vector in zip(questions, load_embedder().embed(questions, questions=True), strict=True):
        started = time.perf_counter()
        with kb._database.read() as tx:
            selection = select_passages(tx, Scope(NAME, filters=FILTERS[label]))
            retrieve(selection, question, "en", vector, 50)
            pool_times.append(time.perf_counter() - started)
            exact, _ = vectors.similarities(selection, vector, np.flatnonzero(selection.rows), 50)
            recalls.append(np.isin(exact, vectors.nearest(selection, vector, 100)[:50]).mean())
        started = time.perf_counter()
        kb.search_with_options(question, FILTERS[label])
        call_times.append(time.perf_counter() - started)
    times = (f"{1000 * statistics.median(each):.0f} ms" for each in (pool_times, call_times))
    print_row(label, f"{selection.size:,}", *times, float(np.mean(recalls)))


def main() -> None:
    parser: argparse.ArgumentParser = sets.parser(__doc__)
    parser.add_argument("--passages", type=int, default=100_000)
    parser.set_defaults(sets=["scifact", "2wiki", "hotpotqa"])
    options = parser.parse_args()
    with sets.opened(options.store) as store:
        loaded = [sets.load(store, name, options) for name in options.sets]
        questions = [q["question"] for each in loaded for q in each.questions[: QUESTIONS // len(loaded)]]
        kb = store.collection(NAME)
        if not len(kb.documents(filters=FILTERS["a hundredth"])):
            fill(kb, *real_passages(store, options.sets), options.passages)
        kb.embed()
        print_header("filter", "passages", "pool, median", "whole call", "recall@50 against an exact scan")
        for label in FILTERS:
            measure(kb, label, questions)
        reranker, seconds = load_reranker(["en"]), []
        for question in questions[:9]:
            texts = [f"{hit.title}\n{hit.text}" for hit in loaded[0].kb.search_with_options(question).hits]
            started = time.perf_counter()
            reranker.logits(question, texts)
            seconds.append(time.perf_counter() - started)
        print(f"\nReranking 50 candidates from {loaded[0].name}: {statistics.median(seconds):.2f} s, median.")


if __name__ == "__main__":
    main()
