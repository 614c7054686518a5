"""Nodes and relationships as the explorer shows them: in cells, for the script that draws them, and as GraphML."""

from typing import Any

from flask import url_for

from graphrec.export import cell, xml_safe
from graphrec.model import RELATIONS
from graphrec.public.explorer import Node, Relationship, Subgraph

NAMING = ("label", "title", "name", "text", "sentence", "url", "id")
MAX_TEXT = 300  # characters of a value that are shown
NOUNS = {"User": "You", "Item": "Story", "Story": "One event", "Phrase": "Words"}
VERBS = RELATIONS | {
    "about": "is about",
    "follows": "follow",
    "follows_story": "follow",
    "has_rule": "have the rule",
    "named_by_reason": "is a reason for",
}


def caption(node: Node) -> str:
    return shown(next(filter(None, map(node.properties.get, NAMING)), node.kind or "Node"))


def shown(value: Any) -> str:
    text = str(cell(value))
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…"


def page_of(node: Node) -> str | None:
    if "Concept" in node.labels:
        return url_for("concepts.show", uri=node.properties.get("uri"))
    return url_for("items.show", id=node.properties.get("id")) if "Item" in node.labels else None


def picture(graph: Subgraph) -> dict[str, Any]:
    """What web/static/explorer/drawing.js draws."""
    return {
        "nodes": [
            {
                "id": node.element_id,
                "kind": node.kind,
                "caption": caption(node),
                "page": page_of(node),
                "properties": _texts(node),
            }
            for node in graph.nodes
        ],
        "links": [
            {
                "id": one.element_id,
                "type": one.type,
                "caption": one.type,
                "start": one.start,
                "end": one.end,
                "properties": _texts(one),
            }
            for one in graph.relationships
        ],
        "more": graph.cut,
    }


def in_words(drawn: dict[str, Any]) -> dict[str, Any]:
    """A picture for a reader, who is its only user, and to whom an item is a story."""
    for node in drawn["nodes"]:
        node["noun"] = NOUNS.get(node["kind"], node["kind"])
        if node["kind"] in ("User", "Story"):
            node["caption"] = node["noun"]
    for link in drawn["links"]:
        link["caption"] = VERBS.get(link["type"].lower(), link["type"].lower())
    return drawn


def graphml(graph: Subgraph) -> bytes:
    """Each element has its properties and a `label`, which Gephi and others show. A node's own labels are `labels`."""
    from io import BytesIO

    import networkx

    network = networkx.MultiDiGraph()
    network.add_nodes_from(
        (node.element_id, _attributes({"label": caption(node), **node.properties, "labels": node.labels}))
        for node in graph.nodes
    )
    network.add_edges_from(
        (one.start, one.end, one.element_id, _attributes({**one.properties, "label": one.type}))
        for one in graph.relationships
    )
    networkx.write_graphml(network, file := BytesIO(), infer_numeric_types=True)
    return file.getvalue()


def _texts(element: Node | Relationship) -> dict[str, str]:
    return {key: text for key, value in element.properties.items() if (text := shown(value))}


def _attributes(properties: dict[str, Any]) -> dict[str, str | float]:
    cells = {xml_safe(key): cell(value) for key, value in properties.items()}
    return {key: xml_safe(value) if isinstance(value, str) else value for key, value in cells.items()}
