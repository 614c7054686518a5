"""Closeness in meaning to what the reader follows, opened and rated."""

from collections.abc import Iterator

import numpy as np

from graphrec.annotation.embeddings import Vector
from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import Rows
from graphrec.models.active_interests import ACTIVE_INTERESTS
from graphrec.models.batch import Batch, Scores
from graphrec.models.cache import UserLoader
from graphrec.models.content import CONTENT_MODEL, ContentModel
from graphrec.models.context import CONTEXT
from graphrec.models.interest_embeddings import INTEREST_EMBEDDINGS, NEAREST_CONCEPTS
from graphrec.signals import context
from graphrec.signals.base import Needs, Opinion, Proposal, Request, Signal

CHANCE_COSINE = 0.12  # what unrelated texts reach
USUAL_SLOPE = 0.3  # of the straight line that is nearest to the kernel


class Similar(Signal):
    name = "similar"
    label = "Similar"
    description = "Close in meaning to what you like"
    weight = 0.5
    predicts_like = True
    in_groups = "closeness in meaning"

    def needs(self, use: frozenset[str]) -> Needs:
        yield from (INTEREST_EMBEDDINGS, CONTENT_MODEL)
        if "context" in use:
            yield from (CONTEXT, ACTIVE_INTERESTS)

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        if interests := request.reader.history.interests:
            # The nearest interest speaks, so that a reader with several keeps all of them.
            weighted = _to_interests(request, batch.embeddings)
            liked, disliked = weighted.argmax(axis=0), weighted.argmin(axis=0)
            yield Opinion(
                weighted.max(axis=0, initial=0), lambda row: f"Close in meaning to {interests[liked[row]].label}"
            )
            yield Opinion(
                weighted.min(axis=0, initial=0),
                lambda row: f"Close in meaning to {interests[disliked[row]].label}, which you want less of",
            )
        if model := request.reader[CONTENT_MODEL]:
            yield _to_examples(model, batch)

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores:
        embeddings, scores = index.embeddings(rows), np.zeros(len(rows))
        if request.reader.history.interests:
            weighted = _to_interests(request, embeddings)
            scores += weighted.max(axis=0, initial=0) + weighted.min(axis=0, initial=0)
        if model := request.reader[CONTENT_MODEL]:
            scores += USUAL_SLOPE * (embeddings @ (model.coefficients.astype(np.float32) @ model.items.embeddings))
        return scores

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        return Proposal(user[NEAREST_CONCEPTS])


def _to_interests(request: Request, embeddings: Vector) -> Scores:
    """A row for each interest: its weight times each item's closeness to it."""
    reader = request.reader
    closeness = np.maximum(reader[INTEREST_EMBEDDINGS] @ embeddings.T - CHANCE_COSINE, 0)
    # The interest that the session is about counts for more, as it does in `expansion`.
    boost = context.strength(request) * reader.settings.context_attention * request.weights["context"]
    active = reader[ACTIVE_INTERESTS] if boost else {}
    weights = [one.weight + 2 * boost * active.get(one.uri or "", 0) for one in reader.history.interests]
    weighted: Scores = np.array(weights)[:, None] * closeness
    return weighted


def _to_examples(model: ContentModel, batch: Batch) -> Opinion:
    cosines = batch.embeddings @ model.items.embeddings.T
    scores = model.predict(cosines)

    def explain(row: int) -> str:
        agreeing = np.where(model.preferences * scores[row] > 0, cosines[row], -1)
        nearest = int(agreeing.argmax())
        if agreeing[nearest] < 2 * CHANCE_COSINE:
            return "Somewhat like what you read" if scores[row] > 0 else "Unlike what you read"
        item, verb = model.items.items[nearest], model.examples[nearest].verb
        if item.id == batch.items[row].id:
            return f"You {verb} this"
        return f"Close in meaning to “{item.title or item.id}”, which you {verb}"

    return Opinion(scores, explain)
