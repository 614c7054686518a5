"""How much has been written about concepts, as far as one user may know."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from graphrec.model import Step
from graphrec.store.retrieval import View

EPOCH = date(1970, 1, 1)
TOPICAL_ITEMS = 300


class Names(NamedTuple):
    """The first concepts of a list, and its whole length."""

    first: list[Step]
    total: int


class Period(NamedTuple):
    """Whole days in UTC, with both ends."""

    since: date
    until: date


ALWAYS = Period(date.min, date.max)


class Subject(NamedTuple):
    """Some concepts. Of a broad subject only the items from `since` on are looked at, which are among `nodes`."""

    concepts: Mapping[str, float]
    nodes: list[int] | None = None
    since: date | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        return {"concepts": self.concepts, "nodes": self.nodes}


class Shared(NamedTuple):
    uri: str
    label: str
    kind: str
    items: list[int]  # in each of the periods that were asked for


def days(view: View, subject: Subject) -> Counter[date]:
    """How many items are about the subject, by day. Muted ones count."""
    found = view.database.read("coverage/days", **subject.parameters, **view.parameters)[0]["days"]
    counts = {EPOCH + timedelta(day): items for day, items in found}
    return Counter({day: items for day, items in counts.items() if day >= (subject.since or day)})


def newest(
    view: View, subject: Subject, limit: int, period: Period = ALWAYS, together: str | None = None
) -> dict[str, int]:
    """The ids of the newest items about the subject, with Neo4j's numbers for them."""
    asked = subject.parameters | {"limit": limit, "period": _numbered(period), "together": together}
    return dict(view.database.read("coverage/newest", **asked, **view.parameters)[0]["items"])


def shared(view: View, subject: Subject, *periods: Period) -> list[Shared]:
    """What else the items about the subject are about. Muted ones count."""
    asked = subject.parameters | {"periods": [_numbered(period) for period in periods]}
    return [Shared(*row) for row in view.database.read("coverage/shared", **asked, **view.parameters)[0]["concepts"]]


def topical(view: View, limit: int) -> list[Step]:
    """What the newest items are most about."""
    rows = view.database.read("coverage/topical", sample=TOPICAL_ITEMS, limit=limit, **view.parameters)
    return [Step(*row) for row in rows]


def names(view: View, ontology: str, limit: int) -> Names:
    first, total = view.database.read("coverage/names", name=ontology, limit=limit, **view.parameters)[0]
    return Names([Step(*pair) for pair in first], total)


def _numbered(period: Period) -> list[int]:
    return [(day - EPOCH).days for day in period]
