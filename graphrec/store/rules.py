"""Users' rules, and the hierarchy that they are learned against."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from graphrec.store.database import Database

Effect = Literal["top", "more", "less", "hide"]


class Node(NamedTuple):
    """A concept, with the URIs of those directly above it."""

    label: str = ""
    kind: str = ""
    parents: tuple[str, ...] = ()


class StoredRule(NamedTuple):
    id: str
    clause: str  # Datalog over stems and URIs
    datalog: str  # the same over words and names
    sentence: str
    learned: bool = False
    own: bool = False
    enabled: bool = True
    effect: Effect | None = None  # Without one, it is a clause of the theory, as learned rules are.
    expression: str | None = None  # what a rule with an effect covers


class StoredTheory(NamedTuple):
    """A user's rules, with the number and the digest of the examples that the learned ones came from."""

    rules: tuple[StoredRule, ...] = ()
    examples: int = 0
    digest: str | None = None


def parents(database: Database, uris: Iterable[str]) -> dict[str, Node]:
    rows = database.read("rules/parents", uris=list(uris))[0]["concepts"]
    return {uri: Node(label, kind, tuple(above)) for uri, label, kind, above in rows}


def stored(database: Database, user: str) -> StoredTheory:
    for taught, digest, rules in database.read("rules/stored", user=user):
        return StoredTheory(tuple(StoredRule(**rule) for rule in rules), taught or 0, digest)
    return StoredTheory()


def save_theory(database: Database, user: str, theory: StoredTheory) -> StoredTheory:
    """Replace the learned rules, and return all that the user now has."""
    rules = [rule._asdict() for rule in theory.rules]
    database.write("rules/save_theory", user=user, rules=rules, taught=theory.examples, digest=theory.digest)
    return stored(database, user)


def add(database: Database, user: str, rule: StoredRule) -> None:
    database.write("rules/add", user=user, rule=rule._asdict())


def change(database: Database, user: str, ids: Iterable[str], **properties: bool) -> None:
    database.write("rules/change", user=user, ids=list(ids), properties=properties)
