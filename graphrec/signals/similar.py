"""Closeness in meaning to what the reader follows, opened and rated."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphrec.annotation.embeddings import Vector
from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import Rows
from graphrec.model import Interest
from graphrec.models.active_interests import ACTIVE_INTERESTS
from graphrec.models.batch import Batch, Scores
from graphrec.models.cache import UserLoader
from graphrec.models.content import CONTENT_MODEL, ContentModel
from graphrec.models.context import CONTEXT
from graphrec.models.interest_embeddings import CLOSE, NEAREST_CONCEPTS, interest_embeddings
from graphrec.signals import context
from graphrec.signals.base import Evidence, Needs, Opinion, Proposal, Request, Signal

CHANCE_COSINE = 0.12  # what unrelated texts reach
INTEREST_SCALE, INTEREST_SLOPE = 0.6, 3.5
SESSION_SCALE = 4.0
CLOSE_TO_EXAMPLE = 0.4  # cosine
USUAL_SLOPE = 0.3  # of the straight line that is nearest to the kernel


class Similar(Signal):
    name = "similar"
    label = "Similar"
    description = "Close in meaning to what you like and follow"
    weight = 0.5
    predicts_like = fitted = True
    in_groups = "closeness in meaning"

    def needs(self, use: frozenset[str]) -> Needs:
        yield CONTENT_MODEL
        if "profile" in use:
            yield interest_embeddings("expansion" in use)
            if "context" in use:
                yield from (CONTEXT, ACTIVE_INTERESTS)

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        if interests := _interests(request):
            cosines, weighted = _to_interests(request, batch.embeddings)

            def nearest(places: Rows, faint: str, remark: str, row: int) -> Evidence:
                if cosines[places[row], row] < CLOSE:
                    return Evidence(faint, weak=True)
                return Evidence(f"Close in meaning to {interests[places[row]].label}{remark}")

            # The nearest interest speaks, so that a reader with several keeps all of them.
            liked = partial(nearest, weighted.argmax(axis=0), "Somewhat like what you follow", "")
            less = partial(
                nearest, weighted.argmin(axis=0), "Somewhat like what you want less of", ", which you want less of"
            )
            yield Opinion(weighted.max(axis=0, initial=0), liked)
            yield Opinion(weighted.min(axis=0, initial=0), less)
            yield _to_session(request, batch.embeddings, cosines)
        if model := request.reader[CONTENT_MODEL]:
            yield _to_examples(model, batch)

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores:
        embeddings, scores = index.embeddings(rows), np.zeros(len(rows))
        if _interests(request):
            cosines, weighted = _to_interests(request, embeddings)
            scores += _to_session(request, embeddings, cosines).scores
            scores += weighted.max(axis=0, initial=0) + weighted.min(axis=0, initial=0)
        if model := request.reader[CONTENT_MODEL]:
            scores += USUAL_SLOPE * (embeddings @ (model.coefficients.astype(np.float32) @ model.items.embeddings))
        return scores

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        return Proposal(user[NEAREST_CONCEPTS])


def _interests(request: Request) -> tuple[Interest, ...]:
    return request.reader.history.interests if "profile" in request.use else ()


def _to_interests(request: Request, embeddings: Vector) -> tuple[Vector, Scores]:
    """A row for each interest: each item's cosine with it, and the score that this makes."""
    reader = request.reader
    cosines = reader[interest_embeddings("expansion" in request.use)] @ embeddings.T
    # The interest that the session is about counts for more, as it does in `expansion`.
    boost = context.attention(request)
    active = reader[ACTIVE_INTERESTS] if boost else {}
    stated = np.array([[one.weight] for one in reader.history.interests])
    raised = np.array([[2 * boost * active.get(one.uri or "", 0)] for one in reader.history.interests])
    # A slight likeness still tells the items that might be on an interest from the rest, but is not held against any.
    # A strong one levels off, since the item's concepts then say the same.
    beyond_chance = np.maximum(cosines - CHANCE_COSINE, 0)
    closeness = np.where(stated > 0, INTEREST_SCALE * _on_interest(cosines), beyond_chance)
    return cosines, stated * closeness + raised * beyond_chance


def _to_session(request: Request, embeddings: Vector, to_interests: Vector) -> Opinion:
    """The intersection of context and profile, in meaning: near to what was just opened, and on a followed interest."""
    events = request.reader[CONTEXT].events if (attention := context.attention(request)) else []
    if not (opened := [event for event in events if event.embedding is not None]):
        return Opinion(np.zeros(len(embeddings)), str)
    # A session that wanders has a short mean, which is near to nothing.
    shares = np.sqrt([event.share for event in opened]) / np.sqrt([event.share for event in events]).sum()
    cosines = embeddings @ np.array([event.embedding for event in opened]).T
    stated = np.array([[one.weight] for one in request.reader.history.interests])
    wanted = (stated * _on_interest(to_interests)).max(axis=0, initial=0)

    def explain(row: int) -> Evidence | str:
        if cosines[row, nearest := int(cosines[row].argmax())] < CLOSE_TO_EXAMPLE:
            return Evidence("Somewhat like what you have just read", weak=True)
        return f"Close in meaning to “{opened[nearest].title}”, which you have just opened"

    return Opinion(SESSION_SCALE * attention * wanted * np.maximum(cosines @ shares - CHANCE_COSINE, 0), explain)


def _on_interest(cosines: Vector) -> Vector:
    levelled: Vector = np.tanh(INTEREST_SLOPE * cosines.clip(0))
    return levelled


def _to_examples(model: ContentModel, batch: Batch) -> Opinion:
    cosines = batch.embeddings @ model.items.embeddings.T
    scores = model.predict(cosines)

    def explain(row: int) -> Evidence | str:
        agreeing = np.where(model.preferences * scores[row] > 0, cosines[row], -1)
        nearest = int(agreeing.argmax())
        if agreeing[nearest] < CLOSE_TO_EXAMPLE:
            return Evidence("Somewhat like what you read" if scores[row] > 0 else "Unlike what you read", weak=True)
        item, verb = model.items.items[nearest], model.examples[nearest].verb
        if item.id == batch.items[row].id:
            return f"You {verb} this"
        return f"Close in meaning to “{item.title or item.id}”, which you {verb}"

    return Opinion(scores, explain)
