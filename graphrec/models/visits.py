"""When a reader was last here, what they passed over then, and what counts as the present for their news."""

from collections import Counter
from typing import NamedTuple

from graphrec.models.cache import UserLoader
from graphrec.models.corpus import HOUR
from graphrec.models.examples import DAY
from graphrec.models.features import Features
from graphrec.models.pace import Pace
from graphrec.models.user import Component
from graphrec.store.retrieval import View
from graphrec.store.users import VISIT_PAUSE

MAX_ABSENCE = 7 * DAY  # Whoever was away for longer catches up on this much.


class Present(NamedTuple):
    """Ages count from the newest item that the reader may see, so that an archive has a front page too."""

    newest: float
    pace: Pace


class PassedOver(NamedTuple):
    """On how many visits each item or story was shown and not opened."""

    items: Counter[str]
    stories: Counter[str]

    def times(self, item: Features) -> int:
        return max(self.items[item.id], 0 if item.development else self.stories[item.story or ""])


def absence(last_visit: float | None, now: float) -> float:
    """How much the reader has to catch up on, in seconds: at least a day."""
    return DAY if last_visit is None else min(max(now - last_visit, DAY), MAX_ABSENCE)


def _last_visit(user: UserLoader, _: object) -> float | None:
    """Between visits, or for a reader who makes none, what they opened before this session counts too."""
    history, session = user.history, user.session
    if _is_visiting(user) and history.last_visit:
        return history.last_visit
    earlier = [one.time for one in history.opened if session is None or one.time < session.start]
    return max(earlier + ([history.visited] if history.visited and not _is_visiting(user) else []), default=None)


def _is_visiting(user: UserLoader) -> bool:
    visited = user.history.visited
    return visited is not None and user.now - visited <= VISIT_PAUSE.total_seconds()


def _present(user: UserLoader, _: object) -> Present:
    corpus = user.corpus
    newest = corpus.features(View(corpus.database, user.name, include_read=True).newest(1)).values()
    time = max((item.time for item in newest), default=user.now)
    return Present(time, corpus.pace(min(time, user.now)))


def _passed_over(user: UserLoader, _: object) -> PassedOver:
    history = user.history
    items = Counter(history.passed) | Counter(one.item[0] for one in history.skipped)
    refs = View(user.corpus.database, user.name).named(items) if items else []
    stories = Counter[str]()
    for item in user.corpus.features(refs).values():
        if item.story and item.id not in history.split:
            stories[item.story] = max(stories[item.story], items[item.id])
    return PassedOver(items, stories)


LAST_VISIT = Component(_last_visit, inputs=lambda user: (user.key, _is_visiting(user)))
PRESENT = Component(_present, inputs=lambda user: (user.corpus.revisions, user.now // HOUR))
PASSED_OVER = Component(
    _passed_over,
    inputs=lambda user: (user.history.passed, user.history.skipped, user.history.split, user.corpus.revisions.items),
)
