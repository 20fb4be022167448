"""Which of the objects that a change reaches are listed as its effects."""

from collections import Counter
from collections.abc import Sequence

from correlator.graph.analyses.footing import SOUND, footing
from correlator.graph.analyses.names import is_no_noun
from correlator.graph.analyses.routes import Reached, Route
from correlator.graph.analyses.spread import Spread
from correlator.language.words.senses import sense_of
from correlator.language.words.themes import theme_of

_TURNS = (1.0, 1.5, 3.0)
"""The orders take turns for the places in a list: of 20, about 10 go to the first, 7 to the second and 3 to the third."""
_VAGUE, _REPEATED, _CONSIDERED = 0.3, 0.7, 50
"""What has no clear more or less goes back in the list, and so does an effect for each better one of its kind."""
_SEVERAL = 3
_FAINT = 0.3
"""A later effect of texts with less than this share of its order's best worth is left out, though places are free."""
_BEST_ODDS = 20
MANY_CLAIMS = 1_000
"""Among so many claims of texts, chance alone joins many that do not belong together."""


class Choice:
    """What tables declare or analysts verified is never doubted."""

    def __init__(self, spread: Spread) -> None:
        self._spread, self._footings = spread, dict[int, float | None]()

    def sound(self, reached: Sequence[Reached], watched: bool) -> tuple[list[Reached], list[Reached]]:
        """Return the effects to choose from, and the doubtful second effects left out, the likeliest first.

        Nothing is left out of a question that names the thing to watch.
        """
        if watched:
            return list(reached), []
        firm = self._without_hearsay(reached)
        firm = [each for each in firm if self._footing(each) is None or not self._is_loose(each)]
        kept = [each for each in firm if (self._footing(each) or 1) >= SOUND]
        doubted = [each for each in firm if each.order == 2 and (self._footing(each) or 1) < SOUND]
        names = self._spread.pooled.objects.name
        return kept, sorted(doubted, key=lambda each: (-self._worth(each), names[each.position]))

    def _is_loose(self, reached: Reached) -> bool:
        """Whether it is vague, or comes by a bare noun that two sentences use: "demand" is seldom for one thing twice."""
        claims, rows = self._spread.claims, reached.best()[0].stories.rows[0]
        bare = self._spread.pooled.objects.generic[claims.target[rows[:-1]]]
        return self._is_vague(reached) or bool(
            (bare & (claims.wording[rows[:-1]] != claims.wording[rows[1:]])).any()
        )

    def _footing(self, reached: Reached) -> float | None:
        """Return the chance that a later effect is right, or None where there is no cause to doubt it."""
        if reached.position not in self._footings:
            spread, rows = self._spread, reached.best()[0].stories.rows[0]
            is_vouched = spread.links.verified[spread.link[rows]].any()
            told = None if is_vouched or len(spread.told or ()) < MANY_CLAIMS else spread.told
            chance = None if told is None else footing(told, spread.told_rows[rows], reached.support)
            self._footings[reached.position] = chance
        return self._footings[reached.position]

    def _worth(self, reached: Reached) -> float:
        """A later effect of texts goes by its odds of being right, squared to the scale of a support."""
        chance = self._footing(reached)
        return reached.support if chance is None else min(1.0, (chance / (1 - chance) / _BEST_ODDS) ** 2)

    def _without_hearsay(self, reached: Sequence[Reached]) -> list[Reached]:
        """Leave out what is pieced onto a first link of one document, if several later effects have a better footing."""
        links, claims = self._spread.links, self._spread.claims

        def is_firm(route: Route) -> bool:
            rows = route.stories.rows[0]
            link = self._spread.link[rows[0]]
            documents = links.document_start[link + 1] - links.document_start[link]
            in_one_passage = len(set(claims.chunk[rows].tolist())) == 1
            return bool(documents > 1 or in_one_passage or links.imported[link] or links.verified[link])

        firm = [each for each in reached if any(map(is_firm, each.routes))]
        return firm if sum(each.order == 2 for each in firm) >= _SEVERAL else list(reached)

    def in_turn(self, reached: Sequence[Reached], top: int) -> list[Reached]:
        """Choose from every order and of every kind, since the wordings of one first effect would crowd out the rest."""
        objects, seen = self._spread.pooled.objects, Counter[object]()
        worth: dict[int, float] = {}
        ranked = sorted(reached, key=lambda each: (-round(each.support, 9), objects.name[each.position]))
        ranked[: _CONSIDERED * top] = sorted(
            ranked[: _CONSIDERED * top], key=lambda each: -round(self._worth(each), 9)
        )
        for each in ranked[: _CONSIDERED * top]:
            kinds = self._kinds(each)
            repeats = max((seen[kind] for kind in kinds), default=0)
            worth[each.position] = (
                self._worth(each) * _REPEATED**repeats * (_VAGUE if self._is_vague(each) else 1)
            )
            seen.update(kinds)
        best = {
            order: max(worth.get(each.position, 0) * (each.order == order) for each in ranked)
            for order in (2, 3)
            if ranked
        }
        ranked = [
            each
            for each in ranked
            if each.order == 1
            or each.routes[0].declared
            or worth.get(each.position, 0) >= _FAINT * best[each.order]
        ]
        counts, turns = Counter[int](), []
        for each in sorted(ranked, key=lambda each: -round(worth.get(each.position, 0), 9)):
            turns.append((counts[each.order] * _TURNS[each.order - 1], each.order, each))
            counts[each.order] += 1
        chosen = sorted(turns, key=lambda turn: turn[:2])[:top]
        return [each for _, _, each in sorted(chosen, key=lambda turn: (turn[1], turn[0]))]

    def _is_vague(self, reached: Reached) -> bool:
        """Whether it is a bare noun, or is or comes by an actor of a text: what would more of a government be?"""
        objects, rows = self._spread.pooled.objects, reached.routes[0].stories.rows[0]
        passed = self._spread.claims.target[rows]
        return bool(
            objects.generic[reached.position]
            or (is_no_noun(objects.name[reached.position]) and not objects.imported[reached.position])
            or (objects.named[passed] & ~objects.imported[passed]).any()
        )

    def _kinds(self, reached: Reached) -> set[object]:
        """Return what an effect of texts may share with others of its order: a theme, a word, the object before it."""
        objects, rows = self._spread.pooled.objects, reached.routes[0].stories.rows
        if objects.imported[reached.position]:
            return set()
        name, before = objects.name[reached.position], self._spread.claims.source[rows[0, 1:]].tolist()
        return {
            (reached.order, kind) for kind in (theme_of(name) or name, *sense_of(name).thing, *before[-1:])
        }
