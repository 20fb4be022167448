"""The numbered citations of a brief."""

import re
from collections.abc import Iterable, Sequence

from correlator.graph.analyses.moves import move_told
from correlator.graph.analyses.phrases import capitalised
from correlator.graph.analyses.telling import quotes_of
from correlator.graph.analyses.thread import Thread
from correlator.graph.links.scoped import Graph
from correlator.language.words.concepts import load_concepts
from correlator.language.words.stems import split_words
from correlator.model.briefs import Citation, Statement
from correlator.model.findings import Evidence, Path
from correlator.model.garble import is_garbled

_TRIED = 24
_COMFORTABLE = 220
"""Characters. A longer quote is more likely to hold a heading, a table or a second subject."""
_WHOLE_SENTENCE = re.compile(r"[\"“„]?[^\W\d_a-z].*[.!?][\"”]?", re.DOTALL)
_ROOT = 5


class Citer:
    """Numbers quotes in the order in which they are first cited. Claims read from one sentence share a number."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._cited: dict[object, Citation] = {}

    @property
    def citations(self) -> list[Citation]:
        return list(self._cited.values())

    def say(self, text: str, evidence: Iterable[Evidence] = ()) -> Statement:
        """Return a sentence with the quotes that bear it out, the best first."""
        return Statement(capitalised(text), list(dict.fromkeys(map(self._number, evidence))))

    def quotes(
        self, threads: Sequence[Thread], documents: int = 1, move: int = 1, moved: str = ""
    ) -> list[Evidence]:
        """Return the quotes of each thread's clearest stories, from so many documents and in different words.

        Those come first that tell of a rise, or with a ``move`` of -1 of a fall: in what is ``moved``, if
        that is not the thread's own thing.
        """
        found = quotes_of(
            self._graph, (row for each in threads for row in each.rows[:_TRIED].ravel().tolist())
        )
        rows, wordings = [], self._graph.pooled.claims.wording
        for thread in threads:
            stories = zip(thread.rows[:_TRIED].tolist(), thread.documents.tolist(), strict=False)
            seen: dict[int, int] = {}
            for story, document in sorted(
                stories,
                key=lambda each: _flaws(
                    found[each[0][0]], thread.falling or thread.name, -1 if thread.falling else move, moved
                ),
            ):
                wording = int(wordings[story[0]])
                if len(seen) < documents and document not in seen and wording not in seen.values():
                    seen[document] = wording
                    rows += story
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


def _flaws(evidence: Evidence, name: str, move: int, moved: str = "") -> int:
    """Count what would make a reader doubt that a quote bears out a sentence about ``name``."""
    quote = (evidence.quote or "").strip()
    words = split_words(quote)
    roots = {word[:_ROOT] for word in words}
    return (
        2 * any(word[:_ROOT] not in roots for word in split_words(name))
        + 2 * (evidence.forecast or evidence.stance == "hedged")
        + (not _WHOLE_SENTENCE.fullmatch(quote))
        + (move * sum(map(load_concepts().direction, words)) < 0)
        + 2 * (move * move_told(quote, moved or name) < 0)
        + 3 * is_garbled(quote)
        + len(quote) // _COMFORTABLE
    )
