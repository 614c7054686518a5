"""Long-term interests against an item's concepts."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphrec.model import Interest
from graphrec.profiles.batch import Scores
from graphrec.profiles.interests import Interests
from graphrec.profiles.reader import Reader
from graphrec.profiles.sketches.columns import Sketches, id_codes
from graphrec.profiles.sketches.entries import Rows
from graphrec.signals.protocol import Batch, Opinion, Pull, Request

PHRASE_SCALE = 0.6  # about what an item scores for its main concept


def profile(request: Request, batch: Batch) -> Iterator[Opinion]:
    yield from (pull.opinion(batch) for pull in pulls(request))
    for phrase in request.reader.interests.phrases:
        scores = _by_words(request.reader, phrase)
        yield Opinion(np.array([scores.get(item.id, 0.0) for item in batch]), partial(_has_words, phrase))


def pulls(request: Request) -> Iterator[Pull]:
    interests = request.reader.interests
    yield Pull(interests.likes.plain, 1, partial(lead, interests))
    yield Pull(interests.dislikes.plain, -1, partial(lead, interests))


def estimate(request: Request, sketches: Sketches, rows: Rows) -> Scores:
    """What the followed words add to the pulls."""
    total = np.zeros(len(rows))
    for phrase in request.reader.interests.phrases:
        scores = _by_words(request.reader, phrase)
        total += sketches.by_id(rows, id_codes(scores), np.array(list(scores.values())))
    return total


def _by_words(reader: Reader, phrase: Interest) -> dict[str, float]:
    def scores() -> dict[str, float]:
        matches = reader.phrase_matches(phrase.label)
        best = max(matches.values(), default=1.0)
        return {item: PHRASE_SCALE * phrase.weight * (score / best) ** 0.5 for (item, _), score in matches.items()}

    return reader.derive(("by words", phrase), scores)


def lead(interests: Interests, seed: str) -> str:
    """The words that introduce a path from this seed."""
    interest = interests.sources[seed]
    return f"{_verb(interest)} “{interest.label}” →" if interest in interests.phrases else _verb(interest)


def _has_words(phrase: Interest, _: int) -> str:
    return f"{_verb(phrase)} “{phrase.label}”"


def _verb(interest: Interest) -> str:
    if interest.learned:
        return "You often read about" if interest.weight > 0 else "You tend to dislike"
    return "You follow" if interest.weight > 0 else "You want less of"
