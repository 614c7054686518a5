"""Adds, changes and removes a graph's ontologies, and marks the items that the change concerns."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import chain, count
from urllib.parse import quote

from graphrec.errors import InputError, NotFoundError
from graphrec.knowledge import bundled
from graphrec.knowledge.equivalence import missing_links, successors
from graphrec.model import Concept, Ontology, Relation, Report, Skip
from graphrec.runtime.collector import uncollected
from graphrec.runtime.progress import progress
from graphrec.store import concepts, items, marking, ontologies
from graphrec.store.database import Database
from graphrec.store.ontologies import Advance, Listing, Origin
from graphrec.store.revisions import current_revisions
from graphrec.store.rows import digest

RESERVED = (bundled.NAME, "own", "learned")
COMPLETE = "complete"  # the digest of an ontology whose source is compared concept by concept
MAX_URI = 2000  # characters; Neo4j's index keys end at 8 kB
MAX_OWN_CONCEPTS = 5000
_PUBLISHERS = ("iptc.org/", "wikidata.org/", "dbpedia.org/", "schema.org/", "en-word.net/", "w3.org/")


class Library:
    def __init__(self, database: Database, exclusive: Callable[[], AbstractContextManager[None]]) -> None:
        self._database = database
        self.exclusive = exclusive  # One change of ontologies at a time, among all processes that share the graph.

    def install_bundled(self) -> bool:
        """Load the bundled ontologies, unless the graph has this very version. Returns whether it had not."""
        wanted = bundled.source_digest()
        if ontologies.source_digest(self._database, bundled.NAME) == wanted:
            return False
        with self.exclusive():
            if ontologies.source_digest(self._database, bundled.NAME) != wanted:
                self.apply(bundled.NAME, "bundled", bundled.read_bundled(), wanted)
        return True

    def add(self, ontology: Ontology, name: str, *, named: bool) -> Report:
        """Import an ontology, or a new version of one. A name that the user did not give is only a suggestion."""
        if named and name in RESERVED:
            raise InputError(f"The name {name!r} is graphrec's own. Give the ontology another.")
        with self.exclusive():
            return self.apply(name if named else self._name_for(name, ontology), _origin(ontology), ontology)

    def edit(self, name: str, origin: Origin, change: Callable[[Ontology], Ontology]) -> None:
        """Replace a stored ontology by what `change` makes of it."""
        with self.exclusive():
            stored = [one.concept for one in concepts.of_ontology(self._database, name)]
            self.apply(name, origin, change(Ontology(stored, concepts.relations(self._database, name))))

    def remove(self, name: str) -> None:
        with self.exclusive():
            self.apply(name, self.required(name, bundled_too=False).origin, Ontology([], []))
            ontologies.forget(self._database, name)

    def required(self, name: str, *, bundled_too: bool = True) -> Listing:
        listings = {found.name: found for found in self.listed() if bundled_too or found.origin != "bundled"}
        if name not in listings:
            which = "ontology" if bundled_too else "ontology that can be removed"
            raise NotFoundError(f"No {which} is called {name!r}. There are: {', '.join(listings) or 'none'}.")
        return listings[name]

    def listed(self) -> list[Listing]:
        return ontologies.listed(self._database)

    def apply(self, name: str, origin: Origin, ontology: Ontology, version: str = COMPLETE) -> Report:
        """Make the stored ontology equal to this one. Running it again after a crash finishes the job."""
        database = self._database
        wanted, relations = self._storable(name, ontology)
        stored = ontologies.digests(database, name)
        new = [concept for uri, concept in wanted.items() if uri not in stored]
        changed = [concept for uri, concept in wanted.items() if uri in stored and stored[uri] != digest(concept)]
        gone = stored.keys() - wanted.keys()
        too_long = [Skip(c.label, "its URI is too long") for c in ontology.concepts if len(c.uri) > MAX_URI]
        report = Report(len(new), len(changed), len(wanted) - len(new) - len(changed), ontology.skipped + too_long)

        before = ontologies.source_digest(database, name)
        concepts_differ = bool(new or changed or gone)
        if before == version and not concepts_differ and set(relations) == set(concepts.relations(database, name)):
            return report
        ontologies.record(database, name, origin, None)
        with progress(f"Storing {name}", len(new) + len(relations)) as advance, uncollected():
            ontologies.create_concepts(database, name, origin, new, advance)
            ontologies.update_concepts(database, name, origin, changed)
            ontologies.delete_concepts(database, self._heirs(name, gone, new if before else wanted.values()))
            stated = set(concepts.relations(database, name))
            ontologies.delete_relations(database, name, stated.difference(relations))
            unstated = [relation for relation in relations if relation not in stated]
            if concepts_differ or not before:
                self._relate_and_link(name, unstated, advance)
            else:
                ontologies.save_relations(database, name, unstated, advance)
        # Annotators must know the new names before items are marked. After a crash, any concept may be new to them.
        ontologies.record(database, name, origin, None)
        mark_users_of(database, new + changed if before else wanted.values())
        ontologies.record(database, name, origin, version)
        return report

    def _relate_and_link(self, name: str, relations: list[Relation], advance: Advance) -> None:
        """Python looks for equivalents while Neo4j stores the relations that have no bearing on them."""
        database = self._database
        ontologies.save_relations(database, name, (one for one in relations if one.type == "LOCATED_IN"), advance)
        with ThreadPoolExecutor(1) as judge:
            links = judge.submit(missing_links, database)
            ontologies.save_relations(database, name, (one for one in relations if one.type != "LOCATED_IN"), advance)
        links.result().store(database)

    @uncollected()
    def _storable(self, name: str, ontology: Ontology) -> tuple[dict[str, Concept], list[Relation]]:
        """What an ontology says of another's concept goes on an equivalent of its own, so it can be removed again."""
        wanted = {c.uri: c for c in ontology.concepts if c.label and len(c.uri) <= MAX_URI}
        ends = {end for relation in ontology.relations for end in (relation.source, relation.target)}
        owners = ontologies.owners(self._database, ends | wanted.keys())
        others = {uri for uri, owner in owners.items() if owner != name}
        twins = {uri: twin_uri(uri, name) for uri in others & wanted.keys()}
        known = others | wanted.keys()
        for uri, twin in twins.items():
            concept = wanted.pop(uri)
            wanted[twin] = replace(concept, uri=twin, matches=(uri, *concept.matches))
        relations = (
            Relation(twins.get(source, source), kind, twins.get(target, target), word)
            for source, kind, target, word in ontology.relations
            if source != target and source in known and target in known
        )
        return wanted, list(dict.fromkeys(relations))

    def _heirs(self, name: str, gone: set[str], new: Collection[Concept]) -> Mapping[str, str | None]:
        """For each concept that goes, the one that it was renamed or moved to, or else an equivalent."""
        if not gone:
            return {}
        stored = concepts.of_ontology(self._database, name) if new else []
        moved = successors([one.concept for one in stored if one.concept.uri in gone], new)
        return dict.fromkeys(gone) | ontologies.twins(self._database, gone) | moved

    def _name_for(self, suggestion: str, ontology: Ontology) -> str:
        """The name of the ontology that this is a version of, or else a free one."""
        listings = {found.name: found for found in self.listed() if found.name not in RESERVED}
        uris = [concept.uri for concept in ontology.concepts] if listings else []
        owners = ontologies.owners(self._database, uris)
        twins = ontologies.owners(self._database, (twin_uri(uri, name) for uri in owners for name in listings))
        for name, common in Counter([*twins.values(), *owners.values()]).most_common():
            if found := listings.get(name):
                size = (
                    max(len(uris), found.concepts) if found.digest else found.concepts
                )  # An import may be unfinished.
                if name == suggestion or 2 * common > size:
                    return name
        taken = {*RESERVED, *(name for name, found in listings.items() if found.concepts)}
        return next(name for name in chain([suggestion], (f"{suggestion}-{n}" for n in count(2))) if name not in taken)


def twin_uri(uri: str, ontology: str) -> str:
    """The URI under which an ontology keeps what it says of another's concept."""
    return f"{uri}@{quote(ontology, safe='')}"


def mark_users_of(database: Database, changed: Iterable[Concept]) -> None:
    """The full-text index finds the items that use the concepts' names, unless that costs more than it saves."""
    if not (item_count := current_revisions(database).item_count):
        return
    names = {
        name
        for c in changed
        for name in (c.label, *c.aliases, *c.ambiguous, *c.cues, *(name.rpartition("@")[0] for name in c.translations))
    }
    if len(names) > max(1000, 20 * item_count):
        items.mark_all(database)
    else:
        marking.mark_mentioning(database, names)


def _origin(ontology: Ontology) -> Origin:
    """A published vocabulary adds to the bundled concepts; anything else is the user's own, and wins over them."""
    if len(ontology.concepts) > MAX_OWN_CONCEPTS:
        return "public"
    published = sum(any(publisher in concept.uri for publisher in _PUBLISHERS) for concept in ontology.concepts)
    return "public" if 2 * published > len(ontology.concepts) else "own"
