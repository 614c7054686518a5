"""Imports ratings and events."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from graphrec.model import Event, Rating, Report, Skip
from graphrec.runtime.progress import progress
from graphrec.store import users
from graphrec.store.database import Database
from graphrec.store.rows import batched

BATCH = 50_000
VERDICTS = {"like": 10.0, "dislike": 1.0}
_LATEST = datetime.max.replace(tzinfo=UTC)


def import_feedback(database: Database, rows: Iterable[tuple[str, Rating | Event]], report: Report) -> None:
    """Store rows of feedback, each with its place in the source. Likes and dislikes are stored as ratings."""
    with progress("Storing feedback") as advance:
        for batch in batched(rows, BATCH):
            ratings: dict[str, list[tuple[str, Rating]]] = defaultdict(list)
            events: dict[str, list[tuple[str, Event]]] = defaultdict(list)
            for place, row in batch:
                if isinstance(row, Rating):
                    ratings[row.user].append((place, row))
                elif row.kind in VERDICTS:
                    ratings[row.user].append((place, Rating(row.user, row.item, VERDICTS[row.kind], row.time)))
                else:
                    events[row.user].append((place, row))
            for user, rated in ratings.items():
                advance(_store(database, users.rate, user, rated, report))
            for user, happened in events.items():
                advance(_store(database, users.record, user, happened, report))


def _store[T: (Rating, Event)](
    database: Database,
    write: Callable[[Database, str, Iterable[T]], list[tuple[str, str]]],
    user: str,
    rows: list[tuple[str, T]],
    report: Report,
) -> int:
    # Of several rows about one item the latest wins; among equals, the last in the source.
    ordered = sorted((row for _, row in rows), key=lambda row: row.time or _LATEST)
    latest = {(row.item, getattr(row, "kind", None)): row for row in ordered}
    outcomes = write(database, user, latest.values())
    for _, outcome in outcomes:
        report.count(outcome)
    known = {item for item, _ in outcomes}
    unknown = [
        Skip(place, f"there is no item with the id {row.item!r}") for place, row in rows if row.item not in known
    ]
    report.skipped += unknown
    report.unchanged += len(rows) - len(unknown) - len(outcomes)
    return len(rows)
