"""When a daily briefing is due, and when a target that failed is tried again."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from graphrec.store.alerts import StoredAlert

FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)


def next_briefing(hour: int, zone: str, after: datetime) -> datetime:
    """On a day when the clocks skip this hour, it is the next. Where they repeat it, only the first counts."""
    today = after.astimezone(local := ZoneInfo(zone)).date()
    times = (datetime.combine(today + timedelta(days), time(hour), local).astimezone(UTC) for days in range(3))
    return next(moment for moment in times if moment > after)


def is_due(alert: StoredAlert, now: datetime) -> bool:
    return alert.hour is None or next_briefing(alert.hour, alert.zone or "UTC", alert.checked) <= now


def retry_time(failures: int, now: datetime) -> datetime:
    """After so many earlier failures in a row."""
    return now + min(FIRST_WAIT * (1 << min(failures, 10)), LONGEST_WAIT)
