"""When to ask a feed again, and what to remember of the last answer. Each outcome is a set of the feed's properties."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any

from graphrec.errors import GraphrecError
from graphrec.sources.documents import Document
from graphrec.sources.fetch import StatusError, retry_time

LONGEST_WAIT = timedelta(days=1)
USUAL_PAUSE = timedelta(minutes=1)  # after a 429 that does not say how long

_MAX_AGE = re.compile(r'(?:^|,)\s*max-age="?(\d{1,12})', re.IGNORECASE | re.ASCII)
_NO_CACHE = re.compile(r"(?:^|,)\s*no-(?:cache|store)\s*(?:,|$)", re.IGNORECASE)

type Outcome = dict[str, Any]


def body_digest(document: Document) -> str:
    """Tells that nothing changed, when a server sends no validators or ignores them."""
    return blake2b(document.body, digest_size=10).hexdigest()


def interval(recent: Sequence[int], shortest: timedelta, now: datetime) -> timedelta:
    """Half the mean gap between the latest items. The silence since the last one counts too."""
    gap = (now.timestamp() - min(recent)) / len(recent) if recent else 0
    return max(shortest, min(timedelta(seconds=gap / 2), LONGEST_WAIT))


def succeeded(
    document: Document, recent: Sequence[int], shortest: timedelta, now: datetime, max_age: int = 0
) -> Outcome:
    """`max_age` is that of the last answer."""
    headers = document.headers
    sent = {"etag": headers.get("etag"), "last_modified": headers.get("last-modified")}
    repeated = {name: value for name, value in sent.items() if value}  # A 304 need not repeat them, or Cache-Control.
    version: Outcome = repeated if document.unchanged else {**sent, "_digest": body_digest(document)}
    if "cache-control" in headers or not document.unchanged:
        max_age = _max_age(headers.get("cache-control", ""))
    age = int(headers["age"]) if re.fullmatch("[0-9]{1,12}", headers.get("age", "")) else 0
    fresh = min(timedelta(seconds=max_age - age), LONGEST_WAIT)
    timing = {"due": now + max(interval(recent, shortest, now), fresh), "_max_age": max_age, "_turn": now.timestamp()}
    return {**version, **timing, "error": None, "failures": None, "gone": None, "retry_after": None}


def failed(error: GraphrecError, failures: int, shortest: timedelta, now: datetime) -> Outcome:
    """`failures` is how many came before this one. Each doubles the wait."""
    due = now + max(shortest, min(shortest * 2 ** min(failures, 12), LONGEST_WAIT))
    outcome = {"due": due, "error": str(error), "failures": failures + 1}
    # A feed that met its host's limit goes first next time. But if that fails too, it must not keep the others back.
    if failures % 2 or not pause_asked(error, now):
        outcome["_turn"] = now.timestamp()
    if isinstance(error, StatusError):
        if error.status == 410:
            return {**outcome, "gone": True, "due": None}
        if asked := retry_time(error.retry_after, now):
            return {**outcome, "retry_after": asked, "due": max(due, asked)}
    return outcome


def pause_asked(error: GraphrecError, now: datetime) -> datetime | None:
    """Until when the whole host is to be left alone, if the answer asks for that."""
    if not isinstance(error, StatusError):
        return None
    if asked := retry_time(error.retry_after, now):
        return min(asked, now + LONGEST_WAIT)
    return now + USUAL_PAUSE if error.status == 429 else None


def _max_age(cache_control: str) -> int:
    """For how many seconds an answer stays fresh. Of directives that conflict, the strictest counts (RFC 9111)."""
    found = _MAX_AGE.search(cache_control)
    return int(found[1]) if found and not _NO_CACHE.search(cache_control) else 0
