"""The brief of the answer that the explorer shows."""

from collections.abc import Sequence
from dataclasses import replace

from correlator.graph.analyses.asking import kind_of
from correlator.graph.analyses.brief import brief
from correlator.graph.analyses.citing import Citer, leading_quotes
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.analyses.reach import about
from correlator.graph.answers.summary import graded
from correlator.model.briefs import Brief, Statement
from correlator.model.findings import Findings
from correlator.model.paths import Path
from correlator.model.patterns import Condition, Pattern
from correlator.model.signs import SIGN_NUMBERS, SIGNS
from correlator.pattern.questions.question import Question
from correlator.pattern.questions.reader import language_of_question
from correlator.pattern.syntax import is_pattern, parse_pattern
from correlator.web import bodies
from correlator.web.callers import Caller

_WITH_AN_ANALYSIS = ("what_if", "comparison", "rivals", "responses")
_ON_AGES = "The newest evidence"
"""How a warning begins that is about ranking, and has no place in a brief."""


class TitledBriefing(bodies.Briefing):
    title: bodies.Text
    """What the analyst asked, before any refinement made a pattern of it. It also sets the language."""


def brief_as_shown(caller: Caller, body: TitledBriefing) -> Brief:
    """Return a brief that tells the chains on the screen.

    A brief matches a question's words more strictly than ``find`` does, and may miss its answer. It is then
    written about the things that the best chain names. If it still tells no chain, as when a near match joins
    the links, it gives the screen's own answer.
    """
    kb, narrowing = caller.kb, body.model_dump(exclude={"question", "title"})
    found = kb.find_correlations(body.question, user=caller.user, **narrowing)
    shown = graded(found.paths)
    places = [body.place] if isinstance(body.place, str) else body.place or []
    with kb._reading(kb._scope(caller.user, **narrowing), body.question) as (graph, read, deadline):
        if read.question is None and not is_pattern(body.title):
            read = replace(read, question=Question(body.title, language_of_question(body.title), "between"))
        written = brief(graph, body.title, read, deadline, places)
        is_analysis = read.question and kind_of(read.question) in _WITH_AN_ANALYSIS
        if is_analysis or 2 * _told(written, shown) >= len(shown):
            return written
        named = _in_the_words_of(shown[0], parse_pattern(found.pattern))
        notes = [each for each in found.warnings if not each.startswith(_ON_AGES)]
        other = brief(graph, body.title, replace(read, pattern=named, warnings=notes), deadline, places)
        best = max(written, other, key=lambda each: _told(each, shown))
        return best if best.paths else _retold(replace(other, warnings=notes), found, Citer(graph))


def _retold(blank: Brief, found: Findings, citer: Citer) -> Brief:
    """Fill a brief that tells no chain with the summary, and with each chain that a conclusion may rest on."""
    say, paths = Phrases(blank.language), graded(found.paths)
    answer = [citer.say(found.summary, leading_quotes(paths[:1]))]
    answer += [citer.say(_chain(path), leading_quotes([path])) for path in paths[1:]]
    disagreements = [
        citer.say(say("contested", name=_chain(path)), against)
        for path in paths
        if (against := [claim for link in path.links for claim in link.evidence if claim.against])
    ]
    return replace(
        blank,
        answer=answer,
        sections=[],
        paths=paths,
        disagreements=disagreements,
        missing=[Statement(say("no_sizes"))],
        citations=citer.citations,
    )


def _chain(path: Path) -> str:
    return " → ".join(path.objects)


def _told(written: Brief, paths: Sequence[Path]) -> int:
    """Count the paths of which a brief quotes every link. Claims that share a sentence share a citation."""
    cited = {each.quote or each.claim_id for each in written.citations}
    return sum(
        all(any((claim.quote or claim.claim_id) in cited for claim in link.evidence) for link in path.links)
        for path in paths
    )


def _in_the_words_of(path: Path, pattern: Pattern) -> Pattern:
    """Put a path's ends in place of the question's words. What lowers "job losses" raises "employment"."""

    def end(conditions: tuple[Condition, ...], name: str) -> tuple[Condition, ...]:
        others = tuple(each for each in conditions if each.key != "about")
        return conditions if others == conditions else others + about(name)

    turn = 1 if path.effect == path.sign else -1
    signs = tuple(SIGNS[turn * SIGN_NUMBERS[sign]] for sign in pattern.relation.signs)
    return Pattern(
        end(pattern.source, path.objects[0]),
        replace(pattern.relation, signs=signs),
        end(pattern.target, path.objects[-1]),
    )
