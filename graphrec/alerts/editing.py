"""Checks and stores an alert, whether a user asks for it or a profile file holds it."""

from collections.abc import Sequence
from functools import cache
from zoneinfo import available_timezones

from graphrec import checks
from graphrec.errors import InputError
from graphrec.models.cache import UserLoader
from graphrec.ranking.selection import resolved
from graphrec.store import alerts as store
from graphrec.store.alerts import StoredTarget
from graphrec.store.rows import digest

MAX_ALERTS, MAX_TARGETS = 100, 20  # of one user


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def target_name(name: str, targets: Sequence[StoredTarget]) -> str:
    """The name, if a target can have it beside these."""
    if "://" in checks.text(name, "A target's name"):
        raise InputError("A target's name is shown on pages, so it cannot be an address. Use a word such as Phone.")
    name = checks.short_text(name, "A target's name", 100)
    if len({name, *(target.name for target in targets)}) > MAX_TARGETS:
        raise InputError(f"A user can have {MAX_TARGETS} targets. Remove one.")
    return name


def save_alert(reader: UserLoader, text: str, target: str, hour: int | None, zone: str | None) -> str:
    """Returns its id. A target that is not there is made, without an address."""
    database, user = reader.corpus.database, checks.user_name(reader.name)
    targets = store.targets(database, user)[1]
    if hour is not None and (type(hour) is not int or hour not in range(24)):
        raise InputError(f"The hour of a briefing is a whole number from 0 to 23, not {repr(hour)[:60]}.")
    if hour is not None and zone not in zones():
        raise InputError(f"There is no time zone called {repr(zone)[:60]}. Give one such as Europe/Berlin.")
    text, expression = meaning(reader, text)
    alert = digest(target := target_name(target, targets), text)[:8]
    if len({alert, *(one.id for stored in targets for one in stored.alerts)}) > MAX_ALERTS:
        raise InputError(f"A user can have {MAX_ALERTS} alerts. Remove one, or join some with OR.")
    properties = {"text": text, "expression": expression, "hour": hour, "zone": None if hour is None else zone}
    store.save(database, user, target, alert, properties)
    return alert


def meaning(reader: UserLoader, text: str) -> tuple[str, str]:
    """What an alert is called, and its expression. To follow Swift is not to ask for all that has the word."""
    text = checks.short_text(text, "An alert")
    for interest in reader.history.interests:
        if interest.uri and not interest.learned and text in (interest.uri, interest.label):
            return interest.label, resolved(reader, interest.uri)
    return text, resolved(reader, text)
