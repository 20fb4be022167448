"""The brief of the answer that the explorer shows."""

from dataclasses import replace

from correlator.graph.analyses.brief import brief
from correlator.graph.analyses.retelling import is_analysis, with_findings
from correlator.model.briefs import Brief
from correlator.pattern.questions.question import Question
from correlator.pattern.questions.reader import language_of_question
from correlator.pattern.syntax import is_pattern
from correlator.web import bodies
from correlator.web.callers import Caller


class TitledBriefing(bodies.Briefing):
    title: bodies.Text
    """What the analyst asked, before any refinement made a pattern of it. It also sets the language."""


def brief_as_shown(caller: Caller, body: TitledBriefing) -> Brief:
    """Return a brief that tells the chains on the screen."""
    kb, narrowing = caller.kb, body.model_dump(exclude={"question", "title"})
    found = kb.find_correlations(body.question, user=caller.user, **narrowing)
    places = [body.place] if isinstance(body.place, str) else body.place or []
    with kb._reading(kb._scope(caller.user, **narrowing), body.question) as (graph, read, deadline):
        if read.question is None and not is_pattern(body.title):
            read = replace(read, question=Question(body.title, language_of_question(body.title), "between"))
        written = brief(graph, body.title, read, deadline, places)
        return written if is_analysis(read) else with_findings(written, found, graph, read, deadline, places)
