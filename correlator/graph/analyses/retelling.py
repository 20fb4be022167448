"""A brief that tells what ``find`` found. It matches a question's words more strictly, and may miss that answer."""

from collections.abc import Sequence
from dataclasses import replace

from correlator.graph.analyses.asking import kind_of
from correlator.graph.analyses.brief import brief
from correlator.graph.analyses.citing import Citer, leading_quotes
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.analyses.reach import about, places_named
from correlator.graph.analyses.routing import ANALYSED_KINDS
from correlator.graph.answers.narrowing import narrowed
from correlator.graph.answers.summary import graded
from correlator.graph.links.scoped import Graph, open_graph
from correlator.language.words.senses import sense_of
from correlator.model.briefs import Brief, Statement
from correlator.model.budget import Deadline
from correlator.model.findings import Findings
from correlator.model.paths import Path
from correlator.model.patterns import Condition, Pattern
from correlator.model.signs import SIGN_NUMBERS, SIGNS
from correlator.pattern.interpret import Interpretation
from correlator.pattern.syntax import parse_pattern

_ON_AGES = "The newest evidence"
"""How a warning begins that is about ranking, and has no place in a brief."""


def is_analysis(read: Interpretation) -> bool:
    """Whether a question asks for more than the chains that ``find`` gives."""
    return bool(read.question and kind_of(read.question) in ANALYSED_KINDS)


def with_findings(
    written: Brief,
    found: Findings,
    graph: Graph,
    read: Interpretation,
    deadline: Deadline,
    places: Sequence[str],
) -> Brief:
    """Return a brief if it tells half of the graded chains that were found, and else one that tells more.

    That one is written about the things that the best chain names. If it still tells no chain, as when a near
    match joins the links, it gives the findings' own answer.
    """
    shown = graded(found.paths)
    if not shown or (written.paths and 2 * _told(written, shown) >= len(shown)):
        return written
    pattern = parse_pattern(found.pattern)
    named = _in_the_words_of(shown[0], pattern)
    notes = [each for each in found.warnings if not each.startswith(_ON_AGES)]
    if places_named(pattern.source) or places_named(pattern.target):
        # The things that a chain names are of every country, so the place must stay.
        if places_named(pattern.source) or not pattern.source:
            return _retold(replace(written, warnings=notes), found, Citer(graph))
        named = Pattern(named.source, replace(named.relation, place=places_named(pattern.target)))
        graph = open_graph(graph.tx, narrowed(graph.scope, named.relation), graph.now)
    other = brief(graph, written.question, replace(read, pattern=named, warnings=notes), deadline, places)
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
        # A bare "prices" is of beef only in its own sentence.
        return conditions if others == conditions or not sense_of(name).thing else others + about(name)

    turn = 1 if path.effect == path.sign else -1
    signs = tuple(SIGNS[turn * SIGN_NUMBERS[sign]] for sign in pattern.relation.signs)
    return Pattern(
        end(pattern.source, path.objects[0]),
        replace(pattern.relation, signs=signs),
        end(pattern.target, path.objects[-1]),
    )
