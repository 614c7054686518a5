"""The ontologies that come with graphrec, joined with the world's places."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from graphrec.model import Concept, Ontology

NAME = "graphrec"


def sources() -> list[Path]:
    return sorted(Path(str(files("graphrec.ontologies"))).glob("*.ttl"))


@cache
def source_digest() -> str:
    """Changes when an upgrade brings other ontologies."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources())).hexdigest()


def read_bundled() -> Ontology:
    from graphrec.sources.documents import load
    from graphrec.sources.ontology import read_ontology
    from graphrec.sources.places import read_places

    parts = [read_places(), *(read_ontology(load(path)) for path in sources())]
    concepts: dict[str, Concept] = {}
    for concept in (concept for part in parts for concept in part.concepts):
        concepts[concept.uri] = _enriched(concepts[concept.uri], concept) if concept.uri in concepts else concept
    return Ontology(list(concepts.values()), [relation for part in parts for relation in part.relations])


def read_translated(languages: Sequence[str]) -> Ontology:
    """With the places' names in these languages too."""
    if not languages:
        return read_bundled()
    from graphrec.knowledge.translations import translated

    return translated(read_bundled(), languages)


def _enriched(place: Concept, ours: Concept) -> Concept:
    """A place with the names and ids that places.ttl adds."""
    label = ours.label or place.label
    return replace(
        ours,
        label=label,
        description=ours.description or place.description,
        prominence=place.prominence,
        aliases=tuple(name for name in dict.fromkeys([*ours.aliases, place.label, *place.aliases]) if name != label),
    )
