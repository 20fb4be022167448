"""From a question or a pattern, as typed, to a pattern with both ends grounded."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from correlator.language.words.concepts import load_concepts
from correlator.language.words.languages import ENGLISH, POLISH
from correlator.model.budget import Deadline
from correlator.model.errors import UnavailableError
from correlator.model.findings import InterpretedBy
from correlator.model.limits import checked_query
from correlator.model.patterns import Condition, Pattern
from correlator.pattern.attributes import values_in_scope
from correlator.pattern.ends import GroundedEnd
from correlator.pattern.grounding import ground_end
from correlator.pattern.phrases import Grounder
from correlator.pattern.questions.keywords import with_names_quoted
from correlator.pattern.questions.question import Question
from correlator.pattern.questions.reader import read_question
from correlator.pattern.rules import pattern_for, settled
from correlator.pattern.second_reading import joined
from correlator.pattern.syntax import is_pattern, parse_pattern, print_pattern
from correlator.store.catalog import Catalog

_AS_KEYWORDS = 'The question was not understood, and was read as keywords. Try "How does A affect B?".'


class Searched(Protocol):
    """What reading a question needs to know of the caller's scope."""

    @property
    def catalog(self) -> Catalog: ...

    @property
    def has_text(self) -> bool: ...

    def has_tables(self) -> bool:
        """Whether some names come from tables. Those of texts are matched across languages through their claims."""

    def can_narrow_to(self, places: Sequence[str]) -> bool:
        """Whether what the claims say of these places is marked as such."""


@dataclass(frozen=True)
class LlmReading:
    """What the LLM made of a question. If it failed there is no question, and a warning says why."""

    question: Question | None = None
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    """A query as a pattern, not yet grounded."""

    pattern: Pattern
    interpreted_by: InterpretedBy
    warnings: list[str]
    question: Question | None = None
    """None for a query that was a pattern already."""


@dataclass(frozen=True)
class Interpretation:
    """How a query was understood."""

    pattern: Pattern
    interpreted_by: InterpretedBy
    sources: GroundedEnd
    targets: GroundedEnd
    warnings: list[str]
    question: Question | None

    @property
    def language(self) -> str:
        """That of the question, or of the words that a pattern kept from one."""
        if self.question:
            return self.question.language
        is_polish = any(load_concepts().read(text).polish for text in _phrases_in(self.pattern))
        return (POLISH if is_polish else ENGLISH).code

    @property
    def understood(self) -> bool:
        """False if the ends are mere keywords of a question, so that finding nothing shows no gap."""
        return not self.question or self.question.kind != "other"


def read_query(scope: Searched, query: str, deadline: Deadline, by_llm: LlmReading | None = None) -> Reading:
    """Read a pattern, or turn a question into one."""
    query, grounder = checked_query(query), Grounder(scope.catalog, deadline, scope.has_tables)
    if is_pattern(query):
        return Reading(parse_pattern(query), "pattern", [])

    def reading(question: Question, by: InterpretedBy, notices: list[str]) -> Reading:
        placed = bool(question.places) and scope.can_narrow_to(question.places)
        pattern, warnings = pattern_for(grounder, question, placed=placed)
        if question.kind == "other" or (question.kind == "topic" and question.targets and question.sources):
            warnings += [_AS_KEYWORDS] if query.endswith("?") else []
        return Reading(pattern, by, [*notices, *warnings], question)

    def by_rules(notices: list[str]) -> Reading:
        # A store of tables alone may never have needed the model, and its names are plain.
        read = partial(read_question, with_model=scope.has_text)
        first = reading(settled(grounder, asked := read(query)), "rules", notices)
        if asked.kind == "topic" or (asked.kind != "other" and _is_close(grounder, first.pattern)):
            return first
        if (quoted := with_names_quoted(scope.catalog, asked)) and _is_same_shape(
            again := read(quoted), asked
        ):
            second = reading(again, "rules", notices)
            return second if _is_close(grounder, second.pattern) else first
        return first

    if not (by_llm and by_llm.question):
        return by_rules(by_llm.warnings if by_llm else [])
    try:
        checked = joined(by_llm.question, read_question(query, with_model=scope.has_text))
    except UnavailableError as error:
        return by_rules([f"The rules read the question instead of the LLM. {error}"])
    first = reading(checked, "llm", by_llm.warnings)
    if _is_known(grounder, first.pattern):
        return first
    why = "The rules read the question, because the LLM's pattern matches nothing:"
    second = by_rules([f"{why} {print_pattern(first.pattern)}"])
    return second if _is_known(grounder, second.pattern) else first


def grounded(scope: Searched, reading: Reading, deadline: Deadline) -> Interpretation:
    """Ground a reading's ends, in the scope that its pattern leaves."""
    grounder, pattern = Grounder(scope.catalog, deadline, scope.has_tables), reading.pattern
    sources, targets = ground_end(grounder, pattern.source), ground_end(grounder, pattern.target)
    notes = [*_notes(grounder, pattern.source, sources), *_notes(grounder, pattern.target, targets)]
    sources, targets = _apart(sources, targets), _apart(targets, sources)
    warnings = list(dict.fromkeys([*reading.warnings, *notes, *grounder.warnings]))
    return Interpretation(pattern, reading.interpreted_by, sources, targets, warnings, reading.question)


def _is_same_shape(again: Question, first: Question) -> bool:
    """Whether a second reading keeps every end of the first. One that lost an unknown end asks something else."""
    kept = (again.sources or not first.sources) and (again.targets or not first.targets)
    return bool(kept) and again.kind not in ("topic", "other")


def _phrases_in(pattern: Pattern) -> list[str]:
    worded = (each for each in (*pattern.source, *pattern.target) if each.key == "about")
    return [value for condition in worded for value in condition.values]


def _is_close(grounder: Grounder, pattern: Pattern) -> bool:
    return all(map(grounder.close, _phrases_in(pattern)))


def _is_known(grounder: Grounder, pattern: Pattern) -> bool:
    ends = (ground_end(grounder, conditions) for conditions in (pattern.source, pattern.target))
    return all(end.open or end.matches for end in ends)


def _apart(end: GroundedEnd, other: GroundedEnd) -> GroundedEnd:
    """Leave out what the other end names better: in "how do oil prices affect prices", they are no target."""
    theirs = {match.id: match.match for match in other.matches if match.reason != "attributes"}
    kept = [match for match in end.matches if match.match >= theirs.get(match.id, 0)]
    return replace(end, matches=kept) if 0 < len(kept) < len(end.matches) else end


def _notes(grounder: Grounder, conditions: tuple[Condition, ...], end: GroundedEnd) -> list[str]:
    notes = [f'"{end.label}" has had no link since its texts were read again.'] * end.dropped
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
            matches = grounder.named_ever(value) if condition.key == "name" else grounder.about(value)
            if not matches and end.matches:
                notes.append(f'No object matches "{value}", so it was left out.')
            elif matches and matches[0].reason in ("aspect", "spelling", "meaning", "broader"):
                notes.append(f'No object matches "{value}", so it was taken to mean "{matches[0].name}".')
    return notes
