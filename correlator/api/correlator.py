"""The one class that users open. Each base holds the methods of one topic, and only delegates."""

from correlator.api.backups import Backups
from correlator.api.correlations import Correlations
from correlator.api.demo import Demo
from correlator.api.documents import Documents
from correlator.api.syncing import Syncing


class Correlator(
    Demo,
    Documents,
    Correlations,
    Backups,
    Syncing,
):
    """One collection in one store. It is safe to share between threads.

    Every reading method takes the scope: ``user``, ``filters``, ``since`` and ``as_of``.
    """
