"""Finds the items that a user may see."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

from graphrec.model import Item, ListedItem, OtherReport
from graphrec.store.database import Database
from graphrec.store.items import to_item, with_own
from graphrec.store.node_sets import NodeSet, members, packed, unpacked

# An item's id and revision: the key to whatever is cached about it.
type Ref = tuple[str, str | None]

# An index knows nothing of who may see what. When too few of its best may be shown, so many times more are tried.
DEEPER = 8


class Matches(NamedTuple):
    """Neo4j's numbers for some nodes and their scores, best first, and the best score of one that the view shows."""

    nodes: list[int]
    scores: list[float]
    best: float | None


class Whole(NamedTuple):
    score: float
    features: list[Any]
    card: Item


class Output(NamedTuple):
    """What one source has published lately: when the first of it came out, and Neo4j's numbers for the items."""

    publisher: str | None
    first: float
    nodes: list[int]


class Muted(NamedTuple):
    """What mutes hide. cypher/muted.cypher explains the fields."""

    nodes: bytes | None = None
    saved: int | None = None
    stories: Mapping[str, bool] | None = None
    showing: bool = False


class Only(NamedTuple):
    """What a list is narrowed to. cypher/filtered.cypher explains the fields."""

    sources: list[str] | None = None
    since: datetime | None = None
    until: datetime | None = None
    shown: Mapping[str, bool] | None = None
    nodes: bytes | None = None
    unread: Mapping[str, bool] | None = None  # see cypher/unread.cypher


@dataclass(frozen=True)
class View:
    """The graph as one user sees it, in one section or all. With no user, only public items show."""

    database: Database
    user: str | None = None
    section: str | None = None
    muted: Muted = field(default_factory=Muted)
    only: Only = field(default_factory=Only)
    include_read: bool = False  # whether to list read items even where unread ones are asked for

    @property
    def whole(self) -> View:
        """This view with nothing muted or filtered out."""
        return View(self.database, self.user, self.section)

    @property
    def parameters(self) -> dict[str, Any]:
        """What the rules that queries include need to know."""
        return {"user": self.user, "section": self.section, "muted": self.muted._asdict(), "only": self.only._asdict()}

    def named(self, ids: Iterable[str], unread: bool = False) -> list[Ref]:
        return self._refs("items/named", ids=list(ids), unread=unread)

    def newest(self, limit: int) -> list[Ref]:
        """The newest unread items."""
        return self._refs("items/newest", limit=limit, unread=True)

    def newest_besides(self, feed: str, limit: int) -> list[Ref]:
        """The newest unread items of the other feeds."""
        return self._refs("reports/besides", feed=feed, limit=limit, unread=True)

    def search(self, query: str, limit: int) -> dict[Ref, float]:
        """The best matches of a Lucene query, with their scores."""
        depth = limit
        while True:
            [found] = self.matches((query, depth))
            admitted = self.admitted(found.nodes, limit)
            if len(admitted) == limit or len(found.nodes) < depth:
                return {ref: found.scores[place] for ref, place in admitted.items()}
            depth *= DEEPER

    def search_whole(self, query: str, limit: int) -> dict[Ref, Whole]:
        """The same in one trip, with all that is needed to show each."""
        depth = limit + limit // 2
        while query:
            found, examined = self._read("items/search", query=query, depth=depth, limit=limit)[0]
            if len(found) == limit or examined < depth:
                return {
                    (one["id"], one["revision"]): Whole(one["score"], one["features"], to_item(one["card"]))
                    for one in found
                }
            depth *= DEEPER
        return {}

    def matches(self, *searches: tuple[str, int]) -> list[Matches]:
        """So many of the best matches of each Lucene query, whoever may see them. Show only those `admitted`."""
        return [Matches(*row) for row in self._read("items/matches", searches=searches)]

    def admitted(self, nodes: list[int], limit: int, unread: bool = False) -> dict[Ref, int]:
        """The first of these nodes that are items of this view, each with its place among the nodes."""
        found = self._read("items/admitted", nodes=nodes, limit=limit, unread=unread)[0]["items"] if nodes else []
        return {(item, revision): place for item, revision, place in found}

    def among(self, nodes: NodeSet) -> View:
        """This view, narrowed to these nodes."""
        return replace(self, only=self.only._replace(nodes=packed(nodes & unpacked(self.only.nodes))))

    def listed(self, nodes: NodeSet) -> Iterator[ListedItem]:
        """All of these that pass the filters, newest first. Mutes do not apply."""
        found = self.database.stream("items/matching", nodes=members(nodes), **self.among(nodes).parameters)
        for card, own, concepts, story in found:
            yield ListedItem.of(with_own(to_item(card), own), tuple(concepts), story)

    def counted(self, nodes: NodeSet, limit: int) -> tuple[int, list[Ref]]:
        """How many of these are items of this view, and the newest of them."""
        count, items = self.among(nodes)._read("items/counted", nodes=members(nodes), limit=limit)[0]
        return count, [(item, revision) for item, revision in items]

    def latest(self, nodes: NodeSet, limit: int) -> list[Ref]:
        """The same without the count, which spares a look at every item."""
        if nodes < 0:
            return self.among(nodes)._refs("items/newest", limit=limit, unread=False)
        return self.counted(nodes, limit)[1]

    def reports(self, stories: Iterable[str]) -> dict[str, list[OtherReport]]:
        """The unmuted reports of each story, in any section."""
        reports: dict[str, list[OtherReport]] = {}
        for story, *report in self._read("reports/others", stories=list(stories), section=None)[0]["reports"]:
            reports.setdefault(story, []).append(OtherReport(*report))
        return reports

    def sections(self) -> Iterator[str]:
        """The sections that the items themselves name."""
        last = ""
        while found := self._read("items/next_section", after=last):
            yield (last := found[0]["section"])

    def _refs(self, name: str, **parameters: Any) -> list[Ref]:
        return [(item, revision) for item, revision in self._read(name, **parameters)[0]["items"]]

    def _read(self, name: str, **parameters: Any) -> list[Any]:
        if self.include_read:
            parameters["unread"] = False
        return self.database.read(name, **self.parameters | parameters)


def sample(database: Database, limit: int) -> list[Ref]:
    return [(item, revision) for item, revision in database.read("items/sample", limit=limit)[0]["items"]]


def outputs(database: Database, start: float, end: float, limit: int) -> list[Output]:
    return [Output(*row) for row in database.read("items/output", start=int(start), end=int(end), limit=limit)]
