"""Builds small graphs directly, with chosen concepts and stories, so that no test here depends on the annotator."""

from datetime import UTC, datetime, timedelta

import pytest

from graphrec.model import Item
from graphrec.store import items

TOUCH = "WITH count(*) AS written MATCH (graph:Graphrec) SET graph.items = randomUUID(), graph.lineage = randomUUID()"


class Newsroom:
    def __init__(self, graph):
        self.graph = graph
        self.now = datetime.now(UTC).replace(microsecond=0)

    def run(self, query, **parameters):
        self.graph.engine.database.run(f"{query} {TOUCH}", parameters)

    def feed(self, name, readers=None, folder=None):
        """A public feed, or one that only these readers subscribe to."""
        url = f"https://{name}.example/feed"
        self.run(
            """MERGE (feed:Feed {url: $url}) SET feed.title = $name, feed.public = $public
            FOREACH (reader IN $readers | MERGE (user:User {name: reader}) SET user._revision = randomUUID()
              MERGE (user)-[subscription:SUBSCRIBES]->(feed) SET subscription.section = $folder)""",
            url=url,
            name=name,
            public=readers is None,
            readers=readers or [],
            folder=folder,
        )
        return url

    def publish(self, prefix, titles, feed=None, about=None, age=0, gap=1, **fields):
        """Items with these titles, or so many, `gap` minutes apart; the first and newest is `age` hours old."""
        titles = [f"Bulletin {prefix} {n}" for n in range(titles)] if isinstance(titles, int) else titles
        fields.setdefault("source", feed and feed.split("/")[2].removesuffix(".example"))
        new = [
            Item(f"{prefix}{n}", title, published=self.now - timedelta(hours=age, minutes=gap * n), **fields)
            for n, title in enumerate(titles)
        ]
        items.save_entries(self.graph.engine.database, [items.FeedItem(item, feed) for item in new])
        ids = [item.id for item in new]
        self.run(
            """UNWIND $ids AS id MATCH (item:Item {id: id}) REMOVE item:Changed
            WITH item MATCH (concept:Concept {uri: $uri}) CREATE (item)-[:ABOUT {weight: 1.0}]->(concept)""",
            ids=ids,
            uri=self.uri(about) if about else "",
        )
        return ids

    def uri(self, name):
        return self.graph.find_concepts(name)[0].uri

    def story(self, *ids, affair=None):
        self.run(
            """MERGE (story:Story {id: $ids[0]}) WITH story UNWIND $ids AS id MATCH (item:Item {id: id})
            MERGE (item)-[:REPORTS]->(story) SET item._affair = $affair, item._revision = randomUUID()""",
            ids=list(ids),
            affair=affair or f"affair of {ids[0]}",
        )


@pytest.fixture
def news(graph):
    return Newsroom(graph)


@pytest.fixture
def ids():
    return lambda hits: [hit.item.id for hit in getattr(hits, "hits", hits)]
