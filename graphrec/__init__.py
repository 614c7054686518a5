"""A news reader and recommender that ranks by what you care about, and shows why."""

import os
from typing import TYPE_CHECKING, Any

from graphrec.errors import GraphrecError

if TYPE_CHECKING:
    from graphrec.graph import Graph

__all__ = ["GraphrecError", "open"]


def open(home: str | os.PathLike[str] | None = None, **settings: Any) -> Graph:
    """Open the graph in a home, starting its private Neo4j server if need be. Use it in a `with` block.

    With no `home`, it is GRAPHREC_HOME or the platform's data folder, and NEO4J_URI selects your own server.
    """
    from graphrec.engine import Engine
    from graphrec.graph import Graph
    from graphrec.settings import Settings

    return Graph(Engine(home, Settings.load(**settings)))
