"""What readers with the same interests liked, as half the log-odds of a like."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from graphrec.model import Step
from graphrec.profiles.batch import Scores
from graphrec.profiles.crowd.algebra import places, unit_weights
from graphrec.profiles.crowd.layers import Facet, preferences_of
from graphrec.profiles.crowd.upkeep import Crowd, current_crowd
from graphrec.profiles.reader import Reader
from graphrec.profiles.sketches.columns import Sketches, id_codes
from graphrec.profiles.sketches.entries import Rows
from graphrec.signals.protocol import Batch, Evidence, Opinion, Request
from graphrec.store.crowd import Member

PLENTY = 10  # with this many ratings of an item, the layers have half of their say; the factors know the rest


@dataclass(frozen=True, slots=True)
class Community:
    """A community of interest, named by the concepts that the user shares with it."""

    concepts: tuple[Step, ...]
    share: float  # of the user's preferences, from 0 to 1
    members: int  # other than the user


def community(request: Request, batch: Batch) -> Iterator[Opinion]:
    reader = request.reader
    if (crowd := request.crowd) is None:
        return
    rows = places(crowd.factors.items, (item.id for item in batch))
    if len(crowd.factors.items):
        tendency, bias, taste = _prediction(reader, crowd)
        yield _either(np.full(len(batch), tendency / 2), "You tend to rate high", "You tend to rate low")
        yield _either(bias[rows] / 2, "Readers tend to like this", "Readers tend not to like this")
        yield _either(
            taste[rows] / 2, "Readers with your taste favour this", "Readers with your taste think less of this"
        )
    if facets := _facets(reader, crowd):
        yield _neighbours(batch, crowd, facets, PLENTY / (PLENTY + crowd.factors.raters[rows]))


def estimate(request: Request, sketches: Sketches, rows: Rows) -> Scores:
    """What other readers' ratings say, beyond what they say of an item that nobody has rated."""
    reader, crowd = request.reader, request.crowd
    if crowd is None or not len(crowd.factors.items):
        return np.zeros(len(rows))
    _, bias, taste = _prediction(reader, crowd)
    ids, verdicts = reader.keep("rated by others", crowd, lambda: id_codes(crowd.factors.items)), (bias + taste) / 2
    return sketches.by_id(rows, ids, verdicts[:-1] - verdicts[-1])


def favourites(request: Request, limit: int) -> list[str]:
    """The unrated items that other readers' ratings speak for most, for gathering candidates."""
    reader, crowd = request.reader, request.crowd
    if crowd is None or not len(crowd.factors.items):
        return []
    _, bias, taste = _prediction(reader, crowd)
    best = np.argsort(-(bias + taste)[: len(crowd.factors.items)])[: limit + len(reader.history.rated)]
    return [str(item) for item in crowd.factors.items[best]]


def communities_of(reader: Reader) -> list[Community]:
    """The communities that a reader belongs to, the closest first."""
    crowd = current_crowd(reader.collection)
    facets = _facets(reader, crowd) if crowd else []
    usage = reader.collection.usage(uri for facet in facets for uri in facet.own)
    return [
        Community(tuple(Step(uri, usage[uri].label) for uri in facet.own), facet.share, facet.members)
        for facet in facets
    ]


def _prediction(reader: Reader, crowd: Crowd) -> tuple[float, Scores, Scores]:
    basis = (crowd, reader.collection.revisions.user)
    return reader.keep("prediction", basis, lambda: crowd.factors.predict(_member(reader)))


def _either(scores: Scores, above: str, below: str) -> Opinion:
    return Opinion(scores.round(6), lambda row: above if scores[row] > 0 else below)


def _neighbours(batch: Batch, crowd: Crowd, facets: list[Facet], say: Scores) -> Opinion:
    """An item's closeness to each layer, times the verdict of the reader's neighbours there."""
    rows = places(crowd.layers.items, (item.id for item in batch))
    parts = np.array(
        [
            np.sqrt(facet.share) * np.minimum(batch.dot(dict.fromkeys(facet.concepts, 1.0)), 1) * facet.votes[rows]
            for facet in facets
        ]
    )
    scores = say * parts.sum(axis=0)

    def explain(row: int) -> Evidence:
        facet = facets[int(np.argmax(parts[:, row] * np.sign(scores[row])))]
        shared = next((uri for uri in facet.own if uri in batch.items[row].concepts), facet.own[0])
        return Evidence(
            f"{'Popular' if scores[row] > 0 else 'Unpopular'} with readers who share your interest in", (shared,)
        )

    return Opinion(scores, explain)


def _facets(reader: Reader, crowd: Crowd) -> list[Facet]:
    def fold_in() -> list[Facet]:
        met = reader.batch([*reader.history.rated, *reader.history.opened])
        vectors = {item.id: unit_weights(item.concepts) for item in met}
        member, settings = _member(reader), reader.settings
        preferences = preferences_of(member, vectors, settings.open_weight)
        return list(crowd.layers.facets(member.name, preferences, settings.community_neighbours))

    return reader.keep("facets", (crowd, reader.collection.revisions), fold_in) if len(crowd.layers.concepts) else []


def _member(reader: Reader) -> Member:
    history = reader.history
    return Member(
        reader.name or "",
        {interest.uri: interest.weight for interest in history.interests if interest.uri},
        {rated.item[0]: rated.rating for rated in history.rated},
        [opened.item[0] for opened in history.opened],
    )
