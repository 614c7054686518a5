"""The concepts, aliases and relations that users add by hand. They form the ontology called `own`."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import get_args
from unicodedata import normalize

from graphrec.errors import InputError, NotFoundError
from graphrec.knowledge.changes import proxy_uri
from graphrec.model import Concept, Kind, Ontology, Relation, RelationType
from graphrec.sources.uris import slug, unused
from graphrec.words import words

NAME = "own"
PREFIX = "urn:graphrec:own:"
MAX_NAME = 200
MAX_SLUG = 150  # characters of a label; in a URI, each may take twelve
PROMINENCE = 0.8


def new_concept(own: Ontology, label: str, kind: Kind, aliases: Iterable[str], description: str) -> Concept:
    """It has the URI of the concept that was added under this label before, or else one that no other has."""
    if kind not in get_args(Kind):
        raise InputError(f"A concept's kind is one of {', '.join(get_args(Kind))}, not {kind!r}.")
    label = _checked(label)
    known = (ours.uri for ours in own.concepts if not ours.matches and _is_meant(ours, label, kind))
    uri = next(known, None) or unused(PREFIX + slug(label[:MAX_SLUG]), {ours.uri for ours in own.concepts})
    return Concept(uri, label, kind, description, aliases=tuple(map(_checked, aliases)), prominence=PROMINENCE)


def _is_meant(concept: Concept, label: str, kind: Kind) -> bool:
    """Capitals alone tell two concepts apart if one is an acronym, or of another kind: Apple is no apple."""
    alike = (concept.kind, concept.label.isupper()) == (kind, label.isupper())
    return concept.label == label or (alike and _spelling(concept.label) == _spelling(label))


def _spelling(name: str) -> list[str]:
    return normalize("NFC", name).casefold().split()


def new_relation(source: Concept, relation: str, target: Concept) -> Relation:
    types = {name.lower(): name for name in get_args(RelationType)}
    if not (found := types.get(str(relation).lower().replace("-", "_").replace(" ", "_"))):
        raise InputError(f"A relation is one of {', '.join(types)}, not {relation!r}.")
    if source.uri == target.uri:
        raise InputError(f"Both ends of the relation are {source.label}. Name two concepts.")
    return Relation(source.uri, found, target.uri)


def adding(own: Ontology, concepts: Iterable[Concept] = (), relations: Iterable[Relation] = ()) -> Ontology:
    """A concept that is already there keeps its names too."""
    known = {concept.uri: concept for concept in own.concepts}
    for concept in concepts:
        old = known.get(concept.uri, concept)
        names = dict.fromkeys([old.label, *old.aliases, *concept.aliases])
        names.pop(concept.label, None)
        known[concept.uri] = replace(concept, aliases=tuple(names), description=concept.description or old.description)
    return Ontology(list(known.values()), [*own.relations, *relations])


def adding_alias(own: Ontology, concept: Concept, alias: str) -> Ontology:
    """Another ontology's concept gets an equivalent of our own, which has the alias for its label."""
    if any(ours.uri == concept.uri for ours in own.concepts):
        return adding(own, [replace(concept, aliases=(_checked(alias),))])
    return adding(own, [Concept(proxy_uri(concept.uri, NAME), _checked(alias), concept.kind, matches=(concept.uri,))])


def without_alias(own: Ontology, concept: Concept, uris: Collection[str], alias: str) -> Ontology:
    """`uris` are the concept's and its equivalents', one of which has the alias."""
    kept = []
    for ours in own.concepts:
        fixed = [] if ours.matches else [ours.label]
        names = [ours.label, *ours.aliases]
        if ours.uri in uris:
            names = [name for name in names if name in fixed or _spelling(name) != _spelling(alias)]
        if names:
            kept.append(replace(ours, label=names[0], aliases=tuple(names[1:])))
    if kept == own.concepts:
        raise NotFoundError(f"{alias[:50]!r} is no alias that was added to {concept.label}. Only those can be removed.")
    return Ontology(kept, own.relations)


def without_relation(own: Ontology, sources: Collection[str], kind: RelationType, targets: Collection[str]) -> Ontology:
    unwanted = {Relation(source, kind, target) for source in sources for target in targets}
    if kind == "RELATED":
        unwanted |= {Relation(target, kind, source) for source, _, target, _ in unwanted}
    if unwanted.isdisjoint(own.relations):
        raise NotFoundError("No such relation was added. Only those that were added can be removed.")
    return Ontology(own.concepts, [relation for relation in own.relations if relation not in unwanted])


def replaced(before: Ontology, after: Ontology) -> Ontology:
    """The concepts and relations that an edit changed or removed, as they were."""
    concepts, relations = set(after.concepts), set(after.relations)
    return Ontology(
        [concept for concept in before.concepts if concept not in concepts],
        [relation for relation in before.relations if relation not in relations],
    )


def restoring(own: Ontology, part: Ontology) -> Ontology:
    concepts = {concept.uri: concept for concept in (*own.concepts, *part.concepts)}
    return Ontology(list(concepts.values()), [*own.relations, *part.relations])


def without_concept(ontology: Ontology, uri: str) -> Ontology:
    return Ontology([concept for concept in ontology.concepts if concept.uri != uri], ontology.relations)


def _checked(name: str) -> str:
    if not isinstance(name, str) or len(name) > MAX_NAME or not words(name):
        raise InputError(f"A name needs a letter or a digit, and at most {MAX_NAME} characters: {repr(name)[:50]}.")
    return name.strip()
