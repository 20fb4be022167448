"""Which claims of a scope speak of one end of a question, and from which side."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from correlator.graph.analyses.names import bare, is_state_of, undirected_in
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.answers.grades import WELL_MATCHED
from correlator.graph.arrays import Flags, Floats, Ints, places_in
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.fit import EndFit
from correlator.graph.meaning.search import fit_end, worded
from correlator.graph.meaning.told import Side
from correlator.language.words.concepts import load_concepts
from correlator.language.words.languages import ENGLISH
from correlator.language.words.place_mentions import places_in as places_mentioned
from correlator.language.words.places import is_place, lies_in, place_scope
from correlator.language.words.senses import Sense, polarity_between, sense_of
from correlator.model.budget import Deadline
from correlator.model.errors import UnavailableError
from correlator.model.findings import Match
from correlator.model.ids import OBJECT, show_id
from correlator.model.patterns import Condition
from correlator.pattern.ends import Grounded, GroundedEnd, best_first
from correlator.pattern.grounding import ground
from correlator.readers.tables.relations import meaning_of

_MOST_MATCHES = 10
_NAMED_ALIKE = 0.7
_REWORDED, _ROOT = 0.9, 5
_TOWARDS = re.compile(
    r"\b(?:to|into|for|in|do|dla|w)\b|^(?!.*\b(?:from|z|ze)\b).*\b(?:import|purchase|zakup)", re.IGNORECASE
)
"""What goes to a country is not what it supplies."""
_TIGHTENINGS = ("zacieśnienie polityki pieniężnej", "zacieśnienie polityki fiskalnej")
_WAYS = "im|in|ex|eks|e|out"


@dataclass
class Reach:
    """Arrays have a place for each of the scope's pooled claims. Only a good match counts: the rest are 0."""

    graph: Graph
    end: GroundedEnd
    objects: Ints
    """The object at this end of each claim."""
    match: Floats
    turn: Ints
    """-1 where that object moves against the thing asked about."""
    warnings: list[str] = field(default_factory=list)
    stance: str = ""
    """What a policy was taken for, if it was asked about with no word of direction."""

    @property
    def holds(self) -> Flags:
        return self.match > 0

    @property
    def itself(self) -> list[Grounded]:
        """The objects whose names fit the end best."""
        return [each for each in self.end.matches if each.match == self.end.matches[0].match]

    def grounded(self, row: int) -> Grounded:
        """Return what one claim's end was taken to mean."""
        objects, at = self.graph.pooled.objects, self.objects[row]
        id_ = int(objects.id[at])
        reason = next((each.reason for each in self.end.matches if each.id == id_), "meaning")
        match = round(float(self.match[row]), 2)
        return Grounded(id_, objects.name[at], match, reason, bool(self.turn[row] < 0))

    def matches(self) -> list[Match]:
        """Return the objects that the end was taken to mean, best first."""
        rows = np.flatnonzero(self.holds)
        rows = rows[np.argsort(-self.match[rows], kind="stable")]
        rows = rows[np.unique(self.objects[rows], return_index=True)[1]]
        found = best_first(map(self.grounded, rows.tolist())) or self.end.matches
        return [
            Match(show_id(OBJECT, each.id), each.name, each.match, each.reason, each.reversed)
            for each in found[:_MOST_MATCHES]
        ]


def about(phrase: str) -> tuple[Condition, ...]:
    return (Condition("about", (phrase,)),)


def reach(graph: Graph, side: Side, conditions: Sequence[Condition], deadline: Deadline) -> Reach:
    """Match an end to the claims: a table's by their names, and a text's by meaning as well."""
    pooled, end = graph.pooled, ground(graph.catalog, conditions)
    objects = pooled.claims.target if side else pooled.claims.source
    at = places_in(np.array([each.id for each in end.matches], np.int64), pooled.objects.id).take(objects)
    match = np.array([*(each.match for each in end.matches), float(end.open)]).take(at)
    turn = np.array([*(-1 if each.reversed else 1 for each in end.matches), 1]).take(at)
    found = Reach(graph, end, objects, match, turn)
    phrases = worded(conditions)
    if graph.has_text and phrases:
        _add_rewordings(found, phrases)
        try:
            _add_meanings(found, fit_end(graph, side, end, phrases, deadline))
        except UnavailableError as error:
            found.warnings.append(f"The words were matched to names alone, and not by meaning. {error}")
    found.match[found.match < WELL_MATCHED] = 0
    if len(phrases) == 1 and not pooled.claims.imported[found.holds].any():
        _take_as_tight(found, phrases[0])
    return found


def places_named(conditions: Sequence[Condition]) -> tuple[str, ...]:
    """Return the words of an end that is only a place, or several."""
    phrases = worded(conditions)
    return tuple(phrases) if all(map(is_place, phrases)) else ()


def watched_end(graph: Graph, conditions: Sequence[Condition], deadline: Deadline) -> Reach:
    """Match what a what-if watches. In texts, to watch a place is to ask what moves there."""
    found, claims = reach(graph, 1, conditions, deadline), graph.pooled.claims
    if places := places_named(conditions):
        there = lies_in(graph.pooled.places, place_scope(places))[claims.target_place] & ~claims.imported
        found.match[there & ~found.holds] = WELL_MATCHED
        found.turn[there] = 1
    return found


def named_outright(found: Reach, phrase: str) -> Flags:
    """Return the claims whose end names all of a phrase's thing, or all that match if none does.

    "Supplies" may be of fuel in its own sentence, but it is too loose a footing for a chain.
    """
    asked, names = sense_of(phrase), found.graph.pooled.objects.name
    objects = np.unique(found.objects[found.holds]).tolist()
    named = [at for at in objects if {*asked.thing} <= {*sense_of(names[at]).thing}]
    # Where the phrase is an aspect alone, a name with a thing is another matter: insecurity is not food insecurity.
    named = named if asked.thing else [at for at in named if not sense_of(names[at]).thing]
    outright = found.holds & np.isin(found.objects, named)
    return outright | (found.holds & found.graph.pooled.claims.imported) if outright.any() else found.holds


def goes_to_a_place(phrase: str) -> bool:
    return bool(_TOWARDS.search(phrase))


def pushed_end(graph: Graph, name: str, deadline: Deadline, say: Phrases) -> Reach:
    """Match what a what-if pushes. A table of supplies knows a supplier, and not "exports from" it."""
    found = reach(graph, 0, about(name), deadline)
    imported = graph.pooled.claims.imported
    if not imported.any() or imported[found.holds].any() or goes_to_a_place(name):
        return found
    places = [name[each.start : each.end] for each in places_mentioned(name, say.language)]
    for near in dict.fromkeys([*(each.name for each in found.end.suggestions), *places]):
        rest = load_concepts().content_words(re.sub(re.escape(near), "", name, flags=re.IGNORECASE))
        if len(rest) == 1 and meaning_of(rest[0]) == ("supply", "+"):
            supplier = reach(graph, 0, (Condition("name", (near,)),), deadline)
            if imported[supplier.holds].any():
                supplier.match = np.where(imported, supplier.match, found.match)
                supplier.turn = np.where(imported, supplier.turn, found.turn)
                supplier.warnings.append(say("taken_for_supply", phrase=name, name=near))
                return supplier
    return found


def unknown(say: Phrases, label: str, found: Reach) -> str:
    """Say that an end matches nothing, and what it may have meant."""
    near = say.listed([each.name for each in found.end.suggestions[:3]], "or")
    said = say("unknown", name=label if '"' in label else say("quoted", name=label))
    return f"{said} {say('did_you_mean', names=near)}" if near else said


def _take_as_tight(found: Reach, phrase: str) -> None:
    """More monetary policy could be either, so keep the claims that say tight or loose, and tell them of a tight one."""
    if not (language := undirected_in(phrase)):
        return
    rows, names = np.flatnonzero(found.holds), found.graph.pooled.objects.name
    senses = [sense_of(names[at]) for at in found.objects[rows]]
    turns = np.array([each.polarity * (each.aspect == "tightness") for each in senses], int)
    if turns.any():
        found.match[rows[turns == 0]], found.turn[rows] = 0, turns
        found.stance = _tight(phrase, language)
        found.end = replace(found.end, label=found.stance, matches=[])


def _tight(phrase: str, language: str) -> str:
    """A Polish phrase comes inflected, so no adjective can simply be put before it."""
    if language == ENGLISH.code:
        return f"tight {phrase}"
    thing = set(sense_of(phrase, language).thing)
    return next(each for each in _TIGHTENINGS if thing.issuperset(sense_of(each, language).thing))


def _add_rewordings(found: Reach, phrases: Sequence[str]) -> None:
    """Match the names that are a phrase with a word to spare, or with an adjective for its noun."""
    objects = found.graph.pooled.objects
    for phrase in phrases:
        # The opposite side has another word: "the food security situation", for food insecurity.
        roots = [word[:_ROOT] for word in load_concepts().content_words(phrase)]
        for at in [at for at, words in enumerate(objects.words) if any(root in words for root in roots)]:
            name = objects.name[at]
            turn = is_state_of(name, phrase) or (bare(name) != name and polarity_between(phrase, bare(name)))
            if turn and not objects.imported[at]:
                rows = (found.objects == at) & (found.match < WELL_MATCHED)
                found.match[rows], found.turn[rows] = _REWORDED, turn


def _add_meanings(found: Reach, fit: EndFit) -> None:
    if not (fit.phrases and len(rows := np.flatnonzero(fit.rough > 0))):
        return
    pooled, matches = found.graph.pooled, fit.fitted(rows).match
    rows, matches = rows[matches >= WELL_MATCHED], matches[matches >= WELL_MATCHED]
    places = places_in(pooled.claims.id, fit.told.claims.id[rows])
    alike = np.maximum.reduce([each.name_shares(own=True)[rows] for each in fit.phrases]) >= _NAMED_ALIKE
    said = np.maximum.reduce([each.sentence[:, rows].min(axis=0) for each in fit.phrases]) >= _NAMED_ALIKE
    for row, at, match, *held in zip(
        rows.tolist(), places.tolist(), matches.tolist(), alike, said, strict=True
    ):
        phrase, name = fit.phrase_of(row), pooled.objects.name[found.objects[at]]
        senses = sense_of(phrase), sense_of(bare(name))
        if found.match[at] < WELL_MATCHED and _is_the_thing(*senses, *held) and not _other_way(phrase, name):
            found.match[at], found.turn[at] = match, fit.polarity(phrase, name)


def _other_way(phrase: str, name: str) -> bool:
    """Whether a phrase says which way a thing flows, and a name the other way or neither. Vectors hardly tell.

    >>> [_other_way("emigration", name) for name in ("labor immigrants", "migrants", "emigrants")]
    [True, True, False]
    """
    return any(
        found[0] not in name.lower() and re.search(rf"\b(?:{_WAYS})?{found[1]}", name.lower())
        for found in re.finditer(rf"\b(?:{_WAYS})(\w{{4}})", phrase.lower())
    )


def _is_the_thing(asked: Sense, named: Sense, alike: bool, said: bool) -> bool:
    """A count of claims cannot afford a near match, however close the words stand in a sentence.

    Neither oil output nor gas prices are oil prices, and inflation expectations are not inflation. The name must
    be ``alike``, or say a part of what was asked where its sentence has ``said`` the rest.
    """
    if asked.aspect != named.aspect and (asked.aspect or named.aspect in ("price", "cost", "demand")):
        return False
    if asked.thing and asked.thing[-1] in named.thing[:-1]:
        return False
    return alike or named.thing == asked.thing or (said and set(named.thing) <= set(asked.thing))
