"""Passage search beside bm25s: ranking, the pool, no_answer, tokens saved, negations and versions.

Run as ``python -m benchmarks.search DATA --store FOLDER``. The first run embeds 27,000 passages, in about 13
core-minutes. Constants were tuned on every other question of each set, and the rest are scored. bm25s ranks
whole passages, with stems where the text is English. Where the answer is to be absent, a question's gold
passages are filtered out and their near neighbours stay.
"""

import statistics
import tomllib
from pathlib import Path

from benchmarks import question_sets as sets
from benchmarks.question_sets import QuestionSet, print_header, print_row
from correlator import Correlator
from correlator.language.models.embedder import load_embedder
from correlator.language.models.encoder import load_encoder
from correlator.model.scope import Scope
from correlator.retrieval.candidates import THRESHOLD, question_vector
from correlator.retrieval.corpus import select_passages
from correlator.retrieval.vectors import nearest

WHOLE_POOL = {"rerank_results": True, "return_with_factored_fields": True}


def by_vectors(questions: QuestionSet) -> list[list[str]]:
    with questions.kb._database.read() as tx:
        selection = select_passages(tx, Scope(questions.name))
        found = (
            nearest(selection, question_vector(selection, q["question"]), 50) for q in questions.questions
        )
        return [[passage.document for passage in selection.passages(rows)] for rows in found]


def rank(questions: QuestionSet) -> list:
    """Print one row of the ranking table, and return each question's reranked pool."""
    search = questions.kb.search_with_options
    hybrid = [search(q["question"]).hits for q in questions.questions]
    pools = [search(q["question"], WHOLE_POOL).hits for q in questions.questions]
    passing = [[hit for hit in pool if hit.score >= THRESHOLD] for pool in pools]
    ours = [[[hit.document for hit in hits] for hits in each] for each in (hybrid, pools, passing)]
    measure = sets.ndcg_at_10 if questions.name == "scifact" else sets.recall_at_5
    scores = [
        questions.mean(measure, each)
        for each in (sets.bm25s_rankings(questions), by_vectors(questions), *ours)
    ]
    print_row(questions.name, len(pools), measure.__name__, *scores, questions.mean(sets.recall, ours[0]))
    return pools


def refuse(questions: QuestionSet, pools: list, most: int) -> None:
    """Ask each question again with its gold passages filtered out. Their near neighbours stay in."""
    refusals = []
    for q in questions.questions[:most]:
        others = [passage["id"] for passage in questions.passages if passage["id"] not in q["gold"]]
        params = {"rerank_results": True, "documents": others}
        refusals.append(questions.kb.search_with_options(q["question"], params).no_answer)
    wrongly = sum(pool[0].score < THRESHOLD for pool in pools)
    tokenizer = load_encoder(load_embedder().name).tokenizer
    sizes = [[len(tokenizer.encode(hit.text).ids) for hit in pool] for pool in pools]
    top, whole = (statistics.mean(sum(each[:count]) for each in sizes) for count in (3, None))
    saved = f"{top:,.0f} of {whole:,.0f} ({1 - top / whole:.0%} saved)"
    print_row(questions.name, f"{sum(refusals)} of {len(refusals)}", f"{wrongly} of {len(pools)}", saved)


def near_misses(store: Correlator) -> None:
    """Each case has a passage that answers and one that only seems to."""
    cases = tomllib.loads(Path(__file__).with_name("near_misses.toml").read_text("utf-8"))
    print_header("cases", "right passage first, hybrid", "reranked")
    for kind, listed in cases.items():
        kb = store.collection(kind)
        for number, (_, right, wrong) in enumerate(listed):
            kb.ingest(text=right, name=f"{number}-right", extractor="none")
            kb.ingest(text=wrong, name=f"{number}-other", extractor="none")
        counts = [
            sum(
                kb.search_with_options(case[0], params).hits[0].document == f"{n}-right"
                for n, case in enumerate(listed)
            )
            for params in ({}, WHOLE_POOL)
        ]
        print_row(kind, *(f"{count} of {len(listed)}" for count in counts))


def main() -> None:
    parser = sets.parser(__doc__)
    parser.add_argument(
        "--absent", type=int, default=50, help="how many questions to ask without their passages"
    )
    options = parser.parse_args()
    with sets.opened(options.store) as store:
        loaded = [sets.load(store, name, options) for name in options.sets]
        print_header(
            "set",
            "questions",
            "measure",
            "bm25s",
            "vectors",
            "hybrid",
            "reranked",
            "reranked, cut at 0.4",
            "recall of the pool of 50",
        )
        pools = [rank(questions) for questions in loaded]
        print_header(
            "set", "no_answer when absent (right)", "no_answer when present (wrong)", "tokens in the top 3"
        )
        for questions, found in zip(loaded, pools, strict=True):
            refuse(questions, found, options.absent)
        near_misses(store)


if __name__ == "__main__":
    main()
