"""Estimates scores from the candidate index, so that of thousands of items only the best need be read and scored."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import HashedVector, Rows
from graphrec.models import popularity
from graphrec.models.batch import Scores
from graphrec.models.features import Features
from graphrec.ranking import steering
from graphrec.ranking.requester import Requester
from graphrec.ranking.scoring import weight_of
from graphrec.signals import Request
from graphrec.store.retrieval import DEEPER, Admitted, Shortlist, View, Wanted

# Of a vast pool, one item in so many is estimated, but at most so many times the setting `estimated`.
ONE_IN, MAX_TIMES = 32, 4


class Pool(NamedTuple):
    """Neo4j's numbers for the nodes that compete, whoever may see them, and what a query adds to each one's score.

    Of a large pool, only the best by `priority` are estimated. Unless given, that is their score by concepts alone.
    """

    nodes: Rows
    relevance: Scores
    priority: Scores | None = None


def prerank(
    requesters: Sequence[Requester],
    view: View,
    pool: Pool,
    limit: int,
    *,
    unread: bool = False,
    assumed: Sequence[int] = (),
) -> Admitted:
    """The items of the view that promise these readers most, read with all that scoring them takes."""
    cached = requesters[0].user.corpus.cache.by_node
    for order in orders(requesters, view, pool, limit):
        shortlist = Shortlist(nodes := order.tolist(), cached=[node in cached for node in nodes[: 2 * limit]])
        admitted = admit(requesters[0], view, Wanted([shortlist], limit, unread, assumed=assumed, coverage=True))
        if len(admitted.refs) == limit:
            break
    return admitted


def admit(requester: Requester, view: View, wanted: Wanted) -> Admitted:
    """As `View.candidates`. What the same trip can tell of the items is kept for scoring."""
    user, trending = requester.user, "trending" in requester.use
    opens = popularity.counted_along(user) if trending else None
    admitted = view.candidates(wanted._replace(coverage=wanted.coverage and trending, opens=opens))
    user.corpus.cache.keep({(row[0], revision): Features.of(row) for revision, row in admitted.features})
    if trending:
        popularity.keep(user, admitted)
    return admitted


def orders(requesters: Sequence[Requester], view: View, pool: Pool, limit: int) -> Iterator[Rows]:
    """Ever more of the pool's nodes, the most promising first. The last has all that the view may have."""
    kept = view.may_have(pool.nodes)
    pool = Pool._make(part if part is None else part[kept] for part in pool)
    if len(pool.nodes) <= limit:
        yield pool.nodes
        return
    index, usual = requesters[0].user.index, requesters[0].user.settings.estimated
    depth = max(usual, 2 * limit, min(len(pool.nodes) // ONE_IN, MAX_TIMES * usual))

    def mean(score: Callable[[Request, CandidateIndex, Rows], Scores], nodes: Rows) -> Scores:
        """Over the readers. An item that is not in the index yet gets 0."""
        rows, scores = index.rows(nodes), np.zeros(len(nodes))
        scores[rows >= 0] = np.mean([score(one.request, index, rows[rows >= 0]) for one in requesters], axis=0)
        return scores

    if (priority := pool.priority) is None:
        priority = pool.relevance + (mean(_by_concepts, pool.nodes) if len(pool.nodes) > depth else 0)
    while True:
        places = greatest(priority, depth)
        places = places[np.unique(pool.nodes[places], return_index=True)[1]]
        estimates = pool.relevance[places] + mean(estimate, pool.nodes[places])
        yield pool.nodes[places[np.lexsort((-priority[places], -estimates))]]
        if depth >= len(pool.nodes):
            return
        depth *= DEEPER


def estimate(request: Request, index: CandidateIndex, rows: Rows) -> Scores:
    total = _by_concepts(request, index, rows) + steering.estimate(request, index.nodes[rows])
    for signal in request.signals:
        if not signal.discounts:
            total += request.weights[signal.name] * signal.estimate(request, index, rows)
    return discounted(request, index, rows, total)


def discounted(request: Request, index: CandidateIndex, rows: Rows, fit: Scores) -> Scores:
    """What is left of these scores once the items' age is taken off."""
    signals = (signal for signal in request.signals if signal.discounts)
    return fit + sum(weight_of(signal, request, fit) * signal.estimate(request, index, rows) for signal in signals)


def concept_vector(request: Request) -> HashedVector:
    """All the signals' concept queries, as one vector."""
    return HashedVector.total(
        (query.activation.hashed, request.weights[signal.name] * query.scale)
        for signal in request.signals
        for query in signal.concept_queries(request)
    )


def greatest(scores: Scores, limit: int) -> Rows:
    """The places of the highest scores, in no order."""
    return np.argpartition(scores, -limit)[-limit:] if limit < len(scores) else np.arange(len(scores))


def _by_concepts(request: Request, index: CandidateIndex, rows: Rows) -> Scores:
    return index.by_concepts(rows, concept_vector(request))
