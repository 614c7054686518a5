"""The part of the graph that a reason rests on, for the reader to whom it was given.

A reason may come from an address that anyone wrote, so it only says where to look. What is shown comes from the graph.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from graphrec.errors import NotFoundError
from graphrec.model import Reason
from graphrec.store.explorer.results import STATES, Node, Relationship, Subgraph
from graphrec.store.retrieval import View
from graphrec.store.rows import native

FEEDBACK = 3  # items that show where an interest was learned
REPORTS = 12
NAMED_BY_REASON = "NAMED_BY_REASON"  # the one type of relationship here that is not stored


def path_of(view: View, item_id: str, reason: Reason) -> Subgraph:
    """A reason with no path of concepts has what its words name. Failing that, it has the item's surroundings."""

    def read(name: str, **parameters: Any) -> list[Any]:
        return view.database.read(f"reasons/{name}", id=item_id, **view.parameters, **parameters)

    if not (ends := read("ends", uris=[step.uri for step in reason.path])):
        raise NotFoundError(f"There is no item with the id {item_id!r}.")
    item, user, path = ends[0]
    # The labels of a path end the text. Before them, only words in quotes name anything.
    words = reason.text[: reason.text.rfind("”") + 1] if reason.path else reason.text
    named = [row for row in read("named", text=words) if _names(words, row["name"])]
    own = [route[0] for _, is_own, route in named if is_own]
    routes = {name: route for name, is_own, route in reversed(named) if not is_own and not path}
    ids = [*own, *path, *(node for route in routes.values() for node in route)]
    if ids and not own:
        ids += read("feedback", ids=path[:1] or ids, liked=reason.contribution >= 0, limit=FEEDBACK)[0]["ids"]
    ids = ids or read("surroundings", limit=REPORTS)[0]["ids"]
    nodes, links = read("subgraph", ids=list(dict.fromkeys([*user, *ids, item])))[0]
    relationships = [Relationship(id, type, start, end, _given(given)) for id, type, start, end, given in links]
    shown = {id for id, _, _ in nodes}
    # What ties these to the item, such as closeness in meaning, is worked out in ranking.
    target = path[0] if path else item
    for start in (one for one in own if one != target and {one, target} <= shown):
        relationships.append(Relationship(f"{start} {target}", NAMED_BY_REASON, start, target, {"reason": reason.text}))
    linked = {item, *(end for one in relationships for end in (one.start, one.end))}
    kept = [Node(id, _kinds(labels), _given(given)) for id, labels, given in nodes if id in linked or id not in user]
    return Subgraph(kept, relationships)


def _names(words: str, name: str) -> bool:
    """A name that is only a part of a quoted headline is not what the reason rests on."""
    if "“" in name or f"“{name}”" in words:
        return True
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", re.sub("“.*”", " ", words)))


def _kinds(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(label for label in labels if label not in STATES and not label.startswith("_")))


def _given(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {key: native(value) for key, value in properties.items() if value is not None}
