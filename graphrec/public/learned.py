"""`graph.ontologies.learned`: what was learned from the stories, to review and to reject."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from graphrec import checks
from graphrec.errors import NotFoundError
from graphrec.knowledge import names
from graphrec.model import Concept
from graphrec.public.base import UserScoped
from graphrec.store import associations, ontologies, population
from graphrec.store.associations import Association
from graphrec.store.marking import mark_mentioning


class Variant(NamedTuple):
    uri: str
    label: str
    rejected: bool


@dataclass(frozen=True, slots=True)
class LearnedConcept:
    """A concept that was learned, or one for which only variants were."""

    uri: str
    label: str
    kind: str
    items: int
    rejected: bool
    variants: Sequence[Variant]
    links: Sequence[Association]


class Learned(UserScoped[str | None]):
    """Names and counts come only from the stories that the user may see. Rejecting applies to everybody."""

    def list(self, limit: int = 100, offset: int = 0) -> Sequence[LearnedConcept]:
        """The newest first, with what was rejected."""
        limit, offset = (
            int(checks.number(limit, "A limit", 1, 10**6)),
            int(checks.number(offset, "An offset", 0, 10**9)),
        )
        entries = [*islice(population.listed(self._database, self._user), offset, offset + limit)]
        links = defaultdict(list)
        for link in associations.seen_by(
            self._database, self._user, (one.concept.uri for one in entries), outgoing=True
        ):
            links[link.source.uri].append(link)
        return [
            LearnedConcept(
                concept.uri,
                concept.label,
                concept.kind,
                items,
                concept.retired,
                sorted(Variant(one.uri, one.label, one.retired) for one in variants),
                links[concept.uri],
            )
            for concept, items, variants in entries
        ]

    def links(self, uri: str) -> Sequence[Association]:
        """Those from the concept with this URI, and then those to it."""
        return [
            link
            for way in (True, False)
            for link in associations.seen_by(self._database, self._user, [uri], outgoing=way)
        ]

    def reject(self, name: str, link: str | None = None) -> None:
        """Take back a concept or a variant, or only its `link` to another concept. It is not learned again."""
        self._set_rejected(name, link, True)

    def restore(self, name: str, link: str | None = None) -> None:
        """Undo `reject`."""
        self._set_rejected(name, link, False)

    def _set_rejected(self, name: str, link: str | None, rejected: bool) -> None:
        database, concept = self._database, self._named(checks.short_text(name, "A concept's name or URI", 2500))
        if link is not None:
            target = names.required(database, checks.short_text(link, "A concept's name or URI", 2500), self._user)
            if all((one.source.uri, one.target.uri) != (concept.uri, target.uri) for one in self.links(concept.uri)):
                raise NotFoundError(f"No link from {concept.label} to {target.label} was learned.")
            associations.set_rejected(database, concept.uri, target.uri, rejected)
        elif concept.retired != rejected:
            # A rejected name stays as a retired concept. Deleting it first hands its followers and mutes to its words.
            with self._engine.library.exclusive():
                family = population.family(database, concept.uri)
                ontologies.delete_concepts(database, {one.uri: None for one in family})
                population.learn(database, {replace(one, retired=rejected): ids for one, ids in family.items()})
                mark_mentioning(database, (one.label for one in family))
            self._engine.annotate_changes()

    def _named(self, name: str) -> Concept:
        uri = name if name.startswith(population.PREFIX) else population.learned_concept(name, "thing").uri
        for entry in population.listed(self._database, self._user, uri):
            for concept in (entry.concept, *entry.variants):
                if concept.uri == uri:
                    return concept
        raise NotFoundError(f"Nothing called {name[:100]!r} was learned.")
