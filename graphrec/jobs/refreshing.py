"""One round: read the feeds, and purge what is past its time."""

from datetime import UTC, datetime, timedelta
from threading import Event

from graphrec.engine import Engine
from graphrec.feeds.refresh import Refresh
from graphrec.model import Report
from graphrec.store import feeds

LEASE = "refreshing"


def refresh(engine: Engine, *, due: bool = False, stopping: Event | None = None) -> Report:
    """Read every feed, or those that are `due`. Rounds take turns."""
    with engine.leases.hold(LEASE):
        listed = feeds.due(engine.database, only_due=due)
        report = Refresh(engine.feeds, listed).run(stopping)
        if (days := engine.settings.retention_days) and (listed or not due):
            feeds.purge(engine.database, datetime.now(UTC) - timedelta(days=days))
    return report
