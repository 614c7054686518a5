"""Grows a graph of really annotated items to any size, by recombining them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from graphrec.annotation.embeddings import pack, unpack
from graphrec.graph import Graph
from graphrec.model import Item
from graphrec.store import lucene
from graphrec.store.rows import batched, digest

NEIGHBOURS = 300

READ = """
MATCH (item:Item) WHERE item.id IN $ids
RETURN item {.title, .summary, .section, ._embedding} AS item,
       [(item)-[about:ABOUT]->(concept) | [elementId(concept), about.weight]] AS about
ORDER BY item.id
"""
WRITE = """
UNWIND $rows AS row
CREATE (item:Item) SET item = row.item
WITH item, row UNWIND row.about AS about
MATCH (concept) WHERE elementId(concept) = about[0]
CREATE (item)-[:ABOUT {weight: about[1]}]->(concept)
"""


def grow(graph: Graph, real: list[str], size: int) -> None:
    """Write items straight into the graph, until it has this many. Each is a minute older than the last."""
    database = graph.engine.database
    parents = database.run(READ, {"ids": real})
    for batch in batched(_children(parents, range(graph.counts()["items"], size)), 2000):
        database.run(WRITE, {"rows": batch})
    database.run("MATCH (graph:Graphrec) SET graph.items = randomUUID(), graph.lineage = randomUUID()", {})


def _children(parents: list[Any], numbers: range) -> Iterator[dict[str, Any]]:
    """Each has one item's title, the summary of another near it in meaning, and a blend of their annotations."""
    rng, now = np.random.default_rng(numbers.start), datetime.now(UTC)
    meanings = unpack([item["_embedding"] for item, _ in parents])
    near = [np.argpartition(-(meanings @ meaning), NEIGHBOURS)[:NEIGHBOURS].copy() for meaning in meanings]
    for number in numbers:
        first = rng.integers(len(parents))
        second = near[first][rng.integers(NEIGHBOURS)]
        (head, head_about), (tail, tail_about) = parents[first], parents[second]
        offered, time = head_about + tail_about, now - timedelta(minutes=number - len(parents))
        share = rng.uniform(0.3, 0.7)
        item = tail | {"id": f"r{number}", "title": head["title"], "published": time}
        item |= lucene.indexed(Item("", head["title"] or "", tail["summary"] or ""))
        item |= {"_time": time, "_text": digest(number), "_revision": "recombined"}
        item["_embedding"] = pack(share * meanings[first] + (1 - share) * meanings[second])
        about = dict(offered[place] for place in rng.permutation(len(offered))[: (len(offered) + 1) // 2])
        yield {"item": item, "about": list(about.items())}
