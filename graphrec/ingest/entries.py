"""Stores one reading of a feed."""

from dataclasses import replace
from typing import NamedTuple

from graphrec.ingest.identity import Fingerprint, clues, identify, possible_ids
from graphrec.ingest.readings import Reading, reading_of
from graphrec.model import Feed, Report
from graphrec.store import feeds, items
from graphrec.store.database import Database
from graphrec.store.rows import batched

BATCH = 2000
REMEMBERED = 1000  # purged entries that a feed no longer lists, in case it lists them again


class Stored(NamedTuple):
    report: Report
    ids: list[str]  # one for each entry
    recent: list[int]  # when the feed's latest items appeared, in Unix time


def store_entries(database: Database, url: str, feed: Feed) -> Stored:
    """Store a feed that is no document, and need not be there yet."""
    feeds.create(database, url)
    return store_reading(database, url, reading_of(feed))


def store_reading(database: Database, url: str, reading: Reading) -> Stored:
    """Store the entries that are new or edited. An entry that was purged stays gone."""
    listed = [mark.fingerprint for mark in reading.marks]
    marks, lines = feeds.known(database, url, clues(listed), possible_ids(url, listed))
    purged = {line.split(" ", 3)[3]: line for line in lines}
    known = {item: Fingerprint(*mark[:3]) for item, mark in marks.items()}
    known |= {item: Fingerprint(*line.split(" ")[:3]) for item, line in purged.items()}
    ids = identify(url, listed, known)
    positions = {item: position for position, item in reversed(list(enumerate(ids)))}
    # An entry is compared with its last version and not with the item, which may hold the article's full text.
    wanted = {item: reading.marks[position] for item, position in positions.items() if item not in purged}
    changed = [item for item, mark in wanted.items() if marks.get(item, [])[3:] != [mark.version]]
    for batch in batched(changed, BATCH):
        items.save(database, [replace(reading.entry(positions[item]), id=item) for item in batch], url, wanted)
    unlisted = [line for item, line in purged.items() if item not in positions]
    about = {"title": reading.title, "site": reading.site, "_listing": reading.listing}
    recent = feeds.stored(database, url, about, list(wanted), forgotten=unlisted[:-REMEMBERED])
    added = len(wanted.keys() - marks.keys())
    return Stored(Report(added, len(changed) - added, len(ids) - len(changed)), ids, recent)
