"""Read Polish sentences: choose those with a cue, tag them, and apply the rules to each clause."""

import re
from collections.abc import Iterator, Sequence

from correlator.extract.lexicons import load_lexicon
from correlator.extract.lists import with_items
from correlator.extract.pl.actor_rules import read_dealings
from correlator.extract.pl.clauses import Clause, divide
from correlator.extract.pl.connective_rules import read_conjunction, read_prepositions
from correlator.extract.pl.cues import has_cue
from correlator.extract.pl.influences import Influence
from correlator.extract.pl.noun_rules import read_nouns
from correlator.extract.pl.setting import long_forms, place_of, resolved
from correlator.extract.pl.units import group
from correlator.extract.pl.verb_rules import read_adjectives, read_verb
from correlator.extract.pl.words import tag, tokenize
from correlator.extract.sentences import Sentence
from correlator.extract.spans import locate
from correlator.extract.statements import Statement

_POINTS_BACK = re.compile(
    r"(?:\w+ ){0,4}?(?:to|t[ae]|taka|taki|ten|dlatego|tego|temu|tym|rezultacie|efekcie|konsekwencji)\b", re.I
)


def read(texts: Sequence[Sequence[Sentence]]) -> Iterator[list[Statement]]:
    """Return the statements of each text."""
    for sentences in texts:
        yield list(_read_text(with_items(sentences)))


def _read_text(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    cued = {at for at, sentence in enumerate(sentences) if has_cue(sentence.text)}
    if not cued:
        return
    pointing = {at for at in cued if at and _POINTS_BACK.match(sentences[at].text)}
    needed = sorted(cued | {at - 1 for at in pointing})
    acronyms = long_forms(sentences)
    earlier: list[Clause] = []
    for at, words in zip(needed, tag(tokenize(sentences[at].text) for at in needed), strict=True):
        clauses = divide(group(words))
        nearby = [*earlier, *clauses] if at in pointing else clauses
        before = _main_clause(earlier) if at in pointing else None
        for clause, influence in _influences(clauses, before) if at in cued else ():
            for cause, effect, sign in influence.pairs():
                yield Statement(
                    resolved(cause, effect, nearby, acronyms),
                    resolved(effect, cause, nearby, acronyms),
                    sign,
                    f"pl {influence.rule}",
                    load_lexicon("pl", "confidence")[influence.rule],
                    sentences[at],
                    stance=influence.stance,
                    family=influence.family,
                    antecedent=sentences[at - 1] if influence.looks_back else None,
                    context=place_of(clause),
                    source_span=locate(cause.object.name, sentences[at].text),
                    target_span=locate(effect.object.name, sentences[at].text),
                )
        earlier = clauses


def _main_clause(clauses: Sequence[Clause]) -> Clause:
    """Return the clause that carries a sentence's news, which "Należy dodać, że" does not."""
    told = [clause for clause in clauses if clause.opener and clause.opener.lemma in ("że", "iż")]
    return (told or clauses)[0]


def _influences(clauses: Sequence[Clause], before: Clause | None) -> Iterator[tuple[Clause, Influence]]:
    for number, clause in enumerate(clauses):
        for influence in (
            *read_verb(clause, before),
            *read_adjectives(clause, before),
            *read_nouns(clause, before),
            *read_prepositions(clause),
            *read_dealings(clause),
            read_conjunction(clauses, number, before),
        ):
            if influence:
                yield clause, influence
