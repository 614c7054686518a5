"""Which of a reader's stated interests the session is about.

The intersection rewards only what lies near the items just opened. A reader of two wheat stories who follows grain also
wants the one on maize, so the interests themselves are weighed against the session too.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from graphrec.annotation.embeddings import DIMENSIONS, Vector
from graphrec.profiles.collection import Collection
from graphrec.profiles.footprints import footprint

STRAY = 0.3  # the odds of opening something that has nothing to do with the interest in focus
FAINT = 0.02


class Glance(NamedTuple):
    """An opened item or a query, with its share in the context."""

    share: float
    concepts: Mapping[str, float]
    meaning: Vector | None


def attended(collection: Collection, seeds: Mapping[str, float], session: Sequence[Glance]) -> dict[str, float]:
    """Each seed's weight, times the chance that it is the one behind the session.

    A glance speaks for a seed by how much better it matches than the collection's items do, so a narrow interest beats
    a broad one that matches as well.
    """
    odds, unmatched = dict(seeds), dict(seeds)
    says = np.sqrt([glance.share for glance in session])
    opened = [row for row, glance in enumerate(session) if glance.meaning is not None]
    meanings = np.array([session[row].meaning for row in opened], np.float32).reshape(-1, DIMENSIONS)
    for seed, spread in collection.spreads(seeds).items():
        usual, by_meaning = footprint(collection, seed), np.ones(len(session))
        by_meaning[opened] = usual.affinity(meanings)
        by_concepts = np.square([_match(glance.concepts, spread.values) for glance in session]) / usual.usual_match
        odds[seed] *= float(np.prod(((STRAY + by_concepts) * by_meaning) ** says))
        unmatched[seed] *= float(np.prod((STRAY * np.minimum(by_meaning, 1)) ** says))
    total = 1 + sum(odds.values())  # the 1 stands for a session about none of them
    chances = {seed: (odds[seed] - unmatched[seed]) / total for seed in seeds}
    return {seed: seeds[seed] * chance for seed, chance in chances.items() if chance > FAINT}


def _match(concepts: Mapping[str, float], spread: Mapping[str, float]) -> float:
    return sum([weight * spread[uri] for uri, weight in concepts.items() if uri in spread])
