"""`user.alerts`: messages about new stories, at once or in a daily briefing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from graphrec import checks
from graphrec.alerts import editing, messages
from graphrec.alerts.addresses import Addresses
from graphrec.alerts.delivery import Delivery, sending_to
from graphrec.alerts.editing import zones
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Item
from graphrec.public.base import UserScoped
from graphrec.query.syntax import quoted
from graphrec.ranking.candidates import checked_limit
from graphrec.ranking.selection import Selected, selected
from graphrec.store import alerts as store
from graphrec.store.alerts import StoredTarget

__all__ = ["Alert", "Alerts", "Sent", "Target", "quoted", "zones"]


@dataclass(frozen=True, slots=True)
class Alert:
    """`text` is what the user gave, and `expression` what it was taken to mean. With no `hour`, it is sent at once."""

    id: str
    text: str
    expression: str
    target: str
    hour: int | None
    zone: str | None


@dataclass(frozen=True, slots=True)
class Target:
    """Where alerts go. It has no `service` while it lacks an address. The `error` is that of its last message."""

    name: str
    service: str | None
    error: str | None
    waiting: int  # stories that it failed to get
    retry: datetime | None


@dataclass(frozen=True, slots=True)
class Sent:
    item: Item
    target: str
    reason: str
    at: datetime


class Alerts(UserScoped[str]):
    def add_target(self, name: str, address: str, *, trusted: bool = True) -> Target:
        """Name an Apprise address, or replace that of a target. Pass `trusted=False` for one from anyone else."""
        name = editing.target_name(name, self._targets())
        with sending_to(self._engine, self._user):
            store.save_target(self._database, self._user, name, *self._addresses.seal(address, trusted=trusted))
        return next(target for target in self.targets() if target.name == name)

    def remove_target(self, name: str) -> None:
        """Forget its address, and end its alerts."""
        store.remove_target(self._database, self._user, self._target(name).name)

    def targets(self) -> Sequence[Target]:
        return [Target(one.name, one.service, one.error, one.waiting, one.retry) for one in self._targets()]

    def test(self, target: str | None = None) -> None:
        """Send a test message. If that fails, the error says why."""
        with sending_to(self._engine, self._user):
            self._addresses.send((stored := self._target(target)).sealed, messages.TEST)
            store.record_sent(self._database, self._user, stored.name, [], checks.instant(None))

    def add(self, text: str, target: str | None = None, hour: int | None = None, zone: str | None = None) -> Alert:
        """Alert on an expression or a followed interest: at once, or daily at an `hour` in a time `zone`.

        The only target need not be named. Adding an alert again changes its time.
        """
        if zone and hour is None:
            raise InputError("A time zone is for a daily briefing. Give its hour too.")
        zone = None if hour is None else zone or self.zone()
        saved = editing.save_alert(self._reader(), text, self._target(target).name, hour, zone)
        return next(alert for alert in self.list() if alert.id == saved)

    def preview(self, text: str, limit: int = 5) -> Selected:
        """The stored items that such an alert would select. Stores nothing."""
        reader = self._reader()
        return selected(reader, editing.meaning(reader, text)[1], checked_limit(limit))

    def remove(self, alert: str) -> None:
        """End the alert with this id, or all those with this text."""
        name = checks.short_text(alert, "An alert")
        if not (found := [one.id for one in self.list() if name in (one.id, one.text)]):
            raise NotFoundError(f"{self._user} has no alert {name[:100]!r}. The list shows those there are.")
        store.remove(self._database, self._user, found)

    def zone(self) -> str:
        """The time zone of the user's other briefings, or else of this machine."""
        from tzlocal import get_localzone_name

        return next((alert.zone for alert in self.list() if alert.zone), None) or get_localzone_name() or "UTC"

    def send(self, at: datetime | None = None) -> int:
        """Send what is due, without waiting for the retry of a target that failed. Returns how many stories went."""
        with sending_to(self._engine, self._user):
            store.retry_now(self._database, self._user)
            return Delivery(self._engine, self._user, checks.instant(at)).run()

    def sent(self, limit: int = 20) -> Sequence[Sent]:
        """The stories that were sent in the last 30 days, latest first."""
        found = store.sent(self._database, self._user, checked_limit(limit))
        cards = self._reader().corpus.cards((one.ref for one in found), self._user)
        return [Sent(cards[item], target, reason, at) for (item, _), target, reason, at in found if item in cards]

    def list(self) -> Sequence[Alert]:
        stored = (alert for target in self._targets() for alert in target.alerts)
        return [Alert(one.id, one.text, one.expression, one.target, one.hour, one.zone) for one in stored]

    @property
    def _addresses(self) -> Addresses:
        return Addresses(self._engine.home, self._engine.settings)

    def _targets(self) -> Sequence[StoredTarget]:
        return store.targets(self._database, self._user)[1]

    def _target(self, name: str | None) -> StoredTarget:
        """No message repeats the name, in case an address was given in its place."""
        if not (targets := self._targets()):
            raise NotFoundError(f"{self._user} has nowhere to send alerts. Add a target first.")
        if len(found := [one for one in targets if name in (None, one.name)]) != 1:
            raise NotFoundError(f"Name one of the targets of {self._user}: {', '.join(one.name for one in targets)}.")
        return found[0]
