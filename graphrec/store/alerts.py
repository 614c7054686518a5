"""Alerts, the targets that they go to, and what has been sent."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from graphrec.store.database import Database
from graphrec.store.retrieval import Ref
from graphrec.store.rows import native

REMEMBERED = timedelta(days=30)  # what was sent; no story gets new reports for so long


@dataclass(frozen=True, slots=True)
class StoredAlert:
    """With no `hour`, it is sent at once."""

    id: str
    text: str  # as the user gave it
    expression: str
    target: str
    hour: int | None
    zone: str | None
    checked: datetime  # when it last had nothing left to send
    serial: int = field(repr=False)  # of the last item that it has dealt with


@dataclass(frozen=True, slots=True)
class StoredTarget:
    alerts: list[StoredAlert]
    user: str
    name: str
    service: str | None
    sealed: str | None = field(repr=False)  # its address
    error: str | None
    failures: int
    waiting: int
    retry: datetime | None


class SentItem(NamedTuple):
    ref: Ref
    target: str
    reason: str
    at: datetime


def targets(database: Database, user: str | None = None) -> tuple[int, list[StoredTarget]]:
    """The serial number up to which items have their stories, and the targets of one user or of all."""
    serial, rows = database.read("alerts/targets", user=user)[0]
    return serial, [
        StoredTarget([StoredAlert(*map(native, alert)) for alert in alerts], *map(native, row)) for *row, alerts in rows
    ]


def save_target(database: Database, user: str, name: str, service: str, sealed: str) -> None:
    database.write("alerts/save_target", user=user, target=name, service=service, sealed=sealed)


def remove_target(database: Database, user: str, name: str) -> None:
    database.write("alerts/remove_target", user=user, target=name)


def save(database: Database, user: str, target: str, alert: str, properties: Mapping[str, Any]) -> None:
    database.write("alerts/save", user=user, target=target, alert=alert, properties=properties)


def remove(database: Database, user: str, alerts: Sequence[str]) -> None:
    database.write("alerts/remove", user=user, alerts=alerts)


def new_items(database: Database, user: str | None, alert: str, serial: int, oldest: datetime) -> list[str]:
    return list(database.read("alerts/new_items", user=user, alert=alert, serial=serial, oldest=oldest)[0]["ids"])


def record_sent(
    database: Database, user: str, target: str, stories: Iterable[tuple[Sequence[str], str]], now: datetime
) -> None:
    """Each story is the ids of its reports, and the reason that was given for the first."""
    database.write("alerts/record_sent", user=user, target=target, stories=list(stories), now=now, old=now - REMEMBERED)


def record_failure(database: Database, user: str, target: str, error: str, waiting: int, retry: datetime) -> None:
    database.write("alerts/record_failure", user=user, target=target, error=error, waiting=waiting, retry=retry)


def retry_now(database: Database, user: str) -> None:
    database.write("alerts/retry_now", user=user)


def advance(database: Database, user: str, target: str, alerts: Sequence[str], serial: int, now: datetime) -> None:
    database.write("alerts/advance", user=user, target=target, alerts=alerts, serial=serial, now=now)


def sent(database: Database, user: str, limit: int) -> list[SentItem]:
    rows = database.read("alerts/sent", user=user, section=None, limit=limit)
    return [SentItem((item, revision), target, reason, native(at)) for item, revision, target, reason, at in rows]
