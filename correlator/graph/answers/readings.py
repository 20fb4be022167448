"""Other patterns that a question may mean. The evidence chooses, and the answer shows the pattern that gave it."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from correlator.graph.answers.summary import graded
from correlator.graph.meaning.search import FAIR_MATCH, worded
from correlator.model.errors import BudgetSpentError
from correlator.model.findings import Findings
from correlator.model.patterns import Condition, Pattern
from correlator.pattern.questions.question import UNSURE_WAY, Question

_TURNING = 0.5
"""Log-odds by which the answer to a question turned round must be the better."""
_NEARER = 2
"""By how much an answer from the very state, or the very years, that were named may be the worse."""
_ONLY_THE_EFFECT = "No path lies wholly in {}, so only the effect had to be there."
_TURNED = "The question could be read either way round, and the evidence runs as the pattern shows."


class Tried(NamedTuple):
    pattern: Pattern
    found: Findings
    score: float
    """The log-odds that its best chain answers."""

    def warning(self, text: str) -> "Tried":
        return self._replace(found=replace(self.found, warnings=[text, *self.found.warnings]))


Run = Callable[[Pattern], Tried]


def best_reading(tried: Tried, question: Question, run: Run, *, has_text: bool) -> Tried:
    """Return the first answer to a question, or a better one. Only texts leave a question so open."""
    with suppress(BudgetSpentError):
        readings = _turned_round, _by_any_route, _soon_after, _in_the_area, _from_elsewhere
        for other_reading in readings if has_text else ():
            tried = other_reading(tried, question, run)
    return tried


def _turned_round(tried: Tried, question: Question, run: Run) -> Tried:
    """A question such as "growth and the copper price" does not say which steers which."""
    if question.backwards <= UNSURE_WAY or graded(tried.found.paths):
        return tried
    other = run(replace(tried.pattern, source=tried.pattern.target, target=tried.pattern.source))
    return other.warning(_TURNED) if other.score + question.backwards > tried.score + _TURNING else tried


def _by_any_route(tried: Tried, _: Question, run: Run) -> Tried:
    """Texts word the middle of a chain in many ways, so a route that was asked in words must not hide the chain."""
    relation = tried.pattern.relation
    if not relation.via or graded(tried.found.paths):
        return tried
    wider = run(replace(tried.pattern, relation=replace(relation, via=())))
    if graded(wider.found.paths) or (wider.found.paths and not tried.found.paths):
        return wider.warning(
            f'No firm path passes "{relation.via[0]}", so routes through anything are shown.'
        )
    return tried


def _soon_after(tried: Tried, question: Question, run: Run) -> Tried:
    """A drought that is reported ten years after "the 2012 drought" is likely to be another one."""
    relation, ended = tried.pattern.relation, question.event_ended
    if not (ended and relation.since and tried.found.paths):
        return tried
    until = dt.date(ended.year + 1, 12, 31)
    quotes = (each for path in tried.found.paths for link in path.links for each in link.evidence)
    if not any(each.date and each.date > until for each in quotes):
        return tried
    near = run(replace(tried.pattern, relation=replace(relation, until=until)))
    return near if _is_nearly_as_good(near, tried) else tried


def _in_the_area(tried: Tried, question: Question, run: Run) -> Tried:
    """Evidence is often placed no closer than its country. What is placed in the area itself comes first."""
    if not (question.areas and tried.found.paths):
        return tried
    near = run(replace(tried.pattern, relation=replace(tried.pattern.relation, place=question.areas)))
    if _is_nearly_as_good(near, tried):
        return near
    return tried.warning(
        f"Too little of the evidence is placed in {' or '.join(question.areas)}, so this is not only about there."
    )


def _from_elsewhere(tried: Tried, _: Question, run: Run) -> Tried:
    """What harms one place may begin in another, or in none: the cause of a warming Antarctica is not placed there."""
    pattern, relation, effects = tried.pattern, tried.pattern.relation, worded(tried.pattern.target)
    if tried.found.paths or not (relation.place and pattern.source and effects):
        return tried
    there = tuple(f"{effect} in {place}" for effect in effects for place in relation.place)
    wider = run(replace(pattern, relation=replace(relation, place=()), target=(Condition("about", there),)))
    # Whatever happens in a place resembles a phrase that names it, and must not hide a gap.
    fair = {each.id for each in wider.found.targets if each.match >= FAIR_MATCH}
    if wider.found.paths and wider.found.paths[0].object_ids[-1] in fair:
        return wider.warning(_ONLY_THE_EFFECT.format(" or ".join(relation.place)))
    return tried


def _is_nearly_as_good(near: Tried, wide: Tried) -> bool:
    is_as_firm = bool(graded(near.found.paths)) >= bool(graded(wide.found.paths))
    return bool(near.found.paths) and is_as_firm and near.score + _NEARER >= wide.score
