"""Finished analyses: what follows from a change, what differs between scopes, and a cited document."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from correlator.api.correlations import Correlations
from correlator.api.docstrings import scoped
from correlator.api.results import Result, saved_svg
from correlator.api.session import Filters, Places
from correlator.graph.answers.narrowing import interpret, read_by_llm
from correlator.graph.links.scoped import Graph
from correlator.model import briefs, comparisons, what_ifs
from correlator.model.budget import Deadline
from correlator.model.dates import DateLike
from correlator.model.errors import CorrelatorError
from correlator.model.limits import checked_count, checked_query
from correlator.model.patterns import MAX_DEPTH
from correlator.model.scope import Scope, User
from correlator.model.text import tidy
from correlator.pattern.interpret import Interpretation

_BUDGET_SECONDS = 60.0
_MOST_SCOPES = 60
_SCOPE_KEYWORDS = ("user", "filters", "since", "as_of", "place")


class WhatIf(Result, what_ifs.WhatIf):
    """The effects of some changes."""


class Comparison(Result, comparisons.Comparison):
    """One question under several scopes."""

    def to_svg(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the picture of the shares, and save it if a path is given.

        Args:
            path: The SVG file to write.
        """
        from correlator.render.shares import draw_shares

        return saved_svg(draw_shares(self), path)


class Brief(Result, briefs.Brief):
    """A cited document that answers one question."""


class Analyses(Correlations):
    @scoped
    def what_if(
        self,
        changes: Mapping[str, str] | str,
        *,
        depth: int = 3,
        top: int = 20,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> WhatIf:
        """Push things up or down, and list what moves at first, second and third order.

        Args:
            changes: A mapping such as ``{"tariffs": "+", "oil prices": "-"}``, or a question.
            depth: The most links by which to follow a change, from 1 to 3.
            top: The most effects to list.
        """
        from correlator.graph.analyses.asking import changes_in
        from correlator.graph.analyses.phrases import Phrases
        from correlator.graph.analyses.suppliers import with_suppliers
        from correlator.graph.analyses.what_if import checked_changes, what_if

        depth, top = checked_count(depth, "depth", MAX_DEPTH), checked_count(top, "top")
        scope = self._scope(user, filters, since, as_of, place)
        if isinstance(changes, str):
            with self._reading(scope, changes) as (graph, read, deadline):
                read = with_suppliers(graph, read, deadline)
                pushed, target = changes_in(read)
                found = what_if(
                    graph,
                    pushed,
                    deadline,
                    depth=depth,
                    top=top,
                    target=target,
                    warnings=read.warnings,
                    say=Phrases(read.language),
                )
                return WhatIf._of(found)
        pushed = checked_changes(changes)
        self._ready_claims()
        with self._graph(scope) as (_, graph):
            return WhatIf._of(what_if(graph, pushed, Deadline(_BUDGET_SECONDS), depth=depth, top=top))

    @scoped
    def compare(
        self,
        query: str,
        scopes: Mapping[str, Mapping[str, object]] | None = None,
        *,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Comparison:
        """Answer one question under several scopes, in shares of their documents, and say what changed.

        Args:
            query: A question or a steering pattern.
            scopes: Scope keywords by label, as in ``{"before": {"as_of": "2021-12-31"}, "after": {"since":
                "2022"}}``. They narrow the call's own. Without them, the question must name the periods or
                places.
        """
        from correlator.graph.analyses.asking import scopes_in
        from correlator.graph.analyses.compare import compare
        from correlator.graph.analyses.phrases import Phrases
        from correlator.graph.analyses.threads import Threads

        given = None if scopes is None else self._labelled(scopes)
        with self._reading(self._scope(user, filters, since, as_of, place), query) as (graph, read, deadline):
            if not (chosen := given or scopes_in(read, self._collection)):
                raise CorrelatorError(
                    "Give the scopes to compare, or name two periods or places in the question."
                )
            threads = Threads(graph, read.pattern, deadline, Phrases(read.language))
            return Comparison._of(compare(threads, chosen, read.warnings))

    @scoped
    def brief(
        self,
        question: str,
        *,
        output: str | os.PathLike[str] | None = None,
        reword: bool = False,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Brief:
        """Answer a question as a document with numbered citations.

        Args:
            question: A question or a steering pattern. It may ask for a what-if or a comparison.
            output: A .md, .html or .docx file to write. One that exists is replaced.
            reword: Have the configured LLM polish the sentences. One whose meaning it changes is put back.
        """
        from correlator.graph.analyses.brief import brief
        from correlator.graph.analyses.retelling import is_analysis, with_findings
        from correlator.language.models.llm import configured_llm
        from correlator.render import brief_files

        llm = configured_llm() if reword else None
        if reword and not llm:
            raise CorrelatorError(
                "Rewording needs an LLM. Name one in CORRELATOR_LLM_MODEL, or leave reword out."
            )
        path = None if output is None else brief_files.destination(output)
        scope = self._scope(user, filters, since, as_of, place)
        places = [place] if isinstance(place, str) else list(place or ())
        with self._reading(scope, question) as (graph, read, deadline):
            written = brief(graph, checked_query(question), read, deadline, places)
        if not (written.paths or is_analysis(read)):
            found = self.find_correlations(
                question, user=user, filters=filters, since=since, as_of=as_of, place=place
            )
            with self._reading(scope, question) as (graph, read, deadline):
                written = with_findings(written, found, graph, read, deadline, places)
        if llm:
            from correlator.graph.analyses.rewording import reworded

            written = reworded(written, llm)
        return Brief._of(brief_files.save(written, path) if path else written)

    @contextmanager
    def _reading(self, scope: Scope, query: str) -> Iterator[tuple[Graph, Interpretation, Deadline]]:
        """Read a question, and open the graph that its period and place leave of the scope."""
        query = checked_query(query)
        self._ready_claims()
        by_llm = read_by_llm(self._database, scope, query, None)
        with self._graph(scope) as (_, graph):
            deadline = Deadline(_BUDGET_SECONDS)
            yield *interpret(graph, query, deadline, by_llm), deadline

    def _labelled(self, scopes: object) -> dict[str, Scope]:
        if not isinstance(scopes, Mapping) or not 2 <= len(scopes) <= _MOST_SCOPES:
            raise CorrelatorError(
                f"scopes must map from 2 to {_MOST_SCOPES} labels to their scopes, such as "
                '{"before": {"as_of": "2021-12-31"}, "after": {"since": "2022-01-01"}}.'
            )
        found = {}
        for label, keywords in scopes.items():
            if not isinstance(keywords, Mapping) or not set(keywords) <= set(_SCOPE_KEYWORDS):
                raise CorrelatorError(
                    f"The scope {label!r} must be a mapping of {', '.join(_SCOPE_KEYWORDS)}, not {keywords!r}."
                )
            found[tidy(str(label))] = self._scope(**keywords)
        if len(found) < len(scopes):
            raise CorrelatorError("Two scopes have the same label. Give each its own.")
        return found
