"""Writes ontologies as SKOS in Turtle, in the terms that graphrec reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from graphrec.errors import InputError, explaining
from graphrec.model import Relation
from graphrec.sources.vocabulary import AMBIGUOUS, CUE, GR, OUR_KINDS, OWL, SKOS, TYPE, WD
from graphrec.store import concepts, ontologies
from graphrec.store.concepts import Stored
from graphrec.store.database import Database

_CLASSES = {kind: uri for uri, kind in OUR_KINDS.items()}
_PREDICATES = {
    "BROADER": SKOS + "broader",
    "INSTANCE_OF": TYPE,
    "LOCATED_IN": GR + "locatedIn",
    "PART_OF": GR + "partOf",
    "RELATED": SKOS + "related",
}


def export(database: Database, names: list[str], path: Path) -> int:
    """Names that were learned from private feeds alone are left out."""
    private = ontologies.private(database)
    stored = [one for name in names for one in concepts.of_ontology(database, name) if one.concept.uri not in private]
    statements: dict[str, list[tuple[str, NamedNode | Literal]]] = defaultdict(list)
    for one in stored:
        statements[one.concept.uri] += _about(one)
    for relation in sorted((relation for name in names for relation in concepts.relations(database, name)), key=repr):
        if private.isdisjoint((relation.source, relation.target)):
            statements[relation.source].append((_predicate(relation), NamedNode(relation.target)))
    triples = (
        Triple(NamedNode(uri), NamedNode(predicate), value)
        for uri in sorted(statements)
        for predicate, value in dict.fromkeys(statements[uri])
    )
    turtle = serialize(triples, format=RdfFormat.TURTLE, prefixes={"skos": SKOS, "owl": OWL, "gr": GR, "wd": WD})
    with explaining(f"Cannot write {path}", "Give a file in a folder that exists.", InputError):
        path.write_bytes(turtle or b"")
    return len(stored)


def _about(stored: Stored) -> Iterator[tuple[str, NamedNode | Literal]]:
    concept = stored.concept
    classes = [SKOS + "Concept", _CLASSES.get(concept.kind)]
    matches = [*concept.matches, stored.same_as, concept.wikidata and WD + concept.wikidata]
    yield from ((TYPE, NamedNode(uri)) for uri in classes if uri)
    yield from _english(SKOS + "prefLabel", [concept.label])
    yield from _english(SKOS + "altLabel", concept.aliases)
    for text, _, language in (tagged.rpartition("@") for tagged in concept.translations):
        yield SKOS + "altLabel", Literal(text, language=language)
    yield from _english(CUE, concept.cues)
    yield from _english(AMBIGUOUS, concept.ambiguous)
    yield from _english(SKOS + "definition", [concept.description])
    yield from ((SKOS + "exactMatch", NamedNode(uri)) for uri in matches if uri and uri != concept.uri)
    if concept.retired:
        yield OWL + "deprecated", Literal(True)


def _english(predicate: str, texts: Iterable[str]) -> Iterator[tuple[str, Literal]]:
    return ((predicate, Literal(text, language="en")) for text in texts if text)


def _predicate(relation: Relation) -> str:
    if relation.type == "RELATED" and relation.name:
        return GR + quote(relation.name.replace(" ", "_"), safe="")
    return _PREDICATES[relation.type]
