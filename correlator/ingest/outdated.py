"""Tell when stored texts were read by an older reader than this release's."""

from dataclasses import replace

from psycopg.sql import SQL

from correlator.extract.learned.edition import reader_name
from correlator.model.contents import StoreStatus
from correlator.model.scope import Scope
from correlator.store.scope import visible
from correlator.store.transaction import Transaction


def with_reader_warning(status: StoreStatus, tx: Transaction, scope: Scope) -> StoreStatus:
    """Add a warning about the texts in scope that release 1.0, or earlier weights, read.

    Texts for which this release's rules, an LLM or no extractor was chosen are as the user wants them.
    """
    query = SQL(
        """SELECT count(*) FROM documents AS d
           WHERE {} AND (reader = 'rules 1.0' OR starts_with(reader, 'learned ') AND reader <> %(current)s)"""
    ).format(visible(tx, scope))
    if not (older := tx.value(query, {"current": reader_name()})):
        return status
    warning = (
        f"{older:,} text{' was' if older == 1 else 's were'} read by an older reader. "
        "Run `correlator reextract` to find more links and fewer wrong ones. Verdicts are kept."
    )
    return replace(status, warnings=[*status.warnings, warning])
