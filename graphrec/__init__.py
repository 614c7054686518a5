"""A news reader and recommender that ranks by what you care about, and shows why."""

import os
from typing import TYPE_CHECKING, Any

from graphrec.errors import GraphrecError

if TYPE_CHECKING:
    from graphrec.graph import Graph

__all__ = ["GraphrecError", "open", "status", "stop"]


def open(home: str | os.PathLike[str] | None = None, **settings: Any) -> Graph:
    """Open the graph in a home, starting its private Neo4j server if need be. Use it in a `with` block.

    With no `home`, it is GRAPHREC_HOME or the platform's data folder, and NEO4J_URI selects your own server.
    """
    from graphrec.engine import Engine
    from graphrec.graph import Graph
    from graphrec.settings import Settings

    return Graph(Engine(home, Settings.load(**settings)))


def status(home: str | os.PathLike[str] | None = None) -> dict[str, Any]:
    """Whether a home's Neo4j is running, what it holds, and how to connect to it. This starts nothing."""
    from graphrec.engine import locate

    folder, server = locate(home)
    address = server and server.address()
    facts: dict[str, Any] = {"home": folder, "private": bool(server), "running": bool(address or not server)}
    if facts["running"]:
        with open(home) as graph:
            facts |= {"uri": graph.engine.database.uri, "counts": graph.counts()}
    if server and address:
        facts |= {"username": address.username, "password_file": server.password_file}
    return facts


def stop(home: str | os.PathLike[str] | None = None) -> bool | None:
    """Stop a home's private server, and say whether it was running. None means that NEO4J_URI names your own."""
    from graphrec.engine import locate

    if not (server := locate(home)[1]):
        return None
    was_running = bool(server.address())
    server.stop()
    return was_running
