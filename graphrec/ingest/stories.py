"""Puts each new item in the story of the other reports of its event, if there are any."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, product
from typing import NamedTuple
from uuid import uuid4

import numpy as np

from graphrec.annotation.embeddings import unpack
from graphrec.ingest.facts import LEAD
from graphrec.ingest.same_event import DAY, ReportFeatures, same_event_score
from graphrec.model import Item
from graphrec.settings import Settings
from graphrec.store import stories
from graphrec.store.database import Database
from graphrec.store.items import Annotated
from graphrec.store.stories import Embedded, StoryItem

WINDOW = 10_000  # earlier items that a batch is compared with
MIN_WINDOW = 50  # for each period of a batch that is scattered over many
CANDIDATES = 8  # for each new item
MAX_REPORTS = 100  # in a story
CANDIDATE_MARGIN = 0.08  # how far below the threshold two embeddings may be, and still have their facts compared
MEMBER_MARGIN = 0.06  # how far below the threshold an item may be with the other reports of a story that it joins
SAME_SUBJECT = 0.55  # similarity


class Pair(NamedTuple):
    """Two items that may report one event."""

    distance: float
    one: str
    other: str
    on_subject: int  # how many items are on their subject


def assign_stories(
    database: Database, settings: Settings, items: Sequence[Item], annotated: Sequence[Annotated]
) -> None:
    """Called for each batch of stored items, just before their annotations and embeddings are written.

    An item whose text is as it was keeps its story, or stays alone.
    """
    times = stories.detach(database, (item.id for item in items))
    new = {one.id: one for one in annotated if one.id in times}
    if not new:
        return
    batch = Embedded(list(new), [times[id] for id in new], [one.embedding for one in new.values()])
    reach = round(settings.story_days * DAY)
    periods = _periods(batch.times, reach)
    earlier = stories.nearby(database, periods, reach, max(MIN_WINDOW, WINDOW // len(periods)))
    if pairs := candidates(batch, earlier, settings):
        reports = _reports(database, {id for pair in pairs for id in (pair.one, pair.other)}, new)
        stories.join(database, cluster(pairs, reports, settings))


def candidates(batch: Embedded, earlier: Embedded, settings: Settings) -> list[Pair]:
    """Each item of the batch with the few nearest to it in meaning, if near in time. The closest pair comes first."""
    ids = batch.ids + earlier.ids
    times = np.array(batch.times + earlier.times)
    vectors = unpack(batch.embeddings + earlier.embeddings)
    pairs = []
    for row, similarity in enumerate(vectors[: len(batch.ids)] @ vectors.T):
        near = np.flatnonzero(similarity >= settings.story_threshold - CANDIDATE_MARGIN)
        near = near[(near != row) & (abs(times[near] - times[row]) <= settings.story_days * DAY)]
        on_subject = np.count_nonzero(similarity >= SAME_SUBJECT)
        for other in near[np.argsort(-similarity[near], kind="stable")[:CANDIDATES]]:
            pairs.append(Pair(1 - float(similarity[other]), ids[row], ids[other], int(on_subject)))
    return sorted(pairs)


def cluster(pairs: Iterable[Pair], reports: Mapping[str, StoryItem], settings: Settings) -> dict[str, list[str]]:
    """The stories that these pairs start or add to, with all their reports.

    Every report of a story must be like every other, so that one event does not lead on to the next.
    """
    features = {id: ReportFeatures(report) for id, report in reports.items()}
    story_of = {id: report.story or uuid4().hex for id, report in reports.items()}
    stored = {report.story for report in reports.values()}
    members = defaultdict(list)
    for id, story in story_of.items():
        members[story].append(id)
    changed = set()

    def margin(one: str, other: str, on_subject: int) -> float:
        score = same_event_score(features[one], features[other], on_subject, settings.story_days)
        return score - settings.story_threshold

    for _, one, other, on_subject in pairs:
        if one not in reports or other not in reports:  # deleted meanwhile
            continue
        joining, kept = sorted((story_of[one], story_of[other]), key=stored.__contains__)
        if (
            joining != kept
            and joining not in stored
            and len(members[joining]) + len(members[kept]) <= MAX_REPORTS
            and margin(one, other, on_subject) >= 0
            and all(margin(a, b, on_subject) >= -MEMBER_MARGIN for a, b in product(members[joining], members[kept]))
        ):
            story_of.update(dict.fromkeys(members[joining], kept))
            members[kept] += members.pop(joining)
            changed.add(kept)
    return {story: ids for story, ids in members.items() if story in changed}


def _periods(times: Iterable[int], length: int) -> list[tuple[int, int]]:
    """The first and last of each run of times that lie close together."""
    runs = [list(run) for _, run in groupby(sorted(times), key=lambda time: time // max(length, DAY))]
    return [(run[0], run[-1]) for run in runs]


def _reports(database: Database, ids: set[str], new: Mapping[str, Annotated]) -> dict[str, StoryItem]:
    """The stored reports, where those that are new have the annotations that are about to be written."""
    concepts = {id: [uri for uri, _ in new[id].concepts] for id in ids & new.keys()}
    reports, entities = stories.reports(database, ids, set().union(*concepts.values()), LEAD)
    for id in concepts.keys() & reports.keys():
        reports[id] = reports[id]._replace(embedding=new[id].embedding, entities=list(entities & {*concepts[id]}))
    return reports
