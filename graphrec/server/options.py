"""How the user wants a list ranked and narrowed. It all lives in the URL."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

from flask import request, url_for

from graphrec import checks
from graphrec.model import Hit
from graphrec.public.searches import SavedSearch
from graphrec.server.parameters import number
from graphrec.server.state import signals, user
from graphrec.user import Facets

FILTERS = ("section", "source", "about", "since", "until")
UNUSUAL = {"order": "date", "correct": False}
MAX_WEIGHT = 2


@dataclass(frozen=True)
class ListOptions:
    query: str
    filters: dict[str, Any]
    toggles: dict[str, bool]
    overridden: bool  # whether the URL sets the toggles; otherwise they are the user's own
    weights: dict[str, float]
    compare: bool
    manner: dict[str, Any]  # `order` and `correct`, where they are not the usual

    @classmethod
    def requested(cls) -> Self:
        given, toggles = request.values, user().toggles()
        if overridden := "use" in given:
            use = ",".join(given.getlist("use")).split(",")
            toggles = {name: name in use for name in toggles}
        defaults = {name: signal.weight for name, signal in signals().items() if signal.adjustable}
        weights = {name: checks.number(number(name, defaults[name]), "A weight", 0, MAX_WEIGHT) for name in defaults}
        filters: dict[str, Any] = {name: given[name] for name in FILTERS if given.get(name)}
        if len(subjects := given.getlist("about")) > 1:
            filters["about"] = tuple(subjects)
        query, compare = " ".join(given.get("q", "").split()), given.get("view") == "compare"
        manner = {name: unusual for name, unusual in UNUSUAL.items() if given.get(name) == str(unusual).lower()}
        return cls(query, filters, toggles, overridden, weights, compare, manner)

    @property
    def section(self) -> str | None:
        return self.filters.get("section")

    @property
    def use(self) -> list[str]:
        return [name for name, on in self.toggles.items() if on]

    def parameters(self) -> dict[str, Any]:
        """What differs from the defaults."""
        chosen = {
            "q": self.query or None,
            **self.filters,
            **_spelt(self.manner),
            "use": ",".join(self.use) if self.overridden else None,
            "view": "compare" if self.compare else None,
            **{name: weight for name, weight in self.weights.items() if weight != signals()[name].weight},
        }
        return {name: value for name, value in chosen.items() if value is not None}

    def url(self, endpoint: str, **changes: Any) -> str:
        return url_for(endpoint, **self.parameters() | changes)

    def search(self, limit: int, *, exclude: Collection[str] = ()) -> list[Hit]:
        chosen = self.filters | self.manner
        return user().search(self.query, limit, use=self.use, weights=self.weights, exclude=exclude, **chosen)

    def recommend(self, limit: int, *, exclude: Collection[str] = ()) -> list[Hit]:
        return user().recommend(limit, self.section, self.use, weights=self.weights, exclude=exclude)

    def facets(self) -> Facets:
        return user().facets(self.query, use=self.use, **self.filters | self.manner)

    def save(self, name: str) -> SavedSearch:
        use = self.use if self.overridden else None
        return user().inbox.searches.save(name, self.query, use=use, weights=self.weights, **self.filters | self.manner)


def _spelt(manner: dict[str, Any]) -> dict[str, Any]:
    return {name: str(value).lower() for name, value in manner.items()}


def search_url(saved: SavedSearch, endpoint: str = "search.results", **more: Any) -> str:
    """A saved search as the parameters that `ListOptions` reads."""
    options = dict(saved.options) | _spelt({name: saved.options[name] for name in UNUSUAL if name in saved.options})
    if "use" in options:
        options["use"] = ",".join(options["use"])
    return url_for(endpoint, q=saved.query, **options.pop("weights", {}), **options, **more)
