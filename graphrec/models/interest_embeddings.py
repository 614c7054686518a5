"""What a reader's stated interests mean, as embeddings."""

from collections import Counter
from functools import cache

import numpy as np

from graphrec.annotation.embeddings import Vector, embed, pack, unit, unpack
from graphrec.index.columns import id_codes
from graphrec.index.hashing import HashedVector
from graphrec.models.cache import UserLoader
from graphrec.models.interests import PHRASE_MATCHES
from graphrec.models.user import Component
from graphrec.store.retrieval import View

NEAREST = 10
CLOSE = 0.5  # the cosine from which an item is nearly always on an interest

FEEDBACK, FEEDBACK_WEIGHT = 40, 3.0  # items, and what their mean counts beside the words
WORDS_WEIGHT, RELEVANT = 0.25, 0.25  # having the words adds the first to a cosine, which must then reach the second


@cache
def interest_embeddings(expanded: bool) -> Component[Vector]:
    """Each interest's words. If `expanded`, they are drawn towards the collection's stories on all that it reaches."""
    return Component(lambda user, _: _embeddings(user, expanded), _inputs)


def _embeddings(user: UserLoader, expanded: bool) -> Vector:
    interests, stored = user.history.interests, user.history.embeddings
    # An expression means what it selects and no more, so it is near to nothing.
    embeddings = unpack([None if one.is_filter else stored[one] or pack(embed(one.label)) for one in interests])
    if interests:
        user.corpus.read_sample()
    seeds = {row: interest.uri for row, interest in enumerate(interests) if interest.uri and expanded}
    centroids = user.corpus.centroids(seeds.values())
    for row, seed in seeds.items():
        embeddings[row] += centroids[seed].embedding
    if expanded and user.corpus.stats.weighted:
        for row, interest in enumerate(interests):
            if not (interest.uri or interest.is_filter):
                embeddings[row] += _feedback(user, embeddings[row], user[PHRASE_MATCHES].get(interest, {}))
    return unit(embeddings)


def _feedback(user: UserLoader, words: Vector, matches: dict[str, float]) -> Vector:
    """Pseudo-relevance feedback: words that name no concept take their stories to be the nearest that the user sees."""
    rows = (index := user.index).near(words, user.settings.estimated)
    by_words = index.by_id(rows, id_codes(matches), np.sqrt(list(matches.values())))
    closeness = index.embeddings(rows) @ words + WORDS_WEIGHT * by_words
    rows = rows[np.argsort(-closeness)[: np.count_nonzero(closeness >= RELEVANT)]]
    places = View(user.corpus.database, user.name).admitted(index.nodes[rows].tolist(), FEEDBACK).values()
    total: Vector = index.embeddings(rows[list(places)]).sum(axis=0)
    return FEEDBACK_WEIGHT / FEEDBACK * total


def _nearest_concepts(user: UserLoader, _: object) -> HashedVector:
    """The concepts of the sample's items that are nearest in meaning to followed words."""
    followed = [one.uri is None and one.weight > 0 and not one.is_filter for one in user.history.interests]
    concepts = Counter[str]()
    if any(followed):
        sample = user.corpus.read_idf(user.corpus.read_sample())
        for cosines in user[interest_embeddings(False)][followed] @ sample.embeddings.T:
            for row in np.argsort(-cosines)[:NEAREST]:
                concepts.update(sample.vector(row))
    return HashedVector.of(concepts)


def _inputs(user: UserLoader) -> object:
    return user.history.interests, user.history.embeddings, user.corpus.stats


NEAREST_CONCEPTS = Component(_nearest_concepts, _inputs)
