"""Read Polish sentences: choose those with a cue, tag them, and apply the rules to each clause."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from correlator.extract.lexicons import load_lexicon
from correlator.extract.pl.clauses import Clause, divide
from correlator.extract.pl.connectives import read_connectives
from correlator.extract.pl.dealings import read_dealings
from correlator.extract.pl.influences import Influence
from correlator.extract.pl.lexicon import cues, directions, listed
from correlator.extract.pl.predicates import read_predicates
from correlator.extract.pl.times import own_date
from correlator.extract.pl.units import group
from correlator.extract.pl.words import tag, tokenize
from correlator.extract.sentences import MAX_SENTENCE_LENGTH, Sentence
from correlator.extract.statements import Statement
from correlator.language.polish import dictionary_form, readings

_POINTS_BACK = re.compile(
    r"(?:\w+ ){0,4}?(?:to|dlatego|tego|temu|tym|rezultacie|efekcie|konsekwencji)\b", re.I
)


def read(texts: Sequence[Sequence[Sentence]], dates: Sequence[dt.date | None]) -> Iterator[list[Statement]]:
    """Return the statements of each text."""
    for sentences, date in zip(texts, dates, strict=True):
        yield list(_read_text(_with_items(sentences), date))


def _with_items(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Join the items of a list to the sentence that introduces them with a colon."""
    joined: list[Sentence] = []
    in_list = False
    for sentence in sentences:
        last = joined[-1] if joined else None
        if (
            last
            and in_list
            and sentence.text[0].islower()
            and sentence.end - last.start < MAX_SENTENCE_LENGTH
        ):
            text = last.text if last.text.endswith(":") else last.text.rstrip(",;") + ","
            joined[-1] = replace(last, text=f"{text} {sentence.text}", end=sentence.end)
            in_list = not sentence.text.endswith(".")
        else:
            joined.append(sentence)
            in_list = sentence.text.endswith(":")
    return joined


def _read_text(sentences: Sequence[Sentence], date: dt.date | None) -> Iterator[Statement]:
    cued = [at for at, sentence in enumerate(sentences) if _has_cue(sentence.text)]
    pointing = {at for at in cued if at and _POINTS_BACK.match(sentences[at].text)}
    needed = sorted({*cued, *(at - 1 for at in pointing)})
    if not needed:
        return
    tagged = tag(tokenize(sentences[at].text) for at in needed)
    divided = {at: divide(group(words)) for at, words in zip(needed, tagged, strict=True)}
    confidence = load_lexicon("pl", "confidence")
    for at in cued:
        sentence = sentences[at]
        before = _main_clause(divided[at - 1]) if at in pointing else None
        for influence in _influences(divided[at], before):
            for cause, effect, sign in influence.pairs():
                yield Statement(
                    cause.object,
                    effect.object,
                    sign,
                    influence.rule,
                    confidence.get(influence.rule, 0.5),
                    sentence,
                    stance=influence.stance,
                    family=influence.family,
                    antecedent=sentences[at - 1] if influence.looks_back else None,
                    date=own_date(sentence.text, date),
                )


def _main_clause(clauses: Sequence[Clause]) -> Clause:
    """Return the clause that carries a sentence's news, which "Należy dodać, że" does not."""
    told = [clause for clause in clauses if clause.opener and clause.opener.lemma in ("że", "iż")]
    return (told or clauses)[0]


def _influences(clauses: list[Clause], before: Clause | None) -> Iterator[Influence]:
    for clause in clauses:
        yield from read_predicates(clause, before)
        yield from read_connectives(clause, clauses, before)
        yield from read_dealings(clause)


def _has_cue(sentence: str) -> bool:
    if sentence.rstrip("”\"')").endswith("?"):
        return False
    return bool(_phrases().search(sentence.lower())) or any(map(_is_cue, tokenize(sentence)))


@cache
def _phrases() -> re.Pattern[str]:
    conjunctions = [
        entry for kind in ("so", "because", "if", "in_order") for entry in listed("grammar", kind)
    ]
    entries = sorted([*cues("prepositions"), *conjunctions, "na celu", "celem"])
    return re.compile(r"\b(?:{})\b".format("|".join(entry.replace(" ", "e?,? ") for entry in entries)))


@cache
def _cue_words() -> frozenset[str]:
    tables = (cues("verbs"), cues("adjectives"), cues("nouns"), cues("dealings"))
    moving = [verb for table in ("moving", "pricing") for verb in directions(table)]
    return frozenset(
        [*(entry.split()[0] for table in tables for entry in table), *moving, "sprawiać", "sprawić"]
    )


@lru_cache(maxsize=100_000)
def _is_cue(token: str) -> bool:
    lemmas = {reading.lemma for reading in readings(token.lower()) if reading.kind != "ger"}
    return bool((lemmas or {dictionary_form(token)}) & _cue_words())
