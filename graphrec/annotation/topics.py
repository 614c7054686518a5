"""The topics that a text is about without naming them, found by its meaning."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from graphrec.annotation.definitions import Definitions
from graphrec.annotation.embeddings import DIMENSIONS, Vector, definition, embed_all
from graphrec.annotation.parallel import thread_map
from graphrec.model import Concept
from graphrec.runtime.derived import stored_array
from graphrec.runtime.downloads import cache_folder
from graphrec.runtime.progress import progress
from graphrec.store.rows import digest

# A larger ontology is a dictionary rather than a list of news topics: its concepts count only where they are named.
MAX_TOPICS = 5000
TEMPERATURE = 0.04  # a topic this much further away counts a third as much
VOTERS = 20
AGREEMENT = 0.8


class Topics:
    def __init__(self, ontologies: Sequence[Sequence[Concept]], definitions: Definitions | None = None) -> None:
        self._definitions = definitions or Definitions()
        self.lists = lists = [topics for topics in ontologies if 0 < len(topics) <= MAX_TOPICS]
        self._topics = [topic for topics in lists for topic in topics]
        self._vectors = np.vstack([np.zeros((0, DIMENSIONS), np.float32), *map(_vectors, lists)])
        self._rows = {topic.uri: row for row, topic in enumerate(self._topics)}

    def vector(self, concept: Concept) -> Vector:
        row = self._rows.get(concept.uri)
        return self._definitions.vector(concept) if row is None else self._vectors[row]

    def nearest(self, embedding: Vector, temperature: float, voters: int) -> dict[str, float]:
        """The topics that are nearest to a text, each with its similarity."""
        similarity = np.einsum("td,d->t", self._vectors, embedding)  # `@` would wake threads that the models need
        near = np.flatnonzero(similarity > similarity.max(initial=-1) - 4 * temperature)
        return {self._topics[row].uri: float(similarity[row]) for row in near[np.argsort(-similarity[near])[:voters]]}


class Meaning:
    """What a text's embedding tells of its concepts. Its nearest topics vote, each for all that lies above it."""

    def __init__(
        self,
        topics: Topics,
        embedding: Vector,
        ancestors: Callable[[str], Mapping[str, int]],
        temperature: float = TEMPERATURE,
        voters: int = VOTERS,
    ) -> None:
        self._topics = topics
        self._embedding = embedding
        self._ancestors = ancestors
        nearest = topics.nearest(embedding, temperature, voters)
        self.clarity = max(nearest.values(), default=0.0)  # how near the nearest topic is
        odds = {uri: math.exp((similarity - self.clarity) / temperature) for uri, similarity in nearest.items()}
        total = sum(odds.values())
        self.votes: dict[str, float] = defaultdict(float)
        for voter, weight in odds.items():
            for uri in ancestors(voter):
                self.votes[uri] += weight / total

    def similarity(self, concept: Concept) -> float:
        return float(self._embedding @ self._topics.vector(concept))

    def implied(self, named: Sequence[str]) -> str | None:
        """The narrowest topic that the voters agree on, since the nearest alone is often a sibling of the right one.

        Where the text names concepts, a topic from a domain that has none of them is more likely a trick of its words.
        """
        above = {uri for one in named for uri in self._ancestors(one)}
        agreed = [uri for uri, share in self.votes.items() if share >= AGREEMENT]
        fitting = [uri for uri in agreed if not named or not above.isdisjoint(self._ancestors(uri))]
        return max(fitting, key=lambda uri: (len(self._ancestors(uri)), uri), default=None)


def _vectors(topics: Sequence[Concept]) -> Vector:
    with thread_map() as mapper:
        return stored_vectors(list(map(definition, topics)), lambda texts: embed_all(texts, mapper), "meanings")


def stored_vectors(texts: list[str], embedder: Callable[[list[str]], Iterable[Vector]], kind: str) -> Vector:
    """Embeddings of the topics' meanings or names. Long lists are kept on disk, as every home has the bundled one."""

    def compute() -> Vector:
        rows: list[Vector] = []
        with progress(f"Learning the topics' {kind}", len(texts)) as advance:
            for vector in embedder(texts):
                rows.append(vector)
                advance(1)
        return np.array(rows)

    return stored_array(cache_folder() / "topics" / f"{digest(texts)}.npy", compute) if len(texts) > 200 else compute()
