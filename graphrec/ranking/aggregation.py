"""Makes one list for several readers, from what each of them would score."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from graphrec.errors import InputError
from graphrec.model import Hit, Reason
from graphrec.models.batch import Scores
from graphrec.ranking.candidates import retrieve
from graphrec.ranking.diversity import Variety, diversified
from graphrec.ranking.explanation import explain
from graphrec.ranking.filters import Filters, view_of
from graphrec.ranking.folding import folded
from graphrec.ranking.groups import without_statistics
from graphrec.ranking.muting import hiding, in_force
from graphrec.ranking.requester import Query, Requester
from graphrec.ranking.rerank import SEARCH_SHARE, may_reorder
from graphrec.ranking.scoring import best_first, score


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


def aggregated(
    members: Sequence[Requester], limit: int, text: str | None, section: str | None, filters: Filters, strategy: str
) -> list[Hit]:
    """The group's best matches of a text, or else its best unread items. Each member is from `groups.on_behalf`."""
    strategy, members = _strategy(strategy), [member.for_list(text) for member in members]
    first, mutes = members[0].user, [mute for member in members for mute in in_force(member.user)]
    viewer = first.cache.user(first.name, first.now)  # whole, for the folders and tags that a mute may name
    view = replace(view_of(viewer, section, filters), muted=hiding(viewer, mutes))
    candidates = retrieve(members, view, limit, text, filters)
    if not (items := candidates.items):
        return []
    members, candidates = without_statistics(members, candidates, text)
    batch = candidates.batch(members)
    scored = [score(member.request, batch, candidates.relevance(member.request, batch)) for member in members]
    scores = STRATEGIES[strategy](np.array([one.scores for one in scored]))
    diversity = candidates.corpus.settings.diversity if any(may_reorder(one.scoring) for one in scored) else 0
    variety = Variety(diversity * (1 if text is None else SEARCH_SHARE), 0)
    rows = diversified(
        items, scores, folded(items, best_first(items, scores), members[0].user.history.split), limit, variety
    )
    # A member's own reasons name their interests, so a group is told only the kind of each.
    kinds = {Query.name: "the words that you searched for"} | {
        one.name: one.in_groups or "" for one in members[0].signals
    }
    views = zip(*(explain(candidates, one, rows, folded=one is scored[0]) for one in scored), strict=True)
    hits = [_hit(own, float(scores[row]), strategy, kinds) for row, own in zip(rows, views, strict=True)]
    if candidates.matches:
        hits = [replace(hit, corrected_query=candidates.matches.corrected) for hit in hits]
    return hits


def _hit(hits: Sequence[Hit], total: float, strategy: str, kinds: Mapping[str, str]) -> Hit:
    """The group's hit, from each member's."""
    also = hits[0].also
    if strategy == "borda":
        reasons = [Reason("group", total, "By its places in the members' own lists")] if total else []
    elif strategy == "least_misery":
        hits = [min(hits, key=lambda hit: hit.score)]
        reasons = _reasons(hits, kinds, "for the member who is least keen")
    else:
        reasons = _reasons(hits, kinds, "on average over the members")
    return Hit(hits[0].item, total, fmean(hit.like_probability for hit in hits), tuple(reasons), also=also)


def _reasons(hits: Sequence[Hit], kinds: Mapping[str, str], whose: str) -> list[Reason]:
    totals = defaultdict[str, float](float)
    for hit in hits:
        for reason in hit.reasons:
            totals[reason.signal] += reason.contribution / len(hits)
    reasons = [
        Reason(signal, total, f"{'Raised' if total > 0 else 'Lowered'} by {kinds[signal]}, {whose}")
        for signal, total in totals.items()
        if total
    ]
    return sorted(reasons, key=lambda reason: -abs(reason.contribution))


def _strategy(name: str) -> str:
    spelt = "_".join(str(name).lower().replace("-", " ").split()).removesuffix("_count")
    if spelt not in STRATEGIES:
        raise InputError(f"There is no strategy called {name!r}. Choose from {', '.join(STRATEGIES)}.")
    return spelt
