"""The vectors of whole names, phrases and sentences. They know that "red tape" is a regulatory burden."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from correlator.graph.meaning.vectors import LENGTH, TYPICAL_WORDS, embedded, unit, without_common
from correlator.language.models.embedder import fixed_means, load_local_embedder

Codes = NDArray[np.int8]

_LONGEST_TEXT = 600
_TYPICAL_SENTENCES = (
    """The committee met on Tuesday and approved the report, although several members had doubts.
    Prices rose in the second half of the year, partly because of the weather.
    The school was closed after the river flooded the road.
    Many families have moved to the north as a result of the dispute.
    A new law made it easier for customers to go to court.
    Engineers said that the machine's failure had led to long delays.
    The disease spread quickly and reduced the number of animals in the forest.
    Recent changes are expected to support the industry over time.""",
    """Komisja zebrała się we wtorek i przyjęła sprawozdanie, choć kilku członków miało wątpliwości.
    Ceny wzrosły w drugiej połowie roku, częściowo z powodu pogody.
    Szkołę zamknięto po tym, jak rzeka zalała drogę.
    W wyniku sporu wiele rodzin przeniosło się na północ.
    Nowa ustawa ułatwiła klientom dochodzenie roszczeń w sądzie.
    Według inżynierów awaria maszyny doprowadziła do długich opóźnień.
    Choroba szybko się rozprzestrzeniła i zmniejszyła liczbę zwierząt w lesie.
    Oczekuje się, że ostatnie zmiany z czasem wesprą branżę.""",
)


class TextVectors:
    """Makes vectors. The model is loaded for the first."""

    def __init__(self) -> None:
        self._embedder = load_local_embedder()
        self.model = self._embedder.name

    def codes(self, texts: Sequence[str]) -> Codes:
        """Return centred vectors of the length ``LENGTH``, one for each of one or more texts."""
        own = np.array(embedded(self._embedder, [text[:_LONGEST_TEXT] for text in texts]))
        return np.rint(unit(without_common(own, _common(self.model))) * LENGTH).astype(np.int8)


@cache
def _common(model: str) -> NDArray[np.float32]:
    """Return what all names and all sentences of each language have in common."""
    groups = [each.split()[::3] for each in TYPICAL_WORDS]
    groups += [[line.strip() for line in each.splitlines()] for each in _TYPICAL_SENTENCES]
    return fixed_means(model, groups)
