"""Every parameter that a user can change. docs/settings.md says what each one does.

They are read here and not by pydantic-settings, whose import would make a short command a quarter slower.
"""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from graphrec.errors import InputError


def home_folder(given: str | os.PathLike[str] | None) -> Path:
    """By default GRAPHREC_HOME, or else the platform's folder for data."""
    if given is not None or (given := os.environ.get("GRAPHREC_HOME")):
        return Path(given).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("graphrec")


def between(default: Any, low: float, high: float) -> Any:
    return field(default=default, metadata={"range": (low, high)})


def share(default: float) -> Any:
    return between(default, 0, 1)


@dataclass(frozen=True)
class Settings:
    # Annotation
    title_weight: float = between(2.0, 0, 100)
    summary_weight: float = between(1.0, 0, 100)
    content_weight: float = between(0.3, 0, 100)
    sense_threshold: float = share(0.5)
    topic_threshold: float = share(0.36)
    idf_power: float = share(0.5)
    download_multilingual: bool = True

    # Population
    population_items: int = between(3, 0, 1000)
    wikimedia_contact: str = ""
    wikipedia_api: str = "https://en.wikipedia.org/w/api.php"
    wikidata_api: str = "https://www.wikidata.org/w/api.php"

    # Spreading activation
    decay: float = share(0.95)
    broader_down: float = share(0.95)
    broader_up: float = share(0.25)
    instance_down: float = share(0.75)
    instance_up: float = share(0.3)
    location_down: float = share(0.95)
    location_up: float = share(0.0)
    part_down: float = share(0.85)
    part_up: float = share(0.3)
    related: float = share(0.3)
    sibling: float = share(0.6)
    threshold: float = share(0.05)
    steps: int = between(3, 0, 3)
    frontier: int = between(100, 1, 100_000)
    hub_degree: int = between(40, 1, 1_000_000)

    # Context
    context_memory: float = share(0.6)
    context_half_life_minutes: float = between(30.0, 0.1, 100_000)
    context_pause_minutes: float = between(180.0, 0.1, 100_000)
    context_concepts: int = between(15, 1, 1000)
    context_floor: float = share(0.15)
    context_attention: float = between(4.0, 0, 100)

    # Learning from feedback
    as_published: bool = False
    feedback_half_life_days: float = between(90.0, 0.01, 1_000_000)
    open_weight: float = share(0.5)
    skip_weight: float = share(0.1)
    bayes_smoothing: float = between(1.0, 0.0001, 1_000_000)
    rule_literals: int = between(4, 1, 20)
    rule_support: int = between(2, 1, 1000)

    # Other readers
    community_factors: int = between(16, 0, 500)
    community_neighbours: int = between(30, 1, 10_000)
    fit_weights: bool = True
    refit_growth: float = between(0.1, 0, 100)
    trending_hours: float = between(8.0, 0.01, 100_000)

    # Ranking
    signals: str = ""
    fresh_half_life_hours: float = between(24.0, 0.01, 1_000_000)
    story_threshold: float = share(0.42)
    story_days: float = between(3.0, 0, 1000)
    diversity: float = share(0.3)
    exploration: float = share(0.1)
    candidates: int = between(60, 10, 100_000)
    estimated: int = between(4000, 10, 1_000_000)
    cached_items: int = between(10_000, 100, 10_000_000)

    # Feeds
    allowed_hosts: str = ""
    refresh_minutes: float = between(30.0, 1, 100_000)
    retention_days: float = between(0.0, 0, 100_000)

    # Serving
    base_url: str = ""
    trusted_proxies: str = ""
    picture_cache_megabytes: int = between(200, 20, 1_000_000)
    lease_seconds: float = between(30.0, 1, 3600)

    # Users' own Cypher
    cypher_seconds: float = between(10.0, 0.1, 86_400)
    cypher_rows: int = between(100_000, 1, 1_000_000_000)
    cypher_bytes: int = between(100_000_000, 1, 1_000_000_000_000)

    # The private server
    linger_seconds: float = between(0.0, 0, 86_400)

    @property
    def private_hosts(self) -> list[str]:
        """Those of `allowed_hosts`."""
        return self.allowed_hosts.replace(",", " ").split()

    @classmethod
    def load(cls, **given: Any) -> Settings:
        """The defaults, overridden by GRAPHREC_<NAME> variables, overridden by what is given."""
        known = {setting.name: setting for setting in fields(cls)}
        if unknown := sorted(given.keys() - known.keys()):
            raise InputError(f"There is no setting called {unknown[0]!r}. The settings are: {', '.join(known)}.")
        values = {}
        for name, setting in known.items():
            value = given.get(name, os.environ.get(f"GRAPHREC_{name.upper()}") or setting.default)
            values[name] = _checked(name, value, type(setting.default), setting.metadata.get("range"))
        return cls(**values)


_SWITCH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def _checked(name: str, value: Any, kind: type, bounds: tuple[float, float] | None) -> Any:
    try:
        parsed = _SWITCH[str(value).lower()] if kind is bool else kind(str(value))
        if bounds is None or bounds[0] <= parsed <= bounds[1]:
            return parsed
    except KeyError, ValueError:
        pass
    wanted = "true or false"
    if bounds:
        wanted = f"a {'whole ' if kind is int else ''}number from {bounds[0]} to {bounds[1]}"
    raise InputError(f"The setting {name} must be {wanted}, not {value!r}.")
