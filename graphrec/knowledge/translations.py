"""Gives the bundled places their names in the languages that a graph has items in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from graphrec.annotation.senses import ANY_LANGUAGE
from graphrec.model import Ontology
from graphrec.sources.place_names import alternate_names, local_names
from graphrec.words import fold


def translated(ontology: Ontology, languages: Sequence[str]) -> Ontology:
    names: dict[str, list[str]] = defaultdict(list)
    taken = {fold(name) for concept in ontology.concepts for name in (concept.label, *concept.aliases)}
    for language in languages:
        for uri, name in local_names(language):
            names[uri].append(f"{name}@{language}")
    uris = {concept.uri for concept in ontology.concepts}
    for uri, name in alternate_names():
        if uri in uris and fold(name) not in taken:
            names[uri].append(f"{name}@{ANY_LANGUAGE}")
    concepts = [replace(one, translations=(*one.translations, *names[one.uri])) for one in ontology.concepts]
    return Ontology(concepts, ontology.relations)
