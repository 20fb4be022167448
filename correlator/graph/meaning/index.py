"""A collection's claims as words, in memory. It holds no statistics: those are of one scope."""

import threading
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from correlator.graph.arrays import Flags, Ints, order_by, ragged, row_starts
from correlator.graph.meaning.claim_texts import CLAIM, NUMBER, PARTS, Recorded, vectors_in
from correlator.graph.meaning.recording import embed_missing, read_claim_words
from correlator.graph.meaning.text_vectors import TextVectors
from correlator.graph.meaning.vectors import WordVectors
from correlator.graph.meaning.words import Word, carriers
from correlator.language.words.languages import language_of
from correlator.model.budget import Deadline
from correlator.model.ids import make_id
from correlator.store.scope import Collection
from correlator.store.transaction import Transaction

Scores = NDArray[np.float32]

_KEPT_COLLECTIONS = 6
_STATE = """SELECT md5(string_agg(id || xmin::text || fingerprint, '' ORDER BY id))
            FROM documents WHERE collection_id = %s AND kind = 'text'"""


class WordIndex:
    """Words are named by position, and 0 is no word. Nothing here may be changed: threads share it."""

    def __init__(self, documents: Sequence[Recorded], vectors: WordVectors, deadline: Deadline) -> None:
        numbers: dict[str, int] = defaultdict(lambda: len(numbers) + 1)
        tokens, lengths, claims = [np.zeros(0, np.int32)], [np.zeros(0, NUMBER)], [np.zeros(0, CLAIM)]
        texts = 0
        for document in documents:
            own = np.array(list(map(numbers.__getitem__, document.words.split())), np.int32)
            tokens.append(own.take(np.frombuffer(document.tokens, NUMBER)))
            lengths.append(np.frombuffer(document.lengths, NUMBER))
            claims.append(np.frombuffer(document.claims, CLAIM).copy())
            claims[-1]["texts"] += texts
            texts += len(lengths[-1])
        self.words = [Word(" ", " "), *(Word._make(each.split(":")) for each in numbers)]
        self.languages = {each.document_id: language_of(each.language).code for each in documents}
        self.by_stem: dict[str, list[int]] = {}
        for number, word in enumerate(self.words):
            self.by_stem.setdefault(word.stem, []).append(number)

        self._families: dict[str, int] = {}
        self.family = np.array(
            [self._families.setdefault(word.family, len(self._families)) for word in self.words]
        )
        """Equal for words of one family."""
        self.is_carrier: Flags = np.array([word.lemma in carriers() for word in self.words])

        self._tokens, self.lengths = np.concatenate(tokens), np.concatenate(lengths)
        self._starts = row_starts(self.lengths)
        self._holders = np.arange(texts, dtype=np.int32).repeat(self.lengths).take(order_by(self._tokens))
        self._holder_starts = row_starts(np.bincount(self._tokens, minlength=len(self.words)))
        records = np.concatenate(claims)
        self.claim_ids: Ints = records["id"].copy()
        self.claim_texts: Ints = records["texts"].reshape(-1, len(PARTS)).copy()
        """For each claim, the numbers of its texts, in the order of ``PARTS``."""
        self.text_vectors, self.vector_rows, self._vector_ids = _distinct_vectors(documents, texts)
        """The vectors of names and sentences, and for each text the row of its own."""

        embedded = [number for number, word in enumerate(self.words) if word.has_vector]
        lemmas = [self.words[number].lemma for number in embedded]
        embed_missing(vectors, lemmas, deadline)
        found = vectors.of(lemmas)
        self.vectors: Scores = np.zeros((len(self.words), found.shape[1]), np.float32)
        self.vectors[embedded] = found
        self.by_lemma = dict(zip(lemmas, embedded, strict=True))

    def vectors_of_words(self, lemmas: Sequence[str], vectors: WordVectors) -> Scores:
        """Return the vectors of any words. Those that the index lacks are made, and are as they would be in it."""
        own: Scores = self.vectors[[self.by_lemma.get(lemma, 0) for lemma in lemmas]]
        if new := [at for at, lemma in enumerate(lemmas) if lemma not in self.by_lemma]:
            own[new] = vectors.of([lemmas[at] for at in new])
        return own

    def vector_of_text(self, text: str, vectors: TextVectors) -> Scores:
        """As ``vectors_of_words``, for a whole name or phrase."""
        rows = np.flatnonzero(self._vector_ids == make_id(vectors.model, text))
        return np.asarray(self.text_vectors[rows[0]] if len(rows) else vectors.codes([text])[0], np.float32)

    def kin_of(self, word: Word) -> Flags:
        """Return which words are of one family with a word."""
        kin: Flags = self.family == self._families.get(word.family, -1)
        return kin

    def padded(self, texts: Ints, most: int) -> Ints:
        """Return the first words of each text as a row, filled up with 0."""
        lengths = self.lengths.take(texts)
        places = np.arange(max(1, min(most, int(lengths.max(initial=0)))))
        if not len(self._tokens):
            return np.zeros((len(texts), 1), np.int32)
        words = self._tokens.take(self._starts.take(texts)[:, None] + places, mode="clip")
        return np.where(places < lengths[:, None], words, 0)

    def counts(self, texts: Ints) -> Ints:
        """Return how often each word stands in some texts."""
        words = self._tokens.take(ragged(self._starts.take(texts), self.lengths.take(texts)))
        return np.bincount(words, minlength=len(self.words))

    def best_in_texts(self, scores: Scores) -> Scores:
        """Return, for every text, the best score of its words. Few words should have one."""
        best = np.zeros(len(self.lengths), np.float32)
        scored = np.flatnonzero(scores)
        for word in scored[scores[scored].argsort()].tolist():
            best[self._texts_with(word)] = scores[word]
        return best

    def texts_with_all(self, words: Sequence[Sequence[int]]) -> Ints:
        """Return the texts that hold some form of each word, maybe more than once."""
        if not all(words):
            return self._holders[:0]
        found, *others = sorted(
            (np.concatenate(list(map(self._texts_with, forms))) for forms in words), key=len
        )
        for other in others:
            found = found[np.isin(found, other, kind="table")]
        return found

    def _texts_with(self, word: int) -> Ints:
        return self._holders[self._holder_starts[word] : self._holder_starts[word + 1]]


def _distinct_vectors(documents: Sequence[Recorded], texts: int) -> tuple[Scores, Ints, Ints]:
    rows, start = np.zeros(texts, np.int32), 0
    numbers: dict[int, int] = defaultdict(lambda: len(numbers))
    new = []
    for document in documents:
        (ids, codes), before = vectors_in(document.text_ids, document.vectors), len(numbers)
        rows[start : start + len(ids)] = own = np.array(list(map(numbers.__getitem__, ids.tolist())))
        new.append(codes[own >= before])
        start += len(document.lengths) // NUMBER.itemsize
    vectors = np.concatenate(new or [np.zeros((0, 1), np.int8)], dtype=np.float32)
    return vectors, rows, np.fromiter(numbers, np.int64)


class Indexes:
    """The indexes of one store's recent collections."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, str, str], tuple[Collection, str, WordIndex]] = {}
        self._building = threading.Lock()

    def has(self, collection: Collection) -> bool:
        return any(kept[0] == collection for kept in self._kept.values())

    def index(self, tx: Transaction, collection: Collection, deadline: Deadline) -> WordIndex:
        """Return a collection's index. A write that touches no text, such as a verdict, leaves it standing."""
        vectors = WordVectors(tx)
        key = collection.id, vectors.model, TextVectors().model
        if (kept := self._kept.get(key)) and kept[0] == collection:
            return kept[2]
        with self._building:
            state, kept = tx.value(_STATE, [collection.id]), self._kept.get(key)
            if kept and kept[1] == state:
                index = kept[2]
            else:
                index = WordIndex(read_claim_words(tx, collection.id, deadline), vectors, deadline)
            others = [item for item in self._kept.items() if item[0] != key]
            self._kept = dict([*others[1 - _KEPT_COLLECTIONS :], (key, (collection, state, index))])
            return index
