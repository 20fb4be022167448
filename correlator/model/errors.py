"""Errors that a user can cause. Each message names the cause and the remedy."""


class CorrelatorError(Exception):
    """Something is wrong with the input, the store or the set-up."""


class NotFoundError(CorrelatorError):
    """The thing asked for does not exist, or the caller may not know that it does."""


class UnavailableError(CorrelatorError):
    """A server or a model cannot be reached. The request itself may be fine."""


class RefusedError(UnavailableError):
    """An LLM, or its provider's filter, will not read this very text. It may read another."""


class BudgetSpentError(CorrelatorError):
    """The time ran out. Searches catch this and report what they have as incomplete."""
