"""The revisions that tell caches what has changed."""

from dataclasses import dataclass, field
from typing import Any

from graphrec.store.database import Database


@dataclass(frozen=True, slots=True)
class Revisions:
    """Tokens that writes replace. A cache keyed by one is never stale."""

    ontology: str
    names: str  # also replaced by the concepts that population adds, which leave the hierarchy alone
    items: str
    user: str | None
    item_count: int
    user_count: int
    changed_count: int  # of what waits to be annotated
    serial: int  # rises by one for each item whose annotations are written
    lineage: str  # replaced when the nodes are, as by a restore
    feedback_count: int = field(compare=False)  # of all users, whose feedback leaves each other's models alone
    languages: tuple[str, ...] = ()  # other than English, that the graph has items in
    weights: dict[str, float] = field(default_factory=dict, compare=False)  # fitted to this graph's feedback

    @classmethod
    def of(cls, row: dict[str, Any]) -> Revisions:
        row["languages"], row["weights"] = tuple(row["languages"]), dict(row["weights"])
        return cls(**row)


def current_revisions(database: Database, user: str | None = None) -> Revisions:
    return Revisions.of(database.read("graph/revisions", user=user or "")[0]["revisions"])
