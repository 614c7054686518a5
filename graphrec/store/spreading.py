"""Spreading activation and the intersection of context and profile, which run in Cypher."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from graphrec.settings import Settings
from graphrec.store.database import Database
from graphrec.store.rows import batched

STATES = 200  # in one transaction; all that lies under a large ontology's top concepts would not fit


class IndirectPath(tuple[str, ...]):
    """A path that goes up or sideways. It ends at something near its seed, where any other ends at a part of it."""

    __slots__ = ()


class Reach(NamedTuple):
    """How strongly a concept is activated, and the best path to it: URIs, from the seed to the concept."""

    activation: float
    path: tuple[str, ...]

    @classmethod
    def of(cls, activation: float, descending: bool, path: list[str]) -> Reach:
        # Paths repeat each other's steps, and are kept for long.
        return cls(activation, (tuple if descending else IndirectPath)(map(sys.intern, path)))


type Reached = dict[str, Reach]


# How far a seed spreads: within the constraints, also to all that lies under it, or only to that.
type Extent = Literal["near", "full", "under"]


class Intersection(NamedTuple):
    context: Reached  # by itself
    product: Reached  # with the profile


def spread(database: Database, settings: Settings, seeds: Iterable[str], extent: Extent = "full") -> dict[str, Reached]:
    """What each seed reaches by itself."""
    reached = {seed: {seed: Reach(1.0, (seed,))} for seed in seeds}
    frontier = _states(dict.fromkeys(reached, 1.0))
    constraints = constraints_of(settings, 0 if extent == "under" else settings.steps) | {"unbounded": extent != "near"}
    deepest: dict[tuple[str, str], float] = {}
    while frontier:
        parts = [database.read("spread", frontier=states, **constraints)[0] for states in batched(frontier, STATES)]
        for activation, descending, path in (best for part in parts for best in part["paths"]):
            found = reached[path[0]]
            if path[-1] not in found or activation > found[path[-1]].activation:
                found[path[-1]] = Reach.of(activation, descending, path)
        # Downward paths have no limit of steps. They go on for as long as they improve on earlier ones.
        improving = {}
        for state in (state for part in parts for state in part["unfinished"]):
            if state["activation"] > deepest.get(key := (state["seed"], state["uri"]), -1):
                deepest[key], improving[key] = state["activation"], state
        frontier = list(improving.values())
    return reached


def intersect(
    database: Database, settings: Settings, context: Mapping[str, float], profile: Mapping[str, float], *, expand: bool
) -> Intersection:
    """The context, spread if `expand`, times the profile. With no liked concept, the context stands alone."""
    floor = settings.context_floor if any(weight > 0 for weight in profile.values()) else 1.0
    constraints = constraints_of(settings, settings.steps if expand else 0) | {"unbounded": False}
    rows = database.read("intersect", frontier=_states(context), profile=profile, floor=floor, **constraints)
    found = Intersection({}, {})
    for alone, activation, descending, path in rows[0]["paths"]:
        found.context[path[-1]] = reach = Reach.of(alone, descending, path)
        if activation > 0:
            found.product[path[-1]] = Reach(activation, reach.path)
    return found


def _states(seeds: Mapping[str, float]) -> list[dict[str, Any]]:
    return [
        {"seed": seed, "uri": seed, "activation": activation, "path": [seed], "descending": True}
        for seed, activation in seeds.items()
    ]


def constraints_of(settings: Settings, steps: int) -> dict[str, Any]:
    down = {
        "BROADER": settings.broader_down,
        "INSTANCE_OF": settings.instance_down,
        "LOCATED_IN": settings.location_down,
        "PART_OF": settings.part_down,
    }
    up = {
        "BROADER": settings.broader_up,
        "INSTANCE_OF": settings.instance_up,
        "LOCATED_IN": settings.location_up,
        "PART_OF": settings.part_up,
        "RELATED": settings.related,
    }
    return {
        "steps": steps,
        "decay": settings.decay,
        "sibling": settings.sibling,
        "threshold": settings.threshold,
        "cap": settings.frontier,
        "hub_degree": settings.hub_degree,
        "down": down,
        "up": up,
        "strongest_turn": max(settings.related, settings.sibling * max(down.values())),
    }
