"""The interests that a reader never stated: consolidated from past sessions, ratings and the reader's own tags."""

import heapq
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from graphrec.model import Interest
from graphrec.profiles.batch import Batch, Scores
from graphrec.profiles.collection import Collection
from graphrec.profiles.lessons import Lesson, faded, usual_verdict
from graphrec.store.users import Feedback

MAX_INTERESTS = 20
MAX_WEIGHT = 0.4  # below a stated interest, however much was read
MIN_WEIGHT = 0.04
MIN_ITEMS = 2  # one click is a whim
HALF_EVIDENCE = 2.0  # the evidence that earns half of the greatest weight


def learned_interests(collection: Collection, lessons: Sequence[Lesson], now: float) -> list[Interest]:
    items = Batch.of(collection, [lesson.feedback.item for lesson in lessons])

    def by_concept(of_lesson: Scores, of_entry: Scores | float = 1.0) -> Scores:
        return np.bincount(items.columns, of_lesson[items.rows] * of_entry).astype(float)

    verdicts = np.array([lesson.verdict for lesson in lessons])
    weights = np.array([faded(lesson, now, collection.settings) for lesson in lessons])
    evidence = by_concept(weights * (verdicts - usual_verdict(lessons)), items.weights)
    # Skips temper a liking, but only a rating can tell of a dislike.
    telling = np.array([lesson.verb != "skipped" for lesson in lessons], float)
    witnesses = np.where(evidence > 0, by_concept(telling * (verdicts > 0)), by_concept(telling * (verdicts <= 0)))
    found = MAX_WEIGHT * (evidence / (by_concept(weights, items.weights) + HALF_EVIDENCE)).clip(-1, 1)
    firm = np.flatnonzero((witnesses >= MIN_ITEMS) & (abs(found) >= MIN_WEIGHT))
    learned = dict(sorted(zip((items.distinct[column] for column in firm), found[firm].tolist(), strict=True)))
    strongest = heapq.nlargest(MAX_INTERESTS, learned, key=lambda uri: abs(learned[uri]))
    usage = collection.usage(strongest)
    return [Interest(usage[uri].label, round(learned[uri], 2), uri, learned=True) for uri in strongest]


def tag_interests(
    collection: Collection, user: str | None, tags: Mapping[str, Sequence[Feedback]], now: float
) -> Iterator[Interest]:
    """A tag that names a concept is an interest in it. Others, such as `later`, are only filing."""
    for tag, tagged in sorted(tags.items()):
        total = sum(faded(Lesson(feedback, 1.0, 1.0, "tagged"), now, collection.settings) for feedback in tagged)
        weight = round(MAX_WEIGHT * total / (total + HALF_EVIDENCE), 2)
        parts = collection.parts(tag, user)
        if weight >= MIN_WEIGHT and len(parts) == 1 and (concept := parts[0].concept):
            yield Interest(concept.label, weight, concept.uri, learned=True)
