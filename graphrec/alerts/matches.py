"""Finds the stories that a target has yet to be told of."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from graphrec.alerts.messages import Match
from graphrec.models.cache import UserLoader
from graphrec.ranking.filters import view_of
from graphrec.ranking.folding import story_of
from graphrec.ranking.selection import matching
from graphrec.store import alerts as store
from graphrec.store.alerts import StoredAlert

MAX_AGE = timedelta(days=3)  # What was published earlier is no news, however lately it came.


def new_matches(reader: UserLoader, alerts: Iterable[StoredAlert], serial: int, now: datetime) -> list[Match]:
    """Among the items up to this serial number. Each story goes to the first alert that finds it."""
    corpus, view, taken, found = reader.corpus, view_of(reader), set[str](), []
    for alert in alerts:
        if not (ids := store.new_items(corpus.database, reader.name, alert.id, serial, now - MAX_AGE)):
            continue
        reasons = matching(reader, alert.expression, ids)
        refs = dict(view.named(reasons, unread=True))
        stories: dict[str, list[str]] = {}
        for item in sorted(corpus.features(refs.items()).values(), key=lambda item: (item.time, item.id)):
            stories.setdefault(story_of(item, reader.history.split) or item.id, []).append(item.id)
        # The most widely reported come first, and then the latest.
        new = sorted((ids for story, ids in reversed(stories.items()) if story not in taken), key=len, reverse=True)
        taken.update(stories)
        cards = corpus.cards(((ids[0], refs[ids[0]]) for ids in new), reader.name)
        found += [Match(alert, cards[ids[0]], reasons[ids[0]], ids) for ids in new if ids[0] in cards]
    return found
