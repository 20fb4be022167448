"""Who or what acts in a clause: its subject, or the clause that "co" or "to" points back at."""

from collections.abc import Sequence
from typing import NamedTuple

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.ends import DirectedObject, ends
from correlator.extract.pl.lexicon import listed
from correlator.extract.pl.roles import complement, subject
from correlator.extract.pl.states import state


class Agent(NamedTuple):
    """The ends on the subject's side of a cue."""

    ends: Sequence[DirectedObject]
    rule: str | None = None
    """Set where the way that they were found says more of their precision than the cue does."""
    looks_back: bool = False


def agent_of(clause: Clause, before: Clause | None) -> Agent:
    """Return the agent of a clause's verb. ``before`` is the main clause of the sentence before."""
    units, verbs, previous = clause.units, clause.verbs, clause.previous
    if clause.opener and clause.opener.lemma == "co" and clause.parent and not clause.opener_is_governed:
        is_subject = any((form.number, form.gender) == ("sg", "n") for form in units[verbs[0]].forms)
        return whole(clause.parent) if is_subject else Agent([])
    if units[verbs[0]].word.is_a("pcon") and previous and previous.verbs:
        doer = agent_of(previous, before)
        found = passed_on(previous) or without_bystanders(doer.ends)
        return Agent(found, doer.rule or "participle", doer.looks_back)
    points_back = any(unit.kind == "to" for unit in units[max(0, verbs[0] - 2) : verbs[-1] + 2])
    phrases = [] if points_back and units[0].kind != "noun" else subject(clause)
    if found := ends(phrases):
        return Agent(found)
    if phrases and before and phrases[0].nouns[0].lemma in listed("nouns", "summaries"):  # "taka sytuacja"
        return Agent(state(before), "clause", looks_back=True)
    if points_back and units[0].kind != "noun" and (earlier := previous or before):
        return whole(earlier)._replace(looks_back=earlier is before)
    if not phrases and previous and previous.verbs and units[0].kind in ("and", "but") and verbs[0] <= 2:
        return agent_of(previous, before)
    return Agent([])


def whole(clause: Clause) -> Agent:
    """Return a whole clause as an end: what it says has happened, or failing that what it is about."""
    if found := state(clause):
        return Agent(found, "clause")
    return Agent([end for end in ends(subject(clause)) if not end.is_actor], "topic")


def without_bystanders(agents: Sequence[DirectedObject]) -> list[DirectedObject]:
    """In "firmy ograniczyły produkcję" the firms are no cause of what they do."""
    authorities = listed("nouns", "authorities")
    return [end for end in agents if end.object.named or end.head in authorities or not end.is_actor]


def passed_on(clause: Clause) -> list[DirectedObject]:
    """Return the costs in "producenci przerzucili koszty energii na klientów"."""
    if clause.verb not in listed("grammar", "passing_on"):
        return []
    return ends(complement(clause.units, clause.verbs[-1], [("", "acc")]))
