"""One reading of a feed. Most of its entries are as they were last time, and those are not parsed again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from graphrec.feeds.identity import Fingerprint, fingerprint
from graphrec.model import Feed, Item
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed
from graphrec.sources.parts import Part, entry_parts, without
from graphrec.store.items import item_digest

# A migration puts this line before each listing when graphrec has come to read the same XML differently.
OUTDATED = "outdated\n"


class Mark(NamedTuple):
    """What is stored of an entry: how to recognise it, and how to tell that it was edited."""

    guid: str
    url: str
    text: str
    version: str

    @classmethod
    def of(cls, entry: Item) -> Mark:
        return cls(*fingerprint(entry), item_digest(entry))

    @property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(self.guid, self.url, self.text)


class Reading(NamedTuple):
    title: str
    site: str | None
    marks: list[Mark]
    entry: Callable[[int], Item]  # by its position
    listing: str | None  # for the next reading: a line for each entry, with the digest of its XML and then its mark
    former: Mapping[int, Fingerprint] = {}  # by position, what an older graphrec made of the same XML

    @property
    def fingerprints(self) -> list[Fingerprint]:
        """What each entry's item was stored under. An entry that was misread may now share no trait with it."""
        return [self.former.get(position, mark.fingerprint) for position, mark in enumerate(self.marks)]


def reading_of(feed: Feed, document: Document | None = None) -> Reading:
    """A feed that was parsed whole."""
    marks = list(map(Mark.of, feed.entries))
    parts = entry_parts(document) if document else []
    return Reading(feed.title, feed.site, marks, feed.entries.__getitem__, _listing(parts, marks))


def read_again(document: Document, listing: str | None) -> Reading:
    """Parse only the entries that the last reading's `listing` lacks."""
    lines = (listing or "").removeprefix(OUTDATED).splitlines()
    known = {digest: Mark(*mark) for digest, *mark in (line.split(" ") for line in lines)}
    parts, whole = entry_parts(document), cache(lambda: read_feed(document))
    if listing and listing.startswith(OUTDATED):
        reading = reading_of(whole(), document)
        former = {at: known[part.digest].fingerprint for at, part in enumerate(parts) if part.digest in known}
        return reading._replace(former=former) if reading.listing else reading
    fresh = [position for position, part in enumerate(parts) if part.digest not in known]
    if len(fresh) == len(parts):
        return reading_of(whole(), document)
    rest = without(document.body, ((part.start, part.end) for part in parts if part.digest in known))
    feed = read_feed(replace(document, body=rest))
    if len(feed.entries) != len(fresh):
        return reading_of(whole(), document)
    parsed = dict(zip(fresh, feed.entries, strict=True))
    marks = [known.get(part.digest) or Mark.of(parsed[position]) for position, part in enumerate(parts)]
    # An old entry is needed after all if its item has gone.
    return Reading(
        feed.title, feed.site, marks, lambda at: parsed.get(at) or whole().entries[at], _listing(parts, marks)
    )


def _listing(parts: list[Part], marks: list[Mark]) -> str | None:
    if len(parts) != len(marks):
        return None
    return "\n".join(" ".join((part.digest, *mark)) for part, mark in zip(parts, marks, strict=True))
