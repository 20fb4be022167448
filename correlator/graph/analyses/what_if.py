"""Push some things up or down, and see what moves."""

import math
from collections.abc import Mapping, Sequence, Set

import numpy as np

from correlator.graph.analyses.choice import Choice
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.analyses.reach import Reach, named_outright, pushed_end, unknown, watched_end
from correlator.graph.analyses.routes import MOVES, Reached, Route
from correlator.graph.analyses.sentences import what_if_summary
from correlator.graph.analyses.sizes import sizes
from correlator.graph.analyses.spread import Spread, Stories
from correlator.graph.analyses.telling import Telling, paths_of
from correlator.graph.links.scoped import Graph
from correlator.model.budget import Deadline
from correlator.model.errors import BudgetSpentError, CorrelatorError
from correlator.model.limits import checked_query
from correlator.model.patterns import Condition
from correlator.model.what_ifs import Effect, Feedback, Move, Push, WhatIf
from correlator.ranking.potential import rounded

_MOST_CHANGES = 20
_ENOUGH = 4
"""With fewer second effects listed, some of the doubtful ones are named as leads."""
_MOST_ROUTES, _MOST_LOOPS = 5_000, 5


def checked_changes(changes: object) -> dict[str, Move]:
    """Return the things to push, or say what is wrong with them."""
    if not isinstance(changes, Mapping) or not 0 < len(changes) <= _MOST_CHANGES:
        raise CorrelatorError(
            f'Give a question, or from 1 to {_MOST_CHANGES} changes such as {{"tariffs": "+", "oil prices": "-"}}.'
        )
    for name, move in changes.items():
        if not isinstance(name, str) or not name.strip():
            raise CorrelatorError(f"A change needs the name of the thing to push, not {name!r}.")
        if not isinstance(move, str) or move not in ("+", "-"):
            raise CorrelatorError(f'The change of {name!r} must be "+" or "-", not {move!r}.')
    return {checked_query(name): move for name, move in changes.items()}


def what_if(
    graph: Graph,
    changes: Mapping[str, Move],
    deadline: Deadline,
    *,
    depth: int = 3,
    top: int = 20,
    target: Sequence[Condition] = (),
    warnings: Sequence[str] = (),
    say: Phrases | None = None,
) -> WhatIf:
    """Return the effects of some changes, or only those on a target."""
    try:
        return _Pushing(graph, changes, target, deadline, say or Phrases()).result(depth, top, warnings)
    except BudgetSpentError:
        return WhatIf(
            [], False, [], "The time ran out before the change had been followed. Narrow the scope."
        )


class _Pushing:
    def __init__(
        self,
        graph: Graph,
        changes: Mapping[str, Move],
        target: Sequence[Condition],
        deadline: Deadline,
        say: Phrases,
    ) -> None:
        self._graph, self._changes, self._spread = graph, changes, Spread(graph, deadline)
        self._choice = Choice(self._spread)
        self._say, self._starts = say, [pushed_end(graph, name, deadline, say) for name in changes]
        self._target = watched_end(graph, target, deadline) if target else None
        self._moves = [1 if move == "+" else -1 for move in changes.values()]
        self._pushed = np.zeros(len(graph.pooled.objects))
        for start, move in zip(self._starts, self._moves, strict=True):
            at = graph.pooled.resolved.positions([each.id for each in start.itself])
            self._pushed[at] = [-move if each.reversed else move for each in start.itself]

    def result(self, depth: int, top: int, notes: Sequence[str]) -> WhatIf:
        reached, loops = self._follow(depth)
        pushes = [
            Push(start.stance or name, move, start.matches())
            for (name, move), start in zip(self._changes.items(), self._starts, strict=True)
        ]
        warnings = [*notes, *(note for each in self._starts for note in each.warnings)]
        warnings += [
            unknown(self._say, push.name, start)
            for push, start in zip(pushes, self._starts, strict=True)
            if not push.matches
        ]
        if self._target and not self._target.matches():
            warnings.append(unknown(self._say, self._target.end.label, self._target))
        sound, doubted = self._choice.sound(reached, watched=bool(self._target))
        effects = self._effects(sound, depth, top)
        if doubted and sum(each.order == 2 for each in effects) < _ENOUGH:
            names = [self._graph.pooled.objects.name[each.position] for each in doubted[:_ENOUGH]]
            warnings.append(self._say("doubted", names=self._say.listed(names)))
        feedback = self._feedback(loops, {each.name for each in effects})
        summary = what_if_summary(
            self._say, pushes, effects, feedback, self._target.end.label if self._target else None
        )
        return WhatIf(effects, True, list(dict.fromkeys(warnings)), summary, pushes, feedback)

    def _follow(self, depth: int) -> tuple[list[Reached], list[Stories]]:
        """Return the objects reached, and the stories that close a loop. A loop may be one link longer than a route."""
        spread, reached, loops = self._spread, dict[int, Reached](), []
        parts = [spread.starting(start.match, origin) for origin, start in enumerate(self._starts)]
        stories = Stories(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))
        outright = np.array(list(map(named_outright, self._starts, self._changes)))
        for order in range(1, depth + 2):
            closed = np.asarray(spread.passed(stories).any(axis=1))
            loops.append(stories.take(closed))
            if order > depth:
                break
            stories = stories.take(~closed & (self._pushed[spread.claims.target[stories.rows[:, -1]]] == 0))
            wanted = stories.take(self._target.holds[stories.rows[:, -1]]) if self._target else stories
            for own, weight in spread.routes(self._shortlist(wanted)):
                position = int(spread.claims.target[own.rows[0, -1]])
                reached.setdefault(position, Reached(position)).routes.append(self._route(own, weight))
            stories = spread.longer(stories.take(outright[stories.origin, stories.rows[:, 0]]))
        return list(reached.values()), loops

    def _shortlist(self, stories: Stories) -> Stories:
        """In a dense graph, keep the best few stories to each object with each sign."""
        if len(stories.weight) <= _MOST_ROUTES:
            return stories
        return self._spread.best_by_end(stories, _MOST_ROUTES)

    def _route(self, stories: Stories, weight: float) -> Route:
        rows, origin, links = stories.rows[0], int(stories.origin[0]), self._spread.links
        own = self._spread.link[rows]
        move = self._moves[origin] * self._starts[origin].turn[rows[0]] * links.sign[own].prod()
        contested, declared = links.contested[own].any(), (links.imported[own] | links.verified[own]).all()
        return Route(stories, weight, int(move), bool(contested), bool(declared))

    def _effects(self, reached: Sequence[Reached], depth: int, top: int) -> list[Effect]:
        objects, size = self._graph.pooled.objects, sizes(self._spread, self._pushed, depth)
        # A text's route may start from another wording of the thing pushed, which the matrix has not walked from.
        size[[each.position for each in reached if not all(route.declared for route in each.routes)]] = np.nan
        unsized = [each for each in reached if math.isnan(size[each.position])]
        sized = [each for each in reached if not math.isnan(size[each.position])]
        sized.sort(key=lambda each: (-rounded(abs(size[each.position])), each.order))
        # Sizes and supports cannot be weighed against each other, so each kind may have half the places.
        sized = sized[: max(top // 2, top - len(unsized))]
        chosen = self._choice.in_turn(unsized, top - len(sized)) + sized
        best = [each.best() for each in chosen]
        paths = iter(paths_of(self._graph, [self._telling(route) for routes in best for route in routes]))
        effects = []
        for each, routes in zip(chosen, best, strict=True):
            own, amount = [next(paths) for _ in routes], float(size[each.position])
            effects.append(
                Effect(
                    objects.name[each.position], each.direction, each.order, round(each.support, 3),
                    None if math.isnan(amount) else round(amount, 12), own, [MOVES[route.move] for route in routes],
                )
            )  # fmt: skip
        return [each for each in effects if each.paths[0].grade != "tentative"]

    def _telling(self, route: Route) -> Telling:
        rows, start = route.stories.rows, self._starts[route.stories.origin[0]]
        target: Reach | None = self._target
        return Telling(rows, start.grounded(rows[0, 0]), target.grounded(rows[0, -1]) if target else None)

    def _feedback(self, closing: Sequence[Stories], listed: Set[str]) -> list[Feedback]:
        """Return the best loops, each once: those through a pushed object, and then those through a listed effect."""
        spread, found = self._spread, []
        for stories in closing:
            for own, weight in spread.routes(self._shortlist(stories)):
                entry = int(spread.passed(own)[0].argmax())
                if (
                    not entry
                    or spread.pooled.objects.name[spread.claims.source[own.rows[0, entry]]] in listed
                ):
                    found.append((entry > 0, -round(weight, 9), own.rows[:, entry:]))
        loops: dict[frozenset[int], Telling] = {}
        for _, _, rows in sorted(found, key=lambda each: each[:2]):
            links = spread.link[rows[0]]
            if len(loops) < _MOST_LOOPS and spread.links.sign[links].all():
                loops.setdefault(frozenset(links.tolist()), Telling(rows))
        return [
            Feedback("amplifies" if path.sign == "+" else "damps", path)
            for path in paths_of(self._graph, list(loops.values()))
            if path.grade != "tentative"
        ]
