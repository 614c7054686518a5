"""`user.undo`: reads what a change is about to replace, and gives the writes that put it back exactly."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from graphrec.store.database import Database
from graphrec.store.revisions import current_revisions
from graphrec.store.rows import batched

BATCH = 10_000


class Step(NamedTuple):
    """A query of cypher/ that is safe to repeat. It also gets `$user`, and may count as `lost` what it cannot find."""

    query: str
    parameters: Mapping[str, Any]


class Undo:
    """Ask for a snapshot before a change, and call it afterwards for the steps that `apply` takes."""

    def __init__(self, database: Database, user: str) -> None:
        self._database, self._user = database, user

    def apply(self, steps: Iterable[Step]) -> bool:
        """Whether everything could be put back."""
        rows = [row for query, given in steps for row in self._database.write(query, user=self._user, **given)]
        return not any(row.get("lost") for row in rows)

    def edges(self, *types: str, item: str | None = None) -> Callable[[], list[Step]]:
        """A snapshot of the user's edges of some types, to one item or to anything. Only what changes is put back."""

        def read() -> list[dict[str, Any]]:
            return [dict(row) for row in self._database.read("undo/edges", user=self._user, types=types, item=item)]

        def steps() -> list[Step]:
            after = read()
            added = [edge for edge in after if edge not in before]
            removed = [edge for edge in before if edge not in after]
            return [Step("undo/restore_edges", {"added": added, "removed": removed})] if added or removed else []

        before = read()
        return steps

    def rules(self) -> Callable[[str], list[Step]]:
        """A snapshot of the user's rules. Call it with the id of the one that was added or removed."""
        before = {row["id"]: row["properties"] for row in self._database.read("undo/rules", user=self._user)}
        return lambda rule: [
            Step("undo/restore_rule", {"rule": before[rule]})
            if rule in before
            else Step("rules/change", {"ids": [rule], "properties": {"own": False, "enabled": True}})
        ]

    def annotation(self, item: str, concept: str) -> Callable[[], list[Step]]:
        """A snapshot of whether an item is about a concept."""
        edges = [dict(row) for row in self._database.read("undo/annotation", item=item, concept=concept)]
        return lambda: [Step("undo/restore_annotation", {"item": item, "concept": concept, "edges": edges})]

    def marked_read(self, ids: Iterable[str]) -> list[Step]:
        """Items that are marked as read are too many for a snapshot, so give those that changed."""
        return [Step("inbox/unmark", {"mark": "READ", "ids": batch, "tag": None}) for batch in batched(ids, BATCH)]

    def revision(self) -> str:
        """A text that changes whenever the user's data or an ontology does."""
        revisions = current_revisions(self._database, self._user)
        return f"{revisions.user} {revisions.ontology}"
