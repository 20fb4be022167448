"""What the names of two objects tell about a gap between them."""

from itertools import product

import numpy as np

from correlator.graph.arrays import Floats, Ints, ragged
from correlator.graph.discovery.gap_ranking import ScoredGap
from correlator.graph.discovery.gap_scores import Pairs
from correlator.graph.discovery.gap_texts import gap_texts
from correlator.graph.discovery.surveys import Survey
from correlator.graph.walkers.snapshot import Rows
from correlator.language.words.senses import sense_of
from correlator.language.words.themes import theme_of
from correlator.model.budget import Deadline
from correlator.model.errors import UnavailableError
from correlator.model.ids import OBJECT, show_id
from correlator.pattern.merges import same_thing
from correlator.pattern.phrases import Grounder
from correlator.store.verdicts import decisions


class Names:
    """The objects' names by position in the snapshot, and what the names tell about a gap."""

    def __init__(self, survey: Survey) -> None:
        self._snapshot = survey.snapshot
        self._grounder = Grounder(survey.graph.catalog)
        self._objects, resolved = survey.graph.pooled.objects, survey.graph.pooled.resolved
        self._kins: dict[int, Ints] = {}
        try:
            self._texts = gap_texts(survey.graph, survey.deadline)
        except UnavailableError as error:
            self._texts = None
            survey.warnings.append(f"Gaps were judged by their names alone, and not by their quotes. {error}")
        self._dismissed = {
            frozenset(pair)
            for each in decisions(survey.tx, survey.graph.collection.id)
            if each.kind == "dismiss"
            for pair in product(
                *(resolved.positions(list(keys)).tolist() for keys in (each.source_keys, each.target_keys))
            )
        }

    def __getitem__(self, position: int) -> str:
        return str(self._objects.name[position])

    def id(self, position: int) -> str:
        return show_id(OBJECT, int(self._snapshot.objects.id[position]))

    def vetted(self, gap: ScoredGap) -> ScoredGap | None:
        """Return a gap if its ends are two things whose link is neither dismissed nor known, and its halves join."""
        if {gap.source, gap.target} in self._dismissed or self.is_known(gap.source, gap.target):
            return None
        if same_thing(self[gap.source], self[gap.target]):
            return None
        return self._texts.vetted(gap) if self._texts else gap

    def company(self, pairs: Pairs, deadline: Deadline) -> Floats:
        """Return how near the texts bring each pair. It is 1 if they cannot be read, or tables have both ends."""
        if self._texts is None:
            return np.ones(len(pairs.values))
        in_tables = self._objects.imported[pairs.sources] & self._objects.imported[pairs.targets]
        return np.where(in_tables, 1, self._texts.company(pairs, deadline))

    def is_stated(self, source: int, target: int) -> bool:
        """Whether one sentence joins two objects, in any wording. Tables do not vary their words."""
        if self._texts is None or self._in_tables(source, target):
            return False
        return self._texts.is_stated(source, target)

    def is_known(self, source: int, target: int) -> bool:
        """Whether texts link two objects under other words, or the two are kin."""
        if self._in_tables(source, target):
            return False
        if self.is_stated(source, target):
            return True
        sources, targets = self._kin(source), self._kin(target)
        if target in sources or source in targets or _of_one_kind(self[source], self[target]):
            return True
        return any(
            self._reaches(rows, sources, targets)
            for rows in (self._snapshot.outgoing, self._snapshot.incoming)
        )

    def _in_tables(self, source: int, target: int) -> bool:
        return bool(self._objects.imported[source] and self._objects.imported[target])

    def _kin(self, position: int) -> Ints:
        """Return an object with those that its name also means."""
        if position not in self._kins:
            name, imported = self[position], self._objects.imported[position]
            ids = [] if imported else [match.id for match in self._grounder.close(name)]
            self._kins[position] = np.append(self._snapshot.objects.positions(ids), position)
        return self._kins[position]

    @staticmethod
    def _reaches(rows: Rows, sources: Ints, targets: Ints) -> bool:
        starts = rows.start[sources]
        reached = rows.other[ragged(starts, rows.start[sources + 1] - starts)]
        return not set(targets.tolist()).isdisjoint(reached.tolist())


def _of_one_kind(first: str, second: str) -> bool:
    """Whether two names are one side of one theme, as oil prices and energy prices are. Of course they move together."""
    theme = theme_of(first)
    return (
        theme is not None and theme == theme_of(second) and sense_of(first).aspect == sense_of(second).aspect
    )
