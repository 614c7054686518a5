"""Adds, changes and removes a graph's ontologies, and marks the items that the change concerns."""

from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager

from graphrec.errors import InputError, NotFoundError
from graphrec.knowledge import bundled, cycles
from graphrec.knowledge.changes import Changes, changes
from graphrec.knowledge.equivalence import Links, missing_links, successors
from graphrec.model import Concept, Ontology, Relation
from graphrec.runtime.memory import uncollected
from graphrec.runtime.progress import progress
from graphrec.store import concepts, items, marking, ontologies
from graphrec.store.database import Database
from graphrec.store.ontologies import Advance, Listing, Origin
from graphrec.store.revisions import current_revisions

RESERVED = (bundled.NAME, "own", "learned")
COMPLETE = "complete"  # the digest of an ontology whose source is compared concept by concept


class Library:
    def __init__(self, database: Database, exclusive: Callable[[], AbstractContextManager[None]]) -> None:
        self.database = database
        self.exclusive = exclusive  # One change of ontologies at a time, among all processes that share the graph.

    def install_bundled(self) -> bool:
        """Load the bundled ontologies with names in the graph's languages, unless it has them. Returns whether not."""
        languages = current_revisions(self.database).languages
        wanted = " ".join([bundled.source_digest(), *languages])
        if ontologies.source_digest(self.database, bundled.NAME) == wanted:
            return False
        with self.exclusive():
            if ontologies.source_digest(self.database, bundled.NAME) != wanted:
                self.apply(bundled.NAME, "bundled", bundled.read_translated(languages), wanted)
        return True

    def edit(self, name: str, origin: Origin, change: Callable[[Ontology], Ontology]) -> tuple[Ontology, Ontology]:
        """Replace a stored ontology by what `change` makes of it, unless that would close a cycle. Returns both."""
        database = self.database
        with self.exclusive():
            stored = ontologies.stated(database, ontologies.digests(database, name))
            before = Ontology(stored, concepts.relations(database, name))
            planned = changes(database, name, after := change(before), merge=False)
            for source, _, target, _ in planned.cyclic:
                lower, upper = (concept.label for concept in ontologies.stated(database, [target, source]))
                raise InputError(
                    f"{lower} already lies under {upper}, so that would close a cycle. "
                    "Remove a relation between them first, or make them related."
                )
            self.write(name, origin, planned)
        return before, after

    def remove(self, name: str) -> None:
        with self.exclusive():
            self.apply(name, self.required(name, bundled_too=False).origin, Ontology([], []))
            ontologies.forget(self.database, name)

    def required(self, name: str, *, bundled_too: bool = True) -> Listing:
        listings = {found.name: found for found in self.listed() if bundled_too or found.origin != "bundled"}
        if name not in listings:
            which = "ontology" if bundled_too else "ontology that can be removed"
            raise NotFoundError(f"No {which} is called {name!r}. There are: {', '.join(listings) or 'none'}.")
        return listings[name]

    def listed(self) -> list[Listing]:
        return ontologies.listed(self.database)

    def apply(self, name: str, origin: Origin, ontology: Ontology, version: str = COMPLETE) -> None:
        """Make the stored ontology equal to this one, which is trusted to have no cycle."""
        self._write(name, origin, changes(self.database, name, ontology, merge=False, acyclic=False), version)

    def write(self, name: str, origin: Origin, planned: Changes) -> list[Relation]:
        """Returns the added relations that were taken out again, since a new equivalence made them close a cycle."""
        linked = self._write(name, origin, planned, COMPLETE)
        if cyclic := cycles.closing(self.database, name, planned.added, through=linked):
            ontologies.replace_relations(self.database, name, cyclic)
            ontologies.record(self.database, name, origin, COMPLETE)
        return cyclic

    def _write(self, name: str, origin: Origin, planned: Changes, version: str) -> list[str]:
        """Nothing goes before what takes its place is stored, and running it again after a crash finishes the job.

        Returns the concepts that have a new equivalent.
        """
        database = self.database
        before = ontologies.source_digest(database, name)
        if before == version and not planned:
            return []
        # After a crash, any concept may be new to what follows.
        new = planned.new if before else [*planned.given.values(), *ontologies.stated(database, planned.kept)]
        ontologies.record(database, name, origin, None)
        with progress(f"Storing {name}", len(planned.new) + len(planned.added)) as advance, uncollected():
            if planned.is_all_new:
                links = self._create(name, origin, planned, advance)
            else:
                links = self._update(name, origin, planned, new, advance, finished=bool(before))
        # Annotators must know the new names before items are marked.
        ontologies.record(database, name, origin, None)
        mark_items_naming(database, new + [concept for _, concept in planned.changed])
        ontologies.record(database, name, origin, version)
        return [uri for uri, standing in links.same_as.items() if standing]

    def _create(self, name: str, origin: Origin, planned: Changes, advance: Advance) -> Links:
        """The plan has the whole ontology, so Python looks for its equivalents while Neo4j stores it."""
        database = self.database
        with ThreadPoolExecutor(1) as judge:
            judging = judge.submit(missing_links, database, {name: Ontology(planned.new, planned.added)})
            ontologies.create_concepts(database, name, origin, planned.new, advance)
            ontologies.save_relations(database, name, planned.added, advance)
        (links := judging.result()).store(database)
        return links

    def _update(
        self, name: str, origin: Origin, planned: Changes, new: list[Concept], advance: Advance, *, finished: bool
    ) -> Links:
        """`finished` says whether the last write of this ontology was."""
        database = self.database
        ontologies.create_concepts(database, name, origin, planned.new, advance)
        ontologies.update_concepts(database, name, origin, (concept for _, concept in planned.changed))
        relations = self._move(name, planned, advance)
        if planned.gone:
            ontologies.save_relations(database, name, relations, advance)
            ontologies.delete_concepts(database, self._successors(planned.gone, new))
            return self._relate_and_link(name, [], advance)
        if new or planned.changed or not finished:
            return self._relate_and_link(name, relations, advance)
        ontologies.save_relations(database, name, relations, advance)
        return Links({}, {})

    def _move(self, name: str, planned: Changes, advance: Advance) -> list[Relation]:
        """Change the relations of the concepts that stay and lose some. Returns those that are still to be added."""
        gone = {concept.uri for concept in planned.gone}
        dropped = [one for one in planned.dropped if gone.isdisjoint((one.source, one.target))]
        moving = {relation.source for relation in dropped}
        added = [relation for relation in planned.added if relation.source in moving]
        ontologies.replace_relations(self.database, name, dropped, added)
        advance(len(added))
        return [relation for relation in planned.added if relation.source not in moving]

    def _relate_and_link(self, name: str, relations: list[Relation], advance: Advance) -> Links:
        """Python looks for equivalents while Neo4j stores the relations that have no bearing on them."""
        database = self.database
        ontologies.save_relations(database, name, (one for one in relations if one.type == "LOCATED_IN"), advance)
        with ThreadPoolExecutor(1) as judge:
            judging = judge.submit(missing_links, database)
            ontologies.save_relations(database, name, (one for one in relations if one.type != "LOCATED_IN"), advance)
        (links := judging.result()).store(database)
        return links

    def _successors(self, gone: list[Concept], new: Collection[Concept]) -> Mapping[str, str | None]:
        """For each concept that goes, the one that it was renamed or moved to, or else an equivalent."""
        uris = [concept.uri for concept in gone]
        return dict.fromkeys(uris) | ontologies.best_equivalents(self.database, uris) | successors(gone, new)


def mark_items_naming(database: Database, changed: Iterable[Concept]) -> None:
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
