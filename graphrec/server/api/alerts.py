"""A user's alerts, and the targets that they go to."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from graphrec.public.alerts import Alert, Sent, Target
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import MAX_PAGE, Hour, Name, Page, Pagination, Text
from graphrec.server.state import account, user

api = Operations("alerts")


@dataclass
class Delivered:
    stories: int


@api.operation("GET", "/alerts")
def list_alerts(asked: Pagination) -> Page[Alert]:
    """The user's alerts."""
    return asked.of(user().alerts.list())


@api.operation("PUT", "/alerts")
def add_alert(text: Text, target: Name | None = None, hour: Hour | None = None, zone: Name | None = None) -> Alert:
    """Alert on an expression or a followed interest: at once, or daily at an hour in a time zone."""
    return user().alerts.add(text, target, hour, zone)


@api.operation("DELETE", "/alerts")
def remove_alert(alert: Text) -> None:
    """End the alert with this id, or all those with this text."""
    user().alerts.remove(alert)


@api.operation("POST", "/alerts/send")
def send_alerts() -> Delivered:
    """Send what is due, and try again what has failed."""
    return Delivered(user().alerts.send())


@api.operation("GET", "/alerts/sent")
def list_sent(asked: Pagination) -> Page[Sent]:
    """The stories that were sent lately, up to 1,000, latest first."""
    return asked.of(user().alerts.sent(MAX_PAGE))


@api.operation("GET", "/alerts/targets")
def list_targets(asked: Pagination) -> Page[Target]:
    """Where alerts go, and what has failed. Addresses are never given back."""
    return asked.of(user().alerts.targets())


@api.operation("PUT", "/alerts/targets")
def add_target(name: Name, address: Annotated[str, Field(min_length=1, max_length=2000)]) -> Target:
    """Name an Apprise address, or replace that of a target."""
    return user().alerts.add_target(name, address, trusted=account().admin)


@api.operation("DELETE", "/alerts/targets")
def remove_target(name: Name) -> None:
    """Remove a target, with its alerts."""
    user().alerts.remove_target(name)


@api.operation("POST", "/alerts/targets/test")
def test_target(name: Name) -> None:
    """Send a test message."""
    user().alerts.test(name)
