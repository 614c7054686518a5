"""The copies of items that came with a user's profile, and the items that they may be copies of."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from graphrec.store.database import Database
from graphrec.store.rows import batched, digest, native

FEED_PREFIX = "urn:graphrec:imported:"
BATCH = 2000


class Traits(NamedTuple):
    """What an item is recognised by in another graph. A copy has its original's `id`."""

    id: str
    title: str
    url: str | None
    summary: str
    published: datetime | None


def feed_of(user: str) -> str:
    """The address of a feed that is never fetched and has no other subscriber."""
    return FEED_PREFIX + digest(user)


def create_feed(database: Database, user: str) -> None:
    database.write("copies/create_feed", feed=feed_of(user))


def holders(database: Database, feeds: Iterable[str]) -> list[str]:
    """The users who have copies, and subscribe to any of these feeds."""
    return [name for (name,) in database.read("copies/holders", prefix=FEED_PREFIX, urls=list(feeds))]


def originals(database: Database, user: str, ids: Iterable[str], like: Collection[Traits] = ()) -> dict[str, Traits]:
    """The user's items, other than copies, that have one of these ids, or a trait of those that they are `like`."""
    traits = _sought(like) | {"ids": list(ids)}
    return _found(database.read("copies/originals", user=user, section=None, feed=feed_of(user), **traits))


def find(database: Database, user: str, like: Collection[Traits]) -> dict[str, Traits]:
    """The user's copies that share an id, a title or an address with any of these, by their own ids."""
    return _found(database.read("copies/find", feed=feed_of(user), **_sought(like)))


def note_originals(database: Database, ids: Mapping[str, str]) -> None:
    """`ids` gives each copy's original."""
    for batch in batched(ids.items(), BATCH):
        database.write("copies/note_originals", ids=batch)


def replace(database: Database, user: str, ids: Mapping[str, str]) -> None:
    """Move the user's marks from each copy to its original, and delete the copy."""
    for batch in batched(ids.items(), BATCH):
        database.write("copies/replace", user=user, feed=feed_of(user), ids=batch)


def _sought(like: Collection[Traits]) -> dict[str, list[str]]:
    return {f"{name}s": [value for one in like if (value := getattr(one, name))] for name in ("id", "title", "url")}


def _found(rows: Iterable[Any]) -> dict[str, Traits]:
    return {
        key: Traits(id, title or "", url, summary or "", native(published))
        for key, id, title, url, summary, published in rows
    }
