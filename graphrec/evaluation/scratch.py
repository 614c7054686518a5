"""A home for items that are only to be experimented on."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import graphrec
from graphrec.errors import InputError
from graphrec.graph import Graph, Source
from graphrec.ingest.items import import_items
from graphrec.model import Report
from graphrec.sources.records import read_items


@contextmanager
def temporary_graph(items: Source, **settings: Any) -> Iterator[Graph]:
    """A graph of these items and the bundled ontologies, on a server of its own, deleted after the `with` block."""
    report = Report()
    if not (catalogue := list(read_items(items, report.skipped))):  # before the wait for a server
        raise InputError("There are no readable items to evaluate on. Each needs an id and some text.")
    with (
        TemporaryDirectory(prefix="graphrec-evaluation-") as home,
        graphrec.open(home, **settings | {"linger_seconds": 0}) as graph,
    ):
        import_items(graph.engine.database, catalogue, report)
        graph.engine.annotate_changes()
        yield graph
