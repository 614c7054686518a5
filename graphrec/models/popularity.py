"""How much items are being read, and how widely their stories are covered."""

from datetime import UTC, datetime
from typing import NamedTuple

from graphrec.models.batch import Batch
from graphrec.models.cache import UserLoader
from graphrec.models.corpus import HOUR
from graphrec.models.user import Component
from graphrec.models.visits import LAST_VISIT, PRESENT, absence
from graphrec.store import community, stories
from graphrec.store.community import FEW, Coverage, Opens
from graphrec.store.retrieval import Admitted, Fading, Only, View

MAIN_STORIES, LATEST = 25, 2  # reports of each


class Popularity(NamedTuple):
    """The coverage of the stories met so far, which depends on the feeds that the reader may see."""

    coverage: dict[str, Coverage]


def _read(user: UserLoader, batch: Batch) -> None:
    known = user[POPULARITY].coverage
    if missing := {item.story for item in batch if item.story}.difference(known):
        known.update(dict.fromkeys(missing, Coverage()) | community.coverage(user.corpus.database, user.name, missing))
    if user.corpus.revisions.user_count >= FEW:
        opens = user[_OPENS]
        if ids := [item.id for item in batch if item.id not in opens]:
            opens.update(dict.fromkeys(ids) | user.cache.feedback.opens(user.name, ids, user.now, _half_life(user)))
        batch.opens = {item.id: counts for item in batch if (counts := opens[item.id])}


def counted_along(user: UserLoader) -> Fading | None:
    """How a query for candidates is to count their opens, if at all. Give its answer to `keep`."""
    wanted = user.cache.feedback.is_stored and user.corpus.revisions.user_count >= FEW
    return community.fading(user.now, _half_life(user)) if wanted else None


def keep(user: UserLoader, admitted: Admitted) -> None:
    user[POPULARITY].coverage.update(community.to_coverage(admitted.coverage))
    if counted_along(user):
        user[_OPENS].update(dict.fromkeys(item for item, _ in admitted.refs) | community.to_opens(admitted.opens))


def _half_life(user: UserLoader) -> float:
    return HOUR * user.settings.trending_hours


def _main_events(user: UserLoader, _: object) -> list[str]:
    """The ids of the latest reports of the most widely covered stories that the reader has to catch up on."""
    end = min(user.now, user[PRESENT].newest) + HOUR
    since, until = (datetime.fromtimestamp(time, UTC) for time in (end - absence(user[LAST_VISIT], user.now), end))
    view = View(user.corpus.database, user.name, only=Only(since=since, until=until), include_read=True)
    return [item for story in stories.widely_covered(view, MAIN_STORIES) for item, _ in story[:LATEST]]


def _main_inputs(user: UserLoader) -> object:
    return user.corpus.revisions.items, absence(user[LAST_VISIT], user.now) // HOUR, user.now // HOUR


MAIN_EVENTS = Component(_main_events, _main_inputs)
POPULARITY = Component[Popularity](lambda *_: Popularity({}), prepare=_read)
# Other readers change these at any moment, so they last for one request.
_OPENS = Component[dict[str, Opens | None]](lambda *_: {}, inputs=lambda _: object())
