"""Stores the entries of feeds as items. Several feeds take as few trips to Neo4j as one."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from graphrec.feeds import copies
from graphrec.feeds.entry_cache import FeedUpdate
from graphrec.feeds.identity import Fingerprint, identify, lookup_keys, possible_ids
from graphrec.model import Report
from graphrec.store import feeds, items
from graphrec.store.database import Database
from graphrec.store.feeds import FinishedUpdate, StoredFingerprints

# A small server has little memory for a transaction, and entries run from a line to a long article.
BATCH, BATCH_CHARACTERS = 1000, 4_000_000
REMEMBERED = 1000  # purged entries that a feed no longer lists, in case it lists them again

type _Row = tuple[dict[str, Any], str]  # with the address of its feed


class Stored(NamedTuple):
    report: Report
    ids: list[str]  # one for each entry
    recent: list[int]  # when the feed's latest items appeared, in Unix time


def store_updates(
    database: Database, updates: Mapping[str, FeedUpdate], privileged: Collection[str] = (), empty: Collection[str] = ()
) -> dict[str, Stored]:
    """Store the entries that are new or edited, by their feeds' addresses. An entry that was purged stays gone.

    The `privileged` feeds were fetched from a private host that an administrator allowed. The `empty` ones are known
    never to have had an entry.
    """
    sought = {
        url: [update.former.get(at, each) for at, each in enumerate(update.fingerprints)]
        for url, update in updates.items()
    }
    lookups = ((url, lookup_keys(each), possible_ids(url, each)) for url, each in sought.items() if url not in empty)
    known = dict.fromkeys(empty, StoredFingerprints({}, [])) | feeds.fingerprints(database, lookups)
    diffs = {url: _Diff(url, update, sought[url], known[url], url in privileged) for url, update in updates.items()}
    for batch in _batches(row for diff in diffs.values() for row in diff.changed_rows()):
        items.save_rows(database, batch)
    recent = feeds.finish_updates(database, (diff.finished for diff in diffs.values()))
    copies.replace_arrived(database, {url: diff.ids for url, diff in diffs.items()})
    return {url: Stored(diff.report, diff.ids, recent.get(url, [])) for url, diff in diffs.items()}


def _batches(rows: Iterable[_Row]) -> Iterator[list[_Row]]:
    batch, characters = [], 0
    for row in rows:
        batch.append(row)
        characters += sum(len(value) for value in row[0].values() if isinstance(value, str))
        if len(batch) == BATCH or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    yield batch


class _Diff:
    """How an update differs from what is stored of its feed."""

    def __init__(
        self, url: str, update: FeedUpdate, sought: list[Fingerprint], stored: StoredFingerprints, privileged: bool
    ) -> None:
        self._url, self._update = url, update
        purged = {line.split(" ", 3)[3]: line for line in stored.purged}
        known = {id: Fingerprint(*parts) for id, parts in stored.items.items()}
        self.ids = identify(url, sought, known | {id: Fingerprint(*line.split(" ")[:3]) for id, line in purged.items()})
        positions = {id: position for position, id in reversed(list(enumerate(self.ids)))}
        wanted = {id: position for id, position in positions.items() if id not in purged}
        self._changed = {
            id: position
            for id, position in wanted.items()
            if id not in known or known[id].version != update.fingerprints[position].version
        }
        added = len(wanted.keys() - known.keys())
        self.report = Report(added, len(self._changed) - added, len(self.ids) - len(self._changed))
        unlisted = [line for id, line in purged.items() if id not in positions]
        properties = {"title": update.title, "site": update.site, "_listing": update.cache}
        self.finished = FinishedUpdate(url, properties, list(wanted), unlisted[:-REMEMBERED], privileged)

    def changed_rows(self) -> Iterator[_Row]:
        for id, at in self._changed.items():
            yield {**self._update.row(at), "id": id, "_fingerprint": list(self._update.fingerprints[at])}, self._url
