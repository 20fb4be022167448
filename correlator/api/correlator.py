"""The one class that users open. Each base holds the methods of one topic, and only delegates."""

from correlator.api.analyses import Analyses
from correlator.api.asking import Asking
from correlator.api.backups import Backups
from correlator.api.correlations import Correlations
from correlator.api.demo import Demo
from correlator.api.discoveries import Discoveries
from correlator.api.documents import Documents
from correlator.api.exporting import Exporting
from correlator.api.objects import Objects
from correlator.api.reports import Reports
from correlator.api.searching import Searching
from correlator.api.syncing import Syncing
from correlator.api.tokens import Tokens
from correlator.api.verdicts import Verdicts


class Correlator(
    Demo,
    Reports,
    Documents,
    Analyses,
    Discoveries,
    Correlations,
    Objects,
    Verdicts,
    Searching,
    Asking,
    Exporting,
    Backups,
    Syncing,
    Tokens,
):
    """One collection in one store. It is safe to share between threads.

    Every reading method takes the scope: ``user``, ``filters``, ``since``, ``as_of`` and ``place``.
    """
