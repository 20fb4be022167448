"""The map of one scope's graph by theme. It reads nothing but that graph, so hidden documents leave no trace."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from correlator.graph.arrays import Flags, Ints
from correlator.graph.discovery.openers import openers
from correlator.graph.links.pooled import PooledGraph
from correlator.graph.links.scoped import Graph
from correlator.language.words.detection import detect_language
from correlator.language.words.themes import theme_of, theme_title
from correlator.language.words.vocabulary import override
from correlator.model.ids import OBJECT, show_id
from correlator.model.maps import Flow, MappedLink, Member, Region, ThemeMap
from correlator.model.signs import SIGNS
from correlator.ranking.activity import Clock, age

_MOST_NAMED = 30_000
"""Only so many objects get a place, those with the most claims, since each name must be read for its theme."""
_TELL_THE_LANGUAGE = 200
"""Themes are named in the language of so many leading objects."""
_MEMBERS, _ZOOMED_MEMBERS = 3, 40
_NEIGHBOURS = 6
_NOWHERE = -1


class _Atlas:
    """Each object's region. Regions are numbered from the one with the most claims."""

    def __init__(self, pooled: PooledGraph) -> None:
        self.vocabulary = override("themes"), override("concepts")
        self.objects, self.links, self.relations = pooled.objects, pooled.links, pooled.relations
        self.support = np.bincount(pooled.supported[pooled.supported >= 0], minlength=len(self.links.source))
        ends = np.concatenate([self.links.source, self.links.target])
        self.naming = np.bincount(ends, np.tile(self.support, 2), len(self.objects)).astype(np.int64)
        named = _most(self.naming)[:_MOST_NAMED].tolist()
        self.language = detect_language(", ".join(self.objects.name[at] for at in named[:_TELL_THE_LANGUAGE]))
        members: dict[str, list[int]] = {}
        for at in named:
            # "Demand" or "costs" alone is about anything, and would be the middle of every map.
            if not self.objects.generic[at]:
                members.setdefault(theme_of(self.objects.name[at]) or self.id(at), []).append(at)
        self.keys = sorted(members, key=lambda key: -self.naming[members[key]].sum())
        self.members = [members[key] for key in self.keys]
        region = np.full(len(self.objects), _NOWHERE)
        for number, held in enumerate(self.members):
            region[held] = number
        self.sources, self.targets = region[self.links.source], region[self.links.target]

    def id(self, position: int) -> str:
        return show_id(OBJECT, int(self.objects.id[position]))

    def touching(self, regions: Sequence[int]) -> Flags:
        return np.isin(self.sources, regions) | np.isin(self.targets, regions)

    def region(self, number: int, most: int) -> Region:
        key, held, names = self.keys[number], self.members[number], self.objects.name
        members = [Member(self.id(at), names[at], int(self.naming[at])) for at in held[:most]]
        claims = int(self.support[self.touching([number])].sum())
        name = members[0].name if key == members[0].id else theme_title(key, self.language)
        return Region(key, name, len(held), claims, members)

    def flows(self, among: Flags) -> list[tuple[int, int, int]]:
        """Return the source, target and claims of each flow that some links make, the strongest first."""
        among = among & (self.sources != self.targets) & (np.minimum(self.sources, self.targets) != _NOWHERE)
        pairs, of_link = np.unique(self.sources[among] << 32 | self.targets[among], return_inverse=True)
        claims = np.bincount(of_link, self.support[among], len(pairs)).astype(np.int64)
        return [(*divmod(int(pairs[at]), 1 << 32), int(claims[at])) for at in _most(claims)]

    def link(self, at: int, clock: Clock) -> MappedLink:
        links, names = self.links, self.objects.name
        source, target = int(links.source[at]), int(links.target[at])
        old = age(links.last_day[[at]], links.until[[at]], links.verified[[at]], clock)[0]
        return MappedLink(
            names[source], self.id(source), names[target], self.id(target), self.relations[links.relation[at]][0],
            SIGNS[int(links.sign[at])], int(self.support[at]), float(links.evidence[at]),
            bool(links.verified[at]), bool(links.contested[at]), bool(old < clock.half_life),
        )  # fmt: skip


_atlases: WeakKeyDictionary[PooledGraph, _Atlas] = WeakKeyDictionary()


def theme_map(graph: Graph, zoom: Sequence[str], top: int) -> ThemeMap:
    """Return the ``top`` regions. ``zoom`` names one region, or a flow by its two, and gives its ``top`` links."""
    atlas = _atlases.get(graph.pooled)
    if atlas is None or atlas.vocabulary != (override("themes"), override("concepts")):
        atlas = _atlases[graph.pooled] = _Atlas(graph.pooled)
    if not set(zoom) <= set(atlas.keys):
        return ThemeMap([], [], [], [], 0, 0, complete=True)
    focus = [atlas.keys.index(key) for key in zoom]
    return _zoomed(atlas, focus, top, graph.clock) if focus else _overview(atlas, top)


def _overview(atlas: _Atlas, top: int) -> ThemeMap:
    shown = range(min(top, len(atlas.keys)))
    regions = [atlas.region(number, _MEMBERS) for number in shown]
    flows = atlas.flows(np.maximum(atlas.sources, atlas.targets) < top)
    return ThemeMap(
        sorted(regions, key=lambda region: -region.claims),
        [Flow(atlas.keys[source], atlas.keys[target], claims) for source, target, claims in flows],
        [],
        openers(atlas.objects, atlas.links, atlas.support, np.ones(len(atlas.support), bool)),
        int(atlas.support.sum()),
        int(atlas.support[atlas.touching(shown)].sum()),
        complete=len(atlas.keys) <= top,
    )


def _zoomed(atlas: _Atlas, focus: Sequence[int], top: int, clock: Clock) -> ThemeMap:
    along = (atlas.sources == focus[0]) & (atlas.targets == focus[-1])
    within = atlas.touching(focus) if len(focus) == 1 else along
    flows = atlas.flows(within)
    flows = [
        *[flow for flow in flows if flow[1] == focus[0]][:_NEIGHBOURS],
        *[flow for flow in flows if flow[0] == focus[0]][:_NEIGHBOURS],
    ]
    regions = dict.fromkeys([*focus, *(number for flow in flows for number in flow[:2])])
    best = _most(atlas.support * within)
    return ThemeMap(
        [atlas.region(number, _ZOOMED_MEMBERS if number in focus else 1) for number in regions],
        [Flow(atlas.keys[source], atlas.keys[target], claims) for source, target, claims in flows],
        [atlas.link(at, clock) for at in best[:top].tolist()],
        openers(atlas.objects, atlas.links, atlas.support, within),
        int(atlas.support[best].sum()),
        int(atlas.support[best[:top]].sum()),
        complete=len(best) <= top,
    )


def _most(counts: Ints) -> Ints:
    """Return the positions of the counts above 0, the largest first. Equals keep their order, which is by name."""
    return np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
