"""What a brief says of a what-if beyond its direct effects: the chains, their sizes and their feedback."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from correlator.graph.analyses import sentences
from correlator.graph.analyses.citing import Citer, leading_quotes
from correlator.graph.analyses.outline import WELL_TOLD
from correlator.graph.analyses.phrases import Phrases
from correlator.language.words.themes import theme_of
from correlator.model.briefs import Section, Statement
from correlator.model.findings import Evidence, Path
from correlator.model.signs import SIGN_NUMBERS, SIGNS
from correlator.model.what_ifs import Effect, Feedback, WhatIf

_LOOPS, _LEAST_GAIN = 2, 0.02
_MOVES = {"+": 1, "-": -1, "mixed": 0}


class KnockOn:
    """The sentences about a what-if's effects."""

    def __init__(self, found: WhatIf, citer: Citer, say: Phrases, told_apart: bool, is_large: bool) -> None:
        """With ``told_apart``, an account tells the direct effects of texts, and their disputes.

        In a scope that ``is_large``, chance alone closes loops of a document or two.
        """
        # Beside a well told link, a long chain that hangs on a single document is left out.
        self._is_ample = any(link.documents >= WELL_TOLD for each in found for link in each.paths[0].links)
        if self._is_ample:
            found = replace(found, items=[each for each in found if _is_telling(each)])
        if self._is_ample or is_large:
            loops = [
                each
                for each in found.feedback
                if _is_firm(each.path, WELL_TOLD if is_large else 2) and _is_own(each, found)
            ]
            found = replace(found, feedback=loops)
        self._told_apart = told_apart
        self._found, self._citer, self._say = found, citer, say
        self._pushes = [push for push in found.changes if push.matches]
        self._sized = [each for each in found if each.size is not None]
        self.later = [
            each for each in found if each.size is None and each.order > 1 and each.direction != "mixed"
        ]

    def answer(self, direct: bool) -> list[Statement]:
        """Sum the effects up. Without ``direct``, the first order has been told already."""
        effects = self._found.items
        # The answer is no place for what is disputed, three steps away, or pieced onto one document.
        if not direct:
            effects = [e for e in effects if e.size is not None or (e.order < 3 and e.direction != "mixed")]
            if self._is_ample:
                effects = [e for e in effects if e.order == 1 or _is_firm(e.paths[0])]
        told = sentences.effect_sentences(self._say, self._pushes, effects)
        return [
            self._citer.say(text, _leading(own))
            for text, own in told
            if direct or any(each.order > 1 or each.size is not None for each in own)
        ]

    def sections(self) -> list[Section]:
        say = self._say
        loops = [each for each in self._found.feedback if _gain(each.path) >= _LEAST_GAIN][:_LOOPS]
        sections = [
            Section(say("sizes"), say("sizes_note"), list(map(self._size, self._sized))),
            Section(say("knock_on"), say("knock_on_note"), list(self._chains())),
            Section(say("feedback"), "", list(map(self._loop, loops))),
        ]
        return [each for each in sections if each.statements]

    def disagreements(self) -> list[Statement]:
        mixed = [each for each in self._found if each.direction == "mixed"]
        if self._told_apart:
            mixed = [e for e in mixed if e.size is not None or (e.order == 2 and len(e.paths) > 1)]
        return list(map(self._dispute, mixed))

    def missing(self) -> Iterator[Statement]:
        if pieced := [each.name for each in self.later if each.paths[0].grade == "supported"]:
            yield Statement(self._say("pieced", names=self._say.listed(pieced)))
        if self._sized:
            yield Statement(self._say("only_declared"))

    def _chains(self) -> Iterator[Statement]:
        """Yield a sentence for the effects that come by each way, which says how the things on the way move."""
        say, ways = self._say, defaultdict[str, list[Effect]](list)
        for effect in self.later:
            steps = [say(f"push{to}", names=name) for name, to in _on_the_way(effect)]
            ways[reduce(lambda first, second: say("and_then", first=first, second=second), steps)].append(
                effect
            )
        for steps_said, own in ways.items():
            text = say(
                "in_turn", steps=steps_said + "," * (own[0].order > 2), moves=sentences.moves(say, own)
            )
            last = [each.paths[0].links[-1].evidence[0] for each in own]
            yield self._citer.say(text, last + _leading(own))

    def _loop(self, loop: Feedback) -> Statement:
        return self._citer.say(sentences.loop_sentence(self._say, loop), leading_quotes([loop.path]))

    def _size(self, effect: Effect) -> Statement:
        say, path, size = self._say, effect.paths[0], f"{effect.size:+.3g}"
        if len(path.links) == 1:
            part = _MOVES[effect.path_directions[0]] * path.links[0].factors.get("strength", 1)
            text = say("size_direct", name=effect.name, size=size, part=f"{part:+.3g}")
        else:
            text = say("size_through", name=effect.name, size=size, names=say.listed(path.objects[1:-1]))
        return self._citer.say(text, leading_quotes([path]))

    def _dispute(self, effect: Effect) -> Statement:
        say, quotes = self._say, leading_quotes(effect.paths)
        if len(effect.paths) == 1:
            against = [each for link in effect.paths[0].links for each in link.evidence if each.against]
            return self._citer.say(say("contested", name=effect.name), quotes + against[:2])
        first, second = (
            say(f"goes{to}", route=self._route(path))
            for to, path in zip(effect.path_directions, effect.paths, strict=True)
        )
        return self._citer.say(say("opposed", name=effect.name, first=first, second=second), quotes)

    def _route(self, path: Path) -> str:
        names = self._say.listed(path.objects[1:-1])
        return self._say("route_through" if names else "route_direct", names=names)


def _on_the_way(effect: Effect) -> list[tuple[str, str]]:
    """Return the objects that an effect's best path passes, each with the way in which it moves."""
    path, move, passed = effect.paths[0], _MOVES[effect.path_directions[0]], list[tuple[str, str]]()
    for link in reversed(path.links[1:]):
        move *= SIGN_NUMBERS[link.sign]
        passed.append((link.source, SIGNS[move] if move else "mixed"))
    return passed[::-1]


def _is_firm(path: Path, documents: int = 2) -> bool:
    """Whether one passage tells it, or each link is a table's or has so many documents."""
    return path.grade == "stated" or all(
        link.documents >= documents or not link.evidence[0].chunk_id for link in path.links
    )


def _is_telling(effect: Effect) -> bool:
    """A later effect that texts name by one loose word, such as "labor", tells a reader nothing."""
    path, is_loose = effect.paths[0], " " not in effect.name and theme_of(effect.name) is None
    if is_loose and effect.order > 1 and path.links[-1].evidence[0].chunk_id:
        return False
    return effect.order < 3 or _is_firm(path)


def _is_own(loop: Feedback, found: WhatIf) -> bool:
    """Whether it is a table's, or passes a thing pushed. In texts, a loop further on is seldom of the same story."""
    pushed = {match.id for push in found.changes for match in push.matches}
    return not loop.path.links[0].evidence[0].chunk_id or not pushed.isdisjoint(loop.path.object_ids)


def _gain(loop: Path) -> float:
    return math.prod(link.factors.get("strength", 1) for link in loop.links)


def _leading(effects: Sequence[Effect]) -> list[Evidence]:
    return leading_quotes(path for each in effects for path in each.paths[: 1 + (each.direction == "mixed")])
