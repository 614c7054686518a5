"""A briefing: the main events of a period, then the best on each of a reader's interests, with each event once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from graphrec.annotation.embeddings import unpack
from graphrec.errors import InputError
from graphrec.model import Hit
from graphrec.models.features import Features
from graphrec.models.interests import EXPANDED
from graphrec.models.visits import LAST_VISIT, absence
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.filters import Filters, view_of
from graphrec.ranking.folding import folded, in_read_languages
from graphrec.ranking.pipeline import hits_of, score_candidates
from graphrec.ranking.proposals import about, unread
from graphrec.ranking.requester import Requester
from graphrec.ranking.topics import topics_of
from graphrec.ranking.updates import without_repeats
from graphrec.store import stories
from graphrec.store.retrieval import Ref, View

MAIN_EVENTS = 6
OF_ONE_AFFAIR = 2  # among the main events
INTERESTS = 8
STORIES = 3  # for each interest
OTHERS = 5
CANDIDATES = 100


@dataclass(frozen=True)
class BriefingPart:
    title: str
    hits: list[Hit]


@dataclass(frozen=True)
class Briefing:
    """A part with nothing to tell is left out."""

    since: datetime
    until: datetime
    parts: list[BriefingPart]


def briefing(requester: Requester, since: datetime | None, until: datetime | None) -> Briefing:
    """By default the period ends now, and goes back to the reader's last visit: at least a day, and at most a week."""
    user = requester.user
    until = until or datetime.fromtimestamp(user.now, UTC)
    since = since or datetime.fromtimestamp(until.timestamp() - absence(user[LAST_VISIT], until.timestamp()), UTC)
    if since > until:
        raise InputError(f"A briefing cannot start on {since:%Y-%m-%d %H:%M}, which is after it ends.")
    # Neither the period's last hours nor this session count more.
    requester = replace(requester, signals=[one for one in requester.signals if not one.momentary]).for_news()
    view = view_of(user, filters=Filters(since=since, until=until))
    covered = stories.widely_covered(view, 5 * MAIN_EVENTS)
    refs = [*(ref for story in covered for ref in story), *_candidates(requester, view)]
    candidates = Candidates.of(user.corpus, view, refs)
    scored = score_candidates(requester, candidates)
    items, split = scored.items, user.history.split
    rows = in_read_languages(user, items, without_repeats(user, items, scored.order()))
    main = _main_events(items, rows, covered)
    rest = [row for row in folded(items, [*main, *rows], split)[len(main) :] if scored.scores[row] >= 0]
    parts = [("Main events", main)]
    topics = topics_of(requester)
    topic_of = dict(zip(rest, topics.of([items[row] for row in rest]), strict=True))
    with_news = [topic for topic in topics.titles if topic in topic_of.values()][:INTERESTS]
    parts += [(topics.titles[topic], [row for row in rest if topic_of[row] == topic][:STORIES]) for topic in with_news]
    others = [row for row in rest if topic_of[row] not in with_news][:OTHERS]
    parts.append(("Also worth reading" if any(part for _, part in parts) else "Worth reading", others))

    hits = iter(hits_of(requester, candidates, scored, [row for _, part in parts for row in part]))
    return Briefing(since, until, [BriefingPart(title, [next(hits) for _ in part]) for title, part in parts if part])


def _candidates(requester: Requester, view: View) -> Iterator[Ref]:
    """Each interest has some of its own, so that a broad one leaves room for a narrow one."""
    yield from unread([requester], view, CANDIDATES)
    if "profile" in requester.use:
        user = requester.user
        seeds = [topic for topic in topics_of(requester).titles if topic in user[EXPANDED].weights]
        for spread in user.corpus.spreads(seeds[: 2 * INTERESTS]).values():
            yield from about(requester, view, spread.values, 10 * STORIES)


def _main_events(items: Sequence[Features], rows: list[int], covered: list[list[Ref]]) -> list[int]:
    """The first of these stories, each by its most typical report, but so that no one affair is all the news."""
    row_of, chosen, taken = {items[row].id: row for row in rows}, [], Counter[str | None]()
    for story in covered:
        if reports := [row_of[item] for item, _ in story if item in row_of]:
            embeddings = unpack([items[row].embedding for row in reports])
            typical = reports[int((embeddings @ embeddings.sum(axis=0)).argmax())]
            taken[affair := items[typical].affair or items[typical].story] += 1
            if taken[affair] <= OF_ONE_AFFAIR:
                chosen.append(typical)
    return chosen[:MAIN_EVENTS]
