"""Pages through a timeline, by date or by rank, so that no item is repeated or dropped.

By date, a cursor is the last item's place. By rank, scores shift between pages, so the list is cut into windows of
time, and the cursor holds the window's ends and a short digest of each item that was shown from it.
"""

import base64
import json
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from graphrec.errors import InputError
from graphrec.model import Hit
from graphrec.ranking.candidates import Candidates, checked_limit
from graphrec.ranking.explanation import explain
from graphrec.ranking.pipeline import hits_of, score_candidates
from graphrec.ranking.requester import Requester
from graphrec.ranking.rerank import rerank
from graphrec.ranking.topics import topics_of
from graphrec.store.inbox import InboxItem, Place, Timeline
from graphrec.store.rows import digest

WINDOW = 1000  # items that are ranked against each other
DIGEST = 10  # hexadecimal digits: two items of a window share them once in two million windows
MAX_CURSOR = 1_000_000  # characters


@dataclass(frozen=True)
class Page:
    """`cursor` asks for the next page, and is None on the last."""

    hits: list[Hit]
    cursor: str | None


class Cursor(NamedTuple):
    after: Place | None = None
    last: Place | None = None  # None while the window reaches the end of the list
    shown: frozenset[str] = frozenset()

    @classmethod
    def read(cls, text: str | None) -> Cursor:
        if not text:
            return cls()
        try:
            ends, shown = (base64.urlsafe_b64decode(f"{part}==") for part in text[:MAX_CURSOR].split("."))
            after, last = map(_place, json.loads(ends))
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise InputError("That cursor is not one that a page gave. Start again from the first page.") from error
        return cls(after, last, frozenset(shown.hex(" ", DIGEST // 2).split()))

    def __str__(self) -> str:
        parts = json.dumps([self.after, self.last]).encode(), bytes.fromhex("".join(sorted(self.shown)))
        return ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts)


def by_date(requester: Requester, timeline: Timeline, limit: int, cursor: str | None) -> Page:
    entries = timeline.page(checked_limit(limit) + 1, Cursor.read(cursor).after)
    more = str(Cursor(entries[limit - 1].place)) if len(entries) > limit else None
    return Page(_hits(requester, timeline, entries[:limit]), more)


def by_rank(requester: Requester, timeline: Timeline, limit: int, cursor: str | None) -> Page:
    after, last, shown = Cursor.read(cursor)
    hits: list[Hit] = []
    while len(hits) < checked_limit(limit):
        entries = timeline.page(WINDOW + 1, after, last)
        if len(entries) > WINDOW and not shown:
            entries, last = entries[:WINDOW], entries[WINDOW - 1].place
        elif len(entries) > WINDOW:
            # Items have arrived since the window was opened. It takes them in, and keeps its far end.
            entries = timeline.page(100 * WINDOW, after, last)
        waiting = [entry for entry in entries if _short(entry.ref[0]) not in shown]
        room = limit - len(hits)
        found = _hits(requester, timeline, waiting, room)
        hits += found
        if len(waiting) > room:
            shown = shown.union(_short(hit.item.id) for hit in found)
        elif last is None:
            return Page(hits, None)
        else:
            after, last, shown = last, None, frozenset()
    return Page(hits, str(Cursor(after, last, shown)))


def _hits(requester: Requester, timeline: Timeline, entries: list[InboxItem], limit: int | None = None) -> list[Hit]:
    """The best, or with no `limit` all of them in their order."""
    candidates = Candidates.of(requester.user.corpus, timeline.view, (entry.ref for entry in entries))
    scored = score_candidates(requester, candidates)
    rows = list(range(len(scored.items)))
    if limit is not None:
        rows = rerank(requester.request, scored, scored.order(), limit, topics_of(requester))
    return hits_of(requester, candidates, scored, rows) if timeline.is_folded else explain(candidates, scored, rows)


def _short(item: str) -> str:
    return digest(item)[:DIGEST]


def _place(given: list[str] | None) -> Place | None:
    if given is None:
        return None
    time, item = given
    datetime.fromisoformat(time.partition("[")[0])
    return time, str(item)
