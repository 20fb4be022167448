"""Which chains to show for a question in words, and in what order."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from correlator.graph.answers.explain import explainers_in_time, link_keys
from correlator.graph.answers.grades import WELL_MATCHED
from correlator.graph.links.scoped import Graph
from correlator.graph.meaning.fit import ANOTHER_THING
from correlator.graph.meaning.search import Chain, ChainSearch
from correlator.graph.walkers.walk import Route, Walk
from correlator.language.words.themes import theme_of
from correlator.model.budget import Deadline
from correlator.model.findings import Path, Theme
from correlator.model.signs import SIGNS, Sign
from correlator.pattern.ends import Grounded
from correlator.ranking.potential import Weights, potential

_SPARE = 10
"""So many more chains are graded than are shown, since a graded one moves up."""
_TABLE_SCORE, _VERIFIED = 3.0, 2.0
_MATCH, _WEAK_END = 2.0, 0.5
_REPEATED, _OVERLAPPING = 4.0, 1.0
_AGREEING = 1.0
"""Of the direct links, one with the sign that few documents give is likelier to be misread."""
_POTENTIAL, _POOLED = 0.2, 0.5
"""The weights of a path's potential, and of the other members of a theme, against the fitted score."""


_Scored = tuple[float, Path, Chain | None]
"""A path with its score, and with its chain if texts tell it."""


class Chosen(NamedTuple):
    paths: list[Path]
    ends: list[tuple[Grounded, Grounded]]
    """What each path's two ends were taken to mean."""
    themes: list[Theme]
    documents: dict[Sign, int]
    """How many documents state a direct link, by its sign between the things asked about."""
    score: float
    """That of the best chain of the texts."""
    complete: bool
    """False if the time ran out before all chains were graded."""


def choose(
    graph: Graph, search: ChainSearch, walk: Walk, routes: Sequence[Route], deadline: Deadline
) -> Chosen:
    """Return the best of the chains that texts tell, and of a walker's routes through tables."""
    chains, tabled = search.chains(routes, deadline), [route for route in routes if not search.is_told(route)]
    open_side = None if walk.per == "path" else int(walk.per == "target")
    groups = [] if open_side is None else _by_theme(chains, open_side)
    wanted = _unlike(chains) if open_side is None else _in_turn(groups, open_side)
    wanted = wanted[: walk.top + _SPARE]
    told = list(explainers_in_time(graph, wanted, lambda each: each[0].links, deadline))
    walked = list(explainers_in_time(graph, tabled, link_keys, deadline))

    stated = [each for each in chains if _documents([each])]
    documents = {
        sign: len(_documents([each for each in stated if search.signed(each) == sign]))
        for sign in SIGNS.values()
    }
    scored: list[_Scored] = []
    for explainer, (chain, score) in told:
        effect = search.signed(chain)
        path = explainer.chain(chain, walk.weights)
        if not (usual := potential(path.factors, Weights())):
            continue  # Its links do not join.
        score += _POTENTIAL * math.log(usual) / len(path.links) + math.log(
            max(path.potential, 1e-300) / usual
        )
        # The score was fitted to which sentences answer, and not to which of a sentence's claims does.
        score += _WEAK_END * math.log(chain.source.match * chain.target.match)
        if open_side is None and len(chain.links) == 1:
            score += _AGREEING * math.log((1 + documents[effect]) / (1 + max(documents.values())))
        scored.append((score + _VERIFIED * all(link.verified for link in path.links), path, chain))
    for explainer, route in walked:
        path = explainer.path(route, walk.sources or (), walk.targets or ())
        scored.append((_TABLE_SCORE + _POTENTIAL * math.log(max(path.potential, 1e-300)), path, None))
    scored.sort(key=_standing)
    if open_side is None:
        scored = _without_repeats(scored)
    # Beside a firm answer about the very things that were asked, a lead about other things is noise.
    is_answered = any(path.grade != "tentative" and path.factors["relevance"] == 1 for _, path, _ in scored)
    if is_answered and open_side is None:
        scored = [each for each in scored if not _is_about_another_thing(each[2])]
    # Each object of an open end takes one place, and so does each sequence of objects between two ends.
    shown = slice(None) if open_side is None else slice(-1, None) if open_side else slice(1)
    places = {tuple(path.object_ids[shown]): at for at, (_, path, _) in reversed(list(enumerate(scored)))}
    scored = [scored[at] for at in sorted(places.values())[: walk.top]]
    return Chosen(
        [path for _, path, _ in scored],
        [(chain.source, chain.target) for _, _, chain in scored if chain],
        [theme for name, members in groups if (theme := _theme(name, members, open_side or 0))][: walk.top],
        documents,
        chains[0].score if chains else -math.inf,
        len(told) + len(walked) == len(wanted) + len(tabled),
    )


def _standing(each: _Scored) -> tuple[bool, float, list[str]]:
    return each[1].grade == "tentative", -round(each[0], 6), each[1].objects


def _without_repeats(ranked: Sequence[_Scored]) -> list[_Scored]:
    """Move down each chain that quotes what a better one does: far if it adds no sentence, and else a little."""
    waiting, placed = list(ranked), []
    while waiting:
        placed.append(best := waiting.pop(0))
        quoted = best[2].sentences if best[2] else frozenset()
        for at, (score, path, chain) in enumerate(waiting):
            if chain and len(quoted) > 1 and chain.sentences != quoted and chain.sentences & quoted:
                is_part = chain.sentences < quoted and path.grade == "tentative"
                waiting[at] = score - (_REPEATED if is_part else _OVERLAPPING), path, chain
        waiting.sort(key=_standing)
    return placed


def _is_about_another_thing(chain: Chain | None) -> bool:
    return chain is not None and min(chain.source.match, chain.target.match) <= ANOTHER_THING


def _unlike(chains: Sequence[Chain]) -> list[tuple[Chain, float]]:
    """Of the chains that quote the same sentences, let the one whose ends match best stand for all."""
    alike: dict[frozenset[int], list[Chain]] = defaultdict(list)
    for chain in chains:
        alike[chain.sentences].append(chain)
    scored = []
    for group in alike.values():
        best = max(
            group,
            key=lambda chain: (
                chain.score + _MATCH * math.log(chain.source.match * chain.target.match * chain.likeness)
            ),
        )
        scored += [(chain, group[0].score if chain is best else chain.score - _REPEATED) for chain in group]
    return sorted(scored, key=lambda each: -each[1])


def _open_end(chain: Chain, side: int) -> Grounded:
    return chain.target if side else chain.source


def _by_theme(chains: Sequence[Chain], side: int) -> list[tuple[str, list[Chain]]]:
    """Group chains by the theme of their open end, so that one driver under many names counts as one."""
    groups: dict[str, list[Chain]] = defaultdict(list)
    themes = {name: theme_of(name) or name for name in {_open_end(chain, side).name for chain in chains}}
    for chain in chains:
        groups[themes[_open_end(chain, side).name]].append(chain)
    return sorted(groups.items(), key=lambda group: -_pooled_score(group[1]))


def _pooled_score(members: Sequence[Chain]) -> float:
    best = members[0].score
    support = sum(math.exp(chain.score - best) * len(chain.witnesses) for chain in members)
    return best + _POOLED * math.log(support)


def _in_turn(groups: Sequence[tuple[str, list[Chain]]], side: int) -> list[tuple[Chain, float]]:
    """Score each theme's best member as the whole theme, and its others well below themselves."""
    scored = []
    for _, members in groups:
        best = list({_open_end(chain, side).id: None for chain in members})
        for place, id_ in enumerate(best[:_SPARE]):
            chain = next(each for each in members if _open_end(each, side).id == id_)
            scored.append((chain, chain.score - place if place else _pooled_score(members)))
    return sorted(scored, key=lambda each: -each[1])


def _documents(chains: Sequence[Chain]) -> set[int]:
    direct = (chain for chain in chains if len(chain.links) == 1)
    return {
        document for chain in direct for document, match in chain.witnesses.items() if match >= WELL_MATCHED
    }


def _theme(name: str, chains: Sequence[Chain], side: int) -> Theme | None:
    stated = [chain for chain in chains if _documents([chain])]
    members = list(dict.fromkeys(_open_end(chain, side).name for chain in stated))
    return (
        Theme(name if len(members) > 1 else members[0], len(_documents(stated)), members) if stated else None
    )
