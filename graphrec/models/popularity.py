"""How much items are being read, and how widely their stories are covered."""

from typing import NamedTuple

from graphrec.models.batch import Batch
from graphrec.models.cache import UserLoader
from graphrec.models.user import Component
from graphrec.store import community
from graphrec.store.community import FEW, Coverage


class Popularity(NamedTuple):
    """The coverage of the stories met so far, which depends on the feeds that the reader may see."""

    coverage: dict[str, Coverage]


def _read(user: UserLoader, batch: Batch) -> None:
    known = user[POPULARITY].coverage
    if missing := {item.story for item in batch if item.story}.difference(known):
        known.update(dict.fromkeys(missing, Coverage()) | community.coverage(user.corpus.database, user.name, missing))
    if user.corpus.revisions.user_count >= FEW:
        ids, half_life = [item.id for item in batch], 3600 * user.settings.trending_hours
        batch.opens = user.cache.feedback.opens(user.name, ids, user.now, half_life)


POPULARITY = Component[Popularity](lambda *_: Popularity({}), prepare=_read)
