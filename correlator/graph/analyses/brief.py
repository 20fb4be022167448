"""From a question to a cited document. Every sentence is put together from counts and names, with no LLM."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from correlator.graph.analyses import sentences
from correlator.graph.analyses.accounts import Account
from correlator.graph.analyses.asking import changes_in, kind_of, scopes_in
from correlator.graph.analyses.choice import MANY_CLAIMS
from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.compare import compare, part_of
from correlator.graph.analyses.countries import Countries
from correlator.graph.analyses.declared import Declared
from correlator.graph.analyses.exposure import Exposure, Shares, limits, shares_in
from correlator.graph.analyses.knock_on import KnockOn
from correlator.graph.analyses.measures import Measures
from correlator.graph.analyses.nearby import nearby
from correlator.graph.analyses.outline import WELL_TOLD, Outline, distinct
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.analyses.reach import about, places_named, unknown
from correlator.graph.analyses.suppliers import with_suppliers
from correlator.graph.analyses.threads import Threads
from correlator.graph.analyses.trends import Timeline
from correlator.graph.analyses.what_if import what_if
from correlator.graph.links.scoped import Graph, open_graph
from correlator.model.briefs import Brief, Section, Statement
from correlator.model.budget import Deadline
from correlator.model.findings import Match
from correlator.model.patterns import Condition
from correlator.model.scope import Scope
from correlator.model.signs import SIGN_NUMBERS
from correlator.model.what_ifs import WhatIf
from correlator.pattern.interpret import Interpretation
from correlator.pattern.syntax import print_pattern

_EFFECTS, _EXPOSED, _DRAWN, _NAMES_SHOWN, _EXAMPLES = 16, 250, 6, 8, 3


def brief(
    graph: Graph, question: str, read: Interpretation, deadline: Deadline, places: Sequence[str] = ()
) -> Brief:
    """Return the brief that a question's kind calls for. ``places`` names those that the caller's scope keeps."""
    if read.question and kind_of(read.question) == "what_if":
        return _Writer(graph, question, with_suppliers(graph, read, deadline), deadline, places).of_what_if()
    writer = _Writer(graph, question, read, deadline, places)
    if scopes := scopes_in(read, graph.scope.collection):
        return writer.of_comparison(scopes)
    return writer.of_threads()


def _best_linked(graph: Graph) -> list[str]:
    """Return the names from which the most claims set out."""
    counts = Counter(graph.pooled.objects.name[at] for at in graph.pooled.claims.source.tolist())
    return sorted(counts, key=lambda name: (-counts[name], name))[:_EXAMPLES]


class _Writer:
    """Citations are numbered as they are asked for, so the parts are written in the order in which they are read."""

    def __init__(
        self, graph: Graph, question: str, read: Interpretation, deadline: Deadline, places: Sequence[str]
    ) -> None:
        self._graph, self._read, self._deadline, self._places = graph, read, deadline, places
        self._say = say = Phrases(read.language)
        self._citer, self._timeline = Citer(graph), Timeline(graph, say)
        warnings = [say("not_understood")] * (not read.understood) + list(map(say.warning, read.warnings))
        self._blank = Brief(question, [], "", [], None, [], [], [], [], {}, warnings, language=read.language)

    def of_threads(self) -> Brief:
        kind, pattern = self._read.question and self._read.question.kind, self._read.pattern
        if kind == "rivals":  # A channel of "wages or rents" would be of neither.
            pattern = replace(pattern, relation=replace(pattern.relation, depth=1))
        threads = Threads(self._graph, pattern, self._deadline, self._say)
        account = Account(threads, self._citer, self._timeline)
        if kind == "responses" and (measures := Measures(threads, self._citer)).found:
            return self._of_measures(measures, account)
        answer = [account.rivalry()] if kind == "rivals" and account.has_rivals else []
        if kind == "responses":
            answer = [Statement(self._say("no_aims", target=threads.target.end.label))]
        found = account.answer() + self._tables(account).answer()
        return self._with_account(account, answer + (found or [Statement(self._say("no_answer"))]))

    def of_comparison(self, scopes: Mapping[str, Scope]) -> Brief:
        threads = Threads(self._graph, self._read.pattern, self._deadline, self._say)
        parts = {label: part_of(self._graph, scope) for label, scope in scopes.items()}
        # The themes are those of the scopes compared, and not of the years between them.
        threads.keep([part.claims for part in parts.values()])
        self._timeline = Timeline(self._graph, self._say, list(scopes.values()))
        account = Account(threads, self._citer, self._timeline, parts)
        outline = account.outline
        counted = outline.found + outline.declared
        well_told = [each for each in counted if each.count() >= WELL_TOLD]
        # Names that one document each gives cannot be compared, though their themes may be.
        if not (outline.declared or outline.links or len(distinct(well_told)) > 1):
            counted = [each.as_thread() for each in outline.themes]
        found = compare(threads, scopes, counted=counted)
        self._blank = replace(
            self._blank,
            comparison=found if found.items else None,
            warnings=[*self._blank.warnings, *found.warnings],
        )
        told = sentences.comparison_sentences(self._say, found.items, found.documents)
        return self._with_account(account, [self._citer.say(text, quotes) for text, quotes in told])

    def of_what_if(self) -> Brief:
        """The direct effects of texts are told by theme, as those of any open question are."""
        say, graph, (changes, target) = self._say, self._graph, changes_in(self._read)
        # The scope shows what was pushed, without the verb that pushed it.
        pushed = replace(self._read.pattern, source=(Condition("about", tuple(changes)),))
        self._read = replace(self._read, pattern=pushed)
        shares = shares_in(graph, self._deadline) if len(set(changes.values())) == 1 else None
        found = what_if(
            graph, changes, self._deadline, top=_EXPOSED if shares else _EFFECTS, target=target, say=say
        )
        asked = {name: push for name, push in zip(changes, found.changes, strict=False) if push.matches}
        known, accounts = list(asked.values()), []
        if found.changes and not known and not graph.has_text and len(graph.pooled.claims):
            return self._of_tables(list(changes), shares, found.warnings)
        if shares and found.items and all(each.size is not None for each in found):
            return self._of_exposure(Exposure(graph, shares, found, self._citer, say), found, bool(target))
        for name, push in asked.items() if graph.has_text and not places_named(target) else ():
            pattern = replace(self._read.pattern, source=about(name), target=target)
            pattern = replace(pattern, relation=replace(pattern.relation, signs=(), depth=1))
            threads = Threads(graph, pattern, self._deadline, say)
            accounts.append(Account(threads, self._citer, self._timeline, push=SIGN_NUMBERS[push.direction]))
        # Nothing is built on an effect that no source tells of a push this way.
        unfit = {name for each in accounts if not target for name in each.told_in_reverse()}
        kept = [each for each in found if unfit.isdisjoint(each.paths[0].objects[1:-1])]
        chains = KnockOn(
            replace(found, items=kept),
            self._citer,
            say,
            graph.has_text and not target,
            len(graph.pooled.claims) >= MANY_CLAIMS,
        )
        answer = [said for each in accounts for said in each.sides()] if not target else []
        answer += chains.answer(direct=not answer)
        parts: list[Account | KnockOn] = [*accounts, chains]
        direct = [path for each in accounts for path in each.paths(_DRAWN)]
        further = [each.paths[0] for each in (chains.later if direct else found.items)]
        passed = {name for path in further[:_DRAWN] for name in path.objects[1:-1]}
        sections = [section for each in parts for section in each.sections()]
        written = replace(
            self._blank,
            answer=answer or [Statement(found.summary)],
            heading=say("heading_effect"),
            sections=sections + [more for each in accounts for more in nearby(each.outline, self._citer)],
            paths=[path for path in direct if path.objects[-1] not in passed]
            + further[: _DRAWN if direct else 2 * _DRAWN],
            disagreements=[said for each in parts for said in each.disagreements()],
            missing=[said for each in parts for said in each.missing()],
        )
        tabled = any(not link.evidence[0].chunk_id for each in found for link in each.paths[0].links)
        if known and graph.has_text and graph.pooled.claims.imported.any() and not tabled:
            written.missing.append(
                Statement(say("tables_silent", names=say.listed([each.name for each in known])))
            )
        sizeless = any(each.size is None for each in found) and graph.has_text
        return self._finished(written, {push.name: push.matches for push in known}, found.warnings, sizeless)

    def _of_exposure(self, exposure: Exposure, found: WhatIf, watched: bool) -> Brief:
        written = replace(
            self._blank,
            answer=exposure.answer(watched),
            heading=self._say("heading_exposure"),
            sections=exposure.sections(),
            paths=exposure.paths(),
            missing=list(exposure.missing()),
        )
        # The answer itself says that the suppliers were pushed.
        taken = {
            self._say("taken_for_supply", phrase=push.name, name=match.name)
            for push in found.changes
            for match in push.matches
        }
        meant = {push.name: push.matches for push in found.changes if push.matches}
        return self._finished(written, meant, [each for each in found.warnings if each not in taken], False)

    def _of_tables(self, asked: Sequence[str], shares: Shares | None, warnings: Sequence[str]) -> Brief:
        """Say that the tables do not know what was pushed, what they do hold, and what to ask instead."""
        say, claims = self._say, self._graph.pooled.claims
        names = list(map(say.places, _best_linked(self._graph)))
        things = say.listed([say("quoted", name=each) for each in asked], "or")
        years = sorted({dt.date.fromordinal(day).year for day in np.unique(claims.day).tolist() if day})
        holding = say(
            "tables_supply" if shares else "tables_know", names=say.listed(names),
            links=say.counted(len(self._graph.pooled.links.source), "link"),
            count=len(np.union1d(claims.source, claims.target)),
        )  # fmt: skip
        if years:
            span = say("span", first=str(years[0]), last=str(years[-1])) if years[1:] else str(years[0])
            holding += " " + say("tables_dated", span=span)
        said = [say("tables_cannot", names=things), holding]
        if shares:
            said += [say("tables_can"), say("ask_instead", names=things, examples=say.listed(names[:2]))]
        else:
            said.append(say("ask_of_tables", name=names[0]))
        missing = list(limits(self._graph, shares, say)) if shares else []
        written = replace(self._blank, answer=list(map(Statement, said)), missing=missing, warnings=[])
        plain = {say("unknown", name=say("quoted", name=each)) for each in asked}
        return self._finished(written, {}, [each for each in warnings if each not in plain], False)

    def _of_measures(self, measures: Measures, account: Account) -> Brief:
        """The measures come first, and then what they are up against."""
        say, threads = self._say, account.outline.threads
        answer, sections = measures.answer(), measures.sections()
        sections += [Section(say("background"), "", said)] if (said := account.sides()) else []
        written = replace(
            self._blank,
            answer=answer,
            heading=say("heading_measures"),
            sections=sections,
            disagreements=account.disagreements(),
            missing=[Statement(say("only_aims"))],
        )
        return self._finished(
            written, {threads.target.end.label: threads.target.matches()}, threads.warnings, False
        )

    def _tables(self, account: Account) -> Declared:
        return Declared(account.outline.threads, account.outline.declared, self._citer)

    def _with_account(self, account: Account, answer: list[Statement]) -> Brief:
        outline, threads, tables = account.outline, account.outline.threads, self._tables(account)
        ends = [end for end in (threads.source, threads.target) if not end.end.open]
        if lacking := [
            Statement(unknown(self._say, end.end.label, end)) for end in ends if not end.matches()
        ]:
            if self._graph.scope.place is not None and self._graph.has_text:
                unnamed = [self._say("quoted", name=end.end.label) for end in ends if not end.matches()]
                lacking = [Statement(self._say("nothing_there", names=self._say.listed(unnamed, "or")))]
            lacking = lacking if self._timeline.documents else [Statement(self._say("empty_scope"))]
            sections = nearby(outline, self._citer)
            written = replace(
                self._blank,
                answer=lacking + self._related(sections) + self._elsewhere(),
                heading=self._say("heading_nearby"),
                sections=sections,
                missing=list(Countries(threads).silent([])),
            )
            said = {self._say("unknown", name=self._say("quoted", name=end.end.label)) for end in ends}
            return self._finished(written, {}, [each for each in threads.warnings if each not in said], False)
        # Where the answer is scant, what is told of related things is most of what the reader gets.
        near = nearby(outline, self._citer) if account.is_scant else None
        sections = account.sections() + tables.sections()
        written = replace(
            self._blank,
            answer=answer if near is None else answer + self._related(near) + self._elsewhere(),
            heading=self._say("heading_driver" if account.has_rivals else f"heading_{outline.role}"),
            sections=sections + (nearby(outline, self._citer) if near is None else near),
            paths=(account.paths() if outline.found else []) + tables.paths(),
            disagreements=account.disagreements(),
            missing=[*account.missing(), *tables.missing()],
        )
        meant = {end.end.label: end.matches() for end in ends}
        return self._finished(written, meant, threads.warnings, bool(outline.found))

    def _related(self, near: Sequence[Section]) -> list[Statement]:
        said = [
            each for section in near if section.title == self._say("related") for each in section.statements
        ]
        return [Statement(self._say("lead_related")), *said] if said else []

    def _elsewhere(self) -> list[Statement]:
        """Name the other countries for which the sources answer. A place that the caller set is never left."""
        graph, pattern = self._graph, self._read.pattern
        if self._places or not (pattern.relation.place and graph.scope.place and graph.has_text):
            return []
        wider = open_graph(graph.tx, replace(graph.scope, place=None), graph.now)
        threads = Threads(wider, pattern, self._deadline, self._say)
        return Countries(threads).outside(Outline(threads).found, graph.scope.place)

    def _finished(
        self, written: Brief, meant: Mapping[str, Sequence[Match]], warnings: Sequence[str], sizeless: bool
    ) -> Brief:
        say, answered = self._say, {each.text for each in written.answer}
        limits = [say("no_sizes")] * sizeless + [say("coverage", note=note) for note in self._graph.coverage]
        return replace(
            written,
            missing=written.missing + list(map(Statement, limits)),
            citations=self._citer.citations,
            scope={label: value for label, value in self._scope(meant) if value},
            warnings=[each for each in dict.fromkeys([*written.warnings, *warnings]) if each not in answered],
        )

    def _scope(self, meant: Mapping[str, Sequence[Match]]) -> Iterator[tuple[str, str]]:
        say, scope, compared = self._say, self._graph.scope, self._blank.comparison
        documents = [say.number(self._timeline.documents), self._timeline.span()]
        sides = compared.documents.items() if compared else ()
        yield say("scope_collection"), scope.collection
        yield say("scope_documents"), ", ".join(filter(None, documents))
        yield (
            say("scope_compared"),
            say.listed([f"{label} ({say.counted(n, 'document')})" for label, n in sides]),
        )
        yield say("scope_since"), str(scope.since or "")
        yield say("scope_as_of"), str(scope.as_of or "")
        yield (
            say("scope_place"),
            ", ".join(dict.fromkeys([*self._places, *self._read.pattern.relation.place])),
        )
        if scope.filters:
            yield say("scope_filters"), json.dumps(dict(scope.filters), ensure_ascii=False, default=str)
        if scope.user:
            yield say("scope_groups"), ", ".join(scope.user.groups) or say("scope_no_groups")
        for asked, matches in meant.items():
            yield say("scope_taken", name=asked), ", ".join(each.name for each in matches[:_NAMES_SHOWN])
        yield say("scope_pattern"), print_pattern(self._read.pattern)
