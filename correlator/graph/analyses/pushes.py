"""Which things a what-if question moves, and which way."""

import re
from collections.abc import Sequence
from dataclasses import replace

from correlator.graph.analyses.moves import FALLS, RISES
from correlator.graph.analyses.names import is_actor, is_level, undirected_in
from correlator.language.words.concepts import load_concepts
from correlator.language.words.influence import influence_verbs
from correlator.language.words.languages import ENGLISH, POLISH, listed_language
from correlator.language.words.places import is_place
from correlator.language.words.reversals import added_by
from correlator.language.words.senses import sense_of
from correlator.model.signs import SIGN_NUMBERS
from correlator.pattern.questions.question import End, Question, without_lead

# Said of the thing itself, as in "sanctions are lifted" and "the currency collapses".
_ENDINGS = ("lift", "remove", "abolish", "repeal", "scrap", "end", "stop", "cease", *FALLS)
_NEW_CLAUSE = re.compile(r"[,;:.?]| - |\b(?:and|but|while|what|how|i|oraz)\b")
_BY_HOW_MUCH = re.compile(r"\b(?:by|o)$")
_LESSENING = re.compile(r"\b(?:back|down|off)\b")
_LOOSENING = re.compile(r"loos|\beas|relax|accommodat|luz|luź|łagodz")
_ACTIVE = re.compile(r"(.+?) (\w+(?:ed|s)) (?:the|its|their) (.+)")
_PASSIVE = re.compile(r"(.+?) (?:is|are|was|were|gets?|got) (\w+(?:ed|n)|cut)()")
_DETERMINER = re.compile(r"^(?:the|an?|its|their|sw(?:ój|oje|oją)) ", re.IGNORECASE)


def as_pushed(question: Question) -> Question:
    """Return a question whose sources are what moves. In "the Fed cuts rates", rates fall and the Fed does not."""
    ends, targets = [part for end in question.sources for part in _apart(question, end)], question.targets
    # The thing acted on may have been taken for the one to watch.
    if len(ends) == len(targets) == 1 and _acts(question, ends[0]) and _verb(question, ends[0], targets[0]):
        ends, targets = [*ends, *targets], ()
    moved: list[End] = []
    is_object = False
    for before, end in zip([None, *ends], ends, strict=False):
        if before and (verb := _verb(question, before, end)):
            if not _BY_HOW_MUCH.search(verb):
                # "Russia and Iraq cut output" has two who act.
                while moved[1:] and not moved[-2].move and _acts(question, moved[-2]):
                    del moved[-2]
                moved[-1], is_object = _acted_on(question, end, verb, before.direction), True
        elif is_object and not (end.move or _has_own_move(end)):
            moved.append(_acted_on(question, end, moved[-1].move, moved[-1].direction))
        else:
            is_object = False
            moved.append(end)
    return replace(question, sources=_with_moves(moved), targets=targets)


def is_moved(end: End) -> bool:
    """Whether an end is said to move: "prices fall", or "a fall in prices"."""
    return bool(end.move) or (not end.quoted and without_lead(_DETERMINER.sub("", end.words)) is not None)


def direction_in(question: Question) -> int:
    """Return the one way in which a what-if moves all its things, or 0 if it has two or names none."""
    ends = _with_moves(question.sources)
    moved = [each for each in ends if each.move or without_lead(each.words)]
    # "Norway stopped exporting" may be read as one thing.
    lone = (_checked(End("", word)) for each in ends if not moved for word in each.words.split())
    moves = set(replace(question, sources=tuple(moved)).changes.values())
    moves |= {"-" for each in lone if each.direction < 0}
    return SIGN_NUMBERS[moves.pop()] if len(moves) == 1 else 0


def _apart(question: Question, end: End) -> list[End]:
    """Take the verb out of an end that is a whole clause: "quotas are removed", "Congress ended the credit"."""
    if end.move or end.quoted:
        return [end]
    if question.language == ENGLISH.code:
        found = _PASSIVE.fullmatch(end.words) or _ACTIVE.fullmatch(end.words)
        subject, verb, rest = found.groups() if found else ("", "", "")
    else:
        words, lemma = end.words.split(), listed_language(question.language).lemma
        at = next((at for at, word in enumerate(words) if at and lemma(word).endswith("ć")), 0)
        subject, verb, rest = " ".join(words[:at]), words[at], " ".join(words[at + 1 :])
    if not subject or (rest and (is_place(rest) or not _acts(question, End(subject)))):
        return [end]
    return [End(subject, verb), *([End(rest)] if rest else [])]


def _lemmas(words: str) -> set[str]:
    import simplemma

    return {simplemma.lemmatize(word, ENGLISH.code) for word in words.split()}


def _lessens(verb: str) -> bool:
    """Whether the lexicons know some words for a lessening."""
    lemmas = _lemmas(verb.lower())
    stems = tuple(each.rstrip("*") for each in influence_verbs(POLISH.code, "down"))
    return bool(
        lemmas & {*_ENDINGS, *influence_verbs(ENGLISH.code, "down")}
        or any(load_concepts().direction(each) < 0 or each.startswith(stems) for each in lemmas)
        or _LOOSENING.search(verb)
        or added_by(verb, "").less
    )


def _acts(question: Question, end: End) -> bool:
    name = _DETERMINER.sub("", end.words)
    return name.istitle() or name.isupper() or is_actor(name, question.language)


def _verb(question: Question, subject: End, after: End) -> str:
    """Return the words by which one end's move takes the next as its object, if it does."""
    found = re.search(rf"{re.escape(subject.words)}(.+?){re.escape(after.words)}", question.text)
    between = found[1].strip() if found else ""
    if after.move or is_place(after.words) or _NEW_CLAUSE.search(between):
        return ""
    if not subject.move:
        return between if _lessens(between) else ""
    is_verb = between == subject.move or _BY_HOW_MUCH.search(between) or _acts(question, subject)
    return between if is_verb and subject.move in between else ""


def _acted_on(question: Question, end: End, verb: str, tagged: int) -> End:
    """What is done to a thing makes more of it, unless the verb is one of lessening.

    The lexicons know English verbs in all their forms. In Polish, the direction that was ``tagged`` stands.
    """
    way = tagged if question.language != ENGLISH.code else -1 if _LESSENING.search(verb) else 1
    return replace(end, words=_DETERMINER.sub("", end.words), move=verb, direction=way)


def _with_moves(ends: Sequence[End]) -> tuple[End, ...]:
    """Give a list's verb to all its things: in "tariffs, wages and rents fell", tariffs fall too."""
    found: list[End] = []
    for end in map(_checked, reversed(ends)):
        if found and found[-1].move and not (end.move or _has_own_move(end)):
            end = replace(end, move=found[-1].move, direction=found[-1].direction)
        found.append(end)
    return tuple(reversed(found))


def _has_own_move(end: End) -> bool:
    return any(map(load_concepts().direction, end.words.lower().split()))


def _checked(end: End) -> End:
    """Let a verb that the lexicons know overrule the tagger, since a wrong direction turns every effect around."""
    words, _, last = end.words.rpartition(" ")
    is_verb = last.endswith("ed") and _lemmas(last) <= {*FALLS, *RISES}
    if words and is_verb and not (end.move or end.quoted):
        end = replace(end, words=words, move=last)
    lemmas = _lemmas(end.move.lower())
    if end.move and undirected_in(end.words):
        return replace(end, direction=-1 if _LOOSENING.search(end.move) else 1)
    # Sanctions that are lifted end, but rates that are lifted rise.
    if (lemmas and lemmas <= {*RISES}) or ("lift" in lemmas and is_level(end.words)):
        return replace(end, direction=1)
    # Tighter sanctions are more of them, and a tighter supply is less.
    if "tighten" in lemmas:
        return replace(end, direction=sense_of(f"tight {end.words}").polarity * sense_of(end.words).polarity)
    return replace(end, direction=-1) if _lessens(end.move) else end
