"""Stores readings of feeds. Several take as few trips to Neo4j as one."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from graphrec.feeds import copies
from graphrec.feeds.identity import Fingerprint, clues, identify, possible_ids
from graphrec.feeds.readings import Reading, reading_of
from graphrec.model import Feed, Report
from graphrec.store import feeds, items
from graphrec.store.database import Database
from graphrec.store.feeds import Ended, Known
from graphrec.store.items import Entry
from graphrec.store.rows import batched

BATCH = 2000
GROUP = 16  # readings that may wait to be stored together
REMEMBERED = 1000  # purged entries that a feed no longer lists, in case it lists them again


class Stored(NamedTuple):
    report: Report
    ids: list[str]  # one for each entry
    recent: list[int]  # when the feed's latest items appeared, in Unix time


def store_entries(database: Database, url: str, feed: Feed) -> Stored:
    """Store a feed that is no document, and need not be there yet."""
    feeds.create(database, url)
    return store_readings(database, {url: reading_of(feed)})[url]


def store_readings(
    database: Database, readings: Mapping[str, Reading], privileged: Collection[str] = ()
) -> dict[str, Stored]:
    """Store the entries that are new or edited, by their feeds' addresses. An entry that was purged stays gone.

    The `privileged` feeds were fetched with an administrator's leave.
    """
    listed = {url: reading.fingerprints for url, reading in readings.items()}
    known = feeds.known(database, ((url, clues(marks), possible_ids(url, marks)) for url, marks in listed.items()))
    changes = {url: _Change(url, reading, known[url], url in privileged) for url, reading in readings.items()}
    for batch in batched((entry for change in changes.values() for entry in change.entries()), BATCH):
        items.save_entries(database, batch)
    recent = feeds.stored(database, (change.ended for change in changes.values()))
    copies.give_way(database, {url: change.ids for url, change in changes.items()})
    return {url: Stored(change.report, change.ids, recent.get(url, [])) for url, change in changes.items()}


class _Change:
    """How a reading differs from what is stored of its feed."""

    def __init__(self, url: str, reading: Reading, stored: Known, privileged: bool) -> None:
        self._url, self._reading = url, reading
        purged = {line.split(" ", 3)[3]: line for line in stored.purged}
        known = {item: Fingerprint(*mark[:3]) for item, mark in stored.marks.items()}
        known |= {item: Fingerprint(*line.split(" ")[:3]) for item, line in purged.items()}
        self.ids = identify(url, reading.fingerprints, known)
        positions = {item: position for position, item in reversed(list(enumerate(self.ids)))}
        wanted = {item: position for item, position in positions.items() if item not in purged}
        self._changed = {
            item: position
            for item, position in wanted.items()
            if stored.marks.get(item, [])[3:] != [reading.marks[position].version]
        }
        added = len(wanted.keys() - stored.marks.keys())
        self.report = Report(added, len(self._changed) - added, len(self.ids) - len(self._changed))
        unlisted = [line for item, line in purged.items() if item not in positions]
        about = {"title": reading.title, "site": reading.site, "_listing": reading.listing}
        self.ended = Ended(url, about, list(wanted), unlisted[:-REMEMBERED], privileged)

    def entries(self) -> Iterator[Entry]:
        for item, position in self._changed.items():
            yield Entry(replace(self._reading.entry(position), id=item), self._url, list(self._reading.marks[position]))
