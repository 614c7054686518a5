"""What a concept's stories look like in this collection, judged from its sample."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from graphrec.annotation.embeddings import Vector, unit
from graphrec.models.batch import Batch

SHARPNESS = 6.0  # the odds that an item belongs to a concept grow by e for each 1/6 of closeness to its stories


class Centroid(NamedTuple):
    embedding: Vector  # the sum of the matching items', so longer the more there are
    usual_match: float  # the mean squared match of an item, as if one more had matched
    usual_affinity: float

    @classmethod
    def of(cls, sample: Batch, spread: Mapping[str, float]) -> Centroid:
        matches = np.square(sample.dot(spread), dtype=np.float32)
        centroid = cls(matches @ sample.embeddings, float(matches.sum() + 0.5) / (len(sample) + 1), 1.0)
        return (
            centroid._replace(usual_affinity=float(centroid.affinity(sample.embeddings).mean())) if sample else centroid
        )

    def affinity(self, embeddings: Vector) -> Vector:
        """How much closer to its stories each of these is than the usual item."""
        affinities: Vector = np.exp(SHARPNESS * (embeddings @ unit(self.embedding))) / self.usual_affinity
        return affinities
