"""The graph's schema as it is found: counts are exact, while properties and ends come from a sample."""

from typing import NamedTuple

import neo4j

from graphrec.store.database import Database
from graphrec.store.explorer.results import main_label
from graphrec.store.queries import query

SAMPLE = 500


class SchemaEntry(NamedTuple):
    name: str
    total: int
    properties: list[str]
    ends: list[tuple[str, str]]  # for a relationship type, the labels that it leads from and to


class Schema(NamedTuple):
    labels: list[SchemaEntry]
    types: list[SchemaEntry]


def read_schema(database: Database) -> Schema:
    labels, types = database.read("explorer/names")[0]
    return Schema(
        [entry for name in labels if (entry := _entry(database, "explorer/label", name)).total],
        [entry for name in types if (entry := _entry(database, "explorer/type", name)).total],
    )


def _entry(database: Database, file: str, name: str) -> SchemaEntry:
    # Neo4j 5 scans the whole graph for a label that is a parameter, so the name goes into the text, quoted.
    quoted = name.replace("\\u0060", "`").replace("`", "``")
    text = query(file).replace("$($name)", f"`{quoted}`")
    total, keys, ends = database.run(text, {"sample": SAMPLE}, neo4j.RoutingControl.READ)[0]
    pairs = {(main_label(start), main_label(end)) for start, end in ends}
    return SchemaEntry(name, total, sorted(key for key in keys if not key.startswith("_")), sorted(pairs))
