"""What a reader's stated interests mean, as embeddings."""

from collections import Counter

import numpy as np

from graphrec.annotation.embeddings import Vector, embed, pack, unit, unpack
from graphrec.index.hashing import HashedVector
from graphrec.models.cache import UserLoader
from graphrec.models.user import Component

NEAREST = 10


def _embeddings(user: UserLoader, _: object) -> Vector:
    """Each interest's words, drawn towards the collection's stories on it as far as there are any."""
    interests, stored = user.history.interests, user.history.embeddings
    embeddings = unpack([stored[interest] or pack(embed(interest.label)) for interest in interests])
    if interests:
        user.corpus.read_sample()
    centroids = user.corpus.centroids(interest.uri for interest in interests if interest.uri)
    for row, interest in enumerate(interests):
        if interest.uri:
            embeddings[row] += centroids[interest.uri].embedding
    return unit(embeddings)


def _nearest_concepts(user: UserLoader, _: object) -> HashedVector:
    """The concepts of the sample's items that are nearest in meaning to followed words."""
    followed = [interest.uri is None and interest.weight > 0 for interest in user.history.interests]
    concepts = Counter[str]()
    if any(followed):
        sample = user.corpus.read_idf(user.corpus.read_sample())
        for cosines in user[INTEREST_EMBEDDINGS][followed] @ sample.embeddings.T:
            for row in np.argsort(-cosines)[:NEAREST]:
                concepts.update(sample.vector(row))
    return HashedVector.of(concepts)


def _inputs(user: UserLoader) -> object:
    return user.history.interests, user.history.embeddings, user.corpus.stats


INTEREST_EMBEDDINGS = Component(_embeddings, _inputs)
NEAREST_CONCEPTS = Component(_nearest_concepts, _inputs)
