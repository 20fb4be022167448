"""What a brief says of the drivers, effects and channels in texts: the answer, a section for each theme, the map."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from correlator.graph.analyses import caveats
from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.compare import Part
from correlator.graph.analyses.countries import Countries
from correlator.graph.analyses.names import is_body, is_state_of
from correlator.graph.analyses.narrator import Narrator
from correlator.graph.analyses.outline import (
    MEMBERS_SHOWN,
    Outline,
    Theme,
    distinct,
    documents_of,
    notable,
)
from correlator.graph.analyses.phrases import capitalised
from correlator.graph.analyses.telling import paths_of
from correlator.graph.analyses.thread import Thread
from correlator.graph.analyses.threads import Threads
from correlator.graph.analyses.trends import Timeline
from correlator.graph.meaning.search import worded
from correlator.language.words.senses import sense_of
from correlator.language.words.themes import theme_of
from correlator.model.briefs import Section, Statement
from correlator.model.findings import Path
from correlator.model.signs import SIGNS
from correlator.ranking.significance import outnumbers

_IN_THE_ANSWER, _DRAWN, _ON_A_SIDE, _BEHIND = 3, 10, 6, 3
_TOO_FEW, _SCANT = 3, 8
"""An answer from fewer documents of a large scope opens by saying so. The second holds where hardly two agree."""
_LARGE_SCOPE, _MANY_LONE = 10, 3


def _foremost(themes: Sequence[Theme]) -> list[Theme]:
    """Return the three leading themes, and a fourth if it alone is level with the third."""
    first, rest = list(themes[:_IN_THE_ANSWER]), themes[_IN_THE_ANSWER:]
    level = [each for each in rest if 1 < len(each.documents) == len(first[-1].documents)]
    return first + level * (len(level) == 1)


class Account:
    """The sentences about one pattern's threads. Citations are numbered as they are asked for."""

    def __init__(
        self,
        threads: Threads,
        citer: Citer,
        timeline: Timeline,
        parts: Mapping[str, Part] | None = None,
        push: int = 0,
    ) -> None:
        """With ``parts``, each theme is told for each of them. With a ``push``, the source rises (1) or falls (-1)."""
        self._parts, self._say, self._narrator = parts or {}, threads.say, Narrator(threads, citer, push)
        self._threads, self._citer, self._timeline = threads, citer, timeline
        self.outline, self._countries = Outline(threads), Countries(threads)

    @property
    def has_rivals(self) -> bool:
        """Whether several causes were asked about, and a source links any of them to the target."""
        return bool(self.outline.links) and len(worded(self._threads.pattern.source)) > 1

    def answer(self) -> list[Statement]:
        """Return the direct links, the leading themes, which way their members act, and where that was found."""
        outline, say, citer = self.outline, self._say, self._citer
        said, speaking = [], len(documents_of(outline.found))
        is_wide = self._countries.is_region and self._timeline.documents > 2 * speaking
        is_large = (self._timeline.documents >= _LARGE_SCOPE or is_wide) and outline.role != "channel"
        is_scant = speaking < _TOO_FEW or (
            speaking < _SCANT
            and not outline.links
            and sum(len(each.documents) - 1 for each in outline.themes) <= 1
        )
        if speaking and is_scant and is_large:
            text = say("too_few", many=speaking > 1, part=speaking, whole=self._timeline.documents)
            said.append(citer.say(text, citer.quotes([outline.found[0].leading()])))
        said += self._narrator.statements(outline.told_links, counts=False)
        leading = _foremost(outline.leading) if not (is_scant and is_large) else []
        # Where each has one document, none is named most often.
        if leading := [each for each in leading if len(each.documents) > 1 or outline.role == "channel"]:
            names = self._narrator.counted([(each.title, len(each.documents)) for each in leading])
            ends = {"source": outline.source.label, "target": say.definite(outline.target.label)}
            key = f"top_{outline.role}"
            key = (
                say.special("lowering", key) if tuple(self._threads.pattern.relation.signs) == ("-",) else key
            )
            text = say(
                say.special("body", key) if is_body(outline.target.label) else key,
                many=len(leading) > 1,
                names=names,
                **ends,
            )
            said.append(citer.say(text, citer.quotes([each.members[0].leading() for each in leading])))
        said += self.sides() + self._also_lone() + self._further_back() if outline.role != "channel" else []
        return said + self._countries.found_in(outline.found, citer)

    def sides(self) -> list[Statement]:
        """Name the leading drivers or effects that move with the thing asked about, and those that move against it."""
        shown = self.outline.leading
        themes = [each for each in shown if len(each.documents) > 1]
        themes = themes if len(themes) > 1 else shown
        members = [self._as_pushed(distinct(theme.shown)) for theme in themes]
        leading = [own[0] for own in members] + [
            each for own in members for each in own[1:2] if each.count() > 1
        ]
        leading = [each for each in leading if each.is_plain] or leading
        leading = [each for each in leading if each.count() > 1 or not each.vague] or leading
        if len(repeated := [each for each in leading if each.count() > 1]) > _IN_THE_ANSWER:
            leading = repeated
        leading = list(map(self._narrator.as_told, leading))
        # The side of the best told thread opens the answer.
        first = next((each.sign for each in leading if each.sign), 1)
        signed = [
            each for sign in (first, -first) for each in [t for t in leading if t.sign == sign][:_ON_A_SIDE]
        ]
        return self._narrator.statements(signed or leading[:_ON_A_SIDE], counts=False)

    def _also_lone(self) -> list[Statement]:
        """In a region, one document may be all that there is on a country, so its drivers belong in a short answer."""
        themes = self.outline.leading
        repeated = sum(len(each.documents) > 1 for each in themes)
        if not (
            self._countries.is_region and self.outline.role == "driver" and 1 < repeated <= _IN_THE_ANSWER
        ):
            return []
        lone = [self._narrator.as_told(each.shown[0]) for each in themes if len(each.documents) == 1]
        if not (lone := [each for each in lone if each.sign > 0 and each.is_plain][:_ON_A_SIDE]):
            return []
        text = self._say("also_lone", names=self._say.listed([each.name for each in lone]))
        return [self._citer.say(text, self._citer.quotes(lone))]

    def _as_pushed(self, members: list[Thread]) -> list[Thread]:
        """Where a theme's lead is told only of the opposite push, let a member that agrees with it stand for it."""
        first, *others = members
        if not self._narrator.is_reverse(first):
            return members
        alike = [each for each in others if each.sign == first.sign and each.count() > 1]
        return [each for each in alike if not self._narrator.is_reverse(each)] or members

    def told_in_reverse(self) -> set[str]:
        """Return the effects that the sources tell only of the opposite push."""
        return {each.name for each in self.outline.shown if self._narrator.is_reverse(each)}

    @property
    def is_scant(self) -> bool:
        """Whether next to no documents answer, or none in one of the scopes compared."""
        found = self.outline.found
        is_lacking = any(not documents_of(map(part.of, found)) for part in self._parts.values())
        return len(documents_of(found)) < _TOO_FEW or is_lacking

    def rivalry(self) -> Statement:
        """Say which of several causes more documents name."""
        say, links = self._say, self.outline.links
        counts = dict.fromkeys(worded(self._threads.pattern.source), 0)
        counts |= {each.name: each.count() for each in links}
        ranked = sorted(counts.items(), key=lambda each: -each[1])
        (first, most), (_, fewer), *_ = ranked
        tally = [say("rival", name=name, documents=say.counted(count, "document")) for name, count in ranked]
        verdict = say("rival_wins", name=first) if outnumbers(most, fewer) else say("rivals_tie")
        text = f"{verdict} {say('rivals', target=self.outline.target.label, names=say.listed(tally))}"
        return self._citer.say(text, self._citer.quotes([each.leading() for each in links]))

    def sections(self) -> list[Section]:
        outline = self.outline
        themes = [
            Theme(self._say("directly", name=each.name) if outline.themes else each.name, [each])
            for each in outline.told_links
        ]
        shown = outline.leading
        lone = [each for each in shown if len(each.documents) == 1]
        lone = lone if len(lone) >= _MANY_LONE and outline.role != "channel" and not self._parts else []
        themes += [each for each in shown if not lone or len(each.documents) > 1]
        sections = [
            Section(
                capitalised(theme.title), self._note(theme.members), self._told(theme) + self._behind(theme)
            )
            for theme in themes
        ]
        if lone:
            sections.append(Section(self._say("lone_findings"), "", self._by_document(lone)))
        # Lone findings have been told by country already.
        if themes and outline.found and not self._parts:
            sections += self._countries.section(outline.found, self._narrator, self._citer)
        return sections

    def paths(self, most: int = _DRAWN) -> list[Path]:
        """Return the best chain of each thread that the sections lead with."""
        themes, threads = self.outline.leading, self._threads
        ranked = [shown for at in (0, 1) for each in themes for shown in each.shown[at : at + 1]]
        ranked += [
            each for driver in ranked[:_IN_THE_ANSWER] for each in self._causes.get(driver.name, [])[:1]
        ]
        told = [(each, found) for each in [*self.outline.links, *ranked] if (found := threads.telling(each))]
        paths = paths_of(threads.graph, [found for _, found in told[:most]])
        # A link is drawn with the sign of all its claims, which must not gainsay the sentence about it.
        return [
            path
            for (thread, _), path in zip(told, paths, strict=False)
            if path.grade != "tentative" and path.effect == SIGNS[thread.sign]
            if not is_state_of(path.objects[-1], self.outline.target.label)
        ]

    def disagreements(self) -> list[Statement]:
        return caveats.disagreements(self.outline, self._citer)

    def missing(self) -> Iterator[Statement]:
        yield from caveats.missing(self.outline, self._timeline)
        if not self._parts:
            yield from self._countries.silent(self.outline.found)

    def _told(self, theme: Theme) -> list[Statement]:
        said, told = [], [each for each in theme.members if each.count() > 1] or theme.members
        for label, part in self._parts.items():
            own = sorted(filter(None, map(part.of, told)), key=lambda each: -each.count())
            said += self._narrator.statements(notable(own)[:MEMBERS_SHOWN], counts=False, label=label)
        # The note has counted a lone member.
        return said or self._narrator.statements(theme.shown, counts=len(theme.members) > 1)

    def _by_document(self, themes: Sequence[Theme]) -> list[Statement]:
        """Tell together what one document names, so that its quote is shown once."""
        groups, said = defaultdict(list), []
        for theme in themes:
            groups[min(theme.documents)].append(theme)
        for own in groups.values():
            members = [each for theme in own for each in theme.shown]
            said += self._narrator.statements(members, where=self._countries.named(members))
            said += [each for theme in own for each in self._behind(theme)]
        return said

    @cached_property
    def _causes(self) -> dict[str, list[Thread]]:
        """For each driver shown, the best told of its own causes."""
        shown = self.outline.shown
        if not shown or self._parts or not (self.outline.role == "driver" or self.has_rivals):
            return {}
        found = zip(shown, self._threads.behind(shown), strict=True)
        return {
            driver.name: distinct(notable([each for each in causes if self._explains(each, driver)]))
            for driver, causes in found
        }

    def _explains(self, cause: Thread, driver: Thread) -> bool:
        """Replanting is not behind the loss of forests, and gasoline prices are only a part of energy prices."""
        if (theme := theme_of(cause.name)) and theme == theme_of(driver.name) and sense_of(cause.name).aspect:
            return False
        return cause.sign > 0 or bool(cause.sign and self._narrator.as_told(driver).falling)

    def _behind(self, theme: Theme) -> list[Statement]:
        own = {each.name for each in theme.members}
        return [
            self._said_behind(member, causes)
            for member in theme.shown[:2]
            if (causes := [each for each in self._causes.get(member.name, ()) if each.name not in own])
        ]

    def _further_back(self) -> list[Statement]:
        """Name the causes of the first leading member that has any, where they are not drivers themselves."""
        drivers = {each.name for each in self.outline.found}
        leading = [each for theme in self.outline.leading[:_IN_THE_ANSWER] for each in theme.shown[:2]]
        for driver in leading:
            if causes := [each for each in self._causes.get(driver.name, ()) if each.name not in drivers]:
                return [self._said_behind(driver, causes)]
        return []

    def _said_behind(self, driver: Thread, causes: Sequence[Thread]) -> Statement:
        say, causes = self._say, causes[:_BEHIND]
        names = say.listed([say.definite(each.name) for each in causes])
        text = say("behind", name=self._narrator.as_told(driver).name, names=names)
        return self._citer.say(text, self._citer.quotes(causes))

    def _note(self, members: Sequence[Thread]) -> str:
        say, documents, wordings = self._say, documents_of(members), self._threads.claims.wording
        # Reports repeat one another, and a sentence that is repeated is one witness.
        witnesses = len({wording for each in members for wording in wordings[each.rows[:, 0]].tolist()})
        facts = [
            say("note", part=len(documents), whole=self._timeline.documents),
            say.counted(witnesses, "witness") * (witnesses < len(documents)),
            "" if self._parts else self._timeline.span(documents),
        ]
        by_part = " ".join(
            f"{label}: {say('of', part=len(documents_of(map(part.of, members))), whole=part.documents)}."
            for label, part in self._parts.items()
        )
        where = say("about", names=names) if (names := self._countries.named(members)) else ""
        notes = ", ".join(filter(None, facts)) + ".", where, by_part
        return " ".join(filter(None, [*notes, "" if by_part else self._timeline.trend(documents)]))
