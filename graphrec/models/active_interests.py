"""Which of a reader's stated interests the session is about.

The intersection rewards only what lies near the items just opened. A reader of two wheat stories who follows grain also
wants the one on maize, so the interests themselves are weighed against the session too.
"""

from collections.abc import Mapping

import numpy as np

from graphrec.annotation.embeddings import DIMENSIONS
from graphrec.models.activation import Activation
from graphrec.models.cache import UserLoader
from graphrec.models.context import CONTEXT
from graphrec.models.interests import EXPANDED, INTERESTS
from graphrec.models.user import Component, read_idf

STRAY = 0.3  # the odds of opening something that has nothing to do with the active interest
MIN_CHANCE = 0.02


def _active(user: UserLoader, _: object) -> dict[str, float]:
    """Each stated concept's weight, times the chance that it is the one behind the session.

    An event speaks for a concept by how much better it matches than the collection's items do, so a narrow interest
    beats a broad one that matches as well.
    """
    if user.settings.as_published or not (events := user[CONTEXT].events):
        return {}
    interests = user[INTERESTS]
    seeds = {uri: weight for uri, weight in interests.likes.values.items() if not interests.sources[uri].learned}
    odds, unmatched, centroids = dict(seeds), dict(seeds), user.corpus.centroids(seeds)
    exponents = np.sqrt([event.share for event in events])
    opened = [row for row, event in enumerate(events) if event.embedding is not None]
    embeddings = np.array([events[row].embedding for row in opened], np.float32).reshape(-1, DIMENSIONS)
    for seed, spread in user.corpus.spreads(seeds).items():
        centroid, by_meaning = centroids[seed], np.ones(len(events))
        by_meaning[opened] = centroid.affinity(embeddings)
        by_concepts = np.square([_product(event.concepts, spread.values) for event in events]) / centroid.usual_match
        odds[seed] *= float(np.prod(((STRAY + by_concepts) * by_meaning) ** exponents))
        unmatched[seed] *= float(np.prod((STRAY * np.minimum(by_meaning, 1)) ** exponents))
    total = 1 + sum(odds.values())  # the 1 stands for a session about none of them
    chances = {seed: (odds[seed] - unmatched[seed]) / total for seed in seeds}
    return {seed: seeds[seed] * chance for seed, chance in chances.items() if chance > MIN_CHANCE}


def _product(concepts: Mapping[str, float], spread: Mapping[str, float]) -> float:
    return sum([weight * spread[uri] for uri, weight in concepts.items() if uri in spread])


def _expanded(user: UserLoader, _: object) -> Activation:
    """What the reader wants less of gains nothing from lying under an active interest."""
    active, profile = user[ACTIVE_INTERESTS], user[EXPANDED].weights
    found = Activation.combined(active, user.corpus.spreads(active))
    return Activation({uri: value for uri, value in found.values.items() if profile[uri] > 0}, found.paths)


ACTIVE_INTERESTS = Component(_active)
ACTIVE_EXPANDED = Component(_expanded, prepare=read_idf)
