"""`user.concepts`: what the stories say about concepts. Nothing shows that only another user's feeds could tell."""

import sys
from collections import Counter
from collections.abc import Iterator
from datetime import date
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

from graphrec import checks
from graphrec.cache import Cache
from graphrec.knowledge import names
from graphrec.model import Concept, Interest, ListedItem, Reason, Step
from graphrec.models.activation import Activation
from graphrec.models.cache import UserLoader
from graphrec.models.interests import named_concepts
from graphrec.models.user import Component
from graphrec.public.base import UserScoped
from graphrec.ranking.analysis import Analysis, Cooccurrence, DailyCount, Day, Rise, analyse, period, subject_of
from graphrec.ranking.candidates import checked_limit
from graphrec.ranking.filters import view_of
from graphrec.ranking.selection import followed
from graphrec.store import coverage, ontologies, population
from graphrec.store.coverage import Names, Period, Subject
from graphrec.store.node_sets import node_set
from graphrec.store.ontologies import Listing
from graphrec.store.retrieval import View

if TYPE_CHECKING:
    from graphrec.store.explorer.results import Subgraph

__all__ = ["Analysis", "Concepts", "Cooccurrence", "Coverage", "DailyCount", "Overview", "Preview", "Rise"]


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
        view, covered = view_of(reader), Subject(reader.corpus.under([uri]))
        return Coverage(coverage.days(view, covered), list(coverage.newest(view, covered, limit)))

    def analyse(self, concept: str, since: Day = None, until: Day = None) -> Analysis:
        """A concept's coverage, who and what occurs with it in a period, and what is rising at the period's end."""
        reader, found, days = self._reader(), self._named(concept), period(since, until)
        return analyse(view_of(reader), found, _subject(reader, found.uri, days), days)

    def newest(
        self, concept: str, together: str | None = None, since: Day = None, until: Day = None, limit: int = 20
    ) -> list[str]:
        """The ids of the newest of `items` that are not muted."""
        return list(self._selected(self._view(), concept, together, period(since, until), checked_limit(limit)))

    def items(
        self, concept: str, together: str | None = None, since: Day = None, until: Day = None
    ) -> Iterator[ListedItem]:
        """The items behind a figure of `analyse`, newest first. `together` is a concept that occurs with this one."""
        view = self._view().whole
        nodes = self._selected(view, concept, together, period(since, until), sys.maxsize).values()
        return view.listed(node_set(list(nodes)))

    def path(self, item_id: str, reason: Reason) -> Subgraph:
        """The nodes and relationships that one of an item's reasons rests on, as far as this user may see them."""
        from graphrec.store.reasons import path_of

        return path_of(View(self._database, self._user), str(item_id), reason)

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

    def _selected(self, view: View, concept: str, together: str | None, days: Period, limit: int) -> dict[str, int]:
        subject = _subject(self._reader(), self._named(concept).uri, days)
        other = None if together is None else self._named(together).uri
        if subject.since:
            recent = Period(max(days.since, subject.since), days.until)
            if len(found := coverage.newest(view, subject, limit, recent, other)) == limit or recent == days:
                return found
        return coverage.newest(view, Subject(subject.concepts), limit, days, other)

    def _named(self, concept: str) -> Concept:
        return names.required(self._database, checks.text(concept, "A concept's name"), self._user)


# A page asks for the figures and then for the stories.
_SUBJECTS = Component[Cache[tuple[str, Period], Subject]](lambda *_: Cache(2))


def _subject(reader: UserLoader, uri: str, days: Period) -> Subject:
    return reader[_SUBJECTS].one((uri, days), lambda: subject_of(reader, uri, days))
