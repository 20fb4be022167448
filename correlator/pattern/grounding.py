"""Grounding: the conditions at one end of a pattern become objects, each with a match score.

A kind stands in only where no object is the thing itself: "gas prices" match "energy prices" unless energy
prices are an object. A dictionary word is never corrected as a misspelling. Loose matching looks at the 5,000
best-linked objects that hold the words asked for.
"""

from collections.abc import Sequence
from dataclasses import replace

from correlator.model.ids import OBJECT, read_id
from correlator.model.patterns import Condition
from correlator.pattern.attributes import having
from correlator.pattern.ends import Grounded, GroundedEnd, best_first
from correlator.pattern.phrases import Grounder, exactly
from correlator.pattern.suggest import near_names
from correlator.pattern.syntax import print_end
from correlator.store.catalog import Catalog, formerly
from correlator.store.renamed import dropped_object

_WORDED = ("name", "about")


def named(catalog: Catalog, name_or_id: str) -> list[Grounded]:
    """Return the objects with this name, alias or id. Nothing looser counts."""
    matches = exactly(catalog, name_or_id) or formerly(catalog, name_or_id)
    return best_first(Grounded(found.id, found.name) for found in matches)


def ground(catalog: Catalog, conditions: Sequence[Condition]) -> GroundedEnd:
    """Return the objects that meet all the conditions, best first, or near names if there are none."""
    return ground_end(Grounder(catalog), conditions)


def ground_end(grounder: Grounder, conditions: Sequence[Condition]) -> GroundedEnd:
    """As ``ground``, reusing what the grounder has already looked up."""
    if not conditions:
        return GroundedEnd("anything", open=True)
    catalog = grounder.catalog
    worded = [condition for condition in conditions if condition.key in _WORDED]
    others = [condition for condition in conditions if condition.key not in _WORDED]

    each = [_meeting(grounder, condition) for condition in worded]
    matches = each[0] if each else []
    for further in each[1:]:
        scores = {match.id: match.match for match in further}
        matches = best_first(replace(m, match=min(m.match, scores[m.id])) for m in matches if m.id in scores)
    if others and not worded:
        matches = having(catalog, others)
    elif others:
        kept = {match.id for match in having(catalog, others, among=[match.id for match in matches])}
        matches = [match for match in matches if match.id in kept]

    label = _label(grounder, worded, others)
    if matches:
        return GroundedEnd(label, matches=matches)
    names = (
        value for each in worded for value in each.values if each.key == "name" or read_id(OBJECT, value)
    )
    if old := next(filter(None, (dropped_object(catalog.tx, catalog.visible, each) for each in names)), None):
        return GroundedEnd(old.name, dropped=True)
    near = (
        match
        for condition in worded
        for value in condition.values[:5]
        for match in near_names(catalog, value)
    )
    return GroundedEnd(label, suggestions=best_first(near)[:5])


def _meeting(grounder: Grounder, condition: Condition) -> list[Grounded]:
    find = grounder.named_ever if condition.key == "name" else grounder.about
    return best_first(match for value in condition.values for match in find(value))


def _label(grounder: Grounder, worded: list[Condition], others: list[Condition]) -> str:
    words = " and ".join(" or ".join(map(grounder.label, condition.values)) for condition in worded)
    if not others:
        return words
    return f"{words or 'objects'} with {print_end(tuple(others))}"
