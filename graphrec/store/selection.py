"""The nodes that have one property or another, whoever may see them. A `View` decides which are shown."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from graphrec.store.database import Database
from graphrec.store.node_sets import NodeSet, node_set
from graphrec.store.rows import batched

TOGETHER = 80  # queries that are run as one; each has up to twelve of the 1,024 clauses that Lucene allows
FIRST, LAST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


class FeedNames(NamedTuple):
    url: str
    address: str | None  # as the user gave it
    titles: list[str]


def with_words(database: Database, user: str | None, queries: Iterable[str]) -> NodeSet:
    """Those that match any of these Lucene queries."""
    return _nodes(database, "words", user=user, queries=[" ".join(some) for some in batched(queries, TOGETHER)])


def linked(database: Database, user: str | None, **links: Iterable[str]) -> NodeSet:
    """Those with any of these `concepts`, `feeds`, `sections` or `tags` of the user's."""
    lists = {name: list(links.get(name, ())) for name in ("concepts", "feeds", "sections", "tags")}
    return _nodes(database, "linked", user=user, **lists)


def marked(database: Database, user: str | None, state: str) -> NodeSet:
    return _nodes(database, "marked", user=user, state=state)


def dated(database: Database, start: datetime = FIRST, end: datetime = LAST) -> NodeSet:
    return _nodes(database, "dated", start=start, end=end)


def feed_names(database: Database, user: str | None) -> list[FeedNames]:
    return [FeedNames(*row) for row in database.read("selection/feeds", user=user)[0]["feeds"]]


def last_saved(database: Database) -> int | None:
    saved: int | None = database.read("selection/saved")[0]["saved"]
    return saved


def _nodes(database: Database, name: str, **parameters: Any) -> NodeSet:
    return node_set(database.read(f"selection/{name}", **parameters)[0]["nodes"])
