"""`graph.ontologies`: a graph's knowledge, as programs change it. Changes apply to stored items at once."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from graphrec import checks
from graphrec.engine import Engine
from graphrec.errors import InputError, NotFoundError
from graphrec.knowledge import names, own
from graphrec.knowledge.description import Description, describe
from graphrec.model import Concept, Kind, Ontology, OntologyReport
from graphrec.public.learned import Learned
from graphrec.store import concepts, items, ontologies, population
from graphrec.store.ontologies import Listing

if TYPE_CHECKING:
    from graphrec.sources.documents import Document

__all__ = ["Description", "OntologyEditor"]

ADDRESSES = {"iptc": "https://cv.iptc.org/newscodes/mediatopic/?format=json&lang=en-GB"}
CORRECTED_WEIGHT = 1.0  # about that of a concept named in the title


class OntologyEditor:
    def __init__(self, engine: Engine, user: str | None = None) -> None:
        self._engine = engine
        self._user = user

    def seen_by(self, user: str | None) -> OntologyEditor:
        """An editor that also knows the names learned from this user's own feeds."""
        return OntologyEditor(self._engine, user)

    @property
    def learned(self) -> Learned:
        return Learned(self._engine, self._user)

    def list(self) -> list[Listing]:
        """Each ontology's name, origin and number of concepts."""
        return self._engine.library.listed()

    def get(self, name: str) -> Listing:
        return self._engine.library.required(name)

    def add(
        self, source: str | Path, name: str | None = None, *, replace: bool = False, dry_run: bool = False
    ) -> OntologyReport:
        """Import an ontology. It adds to the stored one that has this `name`, or most of the same concepts.

        With `replace`, what the file lacks is removed. A `dry_run` gives the report and stores nothing.
        """
        from graphrec.sources.documents import load

        if source in ADDRESSES:
            source, name = ADDRESSES[str(source)], name or str(source)
        return self._import(load(source), name, replace, dry_run)

    def upload(
        self, file: str, body: bytes, name: str | None = None, *, replace: bool = False, dry_run: bool = False
    ) -> OntologyReport:
        """As `add`, for the bytes of a file. Its name tells the format, and is the base of relative URIs."""
        from graphrec.sources.documents import FILE_MEGABYTES, Document, unpacked

        url = f"{(self._engine.home / 'uploads').resolve().as_uri()}/{quote(file, safe='')}"
        return self._import(Document(url, unpacked(body, FILE_MEGABYTES, file)), name, replace, dry_run)

    def remove(self, name: str) -> None:
        """Remove an imported ontology. Whoever followed one of its concepts now follows an equivalent, or its name."""
        self._engine.library.remove(name)
        self._engine.annotate_changes()

    def export(self, path: str | Path, name: str | None = None) -> int:
        """Write one ontology, or all, as SKOS in Turtle. Returns the number of concepts."""
        from graphrec.knowledge.export import export

        listings = self.list() if name is None else [self.get(name)]
        return export(self._engine.database, [listing.name for listing in listings], Path(path).expanduser())

    def concept(self, name: str, user: str | None = None) -> Concept:
        """The concept with this name or URI."""
        text = checks.short_text(name, "A concept's name or URI", 2500)
        return names.required(self._engine.database, text, user or self._user)

    def describe(self, uri_or_name: str, user: str | None = None, limit: int = 200) -> Description:
        """A concept with those around it that the user may know, up to `limit` of each sort."""
        return describe(self._engine.database, self.concept(uri_or_name, user).uri, user, _limit(limit))

    def owner(self, uri: str) -> str | None:
        """The name of the ontology that has this concept."""
        return ontologies.owners(self._engine.database, [uri]).get(uri)

    def added_relations(self, about: Description) -> Sequence[tuple[Concept, str, Concept]]:
        """Those of a description's relations that `unrelate` can remove, as its arguments."""
        here = {one.uri: about.concept for one in (about.concept, *(twin for twin, _ in about.equivalents))}
        around = (*about.broader, *about.narrower, *about.instances, *(other for other, _ in about.related))
        known = {one.uri: one for one in around} | here
        return [
            (known[source], kind.lower(), known[target])
            for source, kind, target, _ in concepts.relations_at(self._engine.database, own.NAME, here)
            if source in known and target in known
        ]

    def top_concepts(self, name: str | None = None, limit: int = 200) -> Sequence[Concept]:
        """Where browsing starts: the top of one ontology, or else of the bundled and the users' own ones."""
        chosen = [self.get(name)] if name else self.list()
        origins = ("bundled", "own", "public") if name else ("bundled", "own")
        return ontologies.top(self._engine.database, [c.name for c in chosen if c.origin in origins], _limit(limit))

    def add_concept(
        self,
        label: str,
        *,
        aliases: Iterable[str] = (),
        broader: str | None = None,
        kind: Kind = "topic",
        description: str = "",
    ) -> Concept:
        """Add a concept of your own. It wins over any other sense of its names."""
        others = [aliases] if isinstance(aliases, str) else [*aliases]
        relation = {"topic": "broader", "place": "located_in"}.get(kind, "instance_of")
        parents = [self.concept(broader)] if broader else []
        concept: Concept

        def adding(ours: Ontology) -> Ontology:
            nonlocal concept
            concept = own.new_concept(ours, label, kind, others, description)
            return own.adding(ours, [concept], [own.new_relation(concept, relation, parent) for parent in parents])

        self._edit(adding)
        return concept

    def remove_concept(self, concept: str) -> None:
        """Remove a concept of your own, or a learned name, which is then not learned again."""
        found = self.concept(concept)
        match self.owner(found.uri):
            case own.NAME:
                self._edit(lambda ours: own.without_concept(ours, found.uri))
            case population.NAME:
                self.learned.reject(found.uri)
            case owner:
                raise InputError(f"{found.label} belongs to the ontology {owner!r}. Mute it, or change that ontology.")

    def add_alias(self, concept: str, alias: str) -> None:
        found = self.concept(concept)
        self._edit(lambda ours: own.adding_alias(ours, found, alias))

    def remove_alias(self, concept: str, alias: str) -> Ontology:
        """Remove an alias that `add_alias` or `add_concept` gave. Returns what `restore` needs to undo that."""
        found = self.concept(concept)
        return self._edit(lambda ours: own.without_alias(ours, found, self._uris(found), alias))

    def relate(self, source: str, relation: str, target: str) -> None:
        """Add a relation: `broader`, `instance_of`, `located_in`, `part_of` or `related`."""
        added = own.new_relation(self.concept(source), relation, self.concept(target))
        self._edit(lambda ours: own.adding(ours, [], [added]))

    def unrelate(self, source: str, relation: str, target: str) -> Ontology:
        """Remove a relation that `relate` or `add_concept` gave. Returns what `restore` needs to undo that."""
        start, end = self.concept(source), self.concept(target)
        kind = own.new_relation(start, relation, end).type
        return self._edit(lambda ours: own.without_relation(ours, self._uris(start), kind, self._uris(end)))

    def restore(self, replaced: Ontology) -> None:
        """Put back what `remove_alias` or `unrelate` returned."""
        self._edit(lambda ours: own.restoring(ours, replaced))

    def correct(self, item_id: str | Sequence[str], concept: str, *, about: bool) -> None:
        """Say that an item, or each of a list, is or is not about a concept. The correction outlasts later imports."""
        database, found = self._engine.database, self.concept(concept)
        ids = [*map(str, item_id)] if isinstance(item_id, list | tuple) else [str(item_id)]
        readers = population.readers(database, ids, found.uri) if about else []
        if not all(concepts.known(database, [found.uri], reader) for reader in readers):
            raise InputError(
                f"{found.label} was learned from private feeds, and this would show it to readers without them. "
                "To share it, add it as a concept of your own."
            )
        for id in ids:
            if not items.correct(database, id, found.uri, about, CORRECTED_WEIGHT):
                raise NotFoundError(f"There is no item with the id {id!r}.")

    def _import(self, document: Document, name: str | None, replace: bool, dry_run: bool) -> OntologyReport:
        from graphrec.knowledge.importing import import_ontology

        report = import_ontology(self._engine.library, document, name, replace=replace, dry_run=dry_run)
        if not dry_run:
            self._engine.annotate_changes()
        return report

    def _edit(self, change: Callable[[Ontology], Ontology]) -> Ontology:
        """Returns what the change replaced."""
        from graphrec.knowledge.preannotation import preannotate

        before, after = self._engine.library.edit(own.NAME, "own", change)
        if self._engine.background.deferring:
            preannotate(self._engine.database, set(after.concepts) - set(before.concepts))
        self._engine.annotate_changes()
        return own.replaced(before, after)

    def _uris(self, concept: Concept) -> set[str]:
        """What was added to a concept may lie on any of its equivalents."""
        return {concept.uri, *ontologies.equivalents(self._engine.database, concept.uri)}


def _limit(limit: int) -> int:
    return int(checks.number(limit, "A limit", 1, 1_000_000))
