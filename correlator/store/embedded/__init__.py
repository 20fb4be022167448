"""A real PostgreSQL server that lives in a folder and runs while anyone uses it."""

from correlator.store.embedded.server import EmbeddedServer, holds_store

__all__ = ["EmbeddedServer", "holds_store"]
