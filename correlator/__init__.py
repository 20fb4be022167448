"""Find what steers what: ranked, cited influence chains from reports and tables.

Only the names here are public. The sub-packages may change in any release.
"""

from typing import TYPE_CHECKING

from correlator.model.errors import CorrelatorError
from correlator.model.scope import User

if TYPE_CHECKING:
    from correlator.api.correlator import Correlator

__all__ = ["Correlator", "CorrelatorError", "User"]


def __getattr__(name: str) -> object:
    # Late, so that `correlator --help` and each worker process import only what they use.
    if name == "Correlator":
        from correlator.api.correlator import Correlator

        return Correlator
    raise AttributeError(f"module 'correlator' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
