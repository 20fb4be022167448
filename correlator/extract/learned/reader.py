"""The learned reader as an ``Extractor``: it chooses what the network reads, and names the links that it finds.

It reads a sentence at a time, so a text gives the same claims whatever is ingested with it. Links under 0.5
are dropped. "It is a myth that..." is denied, and "We tested whether..." gives no claim. Between actors,
imports are a supply from the seller, attacks and sanctions are ``-``, and ownership has no sign.
"""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from correlator.extract.extractor import reading_language
from correlator.extract.learned.decoding import Link, decode
from correlator.extract.learned.edition import reader_name
from correlator.extract.learned.model_files import fetch_reader
from correlator.extract.learned.network import Network
from correlator.extract.learned.surroundings import surroundings_in
from correlator.extract.lists import with_items
from correlator.extract.naming import defined_acronyms, name_phrase
from correlator.extract.prose import LANGUAGES
from correlator.extract.sentences import MAX_SENTENCE_LENGTH, Sentence, split_sentences
from correlator.extract.spans import Span
from correlator.extract.statements import Statement
from correlator.extract.subject import Subject, chosen_subject
from correlator.language.models.encoder import on_all_cores
from correlator.model.documents import Document
from correlator.model.errors import UnavailableError
from correlator.model.signs import multiply

_LONGEST_PAIR = MAX_SENTENCE_LENGTH // 2
_AT_ONCE = 24
_SEMICOLON = re.compile(r"; (?![^(]*\))")
_CLOSES_LIST = re.compile(r"(?:and|or|as well as|i|oraz|lub|a także) ")
_FEWEST_CUTS = 2
_loading = threading.Lock()


class LearnedExtractor:
    """Reads English and Polish. A text in another language gives nothing."""

    @property
    def name(self) -> str:
        return reader_name()

    def statements(self, documents: Sequence[Document]) -> list[list[Statement]]:
        """Return the statements of each document."""
        subject = chosen_subject()
        texts = [_Text(document, subject) for document in documents]
        links = {}
        for language in {text.language for text in texts}:
            own = (text for text in texts if text.language == language)
            passages = list(dict.fromkeys(passage for text in own for passage in text.passages))
            links[language] = dict(zip(passages, read_links(passages, language), strict=True))
        return [list(text.statements(links[text.language])) for text in texts]


def read_links(passages: Sequence[str], language: str) -> list[list[Link]]:
    """Return the links of each sentence, or pair of sentences."""
    if not passages:
        return []
    with _loading:
        network = _network(fetch_reader(language))

    def read(texts: Sequence[str]) -> list[list[Link]]:
        parts = [(number, *each) for number, text in enumerate(texts) for each in _clauses(text)]
        links: list[list[Link]] = [[] for _ in texts]
        for (number, start, text), scores in zip(
            parts, network.scores([each[2] for each in parts]), strict=True
        ):
            links[number] += [link.shifted(start) for link in decode(scores, text)] if scores else []
        return links

    groups = [passages[at : at + _AT_ONCE] for at in range(0, len(passages), _AT_ONCE)]
    return [links for group in on_all_cores(read, groups) for links in group]


def _clauses(text: str) -> list[tuple[int, str]]:
    """Cut a run of notes at its semicolons, or the network joins one note's cause to another's effect.

    A list that a colon opens or "and" closes is one sentence, and so is one that stands in brackets.

    >>> _clauses("smog from cars; overfishing; erosion from logging")
    [(0, 'smog from cars'), (16, 'overfishing'), (29, 'erosion from logging')]
    """
    cuts = list(_SEMICOLON.finditer(text))
    if len(cuts) < _FEWEST_CUTS or ":" in text[: cuts[0].start()] or _CLOSES_LIST.match(text, cuts[-1].end()):
        return [(0, text)]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [(start, text[start:end]) for start, end in zip(starts, ends, strict=True)]


@cache
def _network(folder: Path) -> Network:
    try:
        return Network(folder)
    except Exception as error:  # Neither ONNX Runtime nor the tokenizer has an exception class to catch.
        raise UnavailableError(
            f"The reader in {folder} cannot be loaded: {error}. Delete that folder to have it made again."
        ) from None


class _Text:
    """A document's sentences, each with the passage that the network reads for it."""

    def __init__(self, document: Document, subject: Subject) -> None:
        self._subject = subject
        self.language = reading_language(document)
        sentences = split_sentences(document.text, self.language) if self.language in LANGUAGES else []
        self._acronyms = defined_acronyms(sentences, self.language)
        self._sentences = [
            self._with_heading(each, document.text) for each in with_items(sentences) if each.wholeness
        ]
        self.passages = [self._passage(at, document.text) for at in range(len(self._sentences))]

    def _with_heading(self, sentence: Sentence, text: str) -> Sentence:
        """Read "Crop losses" and, right under it, "due to floods" as one sentence."""
        heading = sentence.section
        if not (heading and surroundings_in(self.language).GOES_ON.match(sentence.text)):
            return sentence
        start = text.rfind(heading, 0, sentence.start)
        if start < 0 or any(map(str.isalnum, text[start + len(heading) : sentence.start])):
            return sentence
        return replace(sentence, text=f"{heading} {sentence.text}", start=start)

    def _passage(self, at: int, text: str) -> str:
        """Return a sentence, after the one before it if "this" or "as a result" points there."""
        sentence, earlier = self._sentences[at], self._sentences[at - 1]
        points_back = surroundings_in(self.language).POINTS_BACK.match(sentence.text)
        if not at or sentence.opens_paragraph or not points_back:
            return sentence.text
        is_next = not any(map(str.isalpha, text[earlier.end : sentence.start]))
        pair = f"{earlier.text} {sentence.text}"
        return pair if is_next and len(pair) <= _LONGEST_PAIR else sentence.text

    def statements(self, links: Mapping[str, list[Link]]) -> Iterator[Statement]:
        for at, passage in enumerate(self.passages):
            for link in links[passage]:
                if statement := self._statement(at, link):
                    yield statement

    def _statement(self, at: int, link: Link) -> Statement | None:
        passage, sentence = self.passages[at], self._sentences[at]
        offset = len(passage) - len(sentence.text)
        spans = [
            Span(end.start - offset, end.end - offset) if end.start >= offset else None for end in link.ends
        ]
        if not any(spans):  # The earlier sentence has been read by itself.
            return None
        phrases = [passage[end.start : end.end] for end in link.ends]
        source, target = (
            name_phrase(phrase, self.language, passage, end.start, end.move, self._acronyms)
            for phrase, end in zip(phrases, link.ends, strict=True)
        )
        if source is None or target is None:
            return None
        sign = multiply(source.direction, target.direction)
        around = surroundings_in(self.language)
        is_dealing = source.object.named and target.object.named and sign == "+"
        return Statement(
            source.object,
            target.object,
            sign,
            f"{self.language} learned",
            link.confidence,
            sentence,
            stance=link.stance,
            family="supply" if is_dealing and around.DELIVERY.search(sentence.text) else "control",
            antecedent=self._antecedent(at, spans),
            context=around.context_of(self._sentences, at, phrases[0], self._subject),
            source_span=spans[0],
            target_span=spans[1],
        )

    def _antecedent(self, at: int, spans: Sequence[Span | None]) -> Sentence | None:
        return None if all(spans) else self._sentences[at - 1]
