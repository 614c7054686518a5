"""Sends what is due.

There is no queue. Each alert keeps the serial number of the last item that it has dealt with, and passes it only once
the messages have gone. So a retry, after a restart too, finds the same stories, less those read or muted meanwhile.
"""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from datetime import datetime
from functools import partial

from graphrec import checks
from graphrec.alerts import messages, schedule
from graphrec.alerts.addresses import Addresses
from graphrec.alerts.matches import new_matches
from graphrec.alerts.messages import Match, Message
from graphrec.background import attempt
from graphrec.engine import Engine
from graphrec.errors import FetchError
from graphrec.store import alerts as store
from graphrec.store.alerts import StoredAlert, StoredTarget

log = logging.getLogger(__name__)

MAX_SINGLE = 3  # stories that come together and still get a message each
THREADS = 4  # so that one slow service does not hold up everyone


def send_due(engine: Engine, at: datetime | None = None) -> None:
    """For all users, except those whom another process is sending to."""

    def send(user: str) -> None:
        with engine.leases.hold_if_free(_lease(user)) as held:
            if held:
                Delivery(engine, user, checks.instant(at)).run()

    serial, targets = store.targets(engine.database)
    users = {target.user for target in targets if _due(target, serial, checks.instant(at))}
    with ThreadPoolExecutor(THREADS, thread_name_prefix="alerts") as pool:
        for user in users:
            pool.submit(attempt, "sending alerts", partial(send, user))


def sending_to(engine: Engine, user: str) -> AbstractContextManager[None]:
    """Wait until no other process or thread sends to this user."""
    return engine.leases.hold(_lease(user))


def _lease(user: str) -> str:
    return f"alerts of {user}"


def _due(target: StoredTarget, serial: int, now: datetime) -> list[StoredAlert]:
    """Those that alert at once come first."""
    if target.retry and target.retry > now:
        return []
    due = (one for one in target.alerts if schedule.is_due(one, now) and (one.serial < serial or one.hour is not None))
    return sorted(due, key=lambda alert: alert.hour is not None)


class Delivery:
    """One round for one user, whose lease must be held."""

    def __init__(self, engine: Engine, user: str, now: datetime) -> None:
        self._engine, self._database, self._user, self._now = engine, engine.database, user, now
        self._addresses = Addresses(engine.home, engine.settings)
        self._sent = 0

    def run(self) -> int:
        """Returns how many stories were sent."""
        serial, targets = store.targets(self._database, self._user)
        for target in targets:
            if (alerts := _due(target, serial, self._now)) and not self._engine.background.closing:
                self._serve(target, alerts, serial)
        return self._sent

    def _serve(self, target: StoredTarget, alerts: list[StoredAlert], serial: int) -> None:
        database, user, now = self._database, self._user, self._now
        found = new_matches(self._engine.ranker.user(user), alerts, serial, now)
        waiting = len(found)
        try:
            for message, told in self._messages(found):
                self._addresses.send(target.sealed, message)
                store.record_sent(database, user, target.name, ((one.reports, one.reason) for one in told), now)
                self._sent += len(told)
                waiting -= len(told)
        except FetchError as error:
            log.warning("An alert for %r could not be sent. %s", user, error)
            retry = schedule.retry_time(target.failures, now)
            store.record_failure(database, user, target.name, str(error), waiting, retry)
        else:
            store.advance(database, user, target.name, [alert.id for alert in alerts], serial, now)

    def _messages(self, found: list[Match]) -> Iterator[tuple[Message, list[Match]]]:
        base_url = self._engine.settings.base_url
        at_once = [match for match in found if match.alert.hour is None]
        if len(at_once) > MAX_SINGLE:
            yield messages.digest(at_once, base_url, daily=False), at_once
        else:
            yield from ((messages.single(match, base_url), [match]) for match in at_once)
        if daily := [match for match in found if match.alert.hour is not None]:
            yield messages.digest(daily, base_url, daily=True), daily
