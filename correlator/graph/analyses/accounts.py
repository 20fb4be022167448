"""What a brief says of drivers, effects and channels: by theme, with what is disputed and what is missing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.compare import Part
from correlator.graph.analyses.reach import unknown
from correlator.graph.analyses.sentences import AIMS, capitalised, counted, listed
from correlator.graph.analyses.telling import paths_of
from correlator.graph.analyses.threads import Thread, Threads
from correlator.graph.analyses.trends import Timeline
from correlator.graph.meaning.search import worded
from correlator.language.words.themes import theme_of
from correlator.model.briefs import Section, Statement
from correlator.model.findings import Path
from correlator.model.signs import SIGNS
from correlator.ranking.significance import outnumbers

_VERBS = {1: "raising", -1: "lowering", 0: "affecting"}
_THEMES, _MEMBERS, _IN_THE_ANSWER, _DISPUTES, _DRAWN, _AIMS_SHOWN = 7, 3, 3, 4, 10, 8
_ON_A_SIDE = 5
_DISSENT = 0.25
"""The share of the prevailing side's documents from which the other side is reported."""


class Account:
    """The sentences about one pattern's threads. Citations are numbered as they are asked for."""

    def __init__(
        self, threads: Threads, citer: Citer, timeline: Timeline, parts: Mapping[str, Part] | None = None
    ) -> None:
        """With ``parts``, each theme is counted in each of them, in place of its trend."""
        self._parts = parts or {}
        self._threads, self._citer, self._timeline = threads, citer, timeline
        self._source, self._target = threads.source.end, threads.target.end
        ends = (end for end in (threads.source, threads.target) if not (end.end.open or end.matches()))
        self._unknown = [Statement(unknown(end.end.label, end)) for end in ends]
        found = threads.found()
        self.found = [each for each in found if not each.vague] or found
        self._links = [each for each in self.found if each.role == "link"]
        themes: dict[str, list[Thread]] = defaultdict(list)
        for thread in self.found:
            if thread.role != "link":
                themes[theme_of(thread.name) or thread.name].append(thread)
        self._themes = sorted(themes.items(), key=lambda theme: -len(_documents(theme[1])))

    @property
    def heading(self) -> str:
        return "Drivers" if self._source.open else "Effects" if self._target.open else "Channels"

    @property
    def has_rivals(self) -> bool:
        """Whether several causes were asked about, and a source links any of them to the target."""
        return bool(self._links) and len(worded(self._threads.pattern.source)) > 1

    def answer(self) -> list[Statement]:
        """Return the direct links, and then the leading themes."""
        said = [self._statement(each) for each in self._links]
        if self._unknown:
            return self._unknown
        if not self.found:
            return [Statement("No source in scope states an answer. That does not show that there is none.")]
        if not (leading := self._themes[:_IN_THE_ANSWER]):
            return said
        source, target = self._source.label, self._target.label
        named = listed(
            [f"{_title(*each)} ({counted(len(_documents(each[1])), 'document')})" for each in leading]
        )
        if self._source.open or self._target.open:
            what = f"drivers of {target}" if self._source.open else f"effects of {source}"
            text = f"Of the {what}, the sources most often name {named}."
        else:
            text = f"Chains lead from {source} to {target} through {named}."
        best = [members[0] for _, members in leading]
        said.append(self._citer.say(text, self._citer.quotes([each.leading() for each in best])))
        if self._source.open or self._target.open:
            said += self._sides(source if self._target.open else target)
        return said

    def _sides(self, asked: str) -> Iterator[Statement]:
        """Name the leading drivers or effects that move with the thing asked about, and those that move against it."""
        for sign in (1, -1):
            if own := [each for each in self._shown() if each.sign == sign][:_ON_A_SIDE]:
                names, verb = listed([each.name for each in own]), _VERBS[sign]
                text = (
                    f"They name {names} as {verb} {asked}."
                    if self._source.open
                    else f"They name {asked} as {verb} {names}."
                )
                yield self._citer.say(text, self._citer.quotes([each.leading() for each in own]))

    def _shown(self) -> list[Thread]:
        """Return the threads that the sections state, those that most documents tell first."""
        members = {id(each) for _, own in self._themes[:_THEMES] for each in own[:_MEMBERS]}
        return [each for each in self.found if each.role == "link" or id(each) in members]

    def rivalry(self) -> Statement:
        """Say which of several causes more documents name."""
        counts = dict.fromkeys(worded(self._threads.pattern.source), 0)
        counts |= {each.name: each.count() for each in self._links}
        ranked = sorted(counts.items(), key=lambda each: -each[1])
        (first, most), (_, fewer), *_ = ranked
        tally = listed([f"{name} in {counted(count, 'document')}" for name, count in ranked])
        verdict = (
            f"The sources name {first} more often"
            if outnumbers(most, fewer)
            else "The counts do not tell them apart"
        )
        text = f"{verdict}. As a driver of {self._target.label}, they name {tally}. That counts mentions, not sizes."
        return self._citer.say(text, self._citer.quotes([each.leading() for each in self._links]))

    def aims(self) -> list[Statement]:
        """Return the measures that the sources say are meant to act on the target."""
        said = []
        for thread in self._threads.of_stance("intended")[:_AIMS_SHOWN]:
            source, target = self._ends(thread)
            text = f"{_name(thread.count())} {source} as meant to {AIMS[SIGNS[thread.sign]]} {target}."
            said.append(self._citer.say(text, self._citer.quotes([thread.leading()], documents=2)))
        return said

    def sections(self) -> list[Section]:
        groups = [(f"{each.name}, directly", [each]) for each in self._links]
        groups += [(_title(*each), each[1]) for each in self._themes[:_THEMES]]
        return [
            Section(capitalised(title), self._note(members), list(map(self._statement, members[:_MEMBERS])))
            for title, members in groups
        ]

    def paths(self) -> list[Path]:
        """Return the best chain of each thread that the sections lead with."""
        ranked = [members[at] for at in (0, 1) for _, members in self._themes[:_THEMES] if at < len(members)]
        tellings = [
            found for each in [*self._links, *ranked][:_DRAWN] if (found := self._threads.telling(each))
        ]
        return [path for path in paths_of(self._threads.graph, tellings) if path.grade != "tentative"]

    def disagreements(self) -> list[Statement]:
        said = []
        for thread in [each for each in self.found if _is_disputed(each)][:_DISPUTES]:
            source, target = self._ends(thread)
            through = f" through {thread.name}" * (thread.role == "channel")
            text = f"{_name(thread.count(1))} {source} as raising {target}{through}, and {thread.count(-1):,} as lowering it."
            sides = [thread.take(thread.signs == sign) for sign in (1, -1)]
            said.append(self._citer.say(text, self._citer.quotes(sides)))
        for thread in self._threads.of_stance("denied")[:_DISPUTES]:
            source, target = self._ends(thread)
            text = f"An effect of {source} on {target} is denied in {counted(thread.count(), 'document')}."
            said.append(self._citer.say(text, self._citer.quotes([thread])))
        return said

    def missing(self) -> Iterator[Statement]:
        if not (self._source.open or self._target.open or self._links or self._unknown):
            yield Statement(
                f"No source in scope states a direct link from {self._source.label} to {self._target.label}."
            )
        if not self.found:
            return
        speaking = _documents(self.found)
        span = f" ({span})" if (span := self._timeline.span(speaking)) else ""
        yield Statement(
            f"The answer rests on {len(speaking):,} of the {self._timeline.documents:,} documents in scope{span}."
        )
        if lone := [each.name for each in self._shown() if each.count() == 1]:
            yield Statement(f"One document alone is behind {'each of ' * (len(lone) > 1)}{listed(lone)}.")
        if rest := [_title(*each) for each in self._themes[_THEMES:]]:
            named = listed([*rest[:5], *([f"{len(rest) - 5:,} more"] if len(rest) > 5 else [])])
            yield Statement(f"Also named, and left out for space: {named}.")

    def _ends(self, thread: Thread) -> tuple[str, str]:
        source = thread.name if thread.role in ("driver", "link") else self._source.label
        return source, thread.name if thread.role == "effect" else self._target.label

    def _statement(self, thread: Thread) -> Statement:
        (source, target), leading = self._ends(thread), thread.leading()
        if thread.role == "channel":
            text = f"{capitalised(thread.name)}: by this route, the sources have {source} {_VERBS[thread.sign]} {target}."
        else:
            text = f"{_name(leading.count())} {source} as {_VERBS[thread.sign]} {target}."
        return self._citer.say(
            text, self._citer.quotes([leading], documents=1 if thread.role == "channel" else 2)
        )

    def _note(self, members: Sequence[Thread]) -> str:
        documents, wordings = _documents(members), self._threads.claims.wording
        # Reports repeat one another, and a sentence that is repeated is one witness.
        said = {wording for each in members for wording in wordings[each.rows[:, 0]].tolist()}
        witnesses = counted(min(len(said), len(documents)), "witness", "witnesses")
        facts = [
            f"{len(documents):,} of {self._timeline.documents:,} documents",
            witnesses,
            self._timeline.span(documents),
        ]
        by_part = " ".join(
            f"{label}: {len(_documents(list(map(part.of, members)))):,} of {part.documents:,}."
            for label, part in self._parts.items()
        )
        return f"{', '.join(filter(None, facts))}. {by_part or self._timeline.trend(documents)}".strip()


def _documents(threads: Sequence[Thread]) -> set[int]:
    return {document for each in threads for document in each.documents.tolist()}


def _title(theme: str, members: Sequence[Thread]) -> str:
    return theme if len(members) > 1 else members[0].name


def _name(documents: int) -> str:
    return "One document names" if documents == 1 else f"{documents:,} documents name"


def _is_disputed(thread: Thread) -> bool:
    fewer, more = sorted((thread.count(1), thread.count(-1)))
    return fewer > 0 and fewer >= _DISSENT * more
