"""The candidates for one page: enough of them to fill it once each story is folded into one entry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graphrec.errors import InputError
from graphrec.models.corpus import Corpus
from graphrec.models.features import Features
from graphrec.ranking.filters import UNFILTERED, Filters
from graphrec.ranking.proposals import unread
from graphrec.ranking.relevance import Matches
from graphrec.ranking.requester import Requester
from graphrec.ranking.scoring import Contribution
from graphrec.ranking.search import search
from graphrec.signals import Batch, Request
from graphrec.store.retrieval import Page, Ref, View

MAX_LIMIT = 10_000
GROWTH = 4


@dataclass(frozen=True)
class Candidates:
    corpus: Corpus
    view: View
    revisions: dict[str, str | None]
    items: list[Features]
    matches: Matches | None = None  # of a search

    @classmethod
    def of(cls, corpus: Corpus, view: View, refs: Iterable[Ref], matches: Matches | None = None) -> Candidates:
        revisions = dict(refs)
        return cls(corpus, view, revisions, list(corpus.features(revisions.items()).values()), matches)

    @property
    def unread(self) -> bool:
        """Whether these are for a list of what is new to the reader."""
        return self.matches is None and not self.view.include_read

    def batch(self, requesters: Sequence[Requester]) -> Batch:
        """The items, once all has been read that scoring them for these readers takes."""
        models = [requester.request.reader for requester in requesters]  # first, since fitting may read the sample
        batch = self.corpus.stats.batch(self.items)
        for requester, model in zip(requesters, models, strict=True):
            for prepare in {one.prepare for one, value in model.components.items() if one.prepare and value and batch}:
                prepare(requester.user, batch)
        return self.corpus.read_idf(batch) if self.matches and self.matches.concepts else batch

    def relevance(self, request: Request, batch: Batch) -> list[Contribution]:
        return list(self.matches.relevance(request, batch)) if self.matches else []

    def page(self, rows: Sequence[int], stories: Iterable[str] = (), uris: Iterable[str] = ()) -> Page:
        refs = [(self.items[row].id, self.revisions[self.items[row].id]) for row in rows]
        return self.corpus.page(self.view, refs, stories, uris)


def retrieve(
    requesters: Sequence[Requester], view: View, limit: int, text: str | None = None, filters: Filters = UNFILTERED
) -> Candidates:
    """The matches of a text, or else unread items, of this view that promise these readers most."""
    corpus, size = requesters[0].user.corpus, checked_limit(limit)
    if any(requester.signals for requester in requesters):
        # A page asks for one hit more than it shows, which must not change the others.
        size += corpus.settings.candidates - limit % 2
    while True:
        matches = None if text is None else search(requesters, view, size, text, filters)
        refs = matches.refs if matches else unread(requesters, view, size)
        candidates = Candidates.of(corpus, view, refs, matches)
        if len(refs) < size or len({item.story or item for item in candidates.items}) >= limit:
            return candidates
        size *= GROWTH


def checked_limit(limit: int) -> int:
    if not isinstance(limit, int) or not 1 <= limit <= MAX_LIMIT:
        raise InputError(f"The limit must be a whole number from 1 to {MAX_LIMIT:,}, not {limit!r}.")
    return limit
