"""Retrieves the unread items that could be worth recommending, without looking at them all."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, islice

import numpy as np

from graphrec.cache import Cache
from graphrec.index.hashing import HashedVector, Rows
from graphrec.models.user import Component
from graphrec.ranking.prerank import Pool, admit, concept_vector, discounted, orders, prerank
from graphrec.ranking.requester import Requester
from graphrec.ranking.steering import asked_for
from graphrec.signals import context
from graphrec.signals.base import Proposal
from graphrec.store.retrieval import Ref, Shortlist, View, Wanted
from graphrec.store.rows import batched

# Each is times the number of candidates.
NEWEST = 6  # most of what is worth reading is new, and every signal gets to see it
PRERANKED = 3
SCANNED = 20  # of the newest, for a reader who has mutes

PROPOSAL_WEIGHT = 0.5  # times a signal's weight, for the strongest concept that it proposes
FAINT = 0.1  # a concept that counts for less than this share of the strongest is not followed to its items


# Estimating is most of a front page's work. The order depends on the time too, but slowly.
_PROPOSED = Component[Cache[Hashable, Rows]](
    lambda *_: Cache(8), inputs=lambda user: (user.key, user.corpus.stats, user.now // 600)
)


def unread(requesters: Sequence[Requester], view: View, size: int) -> list[Ref]:
    if not any(requester.signals for requester in requesters):
        return view.newest(NEWEST * size)
    if requesters[0].user.corpus.revisions.item_count < NEWEST * size:
        found = dict(admit(requesters[0], view, Wanted(newest=NEWEST * size, unread=True)).newest)
    else:
        found = dict(ref for requester in requesters for ref in _retrieved(requester, view, size))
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
    return prerank([requester], view, pool, limit, unread=True).refs


def _retrieved(requester: Requester, view: View, size: int) -> list[Ref]:
    """The newest items and those that the signals propose, in one trip unless too few of these may be shown."""
    proposals = {signal.name: signal.propose(requester.user, size) for signal in requester.signals}
    limits = [(requester, most := PRERANKED * size)]
    if context.strength(requester.request):
        # A session outweighs all else, but a page is varied with the reader's other interests.
        limits.append((requester.without("context"), size))
    shortlists = [Shortlist(_order(one, proposals, view, limit).tolist()) for one, limit in limits]
    ids = (item for proposal in proposals.values() for item in proposal.ids)
    shortlists += (Shortlist(ids=some) for some in batched(ids, most))
    wanted = Wanted(shortlists, most, unread=True, newest=NEWEST * size)
    # Mutes may hide nearly all that is new, which Neo4j passes over more slowly than the index does.
    is_cut = view.muted.nodes is not None
    admitted = admit(requester, view, wanted._replace(scanned=SCANNED * size) if is_cut else wanted)
    found = list(admitted.newest)
    if is_cut and len(admitted.refs) < most:
        found, is_cut = view.newest(wanted.newest), False
    if len(found) < wanted.newest and not is_cut:  # Those are all that there is to read.
        return found
    for (one, limit), refs in zip(limits, admitted.shortlists, strict=False):
        if len(refs) < limit:
            found += prerank([one], view, _pool(one, proposals, recent=False), limit, unread=True).refs
        found += islice(refs, limit)
    return [*found, *chain(*admitted.shortlists[len(limits) :]), *asked_for(requester, view, size)]


def _order(requester: Requester, proposals: Mapping[str, Proposal], view: View, limit: int) -> Rows:
    user = requester.user
    key = requester.use, *requester.weights.items(), limit, len(user.index), view.muted.nodes, view.only.nodes
    return user[_PROPOSED].one(
        key, lambda: next(orders([requester], view, _pool(requester, proposals, recent=True), limit))
    )


def _pool(requester: Requester, proposals: Mapping[str, Proposal], *, recent: bool) -> Pool:
    """The items that are under the main concepts, new, or annotated last. With `recent`, old ones may be left out."""
    user, scaled, since = requester.user, [(concept_vector(requester.request), 1.0)], -np.inf
    for signal in requester.signals:
        proposal, weight = proposals[signal.name], requester.weights[signal.name]
        if proposal.concepts and (strongest := proposal.concepts.weights.max(initial=0)) > 0:
            scaled.append((proposal.concepts, PROPOSAL_WEIGHT * weight / strongest))
        if recent and weight >= signal.weight:
            since = max(since, proposal.since)
    codes, weights = HashedVector.total(scaled).merged()
    strong, index = abs(weights) >= FAINT * weights.max(initial=0), user.index
    rows, products = index.about(vector := HashedVector(codes[strong], weights[strong]), since)
    if len(rows) < user.settings.estimated and since > -np.inf:
        rows, products = index.about(vector)
    last = np.arange(max(len(index) - user.settings.estimated // 4, 0), len(index))
    new = np.concatenate([last[:0], *(index.rows(one.nodes) for one in proposals.values() if one.nodes is not None)])
    new = np.setdiff1d(new[new >= 0], rows, assume_unique=True)
    rows, products = np.append(rows, new), np.append(products, np.zeros(len(new)))
    older = rows < len(index) - len(last)
    nodes = index.nodes[np.append(rows[older], last)]
    priority = np.append(discounted(requester.request, index, rows[older], products[older]), np.full(len(last), np.inf))
    return Pool(nodes, np.zeros(len(nodes)), priority)
