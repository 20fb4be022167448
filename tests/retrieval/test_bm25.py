import bm25s
import numpy as np

from correlator.retrieval.bm25 import K1, B, Postings
from correlator.retrieval.terms import packed_terms, question_terms, stems


def test_scores_are_those_of_bm25s_on_the_rows_in_scope_alone():
    random = np.random.default_rng(0)
    vocabulary = ["oil", "prices", "priced", "gas", "drought", "wages", "the", "steel"]
    texts = [" ".join(random.choice(vocabulary, random.integers(3, 30))) for _ in range(60)]
    in_scope = random.random(60) < 0.6
    postings = Postings([packed_terms(text, "en") for text in texts], np.arange(60))
    ours, by_section = postings.scores(question_terms("the price of oil", "en", ["en"]), in_scope)

    peer = bm25s.BM25(k1=K1, b=B, method="lucene")
    peer.index([stems(text, "en") for text in np.array(texts)[in_scope]], show_progress=False)
    assert np.allclose(ours[in_scope], peer.get_scores(["price", "oil"]), atol=1e-6)
    assert not ours[~in_scope].any()
    assert np.allclose(by_section, ours)


def test_polish_forms_and_missing_accents_give_one_term():
    assert len({*stems("ceną cenami ceny", "pl")}) == len({*stems("Łódź lodz", "en")}) == 1
