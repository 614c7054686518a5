"""Reads concepts."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from graphrec.model import Concept, Relation
from graphrec.store.database import Database

FIELDS = tuple(field.name for field in fields(Concept))


class Stored(NamedTuple):
    """A concept with its place in the graph."""

    concept: Concept
    origin: str  # see graphrec.store.ontologies.Origin
    same_as: str | None


class Found(NamedTuple):
    """A concept that was found by name, and the one that stands for it: itself, unless it has an equivalent."""

    named: Stored
    concept: Concept
    is_leaf: bool  # nothing lies under it


class Usage(NamedTuple):
    label: str
    items: int


UNKNOWN = Usage("", 0)


def to_concept(node: Mapping[str, Any]) -> Concept:
    values = {name: node[name] for name in FIELDS if name in node}
    values.update((name, tuple(value)) for name, value in values.items() if isinstance(value, list))
    return Concept(**values)


def _to_stored(node: Mapping[str, Any]) -> Stored:
    return Stored(to_concept(node), node.get("origin", "own"), node.get("_same_as"))


def get(database: Database, uri: str, user: str | None = None) -> Concept | None:
    rows = database.read("concepts/get", uri=uri, user=user, section=None)
    found = to_concept(rows[0]["concept"]) if rows else None
    return found if found and (found.uri == uri or attested(database, [uri], user)) else None


def find(database: Database, queries: list[str], limit: int, user: str | None) -> list[Found]:
    [[rows]] = database.read("concepts/find", queries=queries, limit=limit, user=user, section=None)
    return to_found(database, rows, user)


def to_found(database: Database, rows: list[Any], user: str | None) -> list[Found]:
    """From what cypher/concepts/find.cypher returns."""
    variants = {found["uri"] for found, *_ in rows if "_evidence" in found and "matches" in found}
    hidden = variants - attested(database, variants, user)
    named = ((_to_stored(found), other, is_leaf) for found, other, is_leaf in rows if found["uri"] not in hidden)
    return [Found(one, to_concept(other) if other else one.concept, is_leaf) for one, other, is_leaf in named]


def attested(database: Database, uris: Collection[str], user: str | None) -> set[str]:
    """All but the learned variants and rejected names that only other users' items have."""
    return set(database.read("concepts/attested", uris=list(uris), user=user, section=None)[0]["uris"] if uris else ())


def known(database: Database, uris: Iterable[str], user: str | None) -> set[str]:
    """Those of the concepts that the user may know of."""
    return set(database.read("concepts/known", uris=list(uris), user=user, section=None)[0]["uris"])


def usage(database: Database, uris: Iterable[str]) -> dict[str, Usage]:
    return to_usage(database.read("concepts/usage", uris=list(uris))[0]["usage"])


def to_usage(rows: list[Any]) -> dict[str, Usage]:
    return {uri: Usage(label, items) for uri, label, items in rows}


def in_use(database: Database) -> list[str]:
    """The URIs of all that any item is about."""
    return list(database.read("concepts/in_use")[0]["uris"])


def of_ontology(database: Database, name: str) -> list[Stored]:
    return [_to_stored(node) for (node,) in database.stream("concepts/all", name=name)]


def relations(database: Database, name: str) -> list[Relation]:
    return [Relation(*row) for row in database.read("concepts/relations", name=name)[0]["relations"]]


def relations_at(database: Database, name: str, uris: Iterable[str]) -> list[Relation]:
    return [Relation(*row) for row in database.read("concepts/relations_at", name=name, uris=list(uris))[0][0]]
