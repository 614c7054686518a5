"""Most of a feed's entries are as they were last time. Their fingerprints are cached, so they are not read again."""

from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache
from typing import Any, NamedTuple

from graphrec.feeds.identity import Fingerprint, fingerprint
from graphrec.model import Feed
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed
from graphrec.store.items import to_row

# A migration puts this line before each cache when graphrec has come to read the same XML differently.
OUTDATED = "outdated\n"


class FeedUpdate(NamedTuple):
    """What one download of a feed holds."""

    title: str
    site: str | None
    fingerprints: list[Fingerprint]
    row: Callable[[int], Mapping[str, Any]]  # what is to be stored of an entry, by its position
    cache: str  # for the next update: a line for each entry, with its digest and its fingerprint
    former: Mapping[int, Fingerprint] = {}  # by position, what an older graphrec made of the same entry


def full_update(feed: Feed) -> FeedUpdate:
    """The rows are made here, so that the thread that stores them keeps Neo4j busy."""
    return _update(feed, list(map(fingerprint, feed.entries)), list(map(to_row, feed.entries)).__getitem__)


def cached_update(document: Document, cached: str | None) -> FeedUpdate:
    """Read only the entries that the last update's cache lacks."""
    lines = [line.split(" ") for line in (cached or "").removeprefix(OUTDATED).splitlines()]
    known = {digest: Fingerprint(*parts) for digest, *parts in lines}
    whole = cache(lambda: read_feed(document))
    if cached and cached.startswith(OUTDATED):
        update = full_update(whole())
        return update._replace(former=dict(_misread(list(known.values()), update.fingerprints)))
    feed = read_feed(document, skip=known)
    new = dict(zip((digest for digest in feed.digests if digest not in known), feed.entries, strict=True))
    fingerprints = [known.get(digest) or fingerprint(new[digest]) for digest in feed.digests]
    # An old entry is needed after all if its item has been deleted.
    return _update(feed, fingerprints, lambda at: to_row(new.get(feed.digests[at]) or whole().entries[at]))


def _update(feed: Feed, fingerprints: list[Fingerprint], row: Callable[[int], Mapping[str, Any]]) -> FeedUpdate:
    lines = (" ".join((digest, *parts)) for digest, parts in zip(feed.digests, fingerprints, strict=False))
    return FeedUpdate(feed.title, feed.site, fingerprints, row, "\n".join(lines))


def _misread(old: list[Fingerprint], new: list[Fingerprint]) -> Iterator[tuple[int, Fingerprint]]:
    """An entry that was misread, and has no GUID or link, can only be told by its place beside the unchanged ones."""
    matcher = SequenceMatcher(None, [each[:3] for each in old], [each[:3] for each in new], autojunk=False)
    for change, old_start, old_end, start, end in matcher.get_opcodes():
        if change == "replace" and (start > 0 or end < len(new)):
            step = 1 if start > 0 else -1  # New entries come at the top, so there the pairs are made from below.
            for at, was in zip(range(start, end)[::step], old[old_start:old_end][::step], strict=False):
                if not (was.guid or was.url or new[at].guid or new[at].url):
                    yield at, was
