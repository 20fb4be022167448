"""Parse sentences, and parse again those whose verb the parser plainly missed."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from correlator.extract.en.simplifying import spelled_words, stand_ins
from correlator.extract.en.vocabulary import (
    ACTOR_VERBS,
    ADJECTIVES,
    CHANGE_ADJECTIVES,
    CHANGE_NOUNS,
    DEPENDENCE_VERBS,
    INFLUENCE_VERBS,
    NOUNS,
    VARIABLES,
    VERBS,
)
from correlator.extract.en.words import SUBJECTS, Word
from correlator.language.models.pipelines import load_pipeline

_PARTS = ("tok2vec", "tagger", "parser")
_BATCH = 64
_MAIN_VERBS = frozenset().union(INFLUENCE_VERBS, DEPENDENCE_VERBS, VERBS["carriers"], ACTOR_VERBS)


def parse(sentences: Sequence[str]) -> list[list[Word]]:
    """Return the words of each sentence."""
    spelled = [spelled_words(sentence) for sentence in sentences]
    plain = [stand_ins(words) for words in spelled]
    lines = [_line(words, doc) for words, doc in zip(spelled, _annotated(plain), strict=True)]
    missed = {number: verbs for number, line in enumerate(lines) if (verbs := _missed_verbs(line))}
    for number, verbs in missed.items():
        for verb in verbs:
            plain[number][verb.i] = _sure_verb(verb)
    for (number, verbs), doc in zip(missed.items(), _annotated([plain[n] for n in missed]), strict=True):
        if all(doc[verb.i].tag_.startswith("VB") for verb in verbs):
            lines[number] = _line(spelled[number], doc)
    return lines


def _annotated(sentences: Sequence[list[str]]) -> Iterator[Doc]:
    pipeline = load_pipeline("en")
    docs = (
        Doc(pipeline.vocab, words=words, sent_starts=[number == 0 for number in range(len(words))])
        for words in sentences
    )
    unused = [name for name in pipeline.pipe_names if name not in _PARTS]
    return pipeline.pipe(docs, batch_size=_BATCH, disable=unused)


def _line(spelled: list[str], doc: Doc) -> list[Word]:
    line: list[Word] = []
    line.extend(Word(token.i, spelled[token.i], token.tag_, token.dep_, line) for token in doc)
    for word, token in zip(line, doc, strict=True):
        is_listed = (
            word.low in CHANGE_ADJECTIVES or word.low in ADJECTIVES["idle"] or word.low in NOUNS["empty"]
        )
        is_unknown_noun = (
            word.tag in ("JJ", "JJR") and word.dep in ("nsubj", "dobj", "pobj") and not is_listed
        )
        is_coordinated = word.at(1).low in (",", "and", "or") and word.at(2).tag == "JJ"
        if (is_unknown_noun and not is_coordinated) or (" " in word.text and not word.is_noun):
            word.tag = "NN"
        if token.head.i != token.i:
            word.head = line[token.head.i]
            word.head.children.append(word)
    return line


def _missed_verbs(line: list[Word]) -> list[Word]:
    """Look in each half of "A fuels B, and B deters C". A lone comma before "and" parts clauses, not a list."""
    marks = [word for word in line if word.low in (",", ";")]
    if len(marks) == 1 and (marks[0].low == ";" or marks[0].at(1).low in ("and", "but", "while")):
        halves = (line[: marks[0].i + 1], line[marks[0].i + 1 :])
        return [verb for half in halves if (verb := _missed_verb(half))]
    return [verb] if (verb := _missed_verb(line)) else []


def _missed_verb(line: list[Word]) -> Word | None:
    """Find the verb of influence that was read as a noun or an adjective: "Sanctions fuel inflation"."""
    candidates = [word for word in line[1:-1] if _could_be_main_verb(word)]
    for word in candidates:
        is_past = word.low.endswith("ed") or word.low in ("hurt", "drove", "kept")
        has_object = word.at(1).tag[:2] in ("NN", "JJ", "DT") and word.at(1).noun not in NOUNS["times"]
        if (
            is_past
            and has_object
            and word.dep in ("amod", "acl", "compound")
            and _ends_a_subject(word.at(-1))
        ):
            return word
        if word.verb == "cause" and word.dep == "compound" and word.at(-1).low != "root":
            return word
    found = [word for word in line if word.is_verb and word.child(*SUBJECTS) and word.at(-1).low != "to"]
    if not all(map(_is_rather_a_noun, found)):
        return None
    candidates = [word for word in candidates if not _is_rather_a_noun(word) or word.at(1) not in candidates]
    best = min(candidates, key=lambda word: (word.noun in VARIABLES, word.noun in CHANGE_NOUNS), default=None)
    return None if best in found else best


def _ends_a_subject(word: Word) -> bool:
    return word.is_noun or word.low in NOUNS["gerunds"] or word.low == "this"


def _could_be_main_verb(word: Word) -> bool:
    before = word.at(-1)
    if word.phrasal()[0] not in _MAIN_VERBS or word.low.endswith("ing") or not word.text.islower():
        return False
    if not (_ends_a_subject(before) or before.is_verb or (before.i == 0 and before.tag != "DT")):
        return False
    if word.phrasal()[1].at(1).low in ("of", "in", "by", "for", "and", ",", "."):
        return False
    is_plural = before.noun != before.low or any(other.low == "and" for other in word.line[: word.i])
    return is_plural or word.low != word.verb or word.verb in ("cut", "hurt", "hit", "undercut", "spread")


def _is_rather_a_noun(word: Word) -> bool:
    """In "tax cuts fuel inflation" the cuts are a noun; in "drought cuts fuel exports" they are not."""
    if word.noun in CHANGE_NOUNS:
        return word.at(-1).noun in NOUNS["plural"] | {"budget", "spending", "production"}
    return word.noun in VARIABLES and word.verb not in INFLUENCE_VERBS


def _sure_verb(verb: Word) -> str:
    """Return a word in the same form as the verb that can be nothing else."""
    is_transitive = verb.phrasal()[1] is verb
    if verb.low != verb.verb and verb.low.endswith("s"):
        return "affects" if is_transitive else "depends"
    if verb.low == "cause" or (verb.low == verb.verb and verb.at(-1).noun != verb.at(-1).low):
        return "affect" if is_transitive else "depend"
    return "took" if is_transitive else "went"
