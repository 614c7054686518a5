"""What a concept's items show: how many there are, who and what they are also about, and which of that is rising."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time, timedelta
from math import log

import numpy as np

from graphrec import checks
from graphrec.errors import InputError
from graphrec.index.hashing import HashedVector
from graphrec.model import Concept, Step
from graphrec.models.cache import UserLoader
from graphrec.models.examples import DAY
from graphrec.ranking.filters import moment
from graphrec.ranking.prerank import greatest
from graphrec.store import coverage
from graphrec.store.coverage import ALWAYS, EPOCH, Period, Shared, Subject
from graphrec.store.retrieval import DEEPER, View

type Day = date | str | None

USUAL_ITEMS = 2000  # With no first day given, a period goes back until it holds so many.
BROAD = 10_000  # items
MIN_DAYS = 3  # that are counted of a broad concept, so that the last has some to be compared with
RECENT_DAYS, EARLIER_DAYS = 7, 28
MIN_RISING = 3  # items
MIN_SCORE = 6.63  # the G² that chance passes once in a hundred times


@dataclass(frozen=True, slots=True)
class DailyCount:
    day: date
    items: int


@dataclass(frozen=True, slots=True)
class Span:
    """Whole days in UTC, with both ends, and how many of the concept's items they hold."""

    since: date
    until: date
    items: int


@dataclass(frozen=True, slots=True)
class Cooccurrence:
    """Another concept, and how many of the period's items are about it too."""

    uri: str
    label: str
    kind: str
    items: int


@dataclass(frozen=True, slots=True)
class Rise:
    """A concept that has a greater share of the recent items than it had of the earlier ones."""

    uri: str
    label: str
    kind: str
    recent: int
    earlier: int
    score: float  # the log-likelihood ratio G²


@dataclass(frozen=True)
class Analysis:
    """It counts the items about a concept or anything under it, muted ones too."""

    concept: Step
    days: list[DailyCount]  # each that has any, in or out of the period
    period: Span
    together: list[Cooccurrence]  # the commonest first
    recent: Span  # at most a week, up to the period's last item
    earlier: Span  # at most four weeks before that
    rising: list[Rise]  # the surest first
    counted_since: date | None = None  # of a concept with too many items to count them all, unless a period asks


def period(since: Day, until: Day) -> Period:
    first, last = (moment(day, time.min) for day in (since, until))
    found = Period(first.date() if first else ALWAYS.since, last.date() if last else ALWAYS.until)
    if found.since > found.until:
        raise InputError(f"The period ends on {found.until}, before it begins on {found.since}. Swap the two.")
    return found


def subject_of(user: UserLoader, uri: str, asked: Period = ALWAYS) -> Subject:
    """A concept and all under it. For a broad one, the candidate index finds the items that a period takes."""
    concepts = user.corpus.under([uri])
    if user.corpus.revisions.item_count <= BROAD:
        return Subject(concepts)
    rows, _ = (index := user.index).about(HashedVector.of(concepts))
    if len(rows := rows[index.current(rows)]) <= BROAD:
        return Subject(concepts)
    nodes, days = index.nodes[rows], np.floor(index.published(rows) / DAY)  # infinite for an item with no date
    before = np.flatnonzero(days <= (min(asked.until, checks.instant(None).date()) - EPOCH).days)
    newest = before[greatest(days[before], DEEPER * USUAL_ITEMS)]
    newest = newest[np.argsort(-days[newest], kind="stable")]
    # Only what the user may see decides how far back to go.
    places = list(View(user.corpus.database, user.name).admitted(nodes[newest].tolist(), USUAL_ITEMS).values())
    if len(places) < USUAL_ITEMS:
        return Subject(concepts)
    last, first = days[newest[[places[0], places[-1]]]]
    since = EPOCH + timedelta(min(first, last - MIN_DAYS + 1))
    since = since if asked.since == ALWAYS.since else min(since, asked.since)
    counted = days >= (since - EPOCH).days
    return Subject(concepts, nodes[counted].tolist(), since) if 2 * counted.sum() < len(rows) else Subject(concepts)


def analyse(view: View, concept: Concept, subject: Subject, asked: Period) -> Analysis:
    days = coverage.days(view, subject)
    today = checks.instant(None).date()
    # An archive is analysed at its own end, which an item with a mistaken date in the future must not move.
    end = max(asked.since, today) if asked.until == ALWAYS.until else asked.until
    last = max((day for day in days if asked.since <= day <= end), default=end)
    until = last if asked.until == ALWAYS.until else end
    since = _usual_start(days, until) if asked.since == ALWAYS.since else asked.since
    periods = Period(since, until), *_compared(min([last, *days]), last)
    whole, recent, earlier = (Span(*one, sum(days[day] for day in days if one[0] <= day <= one[1])) for one in periods)
    others = sorted((one for one in coverage.shared(view, subject, *periods) if one.uri != concept.uri), key=_name)
    together = (Cooccurrence(one.uri, one.label, one.kind, one.items[0]) for one in others if one.items[0])
    return Analysis(
        Step(concept.uri, concept.label),
        [DailyCount(*pair) for pair in sorted(days.items())],
        whole,
        sorted(together, key=lambda one: -one.items),
        recent,
        earlier,
        _rising(others, recent.items, earlier.items),
        subject.since,
    )


def _usual_start(days: Counter[date], until: date) -> date:
    start, items = until, 0
    for day in sorted((day for day in days if day <= until), reverse=True):
        if items >= USUAL_ITEMS:
            break
        start, items = day, items + days[day]
    return start


def _compared(first: date, last: date) -> tuple[Period, Period]:
    """The last week and the four before it. A young collection gives its last third, to have enough to compare with."""
    recent = min(max(((last - first).days + 1) // 3, 1), RECENT_DAYS)
    end = _before(last, recent)
    return Period(_before(last, recent - 1), last), Period(max(_before(end, EARLIER_DAYS - 1), min(first, end)), end)


def _before(day: date, days: int) -> date:
    return date.fromordinal(max(day.toordinal() - days, 1))


def _name(concept: Shared) -> tuple[str, str]:
    return concept.label, concept.uri


def _rising(concepts: Iterable[Shared], all_recent: int, all_earlier: int) -> list[Rise]:
    """Shares are compared, so that a new feed or a busy week does not make everything rise."""
    rises = [
        Rise(uri, label, kind, recent, earlier, round(_g_squared(recent, all_recent, earlier, all_earlier), 2))
        for uri, label, kind, (_, recent, earlier) in concepts
        if recent >= MIN_RISING and recent * all_earlier > earlier * all_recent
    ]
    return sorted((rise for rise in rises if rise.score >= MIN_SCORE), key=lambda rise: -rise.score)


def _g_squared(first: int, of_first: int, second: int, of_second: int) -> float:
    """Dunning's test of whether two shares differ, which suits small counts."""

    def likelihood(hits: int, trials: int) -> float:
        return sum(count * log(count / trials) for count in (hits, trials - hits) if count)

    pooled = likelihood(first + second, of_first + of_second)
    return 2 * (likelihood(first, of_first) + likelihood(second, of_second) - pooled)
