"""Closeness in meaning to what the reader follows, opened and rated."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from graphrec.annotation.embeddings import Vector, embed, pack, unit, unpack
from graphrec.profiles.batch import Scores, sample_batch
from graphrec.profiles.footprints import footprint
from graphrec.profiles.reader import Reader
from graphrec.profiles.sketches.columns import Sketches
from graphrec.profiles.sketches.entries import Rows
from graphrec.profiles.taste import Taste, taste_of
from graphrec.signals import context
from graphrec.signals.protocol import Batch, Opinion, Request

CHANCE_CLOSENESS = 0.12  # what unrelated texts reach
NEAREST = 10
USUAL_SLOPE = 0.3  # of the straight line that is nearest to the kernel


def similar(request: Request, batch: Batch) -> Iterator[Opinion]:
    reader = request.reader
    if interests := reader.history.interests:
        # The nearest interest speaks, so that a reader with several keeps all of them.
        weighted = _to_interests(request, batch.meanings)
        liked, disliked = weighted.argmax(axis=0), weighted.argmin(axis=0)
        yield Opinion(weighted.max(axis=0, initial=0), lambda row: f"Close in meaning to {interests[liked[row]].label}")
        yield Opinion(
            weighted.min(axis=0, initial=0),
            lambda row: f"Close in meaning to {interests[disliked[row]].label}, which you want less of",
        )
    if reader.lessons:
        yield _to_lessons(taste_of(reader), batch)


def estimate(request: Request, sketches: Sketches, rows: Rows) -> Scores:
    reader, meanings, scores = request.reader, sketches.meanings(rows), np.zeros(len(rows))
    if reader.history.interests:
        weighted = _to_interests(request, meanings)
        scores += weighted.max(axis=0, initial=0) + weighted.min(axis=0, initial=0)
    if reader.lessons:
        taste = taste_of(reader)
        scores += USUAL_SLOPE * (meanings @ (taste.pull.astype(np.float32) @ taste.items.meanings))
    return scores


def leads(reader: Reader) -> dict[str, float]:
    """The concepts of the collection's items that are nearest to followed words, for gathering candidates."""
    wanted = [interest.uri is None and interest.weight > 0 for interest in reader.history.interests]
    if not any(wanted):
        return {}
    sample, concepts = sample_batch(reader.collection), Counter[str]()
    for closeness in _meanings(reader)[wanted] @ sample.meanings.T:
        for row in np.argsort(-closeness)[:NEAREST]:
            concepts.update(sample.vector(row))
    return dict(concepts)


def _to_interests(request: Request, meanings: Vector) -> Scores:
    """A row for each interest: its weight times each item's closeness to it."""
    reader = request.reader
    closeness = np.maximum(_meanings(reader) @ meanings.T - CHANCE_CLOSENESS, 0)
    # The interest that the session is about counts for more, as it does in `expansion`.
    attention = context.strength(request) * reader.settings.context_attention * request.weights["context"]
    lifts = reader.attended if attention else {}
    weights = [one.weight + 2 * attention * lifts.get(one.uri or "", 0) for one in reader.history.interests]
    weighted: Scores = np.array(weights)[:, None] * closeness
    return weighted


def _meanings(reader: Reader) -> Vector:
    """What each interest's words mean, drawn towards the collection's stories on it as far as there are any."""
    collection, interests, stored = reader.collection, reader.history.interests, reader.history.meanings

    def drawn() -> Vector:
        meanings = unpack([stored[interest] or pack(embed(interest.label)) for interest in interests])
        collection.spreads(interest.uri for interest in interests if interest.uri)  # in one go, rather than one by one
        for row, interest in enumerate(interests):
            if interest.uri:
                meanings[row] += footprint(collection, interest.uri).meaning
        return unit(meanings)

    return reader.derive("meanings", lambda: reader.keep("meanings", (interests, stored, collection.era), drawn))


def _to_lessons(taste: Taste, batch: Batch) -> Opinion:
    closeness = batch.meanings @ taste.items.meanings.T
    scores = taste.scores(closeness)

    def explain(row: int) -> str:
        agreeing = np.where(taste.verdicts * scores[row] > 0, closeness[row], -1)
        nearest = int(agreeing.argmax())
        if agreeing[nearest] < 2 * CHANCE_CLOSENESS:
            return "Somewhat like what you read" if scores[row] > 0 else "Unlike what you read"
        item, verb = taste.items.items[nearest], taste.lessons[nearest].verb
        if item.id == batch.items[row].id:
            return f"You {verb} this"
        return f"Close in meaning to “{item.title or item.id}”, which you {verb}"

    return Opinion(scores, explain)
