"""A vector over concepts that remembers how each of them was reached."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from graphrec.index.hashing import HashedVector
from graphrec.store.spreading import Reached


@dataclass(frozen=True)
class Activation:
    values: dict[str, float] = field(default_factory=dict)
    paths: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.values)

    @classmethod
    def of(cls, reached: Reached) -> Activation:
        paths = {reach.path[-1]: reach.path for reach in reached.values()}
        return cls(dict(zip(paths, (reach.activation for reach in reached.values()), strict=True)), paths)

    @classmethod
    def unspread(cls, seeds: Mapping[str, float]) -> Activation:
        return cls(dict(seeds), {uri: (uri,) for uri in seeds})

    @classmethod
    def combined(cls, seeds: Mapping[str, float], spreads: Mapping[str, Activation]) -> Activation:
        """Seeds with weights from 0 to 1 combine like independent causes. The strongest one gives the path."""
        values: dict[str, float] = {}
        paths: dict[str, tuple[str, ...]] = {}
        strongest: dict[str, float] = {}
        for seed, weight in seeds.items():
            shares = {uri: weight * activation for uri, activation in spreads[seed].values.items()}
            met = [(uri, values[uri], strongest[uri], paths[uri]) for uri in shares.keys() & values.keys()]
            values |= shares
            strongest |= shares
            paths |= spreads[seed].paths
            for uri, value, share, path in met:
                values[uri] = 1 - (1 - value) * (1 - shares[uri])
                if share >= shares[uri]:
                    strongest[uri], paths[uri] = share, path
        return cls(values, paths)

    @cached_property
    def hashed(self) -> HashedVector:
        return HashedVector.of(self.values)

    def beyond(self, other: Activation) -> Activation:
        """What this adds to another."""
        gains = self.minus(other)
        return Activation({uri: gain for uri, gain in gains.items() if abs(gain) > 1e-12}, other.paths | self.paths)

    def minus(self, other: Activation) -> dict[str, float]:
        return self.values | {uri: self.values.get(uri, 0.0) - value for uri, value in other.values.items()}
