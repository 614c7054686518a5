"""How much of the exact top 20 the candidates hold. Exact means that every signal scores every item."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import cycle
from statistics import fmean

from graphrec.ranking.candidates import Candidates, retrieve
from graphrec.ranking.filters import UNFILTERED, view_of
from graphrec.ranking.pipeline import score_candidates
from graphrec.ranking.relevance import Matches
from graphrec.ranking.requester import Requester
from graphrec.ranking.search import search
from graphrec.store import indexing
from graphrec.store.rows import batched

TOP = 20
STEP = 5000

type Best = list[tuple[float, str]]


def of_searches(requesters: Sequence[Requester], queries: Iterable[str]) -> float:
    found = []
    for text, requester in zip(queries, cycle(requesters)):
        view, best = view_of(requester.user), []
        matches = search([requester], view, requester.user.corpus.revisions.item_count, text, UNFILTERED)
        for ids in batched((item for item, _ in matches.refs), STEP):
            best = _best(best, requester, _read(requester, ids, matches), TOP)
        if best:
            found.append(_share(best, retrieve([requester], view, TOP, text).revisions))
    return fmean(found)


def of_front_pages(requesters: Sequence[Requester]) -> float:
    requesters = [requester.for_news() for requester in requesters]
    bests: list[Best] = [[] for _ in requesters]
    after = ""
    while page := indexing.by_id(requesters[0].user.corpus.database, after, STEP):
        after, candidates = page[-1].id, _read(requesters[0], (item.id for item in page))
        bests = [_best(best, one, candidates, 50 * TOP) for best, one in zip(bests, requesters, strict=True)]
    found = []
    for best, requester in zip(bests, requesters, strict=True):
        view = view_of(requester.user)
        unread = dict(view.named((item for _, item in best), unread=True))
        exact = [one for one in best if one[1] in unread][:TOP]
        found.append(_share(exact, retrieve([requester], view, TOP).revisions))
    return fmean(found)


def _read(requester: Requester, ids: Iterable[str], matches: Matches | None = None) -> Candidates:
    """Past the cache."""
    corpus = requester.user.corpus
    features = list(corpus.read_features(ids).values())
    return Candidates(corpus, view_of(requester.user), {}, features, matches)


def _best(best: Best, requester: Requester, candidates: Candidates, size: int) -> Best:
    scores = score_candidates(requester, candidates).scores.tolist()
    return heapq.nlargest(size, [*best, *zip(scores, (item.id for item in candidates.items), strict=True)])


def _share(best: Best, candidates: Iterable[str]) -> float:
    return len({item for _, item in best}.intersection(candidates)) / len(best)
