"""How much has been written about concepts, as far as one user may know."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from graphrec.model import Step
from graphrec.store.retrieval import View

EPOCH = date(1970, 1, 1)
TOPICAL_ITEMS = 300


class Names(NamedTuple):
    """The first concepts of a list, and its whole length."""

    first: list[Step]
    total: int


def days(view: View, concepts: Mapping[str, float]) -> Counter[date]:
    """How many items are about any of the concepts, by day. Muted ones count."""
    found = view.database.read("coverage/days", concepts=concepts, **view.parameters)[0]["days"]
    return Counter({EPOCH + timedelta(day): items for day, items in found})


def newest(view: View, concepts: Mapping[str, float], limit: int) -> list[str]:
    """The ids of the newest items about any of the concepts."""
    return list(view.database.read("coverage/newest", concepts=concepts, limit=limit, **view.parameters)[0]["ids"])


def topical(view: View, limit: int) -> list[Step]:
    """What the newest items are most about."""
    rows = view.database.read("coverage/topical", sample=TOPICAL_ITEMS, limit=limit, **view.parameters)
    return [Step(*row) for row in rows]


def names(view: View, ontology: str, limit: int) -> Names:
    first, total = view.database.read("coverage/names", name=ontology, limit=limit, **view.parameters)[0]
    return Names([Step(*pair) for pair in first], total)
