"""When to ask a feed again, and what to remember of the last answer. Each outcome is a set of the feed's properties."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from hashlib import blake2b
from typing import Any

from graphrec.errors import GraphrecError
from graphrec.sources.documents import Document
from graphrec.sources.fetch import StatusError

LONGEST_WAIT = timedelta(days=1)
LONGEST_RETRY_AFTER = timedelta(days=7)

type Outcome = dict[str, Any]


def body_digest(document: Document) -> str:
    """Tells that nothing changed, when a server sends no validators or ignores them."""
    return blake2b(document.body, digest_size=10).hexdigest()


def interval(recent: Sequence[int], shortest: timedelta, now: datetime) -> timedelta:
    """Half the mean gap between the latest items. The silence since the last one counts too."""
    gap = (now.timestamp() - min(recent)) / len(recent) if recent else 0
    return max(shortest, min(timedelta(seconds=gap / 2), LONGEST_WAIT))


def succeeded(document: Document, recent: Sequence[int], shortest: timedelta, now: datetime) -> Outcome:
    sent = {"etag": document.headers.get("etag"), "last_modified": document.headers.get("last-modified")}
    repeated = {name: value for name, value in sent.items() if value}  # A 304 need not repeat them.
    version: Outcome = repeated if document.unchanged else {**sent, "_digest": body_digest(document)}
    due = now + interval(recent, shortest, now)
    return {**version, "due": due, "error": None, "failures": None, "gone": None, "retry_after": None}


def failed(error: GraphrecError, failures: int, shortest: timedelta, now: datetime) -> Outcome:
    """`failures` is how many came before this one. Each doubles the wait."""
    due = now + max(shortest, min(shortest * 2 ** min(failures, 12), LONGEST_WAIT))
    outcome = {"due": due, "error": str(error), "failures": failures + 1}
    if isinstance(error, StatusError):
        if error.status == 410:
            return {**outcome, "gone": True, "due": None}
        if asked := _retry_after(error.retry_after or "", now):
            return {**outcome, "retry_after": asked, "due": max(due, asked)}
    return outcome


def _retry_after(header: str, now: datetime) -> datetime | None:
    """RFC 9110 allows seconds or a date."""
    with suppress(ValueError, OverflowError):
        if header.strip().isdigit():
            return now + timedelta(seconds=min(int(header), LONGEST_RETRY_AFTER.total_seconds()))
        moment = parsedate_to_datetime(header)
        return min(moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC), now + LONGEST_RETRY_AFTER)
    return None
