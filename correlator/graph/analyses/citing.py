"""The numbered citations of a brief."""

from collections.abc import Iterable, Sequence

from correlator.graph.analyses.telling import quotes_of
from correlator.graph.analyses.threads import Thread
from correlator.graph.links.scoped import Graph
from correlator.model.briefs import Citation, Statement
from correlator.model.findings import Evidence, Path


class Citer:
    """Numbers quotes in the order in which they are first cited. Claims read from one sentence share a number."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._cited: dict[object, Citation] = {}

    @property
    def citations(self) -> list[Citation]:
        return list(self._cited.values())

    def say(self, text: str, evidence: Iterable[Evidence] = ()) -> Statement:
        """Return a sentence with the quotes that bear it out."""
        return Statement(text, sorted({self._number(each) for each in evidence}))

    def quotes(self, threads: Sequence[Thread], documents: int = 1) -> list[Evidence]:
        """Return the quotes of each thread's best stories, from so many documents and in different words."""
        rows, wordings = [], self._graph.pooled.claims.wording
        for thread in threads:
            seen: dict[int, int] = {}
            for story, document in zip(thread.rows.tolist(), thread.documents.tolist(), strict=True):
                if document not in seen and (wording := int(wordings[story[0]])) not in seen.values():
                    seen[document] = wording
                    rows += story
                if len(seen) == documents:
                    break
        found = quotes_of(self._graph, rows)
        return [found[row] for row in rows]

    def _number(self, evidence: Evidence) -> int:
        key = (
            evidence.relative_path,
            evidence.document,
            evidence.page,
            evidence.row,
            evidence.quote or evidence.claim_id,
        )
        return self._cited.setdefault(key, Citation(**vars(evidence), number=len(self._cited) + 1)).number


def leading_quotes(paths: Iterable[Path]) -> list[Evidence]:
    """Return the first quote of each link."""
    return [link.evidence[0] for path in paths for link in path.links]
