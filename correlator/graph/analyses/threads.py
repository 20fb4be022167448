"""A pattern's answer as threads: each driver, effect or channel, with all the claims that tell it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from correlator.graph.analyses.folding import as_worded, folded
from correlator.graph.analyses.moves import move_told
from correlator.graph.analyses.names import bare, is_no_noun
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.analyses.reach import Reach, about, reach, unknown
from correlator.graph.analyses.spread import Spread
from correlator.graph.analyses.telling import Telling, quotes_of, wordings_of
from correlator.graph.analyses.thread import Role, Thread
from correlator.graph.answers.grades import SURE_CLAIM
from correlator.graph.arrays import Flags, Floats, Ints, changes
from correlator.graph.links.claim_columns import STANCES
from correlator.graph.links.judged_claims import UNRULED
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.search import worded
from correlator.graph.meaning.told import Side
from correlator.language.words.senses import polarity_between
from correlator.model.budget import Deadline
from correlator.model.errors import CorrelatorError
from correlator.model.patterns import Pattern
from correlator.model.signs import SIGN_NUMBERS
from correlator.model.text import fold
from correlator.pattern.grounding import named

_HEDGED, _FORECAST, _UNSIGNED = 0.8, 0.7, 0.5
"""How far each of these puts a claim back when a quote is chosen."""
_QUOTES_READ, _CLEARLY_READ = 20, 0.9


@dataclass
class Threads:
    """Only claims that are sure enough, and whose ends are well matched, are counted."""

    graph: Graph
    pattern: Pattern
    deadline: Deadline
    say: Phrases = field(default_factory=Phrases)
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not (self.pattern.source or self.pattern.target):
            raise CorrelatorError('Name at least one end. Ask something like "What drives inflation?".')
        self.claims, self._objects = self.graph.pooled.claims, self.graph.pooled.objects
        self.source = reach(self.graph, 0, self.pattern.source, self.deadline)
        self.target = reach(self.graph, 1, self.pattern.target, self.deadline)
        for end in (self.source, self.target):
            self.warnings += end.warnings + [unknown(self.say, end.end.label, end)] * (
                not (end.end.open or end.matches())
            )
        self._signs = np.where(self.claims.ruled_sign == UNRULED, self.claims.sign, self.claims.ruled_sign)
        self._allowed, self._kept = self._allowed_claims(), np.ones(len(self.claims), bool)

    def found(self) -> list[Thread]:
        """Return the threads, those that most documents tell first."""
        threads = [*self._direct(self._affirming()), *self._channels()]
        if self.source.end.open or self.target.end.open:
            threads = self._as_worded(folded(threads, self._quotes), 0 if self.source.end.open else 1)
        else:
            threads = self._as_worded(threads, 1)
        threads = [each.settled() for each in threads]
        threads = [own for each in threads if len(own := each.within(self._kept))]
        if wanted := [SIGN_NUMBERS[sign] for sign in self.pattern.relation.signs]:
            threads = [kept for each in threads if len(kept := self._of_signs(each, wanted))]
        return self._ranked(threads)

    def keep(self, parts: Sequence[Flags]) -> None:
        """From now on, count only the claims that some of the parts hold."""
        self._kept = np.logical_or.reduce(parts)

    def of_stance(self, stance: Literal["denied", "intended"]) -> list[Thread]:
        """Return the single claims between the ends that deny a link, or give it as an aim."""
        return self._ranked(list(self._direct(self._kept & (self.claims.stance == STANCES.index(stance)))))

    def behind(self, drivers: Sequence[Thread]) -> list[list[Thread]]:
        """Return for each driver its own causes, as told by the passages that name it as a driver."""
        claims, spread = self.claims, Spread(self.graph, self.deadline)
        last = np.concatenate([each.rows[:, 0] for each in drivers])
        opening = np.isin(claims.target, claims.source[last]) & self._allowed & ~self.target.holds
        opening &= ~np.isin(claims.source, claims.target[last]) & ~self._objects.generic[claims.source]
        opening &= (claims.confidence >= _CLEARLY_READ) & (claims.stance == STANCES.index("asserted"))
        rows = spread.longer(spread.starting(opening.astype(np.float64))).rows
        rows = rows[claims.chunk[rows[:, 0]] == claims.chunk[rows[:, 1]]]
        own = (rows[np.isin(rows[:, 1], each.rows[:, 0])] for each in drivers)
        found = (list(self._by_object(each, claims.source[each[:, 0]], "driver")) for each in own)
        return [
            self._ranked(self._as_worded(folded([t for t in each if not t.vague], self._quotes), 0))
            for each in found
        ]

    def telling(self, thread: Thread) -> Telling | None:
        """Return a thread's best story, of those that back a link of the scope."""
        rows = thread.leading().rows
        if not len(rows := rows[(self.graph.pooled.supported[rows] >= 0).all(axis=1)]):
            return None
        return Telling(rows[:1], self.source.grounded(rows[0, 0]), self.target.grounded(rows[0, -1]))

    def _of_signs(self, thread: Thread, wanted: Sequence[int]) -> Thread:
        """Return the stories of some signs. One against nearly all the others is a misreading, and no answer.

        What holds a thing back may also be the fall of what drives it, as lost wealth holds back spending.
        """
        is_stray = bool(thread.usual) and thread.usual not in wanted
        kept = np.isin(thread.signs, wanted) & (not is_stray)
        if wanted == [-1] and thread.role == "driver" and not thread.declared:
            falls = self._falls(thread)
            if thread.sign > 0 and (fallen := thread.take(falls & (thread.signs > 0))).count() > 1:
                return fallen.fallen(self.say.reduced(thread.name))
            # That low rates helped is no report of rates holding anything back.
            kept &= ~falls
        return thread.take(kept)

    def _falls(self, thread: Thread) -> Flags:
        quotes = quotes_of(self.graph, rows := thread.rows[:, 0].tolist())
        return np.array([move_told(quotes[row].quote or "", thread.name) < 0 for row in rows])

    def _as_worded(self, threads: Sequence[Thread], side: Side) -> list[Thread]:
        rows = [each.rows[:, 0] for each in threads if not each.declared and each.role != "link"]
        said = wordings_of(self.graph, np.concatenate(rows), side) if rows else {}
        return [
            as_worded(each, [said[row] for row in each.rows[:, 0].tolist() if row in said])
            for each in threads
        ]

    def _quotes(self, thread: Thread) -> list[str]:
        found = quotes_of(self.graph, thread.rows[:_QUOTES_READ, 0].tolist())
        return [each.quote or "" for each in found.values()]

    def _ranked(self, threads: Sequence[Thread]) -> list[Thread]:
        def rank(thread: Thread) -> tuple[int, int, float, str]:
            surest = round(float(self._worth(thread.rows[:1])[0]), 9)
            return -thread.count(), -len(thread), -surest, thread.name

        return sorted(threads, key=rank)

    def _affirming(self) -> Flags:
        claims = self.claims
        sure = claims.imported | claims.verified | (claims.confidence >= SURE_CLAIM)
        return np.asarray(sure & (claims.mass > 0) & (claims.stance != STANCES.index("denied")))

    def _among(self, names: Sequence[str]) -> Flags:
        ids = [each.id for name in names for each in named(self.graph.catalog, name)]
        return np.isin(self._objects.id, ids)

    def _allowed_claims(self) -> Flags:
        relation, claims = self.pattern.relation, self.claims
        avoided, types = self._among(relation.avoid), set(map(fold, relation.types))
        allowed: Flags = (claims.source != claims.target) & ~avoided[claims.source] & ~avoided[claims.target]
        if types and not {"supply", "control"} <= types:
            typed = [not types.isdisjoint(each) for each in self.graph.pooled.relations]
            allowed &= np.array(typed, bool)[claims.relation]
        return allowed

    def _direct(self, counted: Flags) -> Iterator[Thread]:
        if self.pattern.relation.via:
            return
        chosen = counted & self._allowed & self.target.holds
        rows = np.flatnonzero(chosen & self.source.holds)[:, None]
        if self.source.end.open:
            yield from self._others(rows, self.source, self.target, "driver")
        elif self.target.end.open:
            yield from self._others(rows, self.target, self.source, "effect")
        elif len(phrases := worded(self.pattern.source)) > 1:
            for phrase in phrases:
                own = reach(self.graph, 0, about(phrase), self.deadline)
                if len(rows := np.flatnonzero(chosen & own.holds)[:, None]):
                    yield self._thread(phrase, "link", rows, source=own)
        elif len(rows):
            yield self._thread(self.source.end.label, "link", rows)

    def _others(self, rows: Ints, open_end: Reach, asked: Reach, role: Role) -> Iterator[Thread]:
        """Yield the threads of an open end. What the other end's words name is not its own driver or effect."""
        objects = open_end.objects[rows[:, 0]]
        itself = [each.id for each in asked.itself] if len(asked.itself) == 1 else []
        kept = ~np.isin(self._objects.id[objects], itself)
        kept &= self.claims.imported[rows[:, 0]] | ~self._is_taken_for(asked)[objects]
        found = self._by_object(rows[kept], objects[kept], role)
        return (
            each for each in found if each.declared or not polarity_between(asked.end.label, bare(each.name))
        )

    def _is_taken_for(self, asked: Reach) -> Flags:
        """Return the objects that an end stands for in most of their claims: layoffs are no driver of hiring."""
        size = len(self._objects)
        taken = np.bincount(asked.objects[asked.holds], minlength=size)
        return np.asarray(2 * taken > np.bincount(asked.objects, minlength=size))

    def _channels(self) -> Iterator[Thread]:
        relation = self.pattern.relation
        if self.source.end.open or self.target.end.open or relation.depth == 1:
            return
        spread = Spread(self.graph, self.deadline, signed=False)
        stories = spread.longer(spread.starting(self.source.match * self._allowed))
        last, bridges = stories.rows[:, 1], self.claims.target[stories.rows[:, 0]]
        kept = (self.target.holds & self._allowed)[last] & ~spread.passed(stories).any(axis=1)
        # Another wording of either end is no channel between them.
        kept &= ~self.target.holds[stories.rows[:, 0]] & ~self.source.holds[last]
        if relation.via:
            kept &= self._among(relation.via)[bridges]
        yield from self._by_object(stories.rows[kept], bridges[kept], "channel", stories.weight[kept])

    def _by_object(
        self, rows: Ints, objects: Ints, role: Role, fit: Floats | None = None
    ) -> Iterator[Thread]:
        order = np.argsort(objects, kind="stable")
        for own in np.split(order, np.flatnonzero(changes(objects[order]))[1:]) if len(rows) else ():
            at = objects[own[0]]
            vague = bool(self._objects.generic[at]) or is_no_noun(self._objects.name[at])
            yield self._thread(
                self._objects.name[at], role, rows[own], vague, None if fit is None else fit[own]
            )

    def _thread(
        self,
        name: str,
        role: Role,
        rows: Ints,
        vague: bool = False,
        fit: Floats | None = None,
        source: Reach | None = None,
    ) -> Thread:
        claims, first = self.claims, rows[:, 0]
        worth = self._worth(rows) * (1 if fit is None else fit)
        keys = *claims.offset[rows].T, *claims.document[rows].T, -claims.day[first], -worth.round(6)
        rows = rows[np.lexsort(keys)]
        turns = (source or self.source).turn[rows[:, 0]] * self.target.turn[rows[:, -1]]
        # An aim has no mass, since it is no evidence of an effect, and yet it has a sign.
        masses = np.where(claims.mass[rows] > 0, claims.mass[rows], claims.confidence[rows])
        weights = (masses * np.where(claims.forecast[rows], 0.5, 1)).prod(axis=1)
        signs = self._signs[rows].prod(axis=1) * turns
        plain = (~claims.forecast[rows] & (claims.stance[rows] != STANCES.index("hedged"))).all(axis=1)
        declared = bool(claims.imported[rows].all())
        # No source asserts a chain that is put together from two texts.
        plain &= (claims.document[rows] == claims.document[rows[:, :1]]).all(axis=1) | claims.imported[
            rows
        ].any(axis=1)
        return Thread(name, role, rows, signs, claims.document[rows[:, 0]], weights, plain, vague, declared)

    def _worth(self, rows: Ints) -> Floats:
        claims = self.claims
        worth = claims.confidence[rows] * np.where(claims.forecast[rows], _FORECAST, 1)
        worth *= np.where(claims.stance[rows] == STANCES.index("hedged"), _HEDGED, 1)
        worth *= np.where(claims.sign[rows] == 0, _UNSIGNED, 1)
        return np.asarray(worth.prod(axis=1) * self.source.match[rows[:, 0]] * self.target.match[rows[:, -1]])
