"""What one would build without graphrec, each used as its own documentation recommends."""

from collections import Counter
from collections.abc import Sequence

import networkx as nx
import numpy as np

from graphrec.annotation.embeddings import DIMENSIONS, embed_all, unpack
from graphrec.store.database import Database
from graphrec.store.rows import batched

RELATIONS = "BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|RELATED"
FULL_TEXT = """
CALL db.index.fulltext.queryNodes('item_words', $words, {limit: $limit}) YIELD node, score
RETURN node.id AS id, node.title AS title, node.summary AS summary, score
"""
HYBRID = """
RETURN COLLECT {
  CALL db.index.fulltext.queryNodes('item_words', $words, {limit: 20}) YIELD node
  RETURN [node.id, node.title, node.summary]
}, COLLECT {
  UNWIND $nearest AS number MATCH (node) WHERE id(node) = number
  RETURN [node.id, node.title, node.summary]
}
"""
BARE_SCRIPT = f"""
import os, sys, neo4j
with neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", os.environ["BARE_PASSWORD"])) as driver:
    print(driver.execute_query({FULL_TEXT!r}, words=sys.argv[2], limit=20, database_="neo4j").records)
"""


def full_text(database: Database, words: str) -> object:
    return database.driver.execute_query(FULL_TEXT, words=words, limit=20, database_=database.name)


def variable_length(database: Database, seeds: Sequence[str]) -> object:
    """Spreading as one pattern, which lists every path."""
    pattern = f"""
    MATCH (seed:Concept) WHERE seed.uri IN $seeds
    MATCH path = (seed)-[:{RELATIONS}*1..3]-(concept)
    WITH concept, max(0.5 ^ length(path)) AS activation
    RETURN collect([concept.uri, activation])
    """
    return database.run(pattern, {"seeds": list(seeds)})


class Hybrid:
    """BM25 from Neo4j and an HNSW index from USearch, on the same model, joined by reciprocal rank in one trip."""

    def __init__(self, database: Database) -> None:
        from usearch.index import Index

        self._session, self._index = database.session(), Index(ndim=DIMENSIONS, metric="cos", dtype="i8")
        every = "MATCH (item:Item) WHERE item._embedding IS NOT NULL RETURN id(item), item._embedding"
        for rows in batched(self._session.run(every), 20_000):
            self._index.add(np.array([row[0] for row in rows]), unpack([row[1] for row in rows]))

    def search(self, words: str) -> object:
        [vector] = embed_all([words], map)  # past the cache of queries, which graphrec's own search has filled
        nearest = self._index.search(vector, 20).keys.tolist()
        [found] = self._session.run(HYBRID, words=words, nearest=nearest)
        scores, cards = Counter[str](), {}
        for ranking in found:
            for place, card in enumerate(ranking):
                scores[card[0]] += 1 / (60 + place)
                cards[card[0]] = card
        return [cards[item] for item, _ in scores.most_common(20)]


class PageRank:
    """NetworkX's personalised PageRank over the concepts."""

    def __init__(self, database: Database) -> None:
        edges = database.run(f"MATCH (a:Concept)-[:{RELATIONS}]->(b) RETURN collect([a.uri, b.uri])", {})[0][0]
        self._network = nx.Graph(edges)

    def spread(self, seeds: Sequence[str]) -> dict[str, float]:
        return nx.pagerank(self._network, personalization=dict.fromkeys(seeds, 1))
