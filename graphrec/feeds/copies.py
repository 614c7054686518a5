"""Finds a profile's items in this graph. A missing one is copied, and the copy is replaced when the item arrives."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from graphrec.model import Item
from graphrec.store import copies, feeds, items
from graphrec.store.copies import Traits
from graphrec.store.database import Database
from graphrec.store.items import FeedItem
from graphrec.store.rows import batched, digest


def locate(database: Database, user: str, wanted: Sequence[Traits]) -> list[str | None]:
    """The id that each item has here, or that the user's copy of it has."""
    found = list(_matches(wanted, copies.originals(database, user, (one.id for one in wanted), wanted)))
    copied = list(_matches(wanted, copies.find(database, user, wanted)))
    copies.replace(database, user, {copy: id for copy, id in zip(copied, found, strict=True) if copy and id})
    return [id or copy for id, copy in zip(found, copied, strict=True)]


def copy(database: Database, user: str, missing: Sequence[Item]) -> list[str]:
    """Store the items for this user alone, and return their new ids."""
    if not missing:
        return []
    url, ids = copies.feed_of(user), [digest(user, item.id, item.title, item.url) for item in missing]
    copies.create_feed(database, user)
    feeds.subscribe(database, user, [feeds.Wanted(url, url)])
    for batch in batched(zip(ids, missing, strict=True), copies.BATCH):
        items.save_entries(database, (FeedItem(replace(item, id=id), url) for id, item in batch))
        copies.note_originals(database, {id: item.id for id, item in batch})
    return ids


def replace_arrived(database: Database, entries: Mapping[str, Sequence[str]]) -> None:
    """Replace subscribers' copies by the `entries` that were just read, which are ids by their feeds' addresses."""
    for user in copies.holders(database, entries):
        arrived = copies.originals(database, user, (id for ids in entries.values() for id in ids))
        copied = copies.find(database, user, arrived.values())
        found = zip(copied, _matches(list(copied.values()), arrived), strict=True)
        copies.replace(database, user, {copy: id for copy, id in found if id})


def _matches(wanted: Sequence[Traits], stored: Mapping[str, Traits]) -> Iterator[str | None]:
    """Another graph may give an id to an unrelated item, so an id counts only with the title or the address."""
    by_id: dict[str, list[str]] = defaultdict(list)
    by_title: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    for key, one in stored.items():
        by_id[one.id].append(key)
        by_title[one.title, one.url].append(key)
    for one in wanted:
        same = [key for key in by_id[one.id] if stored[key].title == one.title or stored[key].url == (one.url or "")]
        alike = [] if same else [key for key in by_title[one.title, one.url] if _agree(one, stored[key])]
        dated = [key for key in alike if stored[key].published == one.published]
        yield next(iter(same or dated or (alike if one.url or len(alike) == 1 else [])), None)


def _agree(wanted: Traits, stored: Traits) -> bool:
    """Whether two items of one title and address are the same. A daily bulletin keeps both, and some have neither."""
    same_text, same_time = wanted.summary in ("", stored.summary), wanted.published in (None, stored.published)
    if wanted.url:
        return same_text or same_time
    return same_text if wanted.summary else same_time and bool(wanted.title)
