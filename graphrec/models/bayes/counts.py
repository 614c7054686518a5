"""The weighted counts that equations 3 and 4 are made of. Row 0 is for likes, and row 1 for dislikes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphrec.models.batch import Scores
from graphrec.models.vocabulary import Bag, Bags, Numbers, Vocabulary

RESIDUE = 1e-11  # what rounding leaves of a count that was taken back


class Observation(NamedTuple):
    """What one example adds to the counts."""

    bag: Bag
    liking: float  # equation 2: from 0 for a rating of 1 to 1 for a rating of 10
    weight: float = 1.0
    explicit: bool = True


def class_weights(observations: Sequence[Observation]) -> Scores:
    liking, weight = np.array([one.liking for one in observations]), np.array([one.weight for one in observations])
    return np.array([weight * liking, weight * (1 - liking)])


@dataclass(frozen=True)
class Counts:
    vocabulary: Vocabulary
    observations: Mapping[str, Observation] = field(default_factory=dict)  # by item, oldest first
    tokens: Numbers = field(default_factory=lambda: np.zeros(0, np.intp))  # those that the reader has met
    occurrences: Scores = field(default_factory=lambda: np.zeros((2, 0)))  # of each of them, in each class

    @property
    def class_weights(self) -> Scores:
        return class_weights(list(self.observations.values()))

    def support(self, tokens: Numbers, liked: bool) -> Numbers:
        """How many of the liked items, or of the others, have each of these tokens."""
        support: Numbers = self._support[int(not liked)].take(tokens, mode="clip")
        return support

    @cached_property
    def _support(self) -> list[Numbers]:
        classes = ([one.bag for one in self.observations.values() if (one.liking > 0.5) == liked] for liked in (1, 0))
        bags = (Bags(self.vocabulary, own) for own in classes)
        return [np.bincount(own.tokens[own.shares > 0], minlength=len(self.vocabulary) + 1) for own in bags]

    def updated(self, observations: Mapping[str, Observation]) -> Counts:
        """The counts of these observations. Only those that are new, changed or gone are counted."""
        changes = [one for item, one in observations.items() if self.observations.get(item) != one]
        changes += [
            one._replace(weight=-one.weight) for item, one in self.observations.items() if observations.get(item) != one
        ]
        bags = Bags(self.vocabulary, [one.bag for one in changes])
        totals = np.zeros((2, len(self.vocabulary)))
        for total, before, weights in zip(totals, self.occurrences, class_weights(changes), strict=True):
            total[self.tokens] = before
            np.add.at(total, bags.tokens, weights.repeat(bags.sizes) * bags.counted)
        tokens = np.flatnonzero(totals[0, 1:] + totals[1, 1:] > RESIDUE) + 1
        occurrences = totals.take(tokens, axis=1)
        return Counts(self.vocabulary, observations, tokens, occurrences * (occurrences > RESIDUE))
