"""Puts each new item in the story of the other reports of its event, and each story in its affair."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product
from uuid import uuid4

import numpy as np

from graphrec.annotation.embeddings import Vector, unpack
from graphrec.annotation.facts import LEAD, Facts
from graphrec.ingest.clustering import Labels, labels_of
from graphrec.ingest.same_event import AFFAIR_DAYS, DAY, Comparison, Report
from graphrec.ingest.similarity import centred, similarities
from graphrec.settings import Settings
from graphrec.store import stories
from graphrec.store.database import Database
from graphrec.store.stories import Placement

BATCH = 300
WINDOW = 10_000  # earlier items that a batch is compared with
MIN_WINDOW = 50  # for each period of a batch that is scattered over many
NEIGHBOURS = 4  # of each new item: so many within `story_days`, and as many again within the days of an affair
MIN_COSINE = 0.3  # with a neighbour
OF_AFFAIR = 10  # the latest items of an affair, which stand for it
BACKGROUND = 400  # further items of the window


def cluster_next(database: Database, settings: Settings) -> int:
    """Place the earliest of the items that wait for it, and return how many they were."""
    batch = stories.unclustered(database, BATCH)
    if not batch.ids:
        return 0
    reach = round(max(settings.story_days, AFFAIR_DAYS) * DAY)
    periods = _periods(batch.times, reach)
    window = batch.plus(stories.nearby(database, periods, reach, max(MIN_WINDOW, WINDOW // len(periods))))
    embeddings = centred(unpack(window.embeddings), window.publishers)
    languages = labels_of(window.languages)
    near = _neighbours(embeddings, np.array(window.times), languages, len(batch.ids), settings)
    found = stories.reports(database, [window.ids[row] for row in near], OF_AFFAIR, LEAD, mixed=bool(languages.any()))
    rows, new = {id: row for row, id in enumerate(window.ids)}, set(batch.ids)
    reports = [Report(stored) for stored in sorted(found, key=lambda one: (one.time, one.item.id))]
    reports = [report for report in reports if report.item.id in rows]
    others = sorted(rows.keys() - {report.item.id for report in reports})
    background = stories.texts(database, others[:: len(others) // BACKGROUND + 1], LEAD)
    similarity = similarities(
        embeddings[[rows[report.item.id] for report in reports]],
        [report.facts for report in reports],
        [Facts.of(title, lead) for title, lead in background],
        [report.stored for report in reports],
    )
    comparison = Comparison(reports, np.array([report.item.id in new for report in reports]), similarity, settings)
    stories.place(database, batch, _placements(comparison) if reports else [])
    return len(batch.ids)


def _neighbours(embeddings: Vector, times: Labels, languages: Labels, new: int, settings: Settings) -> list[int]:
    """The rows of the first `new` items, and of those nearest to each in meaning, in its own language and in others."""
    rows = set(range(new))
    for row, cosines in enumerate(embeddings[:new] @ embeddings[new:].T):
        near = np.flatnonzero(cosines >= MIN_COSINE)
        near = near[np.argsort(-cosines[near], kind="stable")] + new
        own = languages[near] == languages[row]
        for days, some in product((settings.story_days, AFFAIR_DAYS), (near[own], near[~own])):
            rows.update(some[abs(times[some] - times[row]) <= days * DAY][:NEIGHBOURS].tolist())
    return sorted(rows)


def _placements(comparison: Comparison) -> Iterator[Placement]:
    """Those that differ from what is stored."""
    stored, events = [report.stored for report in comparison.reports], comparison.events()
    story_ids = _ids(events, [one.story for one in stored])
    of_events = _stored_ids(events, [one.affair for one in stored])
    former = [of_events.get(event) for event in events.tolist()]
    affair_ids = _ids(comparison.affairs(events, former), former)
    for row, (one, story, affair) in enumerate(zip(stored, story_ids, affair_ids, strict=True)):
        if (story, affair) != (one.story, one.affair):
            earlier = np.flatnonzero(events[:row] == events[row]).tolist()
            yield Placement(one.item.id, story, affair, comparison.is_development(row, earlier))


def _ids(labels: Labels, stored: Sequence[str | None]) -> list[str | None]:
    """For each member, its cluster's id: a stored one, or a new one. None if it is alone."""
    ids = {label: uuid4().hex for label in np.flatnonzero(np.bincount(labels) > 1).tolist()}
    ids |= _stored_ids(labels, stored)
    return [ids.get(label) for label in labels.tolist()]


def _stored_ids(labels: Labels, stored: Sequence[str | None]) -> dict[int, str]:
    """By cluster, the first id that any of its members had."""
    return {label: id for label, id in reversed([*zip(labels.tolist(), stored, strict=True)]) if id}


def _periods(times: Iterable[int], length: int) -> list[tuple[int, int]]:
    """The first and last of each run of times that lie close together."""
    runs = [list(run) for _, run in groupby(sorted(times), key=lambda time: time // max(length, DAY))]
    return [(run[0], run[-1]) for run in runs]
