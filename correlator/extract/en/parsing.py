"""Parse sentences, after simplifying them, and parse again those that the parser plainly got wrong."""

import re
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from correlator.extract.en.vocabulary import (
    CHANGE_NOUNS,
    CONNECTIVES,
    DEPENDENCE_VERBS,
    FIXED_PHRASES,
    INFLUENCE_VERBS,
    NOUNS,
    PLACES,
    VARIABLES,
    VERBS,
)
from correlator.extract.en.words import SUBJECTS, Word
from correlator.language.pipelines import load_pipeline

_PARTS = ("tok2vec", "tagger", "parser")
_BATCH = 64
_SHORT = 16

_BRACKETS = re.compile(r" ?\([^()]*\)| ?\[[^\[\]]{4,}\]|[\"“”\[\]]")
_DASHED = re.compile(r"(?:—|--| [-–] )[^—]{3,120}?(?:—|--| [-–] )")
_DASH = re.compile(r" ?(?:—|--| [-–] ) ?")
_ASIDES = "|".join(CONNECTIVES["asides"])
_ASIDE = re.compile(rf"(?:^|,) ?(?:{_ASIDES}),|(?<![\w-])(?:{_ASIDES})(?![\w-])", re.IGNORECASE)
_CONJUNCTION = re.compile(rf",? (?:{'|'.join(CONNECTIVES['conjunctions'])})\b")
_TOKEN = re.compile(r"(?:[A-Za-z]\.){2,}|St\.|\w+(?=n't)|n't|'s\b|\d[\d,.]*\d(?![\w-])|\w+(?:[-&/]\w+)*|\S")

_JOINED = FIXED_PHRASES | {place.lower() for place in PLACES if " " in place}
_JOINED_STARTS = frozenset(phrase.split()[0] for phrase in _JOINED)
_MAIN_VERBS = frozenset().union(
    INFLUENCE_VERBS,
    DEPENDENCE_VERBS,
    *(
        VERBS[kind]
        for kind in ("carriers", "supplying", "funding", "buying", "controlling", "harming", "backing")
    ),
)


def parse(sentences: Sequence[str]) -> list[list[Word]]:
    """Return the words of each sentence."""
    spelled = [_TOKEN.findall(_simplified(sentence)) for sentence in sentences]
    lines = [_line(words, doc) for words, doc in zip(spelled, _annotated(spelled), strict=True)]
    missed = {number: verb for number, line in enumerate(lines) if (verb := _missed_verb(line))}
    plainer = [_with_stand_in(verb) for verb in missed.values()]
    for (number, verb), doc in zip(missed.items(), _annotated(plainer), strict=True):
        if doc[verb.i].tag_.startswith("VB"):
            lines[number] = _line(spelled[number], doc)
    return [_with_fixed_phrases(line) for line in lines]


def _simplified(sentence: str) -> str:
    sentence = _DASHED.sub(" ", _BRACKETS.sub("", sentence.replace("’", "'")))
    sentence = _CONJUNCTION.sub(" and", _ASIDE.sub(" ", _DASH.sub(", ", sentence))).strip()
    return sentence[:1].upper() + sentence[1:]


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
        if token.head.i != token.i:
            word.head = line[token.head.i]
            word.head.children.append(word)
    return line


def _missed_verb(line: list[Word]) -> Word | None:
    """Find the verb of influence that was read as a noun or an adjective: "Sanctions fuel inflation"."""
    found = [word for word in line if word.is_verb and word.child(*SUBJECTS)]
    candidates = [word for word in line[1:-1] if _could_be_main_verb(word)]
    for word in candidates:
        if word.dep in ("amod", "acl") and word.low.endswith("ed") and word.at(-1).tag == "NNS":
            if word.at(1).tag.startswith(("NN", "JJ")):
                return word
    if len(line) > _SHORT and found:
        return None
    if not all(map(_is_rather_a_noun, found)):
        return None
    candidates = [word for word in candidates if not _is_rather_a_noun(word) or word.at(1) not in candidates]
    best = min(candidates, key=lambda word: (word.noun in VARIABLES, word.noun in CHANGE_NOUNS), default=None)
    return None if best in found else best


def _could_be_main_verb(word: Word) -> bool:
    before = word.at(-1)
    if word.phrasal()[0] not in _MAIN_VERBS or word.low.endswith("ing") or not word.text.islower():
        return False
    if not (before.is_noun or before.is_verb or before.i == 0) or before.tag == "DT":
        return False
    if word.phrasal()[1].at(1).low in ("of", "in", "by", "for", "and", ",", "."):
        return False
    is_plural = before.noun != before.low or any(other.low == "and" for other in word.line[: word.i])
    return is_plural or word.low != word.verb or word.verb in ("cut", "hurt")


def _is_rather_a_noun(word: Word) -> bool:
    """In "tax cuts fuel inflation" the cuts are a noun; in "drought cuts fuel exports" they are not."""
    if word.noun in CHANGE_NOUNS:
        return word.at(-1).noun in NOUNS["plural"] | {"budget", "spending", "production"}
    return word.noun in VARIABLES and word.verb not in INFLUENCE_VERBS


def _with_stand_in(verb: Word) -> list[str]:
    """Swap the verb for one of the same form that can be nothing else."""
    stem = "affect" if verb.phrasal()[1] is verb else "depend"
    ending = (
        "s" if verb.low.endswith("s") and verb.low != verb.verb else "" if verb.low == verb.verb else "ed"
    )
    if not ending and verb.at(-1).noun == verb.at(-1).low:
        ending = "ed"
    return [stem + ending if word is verb else word.text for word in verb.line]


def _with_fixed_phrases(line: list[Word]) -> list[Word]:
    for first in [word for word in line if word.low in _JOINED_STARTS]:
        for length in (4, 3, 2):
            span = line[first.i : first.i + length]
            if len(span) == length and span[0] is first and " ".join(w.low for w in span) in _JOINED:
                if not (span[1].low == "and" and span[-1].at(1).noun == "price"):
                    _join(span)
                break
    return line


def _join(span: list[Word]) -> None:
    """Make the words one noun, in the place of the one nearest the root."""
    line, kept = span[0].line, min(span, key=lambda word: sum(1 for _ in word.ancestors()))
    kept.text = " ".join(word.text for word in span)
    kept.low, kept.tag = kept.text.lower(), span[-1].tag if span[-1].is_noun else "NN"
    line[span[0].i : span[-1].i + 1] = [kept]
    for place, word in enumerate(line):
        word.i, word.children = place, []
        if word.head in span:
            word.head = kept
    for word in line:
        if word.head:
            word.head.children.append(word)
