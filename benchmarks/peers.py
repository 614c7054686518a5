"""What one would build without graphrec, each used as its own documentation recommends."""

from collections.abc import Sequence

import networkx as nx

from graphrec.store.database import Database

RELATIONS = "BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|RELATED"
FULL_TEXT = """
CALL db.index.fulltext.queryNodes('item_words', $words, {limit: $limit}) YIELD node, score
RETURN node.id AS id, node.title AS title, node.summary AS summary, score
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


def by_traversal(database: Database, profile: dict[str, float]) -> object:
    """A front page as one traversal from every concept of the expanded profile."""
    traversal = """
    UNWIND keys($profile) AS uri
    MATCH (:Concept {uri: uri})<-[about:ABOUT]-(item)
    WITH item, sum($profile[uri] * about.weight) AS score ORDER BY score DESC LIMIT 20
    RETURN item.id, item.title, score
    """
    return database.run(traversal, {"profile": profile})


class PageRank:
    """Full text, reordered by NetworkX's personalised PageRank over the concepts."""

    def __init__(self, database: Database) -> None:
        self._database = database
        edges = database.run(f"MATCH (a:Concept)-[:{RELATIONS}]->(b) RETURN collect([a.uri, b.uri])", {})[0][0]
        self._network = nx.Graph(edges)

    def spread(self, seeds: Sequence[str]) -> dict[str, float]:
        return nx.pagerank(self._network, personalization=dict.fromkeys(seeds, 1))

    def search(self, words: str, seeds: Sequence[str]) -> object:
        found = self._database.run(
            """CALL db.index.fulltext.queryNodes('item_words', $words, {limit: 300}) YIELD node, score
            RETURN collect([node.id, score, [(node)-[:ABOUT]->(concept) | concept.uri]])""",
            {"words": words},
        )[0][0]
        ranks = self.spread(seeds)
        return sorted(found, key=lambda row: -row[1] * sum(ranks.get(uri, 0) for uri in row[2]))[:20]
