"""The topics that a text is about without naming them, found by its meaning."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from uuid import uuid4

import numpy as np

from graphrec.annotation.embeddings import DIMENSIONS, Vector, definition, embed, embed_all
from graphrec.annotation.parallel import thread_map
from graphrec.model import Concept
from graphrec.runtime.downloads import cache_folder
from graphrec.runtime.progress import progress
from graphrec.store.rows import digest

# A larger ontology is a dictionary rather than a list of news topics: its concepts count only where they are named.
MAX_TOPICS = 5000
TEMPERATURE = 0.04  # a topic this much further away counts a third as much
AGREEMENT = 0.7


class Topics:
    def __init__(self, ontologies: Sequence[Sequence[Concept]]) -> None:
        lists = [topics for topics in ontologies if 0 < len(topics) <= MAX_TOPICS]
        self._topics = [topic for topics in lists for topic in topics]
        self._vectors = np.vstack([np.zeros((0, DIMENSIONS), np.float32), *map(_vectors, lists)])
        self._rows = {topic.uri: row for row, topic in enumerate(self._topics)}

    def similarity(self, embedding: Vector, concept: Concept) -> float:
        row = self._rows.get(concept.uri)
        return float(embedding @ (embed(definition(concept)) if row is None else self._vectors[row]))

    def implied(
        self, embedding: Vector, threshold: float, ancestors: Callable[[str], Mapping[str, int]]
    ) -> tuple[str, float] | None:
        """The narrowest topic that the text's nearest topics agree on, and the similarity of the nearest.

        The nearest topic alone is wrong half of the time, being a sibling of the right one.
        """
        similarity = np.einsum("td,d->t", self._vectors, embedding)  # `@` would wake threads that the models need
        if (best := float(similarity.max(initial=-1))) < threshold:
            return None
        near = np.flatnonzero(similarity > best - 4 * TEMPERATURE)
        odds = np.exp((similarity[near] - best) / TEMPERATURE)
        votes: dict[str, float] = defaultdict(float)
        for row, share in zip(near, odds / odds.sum(), strict=True):
            for uri in ancestors(self._topics[row].uri):
                votes[uri] += share
        agreed = [uri for uri, share in votes.items() if share >= AGREEMENT]
        return (max(agreed, key=lambda uri: (len(ancestors(uri)), uri)), best) if agreed else None


def _vectors(topics: Sequence[Concept]) -> Vector:
    """The topics' embeddings. Long lists are kept on disk, since every home has the bundled one."""
    texts = [definition(topic) for topic in topics]
    path = cache_folder() / "topics" / f"{digest(texts)}.npy"
    if path.exists():
        cached: Vector = np.load(path)
        return cached
    rows: list[Vector] = []
    with progress("Learning the topics' meanings", len(texts)) as advance, thread_map() as mapper:
        for vector in embed_all(texts, mapper):
            rows.append(vector)
            advance(1)
    vectors = np.array(rows)
    if len(texts) > 200 and os.access(path.parent.parent, os.W_OK):
        path.parent.mkdir(exist_ok=True)
        partial = path.with_name(f"{uuid4()}.npy")
        np.save(partial, vectors)
        partial.replace(path)
    return vectors
