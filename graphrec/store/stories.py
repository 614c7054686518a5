"""Stories: the items that report one event."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from graphrec.model import Item
from graphrec.store.database import Database
from graphrec.store.items import to_item


class Embedded(NamedTuple):
    """Items as three columns."""

    ids: list[str]
    times: list[int]
    embeddings: list[bytes]


class StoryItem(NamedTuple):
    """An item, with what decides its story."""

    item: Item
    time: int  # when it was published, or else first seen
    embedding: bytes | None
    entities: Sequence[str] = ()
    feeds: Sequence[str] = ()
    story: str | None = None


def detach(database: Database, ids: Iterable[str]) -> dict[str, int]:
    """Take those items whose text is new out of their stories, and return the time of each."""
    return dict(database.write("stories/detach", ids=list(ids))[0]["items"])


def nearby(database: Database, periods: Sequence[tuple[int, int]], reach: int, limit: int) -> Embedded:
    """For each period, up to `limit` items from `reach` seconds before it to its end, and half as many after it."""
    return Embedded(*database.read("stories/nearby", periods=periods, reach=reach, back=limit, ahead=limit // 2)[0])


def reports(
    database: Database, ids: Iterable[str], concepts: Iterable[str], characters: int
) -> tuple[dict[str, StoryItem], set[str]]:
    """These items and the rest of their stories, with their content cut short, and the entities among the concepts."""
    rows, entities = database.read("stories/reports", ids=list(ids), concepts=list(concepts), characters=characters)[0]
    return {node["id"]: StoryItem(to_item(node), *rest) for node, *rest in rows}, set(entities)


def join(database: Database, stories: Mapping[str, Sequence[str]]) -> None:
    if stories:
        database.write("stories/join", stories=[{"id": story, "items": ids} for story, ids in stories.items()])
