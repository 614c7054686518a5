"""The candidates for one page: enough of them to fill it once each story is folded into one entry."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from graphrec.errors import InputError
from graphrec.model import Hit, Item
from graphrec.profiles.collection import Collection
from graphrec.profiles.reader import Reader
from graphrec.ranking.candidates import candidates
from graphrec.ranking.query import Query
from graphrec.ranking.scoring import Voice
from graphrec.signals import Batch, Request
from graphrec.store import items
from graphrec.store.retrieval import Ref, View

MAX_LIMIT = 10_000
GROWTH = 4


@dataclass(frozen=True)
class Shortlist:
    collection: Collection
    view: View
    revisions: dict[str, str | None]
    batch: Batch
    query: Query | None = None

    @classmethod
    def of(cls, reader: Reader, view: View, refs: Iterable[Ref], query: Query | None = None) -> Shortlist:
        collection, revisions = reader.collection, dict(refs)
        batch = Batch(collection, collection.features(revisions.items()).values())
        return cls(collection, view, revisions, batch, query)

    def relevance(self, request: Request) -> list[Voice]:
        return list(self.query.relevance(request, self.batch)) if self.query else []

    def folded(self, rows: Iterable[int]) -> list[int]:
        """These rows, but only the first of each story."""
        first: dict[str | int, int] = {}
        for row in rows:
            first.setdefault(self.batch.items[row].story or row, row)
        return list(first.values())

    def cards(self, rows: Iterable[int]) -> dict[str, Item]:
        chosen = [self.batch.items[row] for row in rows]
        user = self.view.user if any(item.feed for item in chosen) else None  # Other items are the same for everyone.
        return cards(self.collection, user, [(item.id, self.revisions[item.id]) for item in chosen])

    def with_other_reports(self, rows: Sequence[int], hits: list[Hit]) -> list[Hit]:
        stories = [self.batch.items[row].story for row in rows]
        if not any(stories):
            return hits
        reports = self.view.reports(filter(None, stories))
        return [
            replace(hit, also=tuple(one for one in reports.get(story, ()) if one.id != hit.item.id)) if story else hit
            for story, hit in zip(stories, hits, strict=True)
        ]


def gather(requests: Sequence[Request], view: View, limit: int, text: str | None = None) -> Shortlist:
    """The matches of a text, or else unread items, of this view that promise these readers most."""
    first, size = requests[0], checked_limit(limit)
    if any(request.use for request in requests):
        size += first.reader.settings.candidates
    while True:
        query = None if text is None else Query(requests, view, size, text)
        refs = list(query.matches) if query else _unread(requests, view, size)
        shortlist = Shortlist.of(first.reader, view, refs, query)
        if len(refs) < size or len(shortlist.folded(range(len(shortlist.batch)))) >= limit:
            return shortlist
        size *= GROWTH


def _unread(requests: Sequence[Request], view: View, size: int) -> list[Ref]:
    found = dict(ref for request in requests for ref in candidates(request, view, size))
    # A busy feed can be all that is new, and then the quiet ones would never be scored.
    if len(found) >= size and any(request.use for request in requests):
        feeds = Counter(item.feed for item in requests[0].reader.collection.features(found.items()).values())
        for busiest, count in feeds.most_common(1):
            if busiest and 2 * count > len(found):
                found.update(view.newest_besides(busiest, size))
    return list(found.items())


def cards(collection: Collection, user: str | None, refs: Iterable[Ref]) -> dict[str, Item]:
    """Whole items by id, as the user has them, in the order given."""

    def load(missing: list[Ref]) -> dict[Ref, Item]:
        revisions = dict(missing)
        return {(item, revisions[item]): card for item, card in items.cards(collection.database, revisions).items()}

    shared = {item: card for (item, _), card in collection.caches.cards.many(refs, load).items()}
    return items.own(collection.database, user, shared)


def checked_limit(limit: int) -> int:
    if not isinstance(limit, int) or not 1 <= limit <= MAX_LIMIT:
        raise InputError(f"The limit must be a whole number from 1 to {MAX_LIMIT:,}, not {limit!r}.")
    return limit
