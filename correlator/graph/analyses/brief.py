"""From a question to a cited document. Every sentence is put together from counts and names, with no LLM."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from correlator.graph.analyses import sentences
from correlator.graph.analyses.accounts import Account
from correlator.graph.analyses.asking import changes_in, scopes_in
from correlator.graph.analyses.citing import Citer, leading_quotes
from correlator.graph.analyses.compare import compare, part_of
from correlator.graph.analyses.threads import Threads
from correlator.graph.analyses.trends import Timeline
from correlator.graph.analyses.what_if import what_if
from correlator.graph.links.scoped import Graph
from correlator.model.briefs import Brief, Section, Statement
from correlator.model.budget import Deadline
from correlator.model.comparisons import Compared
from correlator.model.findings import Evidence, Match, Path
from correlator.model.scope import Scope
from correlator.model.what_ifs import Direction, Effect, WhatIf
from correlator.pattern.interpret import Interpretation
from correlator.pattern.syntax import print_pattern

_EFFECTS, _DRAWN, _LOOPS, _NAMES_SHOWN = 18, 14, 3, 8
_MOVES: dict[Direction, str] = {"+": "up", "-": "down", "mixed": "either way"}
_NO_SIZES = Statement(
    "The texts give directions and not sizes, and a count of documents is no measure of strength."
)
_NOT_UNDERSTOOD = "The question was not understood, so this brief is about its keywords."


def brief(
    graph: Graph, question: str, read: Interpretation, deadline: Deadline, places: Sequence[str] = ()
) -> Brief:
    """Return the brief that a question's kind calls for. ``places`` names those that the caller's scope keeps."""
    writer = _Writer(graph, question, read, deadline, places)
    if read.question and read.question.kind == "what_if":
        changes, target = changes_in(read)
        return writer.of_what_if(what_if(graph, changes, deadline, top=_EFFECTS, target=target))
    if scopes := scopes_in(read, graph.scope.collection):
        return writer.of_comparison(scopes)
    return writer.of_threads()


class _Writer:
    def __init__(
        self, graph: Graph, question: str, read: Interpretation, deadline: Deadline, places: Sequence[str]
    ) -> None:
        self._graph, self._read, self._deadline, self._places = graph, read, deadline, places
        self._citer, self._timeline = Citer(graph), Timeline(graph)
        warnings = [_NOT_UNDERSTOOD] * (not read.understood) + read.warnings
        self._blank = Brief(question, [], "", [], None, [], [], [], [], {}, warnings)

    def of_threads(self) -> Brief:
        threads = Threads(self._graph, self._read.pattern, self._deadline)
        account, kind = (
            Account(threads, self._citer, self._timeline),
            self._read.question and self._read.question.kind,
        )
        answer = [account.rivalry()] if kind == "rivals" and account.has_rivals else []
        if kind == "responses":
            answer = account.aims() or [Statement("No source in scope states a measure that is aimed at it.")]
        return self._with_account(account, threads, answer + account.answer())

    def of_comparison(self, scopes: Mapping[str, Scope]) -> Brief:
        threads, say = Threads(self._graph, self._read.pattern, self._deadline), self._citer.say
        found, labels = compare(threads, scopes), list(scopes)
        # The themes are those of the scopes compared, and not of the years between them.
        parts = {label: part_of(self._graph, scope) for label, scope in scopes.items()}
        threads.keep([part.claims for part in parts.values()])
        answer = [
            say(
                sentences.leaders_sentence(found.items, label, found.documents[label]),
                _quotes(sentences.leaders(found.items, label), [label]),
            )
            for label in labels
        ]
        answer += [
            say(text, _quotes(items, [labels[0], labels[-1]]))
            for text, items in sentences.changed(found.items, labels)
        ]
        self._timeline = Timeline(self._graph, list(scopes.values()))
        written = self._with_account(Account(threads, self._citer, self._timeline, parts), threads, answer)
        warnings = list(dict.fromkeys([*written.warnings, *found.warnings]))
        return replace(written, comparison=found if found.items else None, warnings=warnings)

    def of_what_if(self, found: WhatIf) -> Brief:
        say, known = self._citer.say, [push for push in found.changes if push.matches]
        answer = [
            say(sentences.order_sentence(word, own, known if at == 0 else ()), _leading(own))
            for at, (word, own) in enumerate(sentences.by_order(found.items).items())
        ] or [Statement(found.summary)]
        sections = [
            Section(
                f"{word.capitalize()} order",
                "",
                [self._effect(each) for each in found if each.order == order],
            )
            for order, word in sentences.ORDERS.items()
        ]
        loops = [
            say(sentences.loop_sentence(each), leading_quotes([each.path]))
            for each in found.feedback[:_LOOPS]
        ]
        sections = [each for each in [*sections, Section("Feedback", "", loops)] if each.statements]
        disputes = [self._dispute(each) for each in found if each.direction == "mixed"]
        drawn = sorted(found.items, key=lambda each: (each.order == 1, -each.support))[:_DRAWN]
        pieced = [each.name for each in found if each.paths[0].grade == "supported" and each.size is None]
        missing = [_NO_SIZES] * any(each.size is None for each in found)
        if pieced:
            text = f"No one passage tells the whole chain to {sentences.listed(pieced)}: each is put together from several."
            missing.append(Statement(text))
        return self._finished(
            replace(
                self._blank, answer=answer, heading="Effects", sections=sections, disagreements=disputes,
                paths=[each.paths[0] for each in found if each in drawn], missing=missing,
            ),
            {push.name: push.matches for push in known},
            found.warnings,
        )  # fmt: skip

    def _effect(self, effect: Effect) -> Statement:
        if effect.direction == "mixed" and effect.size is None:
            return self._dispute(effect)
        path = effect.paths[0]
        size = "" if effect.size is None else f", by {effect.size:+.3g} for a push of 1"
        text = f"{sentences.capitalised(effect.name)}: {_MOVES[effect.direction]}{size}, {_route(path)}."
        return self._citer.say(text, leading_quotes([path]))

    def _dispute(self, effect: Effect) -> Statement:
        name, quotes = sentences.capitalised(effect.name), leading_quotes(effect.paths)
        if len(effect.paths) == 1:
            against = [each for link in effect.paths[0].links for each in link.evidence if each.against]
            return self._citer.say(
                f"{name}: the sources differ on a link of the chain.", quotes + against[:2]
            )
        sides = (
            f"{_MOVES[to]} {_route(path)}"
            for to, path in zip(effect.path_directions, effect.paths, strict=True)
        )
        return self._citer.say(f"{name}: {', but '.join(sides)}.", quotes)

    def _with_account(self, account: Account, threads: Threads, answer: list[Statement]) -> Brief:
        written = replace(
            self._blank, answer=answer, heading=account.heading, sections=account.sections(), paths=account.paths(),
            disagreements=account.disagreements(),
            missing=[*account.missing(), *[_NO_SIZES] * bool(account.found and self._graph.has_text)],
        )  # fmt: skip
        ends = {end.end.label: end.matches() for end in (threads.source, threads.target) if not end.end.open}
        return self._finished(written, ends, threads.warnings)

    def _finished(
        self, written: Brief, meant: Mapping[str, Sequence[Match]], warnings: Sequence[str]
    ) -> Brief:
        coverage = [Statement(f"The sources say of their coverage: {note}") for note in self._graph.coverage]
        return replace(
            written,
            missing=written.missing + coverage,
            citations=self._citer.citations,
            scope={label: value for label, value in self._scope(meant) if value},
            warnings=list(dict.fromkeys([*written.warnings, *warnings])),
        )

    def _scope(self, meant: Mapping[str, Sequence[Match]]) -> Iterator[tuple[str, str]]:
        scope = self._graph.scope
        yield "Collection", scope.collection
        yield "Documents", ", ".join(filter(None, [f"{self._timeline.documents:,}", self._timeline.span()]))
        yield "Since", str(scope.since or "")
        yield "As of", str(scope.as_of or "")
        yield "Place", ", ".join(dict.fromkeys([*self._places, *self._read.pattern.relation.place]))
        yield (
            "Filters",
            json.dumps(dict(scope.filters), ensure_ascii=False, default=str) if scope.filters else "",
        )
        yield "Access groups", (", ".join(scope.user.groups) or "none") if scope.user else ""
        for asked, matches in meant.items():
            yield f"Taken for {asked}", ", ".join(each.name for each in matches[:_NAMES_SHOWN])
        yield "Pattern", print_pattern(self._read.pattern)


def _quotes(items: Sequence[Compared], labels: Sequence[str]) -> list[Evidence]:
    return [quote for each in items for label in labels for quote in each.by_scope[label].evidence]


def _leading(effects: Sequence[Effect]) -> list[Evidence]:
    return leading_quotes(path for each in effects for path in each.paths[: 1 + (each.direction == "mixed")])


def _route(path: Path) -> str:
    if len(path.links) == 1:
        return f"directly from {path.objects[0]} ({sentences.counted(path.links[0].documents, 'document')})"
    return f"through {' and then '.join(path.objects[1:-1])}"
