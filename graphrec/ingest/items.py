"""Imports items that come with their own ids."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import fields, replace

from graphrec.errors import InputError
from graphrec.model import Item, Report, Skip
from graphrec.runtime.progress import progress
from graphrec.store import items
from graphrec.store.database import Database
from graphrec.store.rows import batched
from graphrec.words import stems

BATCH = 1000
MIN_SHARED_WORDS = 0.2  # of the shorter text, for an item to be a new version of another
MIN_WORDS = 8  # with fewer, a single text that shares none may just have been reworded


def import_items(database: Database, source: Iterable[Item], report: Report, *, overwrite: bool = False) -> None:
    """Store items, once the whole source has been read and found not to clash with what is stored."""
    from graphrec.sources.streams import Spool

    spool = Spool(_without_id_clashes(source, report))
    if not overwrite:
        _check(database, spool)
    with progress("Storing items", spool.length) as advance:
        for batch in batched(spool, BATCH):
            _store(database, batch, report)
            advance(len(batch))


def _without_id_clashes(source: Iterable[Item], report: Report) -> Iterator[Item]:
    """A later row may update an earlier one with its id, but not replace it with something else."""
    import sqlite3

    from graphrec.sources.streams import scratch_space

    with closing(sqlite3.connect("")) as seen:  # A database without a name spills into a temporary file.
        seen.execute("CREATE TABLE seen (id TEXT PRIMARY KEY, title TEXT, url TEXT)")
        for item in source:
            key = ascii(item.id)
            with scratch_space(sqlite3.OperationalError):
                earlier = seen.execute("SELECT title, url FROM seen WHERE id = ?", [key]).fetchone()
                if earlier and _is_unrelated(Item(item.id, earlier[0], url=earlier[1]), item):
                    report.skipped.append(Skip(f"id {item.id!r}", f"an earlier row gives it to {earlier[0][:40]!r}"))
                    continue
                seen.execute("REPLACE INTO seen VALUES (?, ?, ?)", [key, item.title, item.url])
            yield item


def _check(database: Database, source: Iterable[Item]) -> None:
    """Refuse an import that would replace most of the stored items that it names with unrelated ones."""
    known = clashes = 0
    for batch in batched(source, BATCH):
        stored = items.by_id(database, {item.id for item in batch})
        known += len(stored)
        for item in batch:
            if _is_unrelated(stored.get(item.id), item):
                clashes, example = clashes + 1, (stored[item.id], item)
    if 2 * clashes > known:
        _refuse(clashes, *example)


def _store(database: Database, batch: list[Item], report: Report) -> None:
    stored = items.by_id(database, {item.id for item in batch})
    latest = dict(stored)
    for item in batch:
        latest[item.id] = _updated(latest[item.id], item) if item.id in latest else item
    changed = [item for item in latest.values() if item != stored.get(item.id)]
    items.save(database, changed)
    added = len(latest) - len(stored)
    report.added += added
    report.updated += len(changed) - added
    report.unchanged += len(batch) - len(changed)


def _updated(old: Item, new: Item) -> Item:
    """A row that leaves a field out does not erase it."""
    given = {field.name: value for field in fields(Item) if (value := getattr(new, field.name))}
    given["properties"] = {**old.properties, **new.properties}
    if new.content and new.content != old.content:
        given["html"] = new.html
    return replace(old, **given)


def _words(item: Item) -> set[str]:
    return set(stems(f"{item.title} {item.summary or item.content[:1000]}"))


def _is_unrelated(old: Item | None, new: Item) -> bool:
    if old is None or old.title == new.title != "" or (old.url and old.url == new.url):
        return False
    before, after = _words(old), _words(_updated(old, new))
    return len(before & after) < MIN_SHARED_WORDS * min(len(before), len(after))


def _refuse(clashes: int, old: Item, new: Item) -> None:
    if clashes > 1 or min(len(_words(old)), len(_words(new))) >= MIN_WORDS:
        raise InputError(
            f"This import would replace {clashes:,} stored items with unrelated ones (id {old.id!r}: "
            f"{old.title[:40]!r} with {new.title[:40]!r}), so nothing was imported. "
            "Give a prefix to keep both, or ask to overwrite them."
        )
