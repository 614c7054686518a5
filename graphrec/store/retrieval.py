"""Finds the items that a user may see."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphrec.model import Item, ListedItem, OtherReport
from graphrec.store.concepts import Usage, to_usage
from graphrec.store.database import Database
from graphrec.store.items import to_item, with_own
from graphrec.store.node_sets import Nodes, NodeSet, contains, members, packed, unpacked

# An item's id and revision: the key to whatever is cached about it.
type Ref = tuple[str, str | None]

# An index knows nothing of who may see what. When too few of its best may be shown, so many times more are tried.
DEEPER = 8


class Matches(NamedTuple):
    """Neo4j's numbers for some nodes and their scores, best first, and the best score of one that the view shows."""

    nodes: list[int]
    scores: list[float]
    best: float | None


class Shortlist(NamedTuple):
    """Items by their nodes or their ids, best first. With `cached`, those that it does not mark come with features."""

    nodes: Sequence[int] = ()
    ids: Sequence[str] = ()
    cached: Sequence[bool] | None = None


class Fading(NamedTuple):
    """How opens are counted. cypher/community/opens.cypher explains the fields."""

    now: float = 0.0
    half_life: float = 0.0
    span: float = 0.0
    few: int = 0
    accounts: int = 0


class Wanted(NamedTuple):
    """What a trip for candidates brings. cypher/items/candidates.cypher explains the fields."""

    shortlists: Sequence[Shortlist] = ()
    limit: int = 0
    unread: bool = False
    newest: int = 0
    scanned: int = sys.maxsize
    assumed: Sequence[int] = ()
    coverage: bool = False
    opens: Fading | None = None


class Admitted(NamedTuple):
    """What cypher/items/candidates.cypher returns. Each shortlist's items have their places in it."""

    newest: list[Ref]
    shortlists: list[dict[Ref, int]]
    features: list[Any]
    confirmed: bool
    opens: list[Any]
    coverage: list[Any]

    @property
    def refs(self) -> list[Ref]:
        return list(dict.fromkeys(chain(self.newest, *self.shortlists)))


class Page(NamedTuple):
    """What showing some items takes."""

    cards: dict[str, Item]
    own: dict[str, Any]
    reports: dict[str, list[OtherReport]]
    usage: dict[str, Usage]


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
        """What the rules that queries include need to know. With a null for a text, Neo4j would plan each again."""
        return {
            "user": self.user or "",
            "section": self.section or "",
            "muted": self.muted._asdict(),
            "only": self.only._asdict(),
        }

    def candidates(self, wanted: Wanted) -> Admitted:
        """The newest items of this view, and the first of each shortlist."""
        asked = {"shortlists": [one._asdict() for one in wanted.shortlists], "opens": wanted.opens is not None}
        fading = (wanted.opens or Fading())._asdict()  # With a null for a number, Neo4j would plan the query again.
        [(new, chosen, *rest)] = self._read("items/candidates", **wanted._asdict() | asked | fading)
        places = [{(item, revision): place for item, revision, place in found} for found in chosen]
        return Admitted(list(map(tuple, new)), places, *rest)

    def named(self, ids: Iterable[str], unread: bool = False) -> list[Ref]:
        return self.candidates(Wanted([Shortlist(ids=(ids := list(ids)))], len(ids), unread)).refs

    def newest(self, limit: int) -> list[Ref]:
        """The newest unread items."""
        return self.candidates(Wanted(newest=limit, unread=True)).newest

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
        return [Matches(*row) for row in self._read("items/matches", searches=searches)[0]["matches"]]

    def admitted(self, nodes: list[int], limit: int, unread: bool = False) -> dict[Ref, int]:
        """The first of these nodes that are items of this view, each with its place among the nodes."""
        return self.candidates(Wanted([Shortlist(nodes)], limit, unread)).shortlists[0] if nodes else {}

    def may_have(self, nodes: Nodes) -> NDArray[np.bool_]:
        """False for each node that a mute or a filter is known to bar, without asking."""
        barred = 0 if self.muted.nodes is None or self.muted.showing else unpacked(self.muted.nodes)
        return contains(unpacked(self.only.nodes) & ~barred, nodes)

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
            return self.among(nodes).candidates(Wanted(newest=limit)).newest
        return self.counted(nodes, limit)[1]

    def reports(self, stories: Iterable[str]) -> dict[str, list[OtherReport]]:
        """The unmuted reports of each story, in any section."""
        return self.page(stories=stories).reports

    def page(
        self, ids: Iterable[str] = (), owned: Iterable[str] = (), stories: Iterable[str] = (), uris: Iterable[str] = ()
    ) -> Page:
        """In one trip: whole items, what differs for the user in some, stories' reports, and concepts' usage."""
        asked = {"ids": list(ids), "owned": list(owned), "stories": list(stories), "uris": list(uris)}
        if not any(asked.values()):
            return Page({}, {}, {}, {})
        # To Neo4j's planner an empty list is of another type. Nothing has an empty name.
        [(cards, own, found, usage)] = self._read("items/page", **{name: some or [""] for name, some in asked.items()})
        reports: dict[str, list[OtherReport]] = {}
        for story, *report in found:
            reports.setdefault(story, []).append(OtherReport(*report))
        return Page({card["id"]: to_item(card) for card in cards}, dict(own), reports, to_usage(usage))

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
