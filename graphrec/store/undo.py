"""Reads what an act is about to replace, and gives the writes that put it back exactly."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from graphrec.store.database import Database
from graphrec.store.rows import batched

BATCH = 10_000


class Step(NamedTuple):
    """A query of cypher/ that is safe to repeat. It also gets `$user`, and may count as `lost` what it cannot find."""

    query: str
    parameters: Mapping[str, Any]


def apply(database: Database, user: str, steps: Iterable[Step]) -> bool:
    """Whether everything could be put back."""
    rows = [row for query, parameters in steps for row in database.write(query, user=user, **parameters)]
    return not any(row.get("lost") for row in rows)


class EdgeSnapshot:
    """A user's edges of some types, to one item or to any items, concepts, feeds and phrases."""

    def __init__(self, database: Database, user: str, *types: str, item: str | None = None) -> None:
        self._database, self._scope = database, {"user": user, "types": types, "item": item}
        self._before = self._read()

    def reversal(self) -> list[Step]:
        """Takes back what has changed since the snapshot, and leaves all other edges alone."""
        after = self._read()
        added = [edge for edge in after if edge not in self._before]
        removed = [edge for edge in self._before if edge not in after]
        return [Step("undo/restore_edges", {"added": added, "removed": removed})] if added or removed else []

    def _read(self) -> list[dict[str, Any]]:
        return [dict(row) for row in self._database.read("undo/edges", **self._scope)]


class RuleSnapshot:
    def __init__(self, database: Database, user: str) -> None:
        self._before = {row["id"]: row["properties"] for row in database.read("undo/rules", user=user)}

    def reversal(self, rule: str) -> list[Step]:
        if before := self._before.get(rule):
            return [Step("undo/restore_rule", {"rule": before})]
        return [Step("rules/change", {"ids": [rule], "properties": {"own": False, "enabled": True}})]


def restoring_annotation(database: Database, item: str, concept: str) -> list[Step]:
    """Ask before the correction is made."""
    edges = [dict(row) for row in database.read("undo/annotation", item=item, concept=concept)]
    return [Step("undo/restore_annotation", {"item": item, "concept": concept, "edges": edges})]


def marking_unread(ids: Iterable[str]) -> list[Step]:
    """Read marks are too many for a snapshot, and have no properties."""
    return [Step("inbox/unmark", {"mark": "READ", "ids": batch, "tag": None}) for batch in batched(ids, BATCH)]
