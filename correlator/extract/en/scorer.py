"""How likely a proposed link is to be right: a logistic model over its rule and the shape of its ends.

The weights come from ``python -m benchmarks.train_english``.
"""

import math

from correlator.extract.en.candidates import Candidate
from correlator.extract.en.direction import SignedPhrase
from correlator.extract.en.eventfulness import eventfulness
from correlator.extract.en.vocabulary import NOUNS, VARIABLES, VERBS
from correlator.extract.en.words import Word
from correlator.extract.lexicons import load_lexicon

LEAST_CONFIDENCE = 0.5
_MOST_CONFIDENCE = 0.95
"""No band of scores was measured to be right more often than this."""
_PLAIN_SENTENCE = 12
_EXPLICIT = ("cause", "trigger", "induce", "result", "lead", "contribute", "due", "spark", "provoke")
_ACTOR_RULES = ("supply", "control", "actor")


def confidence_of(candidate: Candidate) -> float:
    """Return the chance that a link is right."""
    weights = load_lexicon("en", "confidence")["weights"]
    score = sum(weights.get(name, 0) * value for name, value in features_of(candidate).items())
    return min(round(1 / (1 + math.exp(-score)), 2), _MOST_CONFIDENCE)


def features_of(candidate: Candidate) -> dict[str, float]:
    """Return what the model sees of a link."""
    cue, source, target = candidate.cue, candidate.source, candidate.target
    verb = cue.phrasal()[0]
    marks = {
        "any": True,
        f"rule {candidate.rule}": True,
        f"move {candidate.move}": True,
        "plain sentence": len(cue.line) <= _PLAIN_SENTENCE,
        "plain claim": _is_plain_claim(candidate),
        "long sentence": len(cue.line) > 3 * _PLAIN_SENTENCE,
        "legal sentence": any(word.noun in NOUNS["legal"] for word in cue.line),
        "unsigned": candidate.sign == "?",
        "infinitive": cue.at(-1).low == "to" and cue.is_verb,
        "modal": any(child.tag == "MD" for child in cue.children),
        "both moved": source.moved and target.moved,
        "both variable": source.noun in VARIABLES and target.noun in VARIABLES,
        "explicit": cue.verb in _EXPLICIT,
        "same noun": source.noun == target.noun,
        "many verbs": sum(word.tag in ("VBD", "VBZ", "VBP") for word in cue.line) > 3,
        "crosses another cue": _crosses_cue(candidate),
    }
    if candidate.rule in _ACTOR_RULES:
        marks["between countries"] = all(end.is_country for end in (source, target))
        marks["by a country"] = source.is_country
    features = {name: 1.0 for name, holds in marks.items() if holds}
    # Each cue has few examples, so a smaller value keeps its weight from counting for much.
    features[f"cue {verb if cue.is_verb else cue.noun}"] = 0.6
    if candidate.rule in _ACTOR_RULES:
        return features
    if cue.is_verb and verb in VERBS["deliberate"] and not source.moved:
        features["deliberate thing"] = 1 - eventfulness(source.noun)
    return features | _of_end("source", source, cue) | _of_end("target", target, cue)


def _is_plain_claim(candidate: Candidate) -> bool:
    """Whether the sentence says no more than "A raises B", with A no person and the verb no act of making."""
    cue, source = candidate.cue, candidate.source
    # In "A is responsible for B" and "they raised A to boost B" the cue hangs on the main verb.
    predicate = cue.head if (cue.dep == "acomp" or candidate.rule == "purpose") and cue.head else cue
    if len(cue.line) > _PLAIN_SENTENCE or predicate.dep != "ROOT" or (source.is_actor and not source.named):
        return False
    return cue.verb not in ("produce", "create", "generate", "make", "put", "send", "close", "reflect")


def _crosses_cue(candidate: Candidate) -> bool:
    """Whether the two ends lie either side of a word that starts another thought."""
    first, last = sorted((candidate.source.word.i, candidate.target.word.i))
    words = candidate.cue.line[first:last]
    return any(
        word.low in ("but", "while", "although", ";", "despite", "as") and word is not candidate.cue
        for word in words
    )


def _of_end(side: str, end: SignedPhrase, cue: Word) -> dict[str, float]:
    word = end.word
    between = cue.line[min(word.i, cue.i) + 1 : max(word.i, cue.i)] if word.line is cue.line else []
    is_bare = len(end.terms) == 1 and " " not in end.terms[0]
    marks = {
        f"form {end.form}": True,
        "moved": end.moved,
        "variable": end.noun in VARIABLES,
        "harm": end.noun in NOUNS["bad"],
        "actor": end.is_actor,
        "named": end.named,
        "legal": end.noun in NOUNS["legal"],
        "bare": is_bare,
        "vague": is_bare and end.noun in NOUNS["generic"] and end.noun not in NOUNS["measures"],
        "empty head": end.noun in NOUNS["empty"],
        "cut short": word.at(1).low in ("of", "to", "that") and is_bare and end.noun == word.noun,
        "near": len(between) <= 3,
        "far": len(between) > 10,
        "verb between": sum(other.tag in ("VBD", "VBZ", "VBP") for other in between) > (side == "target"),
        "attached": word.head is cue or cue.head is word or cue in list(word.ancestors())[:3],
        "another subject": word.dep == "nsubj" and word.i > cue.i and end.form == "noun",
        "conjunct": word.dep == "conj",
        "modifier": word.dep in ("compound", "nmod", "amod") or not word.is_noun,
    }
    features = {f"{side} {name}": 1.0 for name, holds in marks.items() if holds}
    return features | {f"{side} eventful": eventfulness(end.noun)}
