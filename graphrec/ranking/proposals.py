"""Retrieves the unread items that could be worth recommending, without looking at them all."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from graphrec.index.hashing import HashedVector
from graphrec.ranking.prerank import Pool, concept_vector, discounted, prerank
from graphrec.ranking.requester import Requester
from graphrec.ranking.steering import asked_for
from graphrec.signals import context
from graphrec.signals.base import Proposal
from graphrec.store.retrieval import Ref, View

# Each is times the number of candidates.
NEWEST = 6  # most of what is worth reading is new, and every signal gets to see it
PRERANKED = 3

PROPOSAL_WEIGHT = 0.5  # times a signal's weight, for the strongest concept that it proposes
FAINT = 0.1  # a concept that counts for less than this share of the strongest is not followed to its items


def unread(requesters: Sequence[Requester], view: View, size: int) -> list[Ref]:
    found = dict(view.newest(NEWEST * size))
    if not any(requester.signals for requester in requesters):
        return list(found.items())
    if len(found) == NEWEST * size:
        for requester in requesters:
            found.update(_proposed(requester, view, size))
    # A busy feed can be all that is new, and then the quiet ones would never be scored.
    if len(found) >= size:
        feeds = Counter(item.feed for item in requesters[0].user.corpus.features(found.items()).values())
        for busiest, count in feeds.most_common(1):
            if busiest and 2 * count > len(found):
                found.update(view.newest_besides(busiest, size))
    return list(found.items())


def about(requester: Requester, view: View, concepts: Mapping[str, float], limit: int) -> list[Ref]:
    """The unread items that are most about these concepts. With no signal on, that is all that counts."""
    index = requester.user.index
    rows, products = index.about(HashedVector.of(concepts))
    current = index.current(rows)
    pool = Pool(index.nodes[rows[current]], products[current])
    return list(prerank([requester], view, pool, limit, unread=True))


def _proposed(requester: Requester, view: View, size: int) -> list[Ref]:
    proposals = {signal.name: signal.propose(requester.user, size) for signal in requester.signals}
    found = _by_concepts(requester, proposals, view, PRERANKED * size)
    if context.strength(requester.request):
        # A session outweighs all else, but a page is varied with the reader's other interests.
        found += _by_concepts(requester.without("context"), proposals, view, size)
    if ids := [item for proposal in proposals.values() for item in proposal.ids]:
        found += view.named(ids, unread=True)
    return found + asked_for(requester, view, size)


def _by_concepts(requester: Requester, proposals: Mapping[str, Proposal], view: View, limit: int) -> list[Ref]:
    """The best by preranking, of the items that are under the main concepts, recent, or annotated last."""
    scaled = [(concept_vector(requester.request), 1.0)]
    for name, (concepts, *_) in proposals.items():
        if concepts and (strongest := concepts.weights.max(initial=0)) > 0:
            scaled.append((concepts, PROPOSAL_WEIGHT * requester.weights[name] / strongest))
    codes, weights = HashedVector.total(scaled).merged()
    strong, index = abs(weights) >= FAINT * weights.max(initial=0), requester.user.index
    rows, products = index.about(HashedVector(codes[strong], weights[strong]))
    last = np.arange(max(len(index) - requester.user.settings.estimated // 4, 0), len(index))
    recent = np.concatenate([last[:0], *(index.rows(one.nodes) for one in proposals.values() if one.nodes is not None)])
    recent = np.setdiff1d(recent[recent >= 0], rows, assume_unique=True)
    rows, products = np.append(rows, recent), np.append(products, np.zeros(len(recent)))
    older = rows < len(index) - len(last)
    nodes = index.nodes[np.append(rows[older], last)]
    priority = np.append(discounted(requester.request, index, rows[older], products[older]), np.full(len(last), np.inf))
    return list(prerank([requester], view, Pool(nodes, np.zeros(len(nodes)), priority), limit, unread=True))
