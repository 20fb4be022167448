"""PostgreSQL's errors that are no fault of ours, turned into messages with a remedy."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg import errors

from correlator.model.errors import CorrelatorError, UnavailableError


@contextmanager
def explained(store: str) -> Iterator[None]:
    """Raise a ``CorrelatorError`` for a dead server, a full disk, a time limit or a missing right."""
    try:
        yield
    except errors.DiskFull as error:
        raise UnavailableError(
            f"The disk of the store {store} is full ({_cause(error)}). Free some space and run this again; "
            "what was stored before is safe."
        ) from error
    except errors.ReadOnlySqlTransaction as error:
        raise CorrelatorError(
            f"The store {store} is read-only, and this needs to write. Run it on the primary server."
        ) from error
    except errors.InsufficientPrivilege as error:
        raise CorrelatorError(
            f"The database role lacks a right on {store}: {_cause(error)}. Grant it, or connect as the owner."
        ) from error
    except errors.ProgramLimitExceeded as error:
        raise CorrelatorError(f"A value is too large for the store: {_cause(error)}. Shorten it.") from error
    except (
        errors.QueryCanceled,
        errors.IdleInTransactionSessionTimeout,
        errors.TransactionTimeout,
        errors.LockNotAvailable,
    ) as error:
        raise UnavailableError(
            f"The store {store} stopped the work: {_cause(error)}. If that is a time limit, lift it for "
            "this role, as in ALTER ROLE CURRENT_USER SET statement_timeout = 0, and run this again."
        ) from error
    except (
        errors.SerializationFailure,
        errors.DeadlockDetected,
        errors.OutOfMemory,
        errors.ConfigurationLimitExceeded,
    ) as error:
        raise UnavailableError(
            f"The store {store} stopped the work: {_cause(error)}. Run this again; what was stored before is safe."
        ) from error
    except psycopg.OperationalError as error:
        raise UnavailableError(
            f"The store {store} cannot be reached: {_cause(error)}. "
            "Check that the server runs and that the address, user and password are right."
        ) from error


def _cause(error: psycopg.Error) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")
