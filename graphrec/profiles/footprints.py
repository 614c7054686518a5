"""What a concept's stories look like in this collection, judged from its sample."""

from typing import NamedTuple

import numpy as np

from graphrec.annotation.embeddings import Vector, unit
from graphrec.profiles.batch import sample_batch
from graphrec.profiles.collection import Collection

SHARPNESS = 6.0  # the odds that an item belongs to a concept grow by e for each 1/6 of closeness to its stories


class Footprint(NamedTuple):
    usual_match: float  # the mean squared match of an item, as if one more had matched
    meaning: Vector  # the sum of the matching items' meanings, so longer the more there are
    usual_affinity: float

    def affinity(self, meanings: Vector) -> Vector:
        """How much closer to its stories each of these is than the usual item."""
        return _affinities(meanings, self.meaning) / self.usual_affinity


def footprint(collection: Collection, seed: str) -> Footprint:
    known: dict[tuple[str, str], Footprint] = collection.sample.derived.setdefault("footprints", {})
    if (key := (seed, collection.revisions.ontology)) not in known:
        sample = sample_batch(collection)
        matches = np.square(sample.dot(collection.spreads([seed])[seed].values), dtype=np.float32)
        meaning = matches @ sample.meanings
        usual = float(matches.sum() + 0.5) / (len(sample) + 1)
        affinity = float(_affinities(sample.meanings, meaning).mean()) if len(sample) else 1.0
        known[key] = Footprint(usual, meaning, affinity)
    return known[key]


def _affinities(meanings: Vector, meaning: Vector) -> Vector:
    affinities: Vector = np.exp(SHARPNESS * (meanings @ unit(meaning)))
    return affinities
