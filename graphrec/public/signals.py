"""What pages and scripts can know of each signal, so that none has to name one."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True, slots=True)
class SignalInfo:
    label: str
    description: str
    weight: float  # the default
    primary: bool = False  # among the first that a user is offered
    adjustable: bool = False  # a search page has a slider for its weight
    generic: bool = False  # its reasons are too obvious to be the one that is shown first
    momentary: bool = False  # it depends on the hour or the session, so a digest leaves it out
    adds_matches: bool = False  # with it, a search may find more
    learns: Literal["words", "rules"] | None = None  # the part of the profile that shows its model


def described(name: str, weight: float) -> SignalInfo:
    label, description, traits = _BUILT_IN.get(name, (name, "", {}))
    return SignalInfo(label, description, weight, **traits)


_BUILT_IN: dict[str, tuple[str, str, dict[str, Any]]] = {
    "query": ("Words", "How well the text matches", {"generic": True}),
    "profile": ("Profile", "What you follow and like", {"primary": True, "adjustable": True}),
    "expansion": ("Expansion", "Related concepts count too", {"primary": True, "adds_matches": True}),
    "context": ("Context", "What you are reading now", {"primary": True, "adjustable": True, "momentary": True}),
    "bayes": ("Telling words", "Words in the stories that you rated", {"learns": "words"}),
    "rules": ("Rules", "Rules learned from your ratings", {"learns": "rules"}),
    "similar": ("Similar", "Close in meaning to what you like", {}),
    "community": ("Community", "What readers like you liked", {}),
    "trending": ("Trending", "Widely read and covered now", {}),
    "fresh": ("Fresh", "Newer stories first", {"generic": True, "momentary": True}),
}
