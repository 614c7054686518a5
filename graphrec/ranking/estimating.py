"""Estimates scores from sketches, so that of thousands of candidates only the best need be read and scored."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from graphrec.profiles.batch import Scores
from graphrec.profiles.sketches.columns import Sketches
from graphrec.profiles.sketches.entries import Coded, Rows
from graphrec.profiles.sketches.upkeep import sketches_of
from graphrec.signals import Request, bayes, community, context, expansion, fresh, profile, similar
from graphrec.store.retrieval import DEEPER, Ref, View

type Estimate = Callable[[Request, Sketches, Rows], Scores]

SHARE, MOST = 32, 4  # of a vast field, one in 32 is estimated, but at most four times the setting `estimated`

PULLS = {"profile": profile.pulls, "expansion": expansion.pulls, "context": context.pulls}
# Rules and trending are too slight to matter here, and of a user's own signal nothing is known.
ESTIMATES: dict[str, Estimate] = {
    "profile": profile.estimate,
    "bayes": bayes.estimate,
    "similar": similar.estimate,
    "community": community.estimate,
    "fresh": fresh.estimate,
}


class Field(NamedTuple):
    """Neo4j's numbers for the nodes that compete, whoever may see them, and what a query adds to each one's score.

    Of a large field, only the best by `start` are estimated. Unless given, that is their score by concepts alone.
    """

    nodes: Rows
    relevance: Scores
    start: Scores | None = None


def pulled(request: Request) -> Coded:
    """All that the signals in use make of an item's concepts alone, as one vector."""
    return Coded.total(
        (pull.activation.coded, request.weights[name] * pull.scale)
        for name, pulls in PULLS.items()
        if name in request.use
        for pull in pulls(request)
    )


def promising(
    requests: Sequence[Request], view: View, field: Field, limit: int, *, unread: bool = False
) -> dict[Ref, int]:
    """The items of the view that promise these readers most, each with its place in the field."""
    if len(field.nodes) <= limit:
        return view.admitted(field.nodes.tolist(), limit, unread)
    collection = requests[0].reader.collection
    sketches, usual, start = sketches_of(collection), collection.settings.estimated, field.start
    depth = max(usual, 2 * limit, min(len(field.nodes) // SHARE, MOST * usual))
    if start is None:
        start = field.relevance.copy()
        if len(start) > depth:
            start += _of_nodes(_by_concepts, requests, sketches, field.nodes)
    while True:
        places = greatest(start, depth)
        places = places[np.unique(field.nodes[places], return_index=True)[1]]
        promise = field.relevance[places] + _of_nodes(estimate, requests, sketches, field.nodes[places])
        places = places[np.lexsort((-start[places], -promise))]
        admitted = view.admitted(field.nodes[places].tolist(), limit, unread)
        if len(admitted) == limit or depth >= len(field.nodes):
            return {ref: int(places[place]) for ref, place in admitted.items()}
        depth *= DEEPER


def greatest(scores: Scores, limit: int) -> Rows:
    """The places of the highest scores, in no order."""
    return np.argpartition(scores, -limit)[-limit:] if limit < len(scores) else np.arange(len(scores))


def _of_nodes(score: Estimate, requests: Sequence[Request], sketches: Sketches, nodes: Rows) -> Scores:
    """The mean over these readers. An item that has no sketch yet gets 0."""
    rows, scores = sketches.rows(nodes), np.zeros(len(nodes))
    scores[rows >= 0] = np.mean([score(request, sketches, rows[rows >= 0]) for request in requests], axis=0)
    return scores


def _by_concepts(request: Request, sketches: Sketches, rows: Rows) -> Scores:
    return sketches.by_concepts(rows, pulled(request))


def estimate(request: Request, sketches: Sketches, rows: Rows) -> Scores:
    total = _by_concepts(request, sketches, rows)
    for name, part in ESTIMATES.items():
        if name in request.use:
            total += request.weights[name] * part(request, sketches, rows)
    return total
