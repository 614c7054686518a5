"""Kernel ridge regression from the meaning of items to a reader's verdicts.

Unlike a mean of embeddings it keeps several tastes apart, and ten reports of one event count about as one.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from graphrec.annotation.embeddings import Vector
from graphrec.profiles.batch import Batch, Scores
from graphrec.profiles.lessons import DAY, Lesson, faded, usual_verdict
from graphrec.profiles.reader import Reader

MAX_LESSONS = 600  # the latest; fitting takes the cube of their number
NOISE = 0.4
LINEAR_SHARE = 0.15
TRUST_PRIOR = 0.25  # about what a few clear ratings say
TRUST_RANGE = (0.1, 1.5)


class Taste(NamedTuple):
    lessons: list[Lesson]
    items: Batch
    verdicts: Scores
    pull: Scores

    def scores(self, closeness: Vector) -> Scores:
        """From each item's closeness to each lesson."""
        scores: Scores = kernel(closeness).astype(float) @ self.pull
        return scores


class Inverse(NamedTuple):
    """The inverse of the noisy kernel matrix, whose rows are named by `keys`."""

    keys: list[Hashable]
    matrix: Scores

    def updated(self, keys: Sequence[Hashable], meanings: Vector, noise: Scores) -> Inverse:
        """That of these rows, in an order of its own. A row that comes or goes costs the square of their number."""
        places = {key: place for place, key in enumerate(keys)}
        kept, matrix = np.array([key in places for key in self.keys], bool), self.matrix
        if 2 * kept.sum() < len(kept):
            return NO_INVERSE.updated(keys, meanings, noise)
        if not kept.all():
            across = matrix[:, ~kept][kept]
            matrix = matrix[kept].compress(kept, axis=1)
            matrix -= across @ np.linalg.solve(self.matrix[~kept][:, ~kept], across.T)
        old = [places.pop(key) for key in self.keys if key in places]
        if new := list(places.values()):
            links = kernel(meanings.astype(float) @ meanings[new].T.astype(float))
            projected = matrix @ links[old]
            corner = np.linalg.inv(links[new] + np.diag(noise[new]) - links[old].T @ projected)
            border = np.vstack([-projected, np.eye(len(new))])
            grown = np.dot(border @ corner, border.T)
            grown[: len(old), : len(old)] += matrix
            matrix = grown
        return Inverse([keys[place] for place in old + new], matrix)


NO_INVERSE = Inverse([], np.zeros((0, 0)))


def taste_of(reader: Reader) -> Taste:
    """For a reader who has lessons."""
    return reader.keep("taste", (reader.lessons, reader.collection.era), lambda: _fit(reader))


def kernel(closeness: Vector | Scores) -> Vector | Scores:
    factor: Vector | Scores = LINEAR_SHARE + (1 - LINEAR_SHARE) * np.maximum(closeness, 0)
    return closeness * factor


def _fit(reader: Reader) -> Taste:
    lessons = reader.lessons[-MAX_LESSONS:]
    items = reader.batch(lesson.feedback for lesson in lessons)
    day = lessons[-1].feedback.time // DAY * DAY  # so that within a day, a lesson leaves the others' weights alone
    noise = NOISE / np.maximum([faded(lesson, day, reader.settings) for lesson in lessons], 1e-6)
    keys: list[Hashable] = list(zip((lesson.feedback.item for lesson in lessons), noise.tolist(), strict=True))
    era, inverse = reader.lasting.get("inverse", (None, NO_INVERSE))
    inverse = (inverse if era == reader.collection.era else NO_INVERSE).updated(keys, items.meanings, noise)
    reader.lasting["inverse"] = reader.collection.era, inverse
    places = {key: place for place, key in enumerate(inverse.keys)}
    order = np.array([places[key] for key in keys])

    verdicts = np.array([lesson.verdict for lesson in lessons])
    surprises = verdicts - usual_verdict(lessons)
    pull = (inverse.matrix @ surprises[order.argsort()])[order]
    # What the other lessons would have predicted for each rating tells how far meaning explains this reader.
    predicted = (surprises - pull / inverse.matrix.diagonal()[order]) * [lesson.explicit for lesson in lessons]
    trust = (surprises @ predicted + TRUST_PRIOR) / (predicted @ predicted + TRUST_PRIOR)
    return Taste(lessons, items, verdicts, pull * np.clip(trust, *TRUST_RANGE))
