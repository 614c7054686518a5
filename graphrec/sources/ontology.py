"""Reads an ontology: RDF of any common vocabulary, or a taxonomy kept in a table."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial

from graphrec.errors import InputError
from graphrec.model import Concept, Kind, Ontology, Relation, Skip
from graphrec.runtime.memory import uncollected
from graphrec.sources import vocabulary as v
from graphrec.sources.concepts import ConceptTexts, candidates, concept_texts, gather_labels, is_retired
from graphrec.sources.documents import Document
from graphrec.sources.kinds import commonest, kind_by_properties, kind_of_class
from graphrec.sources.owl import class_links
from graphrec.sources.rdf import Resource, read_resources
from graphrec.sources.tables import is_table
from graphrec.sources.taxonomy import read_taxonomy
from graphrec.sources.values import MAX_ID_LENGTH

_CURATED_PROMINENCE = 0.7
_FACTS_FOR_FULL_PROMINENCE = 300
_TO_CLASSES = frozenset((*v.SUBCLASS, *v.INSTANCE))


@uncollected()
def read_ontology(document: Document, name: str = "") -> Ontology:
    """The concepts and relations in a document. `name` goes into a table's URIs, in place of its file name."""
    ontology = read_taxonomy(document, name) if is_table(document) else _Converter(read_resources(document)).ontology()
    if not ontology.concepts:
        raise InputError(
            f"{document.name} has no concepts; give SKOS concepts, RDFS or OWL classes, or individuals, with labels"
        )
    return ontology


class _Converter:
    """One file's statements, interpreted together: a concept's kind and prominence depend on the others."""

    def __init__(self, resources: dict[str, Resource]) -> None:
        gather_labels(resources)
        self.resources = resources
        self.candidates = candidates(resources)
        self.skipped: list[Skip] = []
        self.texts = dict(self._named())
        self.incoming: dict[str, list[str]] = defaultdict(list)
        for resource in self.candidates.values():
            for predicate, target in resource.links:
                self.incoming[target].append(predicate)
        # Caches of methods would make a cycle, and keep the statements in memory while the concepts are stored.
        self.name = cache(partial(_name, resources))
        self.members_kind = cache(partial(_members_kind, resources, self.name))
        self.kinds = {uri: self._kind(uri) for uri in self.texts}

    def ontology(self) -> Ontology:
        relations = dict.fromkeys(filter(self._is_kept, self._relations()))
        unlabelled = frozenset(uri for uri, words in self.texts.items() if not words.labelled)
        return Ontology([self._concept(uri) for uri in self.texts], list(relations), self.skipped, unlabelled)

    def _named(self) -> Iterator[tuple[str, ConceptTexts]]:
        for uri, resource in self.candidates.items():
            words = concept_texts(uri, resource)
            if len(uri) > MAX_ID_LENGTH:
                self.skipped.append(Skip(f"{uri[:80]}…", f"its URI is longer than {MAX_ID_LENGTH:,} characters"))
            elif words.label or (v.TYPE, v.GR + "Place") in resource.links:  # A place's label may come from GeoNames.
                yield uri, words
            elif resource.texts or not uri.startswith(v.OURS):
                self.skipped.append(Skip(uri, "it has no label"))

    def _concept(self, uri: str) -> Concept:
        resource, words = self.resources[uri], self.texts[uri]
        matches: dict[str, str | None] = {}  # with their Wikidata ids
        curated = False
        for predicate, target in resource.links:
            if predicate == v.TYPE:
                curated = curated or target in v.OUR_KINDS
            elif predicate in v.MATCHES and target != uri and not target.startswith("_:"):
                matches[target] = v.wikidata_id(target)
        facts = len(resource.links) + len(self.incoming.get(uri, ())) + len(words.aliases) + bool(words.description)
        ids = [id for id in (v.wikidata_id(uri), *matches.values()) if id and id[0] == "Q"]
        return Concept(
            uri=uri,
            label=words.label,
            kind=self.kinds[uri],
            description=words.description,
            wikidata=ids[0] if ids else None,
            aliases=words.aliases,
            cues=words.cues,
            ambiguous=words.ambiguous,
            translations=words.translations,
            matches=tuple(matches),
            prominence=_CURATED_PROMINENCE if curated else _prominence(facts),
            retired=is_retired(resource),
        )

    def _kind(self, uri: str) -> Kind:
        """By the best evidence that there is: its classes, then its properties, then its description."""
        resource, words = self.resources[uri], self.texts[uri]
        classes, incoming = resource.objects(*v.INSTANCE), self.incoming.get(uri, ())
        if not v.OUR_KINDS.keys().isdisjoint(classes) and (stated := commonest(map(v.OUR_KINDS.get, classes))):
            return stated
        if classes == [v.SKOS_CONCEPT] or not v.CLASSES.isdisjoint(classes) or resource.objects(*v.SUBCLASS):
            return "topic"
        if not _TO_CLASSES.isdisjoint(incoming):
            return "topic"
        kind = commonest(self.members_kind(each) for each in classes if not each.startswith(v.LANGUAGES))
        if v.wikidata_id(uri) and words.label.partition(" ")[0].islower() and kind != "organisation":
            return "topic"  # Wikidata writes common nouns in lower case.
        if kind:
            return kind
        predicates = [statement[0] for statement in (*resource.links, *resource.texts)]
        untyped_skos = not (classes or v.wikidata_id(uri)) and not v.OF_SKOS_CONCEPTS.isdisjoint(
            (*predicates, *incoming)
        )
        if v.SKOS_CONCEPT in classes or untyped_skos:
            return "topic"
        by_properties = kind_by_properties(map(self.name, predicates), map(self.name, incoming))
        return by_properties or kind_of_class(words.description) or "thing"

    def _relations(self) -> Iterator[Relation]:
        for uri, resource in self.candidates.items():
            for predicate, target in resource.links:
                if target.startswith("_:"):
                    links = class_links(uri, predicate, target, self.resources, self.skipped)
                    yield from (self._relation(*link) for link in links)
                elif predicate not in v.UNRELATED:
                    yield self._relation(uri, predicate, target)

    def _relation(self, source: str, predicate: str, target: str) -> Relation:
        if predicate in v.UPWARD:
            return Relation(source, v.UPWARD[predicate], target)
        if predicate in v.DOWNWARD:
            return Relation(target, v.DOWNWARD[predicate], source)
        if predicate == v.SKOS + "related":
            return Relation(source, "RELATED", target)
        name = self.name(predicate)
        if name in v.CONTAINED_IN and self.kinds.get(source) == self.kinds.get(target, "place") == "place":
            return Relation(source, "LOCATED_IN", target, name)
        # schema.org's terms are each "part of" a web site, which is no concept.
        return Relation(source, "PART_OF" if name in v.PART_OF and target in self.kinds else "RELATED", target, name)

    def _is_kept(self, relation: Relation) -> bool:
        """An end may lie outside the file if it is one of graphrec's own, or if the edge is part of a hierarchy."""
        if relation.source == relation.target:
            return False
        if relation.source in self.texts and relation.target in self.texts:
            return True
        outside = [end for end in (relation.source, relation.target) if end not in self.texts]
        if any(end.startswith(("_:", *v.LANGUAGES)) or len(end) > MAX_ID_LENGTH for end in outside):
            return False
        foreign = [end for end in outside if not end.startswith(v.OURS)]
        return not foreign or (relation.type != "RELATED" and len(outside) == 1)


@cache
def _prominence(facts: int) -> float:
    return round(0.2 + 0.7 * min(1, math.log(max(facts, 1), _FACTS_FOR_FULL_PROMINENCE)), 3)


def _name(resources: Mapping[str, Resource], uri: str) -> str:
    """What a class or a property is called, in lower case, whether or not the file describes it."""
    id = v.wikidata_id(uri) or ""
    if id in v.WIKIDATA_NAMES:
        return v.WIKIDATA_NAMES[id]
    described = resources.get(v.WD + id) or resources.get(uri)
    label = concept_texts(uri, described).label if described else ""
    spelt = v.readable_name(uri)
    return (label if label and label != v.last_part(uri) else spelt).lower() or v.last_part(uri)


def _members_kind(resources: Mapping[str, Resource], name: Callable[[str], str], uri: str) -> Kind | None:
    """What a class's members are, by the nearest of its ancestors whose name tells."""
    generation, seen = [uri], {uri}
    while generation:
        if kind := commonest(kind_of_class(name(each)) for each in generation):
            return kind
        described = [resources[each] for each in generation if each in resources]
        parents = [parent for each in described for parent in each.objects(*v.SUBCLASS, *v.MATCHES)]
        generation = [parent for parent in parents if parent not in seen]
        seen.update(generation)
    return None
