"""Makes one list for several readers, from what each of them would score."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from graphrec.errors import InputError
from graphrec.model import Hit, Reason
from graphrec.profiles.batch import Scores
from graphrec.ranking.filters import Filters, view_of
from graphrec.ranking.ranker import Ranker
from graphrec.ranking.sharing import without_statistics
from graphrec.ranking.shortlist import gather
from graphrec.ranking.variety import SEARCH_SHARE, Variety, has_say, varied
from graphrec.signals import Request

# A member's own reasons name their interests, so a group is told only the kind of each.
KINDS = {
    "query": "the words that you searched for",
    "profile": "interests",
    "expansion": "related concepts",
    "similar": "closeness in meaning",
    "fresh": "age",
}


def _borda(scores: Scores) -> Scores:
    """Each member gives an item the share of the others that it beats. A tie counts half."""
    points = [
        (np.searchsorted(ordered, own, "left") + np.searchsorted(ordered, own, "right") - 1) / 2
        for own, ordered in zip(scores.round(9), np.sort(scores.round(9)), strict=True)
    ]
    shares: Scores = np.mean(points, axis=0) / max(scores.shape[1] - 1, 1)
    return shares


# Each takes a row of scores for each member.
STRATEGIES: dict[str, Callable[[Scores], Scores]] = {
    "average": lambda scores: scores.mean(axis=0),
    "least_misery": lambda scores: scores.min(axis=0),
    "borda": _borda,
}


def merged(
    ranker: Ranker,
    requests: Sequence[Request],
    text: str | None,
    limit: int,
    section: str | None,
    filters: Filters,
    strategy: str,
) -> list[Hit]:
    """The group's best matches of a text, or else its best unread items. Each request is `sharing.shared`."""
    strategy = _strategy(strategy)
    shortlist = gather(requests, view_of(requests, section, filters), limit, text)
    items = shortlist.batch.items
    if not items:
        return []
    requests, shortlist = without_statistics(requests, shortlist, text)
    members = [ranker.score(request, shortlist) for request in requests]
    scores = STRATEGIES[strategy](np.array([member.scores for member in members]))
    rounded = scores.round(9).tolist()
    rows = shortlist.folded(sorted(range(len(items)), key=lambda row: (-rounded[row], -items[row].time, items[row].id)))
    diversity = shortlist.collection.settings.diversity if any(map(has_say, requests)) else 0
    rows = varied(items, scores, rows, limit, Variety(diversity * (1 if text is None else SEARCH_SHARE), 0))
    cards = shortlist.cards(rows)
    views = zip(*(member.hits(rows, cards) for member in members), strict=True)
    hits = [_hit(own, float(scores[row]), strategy) for row, own in zip(rows, views, strict=True)]
    return shortlist.with_other_reports(rows, hits)


def _hit(hits: Sequence[Hit], score: float, strategy: str) -> Hit:
    """The group's hit, from each member's."""
    if strategy == "borda":
        reasons = [Reason("group", score, "By its places in the members' own lists")] if score else []
    elif strategy == "least_misery":
        hits = [min(hits, key=lambda hit: hit.score)]
        reasons = _reasons(hits, "for the member who is least keen")
    else:
        reasons = _reasons(hits, "on average over the members")
    return Hit(hits[0].item, score, fmean(hit.like_probability for hit in hits), tuple(reasons))


def _reasons(hits: Sequence[Hit], whose: str) -> list[Reason]:
    totals = defaultdict[str, float](float)
    for hit in hits:
        for reason in hit.reasons:
            totals[reason.signal] += reason.contribution / len(hits)
    reasons = [
        Reason(signal, total, f"{'Raised' if total > 0 else 'Lowered'} by {KINDS.get(signal, signal)}, {whose}")
        for signal, total in totals.items()
        if total
    ]
    return sorted(reasons, key=lambda reason: -abs(reason.contribution))


def _strategy(name: str) -> str:
    spelt = "_".join(str(name).lower().replace("-", " ").split()).removesuffix("_count")
    if spelt not in STRATEGIES:
        raise InputError(f"There is no strategy called {name!r}. Choose from {', '.join(STRATEGIES)}.")
    return spelt
