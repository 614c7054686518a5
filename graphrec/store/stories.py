"""Stories, which are the items that report one event, and affairs, which are the stories that belong together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from graphrec.model import Item, Step
from graphrec.store.database import Database
from graphrec.store.items import to_item
from graphrec.store.retrieval import Ref, View

type StoryMark = Literal["FOLLOWS_STORY", "MUTES_STORY", "SPLIT"]


class Embedded(NamedTuple):
    """Items as columns."""

    ids: list[str]
    times: list[int]
    embeddings: list[bytes]
    publishers: list[str | None]
    languages: list[str]

    @classmethod
    def of(cls, rows: Sequence[Sequence[Any]]) -> Embedded:
        return cls(*([row[column] for row in rows] for column in range(len(cls._fields))))

    def plus(self, other: Embedded) -> Embedded:
        return Embedded.of([*zip(*self, strict=True), *zip(*other, strict=True)])


class StoredReport(NamedTuple):
    """An item, with what decides its story."""

    item: Item
    time: int  # when it was published, or else first seen
    publisher: str | None  # its source, or else its feed
    private: bool
    entities: Sequence[str]  # its concepts that are not topics
    places: Sequence[str]
    regions: Sequence[str]  # its places, and all that they lie in
    story: str | None
    affair: str | None
    language: str
    concepts: Sequence[tuple[str, float]]  # with their weights, where languages are mixed


class Placement(NamedTuple):
    id: str
    story: str | None
    affair: str | None
    development: bool


def count_unclustered(database: Database) -> int:
    return int(database.read("stories/count_unclustered")[0][0])


def unclustered(database: Database, limit: int) -> Embedded:
    """The earliest of the items that wait for a story. Each leaves any that it had before its text changed."""
    return Embedded.of(database.write("stories/unclustered", limit=limit)[0]["items"])


def nearby(database: Database, periods: Sequence[tuple[int, int]], reach: int, limit: int) -> Embedded:
    """For each period, up to `limit` items from `reach` seconds before it to its end, and half as many after it."""
    return Embedded.of(
        database.read("stories/nearby", periods=periods, reach=reach, back=limit, ahead=limit // 2)[0][0]
    )


def reports(database: Database, ids: Iterable[str], of_affair: int, characters: int, mixed: bool) -> list[StoredReport]:
    """These items, the latest of their affairs, and the rest of the stories of both, with their text cut short."""
    [[rows]] = database.read("stories/reports", ids=list(ids), of_affair=of_affair, characters=characters, mixed=mixed)
    return [StoredReport(to_item(node), *rest) for node, *rest in rows]


def texts(database: Database, ids: Iterable[str], characters: int) -> list[tuple[str, str]]:
    """Each item's title and lead."""
    return list(map(tuple, database.read("stories/texts", ids=list(ids), characters=characters)[0]["texts"]))


def place(database: Database, batch: Embedded, placements: Iterable[Placement]) -> None:
    """Store these placements, and that the batch has been clustered."""
    done = list(zip(batch.ids, batch.embeddings, strict=True))
    database.write("stories/place", done=done, placements=[placement._asdict() for placement in placements])


def of_affairs(view: View, affairs: Iterable[str], limit: int) -> list[tuple[str, Ref]]:
    """The newest items of these affairs, each with its affair."""
    rows = view.database.read("stories/of_affairs", affairs=list(affairs), limit=limit, **view.parameters)[0]["items"]
    return [(affair, (item, revision)) for affair, item, revision in rows]


def read_of_affairs(database: Database, user: str | None, affairs: Iterable[str], limit: int) -> dict[str, list[Ref]]:
    """By affair, the latest items that the user has read, rated or saved."""
    rows = database.read("stories/read_of_affairs", user=user, section=None, affairs=list(affairs), limit=limit)
    return {affair: list(map(tuple, refs)) for affair, refs in rows[0]["affairs"]}


def widely_covered(view: View, limit: int) -> list[list[Ref]]:
    """The reports of the stories that the most sources covered, latest first. The view must have a period."""
    rows = view.database.read("stories/widely_covered", limit=limit, unread=not view.include_read, **view.parameters)
    return [list(map(tuple, refs)) for refs in rows[0]["stories"]]


def names(database: Database, ids: Iterable[str], limit: int) -> Mapping[str, tuple[Step, ...]]:
    """By kind of concept."""
    rows = database.read("stories/names", ids=list(ids), limit=limit)
    return defaultdict(tuple, {kind: tuple(Step(*name) for name in found) for kind, found in rows})


def mark(database: Database, user: str, item: str | None, mark: StoryMark, replaced: Iterable[str] = ()) -> None:
    database.write("stories/mark", user=user, item=item, mark=mark, replaced=list(replaced))
