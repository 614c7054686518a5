"""`user.concepts`: what the stories say about concepts. Nothing shows that only another user's feeds could tell."""

from collections import Counter
from datetime import date
from heapq import nlargest
from typing import NamedTuple

from graphrec import checks
from graphrec.model import Concept, Interest, Step
from graphrec.models.activation import Activation
from graphrec.models.interests import named_concepts
from graphrec.public.base import UserScoped
from graphrec.ranking.filters import view_of
from graphrec.ranking.selection import followed
from graphrec.store import coverage, ontologies, population
from graphrec.store.coverage import Names
from graphrec.store.ontologies import Listing


class Overview(NamedTuple):
    topical: list[Step]  # what the newest items are most about
    ontologies: list[Listing]  # those that have any concept


class Coverage(NamedTuple):
    days: Counter[date]  # how many items each day has, muted ones included
    newest: list[str]  # the ids of the newest that are not muted


class Preview(NamedTuple):
    text: str
    concept: Concept | None  # None if the text would be followed as words
    reached: list[Interest]  # the strongest of the concepts that it spreads to
    total: int
    is_filter: bool = False  # the text is an expression, which reaches only what it selects


class Concepts(UserScoped[str | None]):
    def overview(self, limit: int = 14) -> Overview:
        view = self._view()
        learned = coverage.names(view, population.NAME, 0).total
        listings = (
            listing._replace(concepts=learned) if listing.name == population.NAME else listing
            for listing in self._engine.library.listed()
        )
        return Overview(coverage.topical(view, limit), [listing for listing in listings if listing.concepts])

    def names(self, ontology: str, limit: int = 200) -> Names:
        """The first concepts of an ontology from A to Z, and how many it has."""
        return coverage.names(self._view(), ontology, limit)

    def coverage(self, uri: str, limit: int = 20) -> Coverage:
        """The items about a concept and all that lies under it."""
        reader = self._reader()
        view, covered = view_of(reader), reader.corpus.under([uri])
        return Coverage(coverage.days(view, covered), coverage.newest(view, covered, limit))

    def preview(self, interest: str, concepts: int = 30) -> Preview:
        """The concepts that following an interest would reach. Stores nothing."""
        text, reader = checks.short_text(interest, "An interest"), self._reader()
        corpus, (concept, is_filter) = reader.corpus, followed(reader, text)
        if is_filter:
            return Preview(text, None, [], 0, True)
        seeds = {concept.uri: 1.0} if concept else named_concepts(reader, text)
        spread = Activation.combined(seeds, corpus.spreads(seeds)).values
        # A learned name may be known only from another user's feeds.
        owners = ontologies.owners(self._database, list(spread))
        others = [uri for uri in spread if owners.get(uri) != population.NAME and not (concept and uri == concept.uri)]
        usage = corpus.usage(strongest := nlargest(concepts, others, key=spread.__getitem__))
        reached = [Interest(usage[uri].label, spread[uri], uri) for uri in strongest]
        return Preview(text, concept, reached, len(others))
