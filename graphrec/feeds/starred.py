"""Imports the items that a user starred in another reader."""

from datetime import UTC, datetime, timedelta

from graphrec.feeds.entries import store_updates
from graphrec.feeds.entry_cache import full_update
from graphrec.ingest.feedback import VERDICTS
from graphrec.model import Feed, Report, Skip
from graphrec.sources.documents import Document
from graphrec.sources.starred import read_starred
from graphrec.store import feeds
from graphrec.store.database import Database
from graphrec.store.rows import digest

# The likes are dated yesterday: their own dates would have faded from the profile, and now would make them a session.
AGE = timedelta(days=1)


def import_starred(database: Database, user: str, document: Document) -> Report:
    """The items become entries of a feed that is never fetched and has no other subscriber."""
    skipped: list[Skip] = []
    stars = read_starred(document, skipped)
    url = f"urn:graphrec:starred:{digest(user)}"
    feeds.create(database, {url: None})
    update = full_update(Feed(url, "Starred items", None, tuple(item for item, _ in stars)))
    report, ids, _ = store_updates(database, {url: update})[url]
    feeds.subscribe(database, user, [feeds.Wanted(url, url)])
    times = zip(ids, (time for _, time in stars), strict=True)
    feeds.star(database, user, times, VERDICTS["like"], datetime.now(UTC) - AGE)
    report.skipped = skipped
    return report
