"""What cards show besides their items, read for a whole list at once."""

from collections.abc import Iterable

from flask import g

from graphrec.public.inbox import State
from graphrec.server.site import user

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
