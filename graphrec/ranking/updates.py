"""Tells what is new to a reader: since their last visit, and in the stories that they have read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from graphrec.annotation.facts import Facts
from graphrec.model import Hit, OtherReport
from graphrec.models.cache import UserLoader
from graphrec.models.features import Features
from graphrec.models.user import Component
from graphrec.models.visits import LAST_VISIT
from graphrec.store import stories

REMEMBERED = 20  # reports of an affair: the latest that the reader has read
REPETITION = 0.25  # A headline with no greater share of new words, and no new figure, repeats what was read.


class Known:
    """What a reader has read of one affair, latest first."""

    def __init__(self, reports: Sequence[Features]) -> None:
        self.reports = reports

    @cached_property
    def _facts(self) -> tuple[list[Facts], Facts]:
        """Those of each report, and of all together."""
        each = [Facts.of(report.title, report.summary) for report in self.reports]
        return each, Facts.union(each)

    def repeated_by(self, item: Features) -> bool:
        facts, (each, together) = Facts.of(item.title, item.summary), self._facts
        if item.development or facts.adds_figures(together) or facts.novelty(together) > REPETITION:
            return False
        return any(facts.outcome == read.outcome for read in each)

    def updated_by(self, item: Features) -> Features | None:
        """The latest report that was read, if this item tells what has happened since."""
        latest = self.reports[0]
        retold = not item.development and any(item.story and item.story == report.story for report in self.reports)
        return latest if item.time > latest.time and not retold and not self.repeated_by(item) else None


# By affair, for those that have been asked about. None if the reader has read nothing of it.
_KNOWN = Component[dict[str, Known | None]](lambda *_: {})


def known_affairs(user: UserLoader, items: Iterable[Features]) -> list[Known | None]:
    """One for each item."""
    known, split = user[_KNOWN], user.history.split
    affairs = [None if item.id in split else item.affair for item in items]
    if user.corpus.revisions.user and (missing := set(filter(None, affairs)).difference(known)):
        read = stories.read_of_affairs(user.corpus.database, user.name, missing, REMEMBERED)
        features = user.corpus.features(ref for refs in read.values() for ref in refs)
        kept = features.keys() - user.history.unread
        reports = {affair: [features[id] for id, _ in refs if id in kept] for affair, refs in read.items()}
        known.update({affair: Known(own) if (own := reports.get(affair)) else None for affair in missing})
    return [known.get(affair or "") for affair in affairs]


def without_repeats(user: UserLoader, items: Sequence[Features], rows: list[int]) -> list[int]:
    """These rows, but for those that only tell again what the reader has read under another story."""
    known = known_affairs(user, items)
    return [row for row in rows if not ((affair := known[row]) and affair.repeated_by(items[row]))]


def marked(user: UserLoader, items: Sequence[Features], hits: list[Hit]) -> list[Hit]:
    """`items` has one for each hit."""
    last_visit = user[LAST_VISIT]
    affairs = zip(items, known_affairs(user, items), strict=True)
    earlier = (known.updated_by(item) if known else None for item, known in affairs)
    return [
        replace(
            hit,
            new=last_visit is not None and item.time > last_visit,
            update_of=OtherReport(read.id, read.title, read.source, read.url) if read else None,
        )
        for item, hit, read in zip(items, hits, earlier, strict=True)
    ]
