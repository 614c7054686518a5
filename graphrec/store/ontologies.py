"""Writes ontologies, and reads what that takes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from graphrec.model import Concept, Kind, Relation
from graphrec.store import marking
from graphrec.store.concepts import FIELDS, to_concept
from graphrec.store.database import Database
from graphrec.store.rows import batched, digest
from graphrec.words import stem, words

type Advance = Callable[[int], object]

BATCH = 5000
CONCEPT_BATCH = 2000
WRITERS = 2  # of new concepts, which lock nothing in common

_values = attrgetter(*FIELDS)

# Where concepts come from decides between senses of a word: a user's own first, names learned from items last.
type Origin = Literal["own", "bundled", "public", "learned"]


class Listing(NamedTuple):
    name: str
    origin: Origin
    digest: str | None
    concepts: int


class Identity(NamedTuple):
    """What tells whether two concepts are the same."""

    uri: str
    label: str
    kind: Kind
    description: str
    wikidata: str | None
    matches: Sequence[str]
    ambiguous: bool
    retired: bool
    within: str | None  # the place that a place lies in
    same_as: str | None
    inherited: str | None  # the Wikidata id that it has from an equivalent

    @classmethod
    def of(cls, concept: Concept, within: str | None) -> Identity:
        """Of a concept that is not stored yet."""
        uri, label, kind, ambiguous = concept.uri, concept.label, concept.kind, concept.label in concept.ambiguous
        description, matches = "" if kind == "topic" else concept.description, concept.matches
        return cls(uri, label, kind, description, concept.wikidata, matches, ambiguous, False, within, None, None)


class Neighbours(NamedTuple):
    """Some concepts, each with a word for how it is linked, and how many there are in all."""

    concepts: list[tuple[Concept, str | None]]
    total: int


class Ancestry(NamedTuple):
    """Some concepts and all that lies above them."""

    standing: dict[str, str]  # for each concept, the one that stands for it
    relations: list[tuple[Relation, str]]  # each with its ontology


def listed(database: Database) -> list[Listing]:
    return [Listing(*row) for row in database.read("ontologies/list")]


def source_digest(database: Database, name: str) -> str | None:
    stored: str | None = database.read("ontologies/digest", name=name)[0]["digest"]
    return stored


def record(database: Database, name: str, origin: Origin, digest: str | None) -> None:
    database.write("ontologies/record", name=name, origin=origin, digest=digest)


def forget(database: Database, name: str) -> None:
    database.write("ontologies/forget", name=name)


def owners(database: Database, uris: Iterable[str]) -> dict[str, str]:
    found = (database.read("ontologies/owners", uris=batch)[0]["owners"] for batch in batched(uris, 10 * BATCH))
    return {uri: name for rows in found for uri, name in rows}


def digests(database: Database, name: str) -> dict[str, str]:
    return dict(database.read("ontologies/digests", name=name)[0]["digests"])


def stated(database: Database, uris: Iterable[str]) -> list[Concept]:
    found = (database.read("ontologies/stated", uris=batch) for batch in batched(uris, BATCH))
    return [to_concept(node) for rows in found for (node,) in rows]


def namespaces(database: Database, prefix: str) -> dict[str, str]:
    """For each ontology whose URIs have this prefix, the part of them that follows it, up to a colon."""
    rows = database.read("ontologies/namespaces", prefix=prefix)
    return {name: uri.removeprefix(prefix).partition(":")[0] for name, uri in rows}


def above(database: Database, uris: set[str]) -> Ancestry:
    """One trip for each level of the hierarchy."""
    found = Ancestry({}, [])
    while uris:
        level = []
        for batch in batched(uris, 10 * BATCH):
            for uri, standing, parents in database.read("ontologies/parents", uris=batch)[0]["parents"]:
                found.standing[uri] = standing
                level += [(Relation(uri, kind, parent, word), owner) for kind, parent, word, owner in parents]
        found.relations.extend(level)
        uris = {relation.target for relation, _ in level} - found.standing.keys()
    return found


def to_row(concept: Concept, ontology: str, origin: Origin) -> dict[str, Any]:
    row = {name: value for name, value in zip(FIELDS, _values(concept), strict=True) if value}
    row.update(ontology=ontology, origin=origin, aliases=concept.aliases, prominence=concept.prominence)
    row["_digest"] = digest(concept)
    if not concept.retired:
        names = [*map(words, (concept.label, *concept.aliases, *concept.ambiguous))]
        others = map(words, {*concept.cues, *[name.rpartition("@")[0] for name in concept.translations]})
        row["_keys"] = " ".join({"_".join(map(stem, name)) for name in (*names, *others)})
        row["_words"] = " ".join({word for name in names for word in name})
    return row


def create_concepts(database: Database, name: str, origin: Origin, concepts: list[Concept], advance: Advance) -> None:
    def write(rows: list[dict[str, Any]]) -> None:
        database.write("ontologies/create_concepts", concepts=rows)
        advance(len(rows))

    batches = ([to_row(concept, name, origin) for concept in batch] for batch in batched(concepts, CONCEPT_BATCH))
    with ThreadPoolExecutor(WRITERS) as writers:
        list(writers.map(write, batches, buffersize=WRITERS))


def update_concepts(database: Database, name: str, origin: Origin, concepts: Iterable[Concept]) -> None:
    for batch in batched(concepts, CONCEPT_BATCH):
        marking.mark_about(database, (concept.uri for concept in batch))
        database.write("ontologies/update_concepts", concepts=[to_row(concept, name, origin) for concept in batch])


def best_equivalents(database: Database, uris: Iterable[str]) -> dict[str, str]:
    """An equivalent of each of these concepts that has one."""
    return dict(database.read("ontologies/best_equivalents", uris=list(uris))[0]["equivalents"])


def delete_concepts(database: Database, successors: Mapping[str, str | None]) -> None:
    """Delete these concepts. What users and other ontologies said of each passes to its successor."""
    database.write("ontologies/reword_rules", successors=dict(successors))
    for batch in batched(((uri, successor) for uri, successor in successors.items() if successor), BATCH):
        database.write("ontologies/move_to_successors", successors=batch)
    for uris in batched(successors, CONCEPT_BATCH):
        marking.mark_about(database, uris)
        marking.detach(database, uris)
        database.write("ontologies/delete_concepts", uris=uris)


def save_relations(database: Database, name: str, relations: Iterable[Relation], advance: Advance = int) -> None:
    by_type = defaultdict(list)
    for source, kind, target, word in relations:
        by_type[kind].append((source, target, word))
    for kind, rows in by_type.items():
        for batch in batched(rows, BATCH):
            database.write("ontologies/save_relations", name=name, batch=str(uuid4()), type=kind, relations=batch)
            advance(len(batch))


def replace_relations(
    database: Database, name: str, dropped: Iterable[Relation], added: Iterable[Relation] = ()
) -> None:
    """A concept loses and gains its relations in one transaction, so it is never found between two parents."""
    by_source: dict[str, tuple[list[object], list[object]]] = defaultdict(lambda: ([], []))
    for side, relations in enumerate((dropped, added)):
        for relation in relations:
            by_source[relation.source][side].append(tuple(relation))
    for batch in batched(by_source.values(), CONCEPT_BATCH):
        old, new = ([row for rows in side for row in rows] for side in zip(*batch, strict=True))
        database.write("ontologies/replace_relations", name=name, batch=str(uuid4()), dropped=old, added=new)


def identities(database: Database, name: str) -> list[Identity]:
    return sorted(map(Identity._make, database.read("ontologies/identities", name=name)[0]["identities"]))


def link(database: Database, links: Mapping[str, str | None]) -> None:
    for batch in batched(links.items(), BATCH):
        marking.mark_about(database, (uri for uri, _ in batch))
        database.write("ontologies/link", links=batch)


def inherit_wikidata(database: Database, ids: Mapping[str, str | None]) -> None:
    for batch in batched(ids.items(), BATCH):
        database.write("ontologies/inherit_wikidata", ids=batch)


def neighbours(database: Database, uri: str, user: str | None, limit: int) -> dict[str, Neighbours]:
    """The concepts around one, by their roles in neighbours.cypher."""
    rows = database.read("ontologies/neighbours", uri=uri, user=user, section=None, limit=limit)
    return {role: Neighbours([(to_concept(node), name) for node, name in found], total) for role, total, found in rows}


def top(database: Database, names: list[str], limit: int) -> list[Concept]:
    return [to_concept(row["concept"]) for row in database.read("ontologies/top", names=names, limit=limit)]


def private(database: Database) -> set[str]:
    """The learned names that no public item is about."""
    return set(database.read("ontologies/private", user=None, section=None)[0]["uris"])


def equivalents(database: Database, uri: str) -> list[str]:
    return [row["uri"] for row in database.read("ontologies/equivalents", uri=uri)]
