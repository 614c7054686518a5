"""Imports a file into the ontology that it belongs to, and reports what came and what went."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, count
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from graphrec import checks
from graphrec.errors import InputError
from graphrec.knowledge.changes import Changes, changes, proxy_uri
from graphrec.knowledge.library import RESERVED, Library
from graphrec.model import RELATIONS, Concept, Ontology, OntologyReport, Relation, Removal, Skip
from graphrec.sources.documents import Document
from graphrec.sources.ontology import read_ontology
from graphrec.sources.tables import is_table
from graphrec.sources.taxonomy import read_taxonomy
from graphrec.sources.uris import TAXONOMIES, slug, unused
from graphrec.store import concepts, ontologies
from graphrec.store.database import Database
from graphrec.store.ontologies import Origin
from graphrec.words import stems

MAX_NAME = 100
MAX_OWN_CONCEPTS = 5000
UNRELATED_SHARE = 0.8  # of the stored concepts that a table names; if it renames so many, it is about something else
_PUBLISHERS = ("iptc.org/", "wikidata.org/", "dbpedia.org/", "schema.org/", "en-word.net/", "w3.org/")


def import_ontology(
    library: Library, document: Document, name: str | None, *, replace: bool, dry_run: bool
) -> OntologyReport:
    """Without a `name`, the file's is a suggestion."""
    database = library.database
    suggestion = checks.short_text(name or _file_name(document), "A name", MAX_NAME)
    if name and suggestion in RESERVED:
        raise InputError(f"The name {suggestion!r} is graphrec's own. Give the ontology another.")
    with library.exclusive():
        ontology, holder = _read(database, document, suggestion, replace)
        chosen = suggestion if name else _name_for(database, suggestion, ontology, holder)
        planned = changes(database, chosen, ontology, merge=not replace)
        if not (name or replace):
            _refuse_unrelated(chosen, planned)
        report = _report(database, chosen, planned)
        if not dry_run:
            origins = {listing.name: listing.origin for listing in library.listed() if listing.concepts and not replace}
            cyclic = library.write(chosen, origins.get(chosen) or _origin(ontology), planned)
            report.skipped += _cyclic(cyclic, _labels(database, cyclic, planned))
    return report


def _file_name(document: Document) -> str:
    file = unquote(PurePosixPath(urlsplit(document.url).path).name)
    return re.sub(r"(\.\w+)?(\.gz)?$", "", file, count=1)[:MAX_NAME] or "ontology"


def _read(database: Database, document: Document, name: str, replace: bool) -> tuple[Ontology, str | None]:
    """A table's ids and labels mean something within its namespace, so the ontology that holds that is given too."""
    if not is_table(document):
        return read_ontology(document), None
    namespaces = ontologies.namespaces(database, TAXONOMIES)
    same = next((other for other in (name, *namespaces) if other in namespaces and other.lower() == name.lower()), None)
    taken = {namespace for other, namespace in namespaces.items() if slug(other) == slug(name)}
    namespace = namespaces[same] if same else unused(slug(name), taken)
    holders = [other for other in namespaces if namespaces[other] == namespace]
    stored = Ontology(
        [one.concept for holder in holders for one in concepts.of_ontology(database, holder)],
        [relation for holder in holders for relation in concepts.relations(database, holder)],
    )
    return read_taxonomy(document, unquote(namespace), stored, partial=not replace), same or next(iter(holders), None)


def _name_for(database: Database, suggestion: str, ontology: Ontology, holder: str | None) -> str:
    """The name of the ontology that this is a version or a part of, or else a free one."""
    listings = {found.name: found for found in ontologies.listed(database) if found.name not in RESERVED}
    uris = [concept.uri for concept in ontology.concepts] if listings else []
    owners = ontologies.owners(database, uris)
    proxies = ontologies.owners(database, (proxy_uri(uri, name) for uri in owners for name in listings))
    for name, common in Counter([*proxies.values(), *owners.values()]).most_common():
        if found := listings.get(name):
            size = max(len(uris), found.concepts) if found.digest else found.concepts  # An import may be unfinished.
            if name == suggestion or 2 * common > size:
                return name
    if holder:
        return holder
    ends = {end for relation in ontology.relations for end in (relation.source, relation.target)}
    if suggestion in listings and suggestion in ontologies.owners(database, ends.difference(uris)).values():
        return suggestion
    taken = {*RESERVED, *(name for name, found in listings.items() if found.concepts)}
    return next(name for name in chain([suggestion], (f"{suggestion}-{n}" for n in count(2))) if name not in taken)


def _refuse_unrelated(name: str, planned: Changes) -> None:
    """Two tables may have one file name, and both number their rows from 1."""
    renamed = [(old, new) for old, new in planned.changed if old.uri.startswith(TAXONOMIES)]
    strangers = [(old, new) for old, new in renamed if _stems(old).isdisjoint(stems(new.label))]
    if len(strangers) >= max(2, UNRELATED_SHARE * (len(planned.given) - len(planned.new))):
        old, new = strangers[0]
        raise InputError(
            f"This table gives {len(strangers):,} ids of the ontology {name!r} to unrelated concepts "
            f"({old.label[:40]!r} to {new.label[:40]!r}), so nothing was imported. "
            f"Give it another name to keep both, or the name {name!r} to rename them."
        )


def _stems(concept: Concept) -> set[str]:
    return set(stems(" ".join((concept.label, *concept.aliases))))


def _origin(ontology: Ontology) -> Origin:
    """A published vocabulary adds to the bundled concepts; anything else is the user's own, and wins over them."""
    if len(ontology.concepts) > MAX_OWN_CONCEPTS:
        return "public"
    published = sum(any(publisher in concept.uri for publisher in _PUBLISHERS) for concept in ontology.concepts)
    return "public" if 2 * published > len(ontology.concepts) else "own"


def _report(database: Database, name: str, planned: Changes) -> OntologyReport:
    """A concept counts as updated also when only its relations changed."""
    labels = _labels(database, planned.dropped + planned.cyclic, planned)
    known = planned.given.keys() - {concept.uri for concept in planned.new}
    sources = {relation.source for relation in planned.added + planned.dropped}
    updated = known & sources.union(old.uri for old, _ in planned.changed)
    return OntologyReport(
        added=len(planned.new),
        updated=len(updated),
        unchanged=len(known) - len(updated),
        skipped=planned.skipped + _cyclic(planned.cyclic, labels),
        ontology=name,
        kept=len(planned.kept),
        removed=list(_removals(planned, labels)),
    )


def _removals(planned: Changes, labels: Mapping[str, str]) -> Iterator[Removal]:
    """A concept's own names and relations go with it, and are not listed."""
    yield from (Removal("concept", concept.uri, concept.label) for concept in planned.gone)
    for old, new in planned.changed:
        left = set(_names(new))
        yield from (Removal("name", old.uri, f"“{name}” for {new.label}") for name in _names(old) if name not in left)
    gone = {concept.uri for concept in planned.gone}
    for relation in planned.dropped:
        if gone.isdisjoint((relation.source, relation.target)):
            yield Removal("relation", relation.source, _said(relation, labels))


def _names(concept: Concept) -> tuple[str, ...]:
    return tuple(dict.fromkeys((concept.label, *concept.aliases, *concept.cues, *concept.translations)))


def _cyclic(relations: list[Relation], labels: Mapping[str, str]) -> list[Skip]:
    return [Skip(_said(relation, labels), "this relation would close a cycle") for relation in relations]


def _labels(database: Database, relations: list[Relation], planned: Changes) -> dict[str, str]:
    ends = {end for relation in relations for end in (relation.source, relation.target)}
    stored = ontologies.stated(database, ends - planned.given.keys())
    given = (planned.given[uri] for uri in ends & planned.given.keys())
    return {concept.uri: concept.label for concept in chain(stored, given)}


def _said(relation: Relation, labels: Mapping[str, str]) -> str:
    return f"{labels[relation.source]} {RELATIONS[relation.type.lower()]} {labels[relation.target]}"
