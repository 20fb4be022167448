"""From a question or a pattern, as typed, to a pattern with both ends grounded."""

from dataclasses import dataclass, replace

from correlator.model.budget import Deadline
from correlator.model.errors import UnavailableError
from correlator.model.findings import InterpretedBy
from correlator.model.limits import checked_query
from correlator.model.patterns import Condition, Pattern
from correlator.pattern.attributes import values_in_scope
from correlator.pattern.ends import GroundedEnd
from correlator.pattern.grounding import ground_end
from correlator.pattern.phrases import Grounder
from correlator.pattern.rules import pattern_by_rules
from correlator.pattern.syntax import is_pattern, parse_pattern, print_pattern
from correlator.store.catalog import Catalog


@dataclass(frozen=True)
class Interpretation:
    """How a query was understood."""

    pattern: Pattern
    interpreted_by: InterpretedBy
    sources: GroundedEnd
    targets: GroundedEnd
    warnings: list[str]


def interpret(catalog: Catalog, query: str, deadline: Deadline) -> Interpretation:
    """Read a pattern, or turn a question into one, and ground its ends."""
    query, grounder = checked_query(query), Grounder(catalog, deadline)
    if is_pattern(query):
        return _grounded(grounder, parse_pattern(query), "pattern", [])

    from correlator.language.models.llm import configured_llm

    if (llm := configured_llm()) is None:
        return _by_rules(grounder, query)

    from correlator.pattern.llm_step import pattern_by_llm

    try:
        pattern = pattern_by_llm(llm, catalog, query, deadline)
    except UnavailableError as error:
        return _by_rules(grounder, query, f"The rules read the question instead of the LLM. {error}")
    by_llm = _grounded(grounder, pattern, "llm", llm.warnings)
    if _is_known(by_llm):
        return by_llm
    why = f"The rules read the question, because the LLM's pattern matches nothing: {print_pattern(pattern)}"
    by_rules = _by_rules(grounder, query, why)
    return by_rules if _is_known(by_rules) else by_llm


def _is_known(interpretation: Interpretation) -> bool:
    return all(end.open or end.matches for end in (interpretation.sources, interpretation.targets))


def _by_rules(grounder: Grounder, question: str, *notices: str) -> Interpretation:
    pattern, warnings = pattern_by_rules(grounder, question)
    return _grounded(grounder, pattern, "rules", [*notices, *warnings])


def _grounded(grounder: Grounder, pattern: Pattern, by: InterpretedBy, warnings: list[str]) -> Interpretation:
    sources, targets = ground_end(grounder, pattern.source), ground_end(grounder, pattern.target)
    notes = [*_notes(grounder, pattern.source, sources), *_notes(grounder, pattern.target, targets)]
    sources, targets = _apart(sources, targets), _apart(targets, sources)
    return Interpretation(
        pattern, by, sources, targets, list(dict.fromkeys([*warnings, *notes, *grounder.warnings]))
    )


def _apart(end: GroundedEnd, other: GroundedEnd) -> GroundedEnd:
    """Leave out what the other end names better: in "how do oil prices affect prices", they are no target."""
    theirs = {match.id: match.match for match in other.matches if match.reason != "attributes"}
    kept = [match for match in end.matches if match.match >= theirs.get(match.id, 0)]
    return replace(end, matches=kept) if 0 < len(kept) < len(end.matches) else end


def _notes(grounder: Grounder, conditions: tuple[Condition, ...], end: GroundedEnd) -> list[str]:
    notes = []
    for condition in conditions:
        if condition.key not in ("name", "about"):
            if not end.matches:
                values = values_in_scope(grounder.catalog, condition.key, 12)
                notes.append(
                    f"The commonest values of {condition.key} are: {', '.join(values)}."
                    if values
                    else f"No object has any {condition.key}."
                )
            continue
        for value in condition.values:
            matches = grounder.named(value) if condition.key == "name" else grounder.about(value)
            if not matches and end.matches:
                notes.append(f'No object matches "{value}", so it was left out.')
            elif matches and matches[0].reason in ("aspect", "spelling", "meaning", "broader"):
                notes.append(f'No object matches "{value}", so it was taken to mean "{matches[0].name}".')
    return notes
