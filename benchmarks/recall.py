"""How much of the exact top 20 the candidates hold. Exact means that every signal scores every item."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import cycle
from statistics import fmean

from graphrec.graph import Graph
from graphrec.ranking.filters import view_of
from graphrec.ranking.query import Query
from graphrec.ranking.scoring import Scored
from graphrec.ranking.shortlist import gather
from graphrec.signals import Batch, Request
from graphrec.store import sketches
from graphrec.store.rows import batched

TOP = 20
STEP = 5000


def of_searches(graph: Graph, requests: Sequence[Request], queries: Iterable[str]) -> float:
    found = []
    for text, request in zip(queries, cycle(requests)):
        view = view_of([request], None)
        query = Query([request], view, request.reader.collection.revisions.item_count, text)
        best: list[tuple[float, str]] = []
        for ids in batched((item for item, _ in query.matches), STEP):
            batch = _read(request, ids)
            scored = Scored(request, batch, graph.engine.ranker.signals, list(query.relevance(request, batch)))
            best = _best(best, scored, TOP)
        if best:
            found.append(_share(best, gather([request], view, TOP, text).revisions))
    return fmean(found)


def of_front_pages(graph: Graph, requests: Sequence[Request]) -> float:
    bests: list[list[tuple[float, str]]] = [[] for _ in requests]
    after = ""
    while stamps := sketches.by_id(graph.engine.database, after, STEP):
        after, batch = stamps[-1].id, _read(requests[0], (stamp.id for stamp in stamps))
        signals = graph.engine.ranker.signals
        bests = [_best(best, Scored(one, batch, signals), 50 * TOP) for best, one in zip(bests, requests, strict=True)]
    found = []
    for best, request in zip(bests, requests, strict=True):
        view = view_of([request], None)
        unread = dict(view.named((item for _, item in best), unread=True))
        found.append(_share([one for one in best if one[1] in unread][:TOP], gather([request], view, TOP).revisions))
    return fmean(found)


def _read(request: Request, ids: Iterable[str]) -> Batch:
    collection = request.reader.collection
    return Batch(collection, collection.read_features(ids).values())


def _best(best: list[tuple[float, str]], scored: Scored, size: int) -> list[tuple[float, str]]:
    return heapq.nlargest(size, [*best, *zip(scored.scores.tolist(), (item.id for item in scored.batch), strict=True)])


def _share(best: list[tuple[float, str]], candidates: Iterable[str]) -> float:
    return len({item for _, item in best}.intersection(candidates)) / len(best)
