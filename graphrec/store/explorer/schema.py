"""The graph's schema as it is found: counts are exact, while properties and ends come from a sample."""

from typing import Any, Literal, NamedTuple

import neo4j

from graphrec.store.database import Database, Row
from graphrec.store.explorer.results import main_label
from graphrec.store.queries import query

SAMPLE = 500

type Element = Literal["label", "type"]


class SchemaEntry(NamedTuple):
    name: str
    total: int
    properties: list[str]
    ends: list[tuple[str, str]]  # for a relationship type, the labels that it leads from and to


class Schema(NamedTuple):
    labels: list[SchemaEntry]
    types: list[SchemaEntry]


def read_schema(database: Database) -> Schema:
    labels, types, _ = database.read("explorer/names")[0]
    return Schema(
        [entry for name in labels if (entry := read_entry(database, "label", name)).total],
        [entry for name in types if (entry := read_entry(database, "type", name)).total],
    )


def read_entry(database: Database, kind: Element, name: str) -> SchemaEntry:
    total, keys, ends = _read(database, f"explorer/{kind}", name, sample=SAMPLE)
    pairs = {(main_label(start), main_label(end)) for start, end in ends}
    return SchemaEntry(name, total, sorted(key for key in keys if not key.startswith("_")), sorted(pairs))


def has_property(database: Database, kind: Element, name: str, key: str) -> bool:
    """Unlike an entry's properties, this is exact."""
    return bool(_read(database, f"explorer/{kind}_has", name, key=key)["found"])


def _read(database: Database, file: str, name: str, **parameters: Any) -> Row:
    # Neo4j 5 scans the whole graph for a label that is a parameter, so the name goes into the text, quoted.
    quoted = name.replace("\\u0060", "`").replace("`", "``")
    return database.run(query(file).replace("$($name)", f"`{quoted}`"), parameters, neo4j.RoutingControl.READ)[0]
