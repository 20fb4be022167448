"""Finishing the passage embeddings."""

from contextlib import suppress

from correlator.api.results import Result
from correlator.api.session import Session
from correlator.model import hits
from correlator.model.errors import UnavailableError
from correlator.render.progress import showing_progress


class Embedded(Result, hits.Embedded):
    """What ``embed`` did."""


class Embedding(Session):
    def embed(self, *, rebuild: bool = False, cluster: str | None = None) -> Embedded:
        """Embed the passages that have no vector yet. If it is interrupted, it resumes where it stopped.

        Args:
            rebuild: Embed them all anew, as a change of model needs.
            cluster: The address of a Dask scheduler whose workers do the work.
        """
        from correlator.ingest.executor import Workers
        from correlator.retrieval.indexing import embed_passages, forget_vectors

        with showing_progress(), Workers(False, cluster) as workers:
            if rebuild:
                forget_vectors(self._database, self._collection)
            mapper = map if cluster is None else workers.results
            embedded = embed_passages(self._database, self._scope(), mapper=mapper)
        self._embed_claims(cluster)
        return Embedded._of(embedded)

    def _ready_claims(self, query: str = "words") -> None:
        """Make the vectors and load the models that a query needs, since that is no part of its time budget."""
        from correlator.graph.answers.find import needs_vectors
        from correlator.graph.meaning.recording import load_models

        if needs_vectors(self._database, self._collection, query) and self._embed_claims():
            with showing_progress(), suppress(UnavailableError):
                load_models()

    def _embed_claims(self, cluster: str | None = None) -> bool:
        """Make the vectors by which questions are matched, and return whether there are any.

        Without the model, the first question warns of it.
        """
        from correlator.graph.meaning.recording import record_claim_words
        from correlator.ingest.executor import Workers

        with showing_progress(), suppress(UnavailableError), Workers(False, cluster) as workers:
            return record_claim_words(self._database, self._collection, workers.results if cluster else map)
        return False
