"""The connection to Neo4j, and its errors in the user's terms."""

import atexit
import logging
import math
import os
from functools import cache
from typing import Any

from correlator.model.budget import Deadline, wait_for
from correlator.model.errors import BudgetSpentError, CorrelatorError, UnavailableError

_LONGEST_TIMEOUT = 86_400


def configured_server() -> "Server":
    """Return the server that the environment names. A process keeps one pool of connections to it."""
    uri, username, password, database = (
        os.environ.get(f"NEO4J_{name}", "") for name in ("URI", "USERNAME", "PASSWORD", "DATABASE")
    )
    if not uri:
        raise CorrelatorError(
            "No Neo4j server is named. Set NEO4J_URI (such as bolt://localhost:7687), NEO4J_USERNAME and "
            "NEO4J_PASSWORD, or use another engine."
        )
    return _server(os.getpid(), uri.strip(), username or "neo4j", password, database or None)


class Server:
    """Runs Cypher, each statement in a transaction of its own. Safe across threads."""

    def __init__(self, uri: str, username: str, password: str, database: str | None) -> None:
        try:
            import neo4j
        except ImportError:
            raise UnavailableError(
                "The Neo4j driver is not installed. Install Correlator's `neo4j` extra (pip install neo4j)."
            ) from None
        # Otherwise each retry is printed, ahead of the one message that says what is wrong.
        logging.getLogger("neo4j").addHandler(logging.NullHandler())
        try:
            if not uri.startswith(("bolt", "neo4j")):  # Such as Neo4j Browser's address.
                raise ValueError(uri)
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(username, password) if password else None,
                connection_timeout=5,
                # A cluster may take half a minute to choose a new leader. One server has none to wait for.
                max_transaction_retry_time=30 if uri.startswith("neo4j") else 1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (neo4j.exceptions.DriverError, ValueError):
            raise CorrelatorError(
                "NEO4J_URI cannot be read. Write it as bolt://host:7687 or neo4j+s://host, "
                "and give the user and password in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        atexit.register(self._driver.close)
        self._database = database
        self._reached = False
        self.uri = uri

    def read(self, cypher: str, deadline: Deadline, **parameters: Any) -> list[Any]:
        return self._within(deadline, cypher, "r", parameters)

    def write(self, cypher: str, deadline: Deadline, **parameters: Any) -> list[Any]:
        return self._within(deadline, cypher, "w", parameters)

    def _within(self, deadline: Deadline, cypher: str, routing: str, parameters: dict[str, Any]) -> list[Any]:
        deadline.check()
        if deadline.remaining == math.inf:
            return self._run(cypher, routing, parameters, None)
        # Neo4j looks at its own timeouts only every two seconds, and a frozen server never does.
        seconds = min(deadline.remaining, _LONGEST_TIMEOUT)
        try:
            return wait_for(lambda: self._run(cypher, routing, parameters, seconds + 0.1), seconds)
        except TimeoutError:
            raise BudgetSpentError("The time budget ran out in Neo4j. Give a larger budget.") from None

    def _run(self, cypher: Any, routing: Any, parameters: dict[str, Any], seconds: float | None) -> list[Any]:
        from neo4j import Query, exceptions

        query = Query(cypher, timeout=seconds)
        try:
            if not self._reached:  # A wrong address is not worth the wait for a leader.
                self._driver.verify_connectivity()
                self._reached = True
            return self._driver.execute_query(query, parameters, routing, self._database).records
        except exceptions.AuthError:
            raise UnavailableError(
                f"Neo4j at {self.uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        except exceptions.Neo4jError as error:
            said = (error.message or "").partition("\n")[0].rstrip(".")
            raise UnavailableError(
                f"Neo4j at {self.uri} answered: {said}. Correlator needs Neo4j 5.26 or later, and a user "
                "who may write and create constraints."
            ) from error
        except (exceptions.DriverError, OSError, ValueError) as error:
            raise UnavailableError(
                f"Neo4j at {self.uri} cannot be reached. Check that it runs and that NEO4J_URI names its "
                "Bolt port, or use another engine."
            ) from error


@cache
def _server(process: int, uri: str, username: str, password: str, database: str | None) -> Server:
    """A forked child must not share its parent's connections, so the process is part of the key."""
    return Server(uri, username, password, database)
