"""What cards show besides their items, read for a whole list at once."""

from collections.abc import Iterable

from flask import g

from graphrec.ranking.filters import view_of
from graphrec.server.site import ranking_request, user
from graphrec.store import inbox
from graphrec.store.inbox import State
from graphrec.store.retrieval import View

UNMARKED = State(read=False, opened=False, saved=False, rating=None, tags=(), concepts=(), from_feed=False)


def preload(ids: Iterable[str]) -> str:
    """Returns no text, so that a template can call it."""
    g.setdefault("states", {}).update(user().inbox.states(list(ids)))
    return ""


def state(item_id: str) -> State:
    if item_id not in g.get("states", ()):
        preload([item_id])
    found: State = g.states.get(item_id, UNMARKED)
    return found


def feed_of(item_id: str) -> str | None:
    """The address of the item's feed, unless that is private to other users."""
    reader = ranking_request().reader
    found = reader.collection.features(View(reader.collection.database, reader.name).named([item_id]))
    url = found[item_id].feed if found else None
    return url if url and inbox.feed(reader.collection.database, reader.name, url) else None


def muted_among(ids: Iterable[str]) -> set[str]:
    wanted = set(ids)
    return wanted.difference(item for item, _ in view_of([ranking_request()], None).named(wanted))
