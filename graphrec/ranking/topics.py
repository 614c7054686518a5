"""Which of a reader's interests each item belongs to, so that a page can be shared between them."""

import math
from collections.abc import Container
from functools import cache

from graphrec.models.activation import Activation
from graphrec.models.cache import UserLoader
from graphrec.models.context import intersection
from graphrec.models.features import Features
from graphrec.models.interests import EXPANDED, INTERESTS, PHRASE_MATCHES
from graphrec.models.user import Component
from graphrec.ranking.requester import Requester

BELONGING = 0.15  # the least cosine with an interest's reach at which an item is on that topic
# Besides each interest, the topics are all that lies outside them, the session's subject, and followed words.
OUTSIDE, SESSION, WORDS = "outside", "session", "words"


class Topics(dict[Features, str]):
    """Each item's topic, worked out when it is first asked for."""

    def __init__(self, likes: Activation, session: Activation, with_words: Container[str]) -> None:
        self._likes, self._session, self._with_words = likes, session, with_words

    def __missing__(self, item: Features) -> str:
        if item.id in self._with_words:
            topic = WORDS
        elif concept := _strongest(item, self._likes):
            topic = self._likes.paths[concept][0]
        else:
            topic = SESSION if _strongest(item, self._session) else OUTSIDE
        return self.setdefault(item, topic)


def topics_of(requester: Requester) -> Topics:
    use = requester.use
    return requester.user[_topics("profile" in use, "context" in use, "expansion" in use)]


@cache
def _topics(profile: bool, context: bool, expanded: bool) -> Component[Topics]:
    def fit(user: UserLoader, _: object) -> Topics:
        likes = (user[EXPANDED] if expanded else user[INTERESTS]).likes if profile else Activation()
        session = user[intersection(personal=False, expanded=expanded)] if context else Activation()
        phrases = user[PHRASE_MATCHES] if profile else {}
        return Topics(
            likes, session, {item for phrase, items in phrases.items() if phrase.weight > 0 for item in items}
        )

    return Component(fit)


def _strongest(item: Features, reach: Activation) -> str | None:
    """The item's concept that counts most in this reach, if the item belongs there."""
    shares = {uri: weight * reach.values[uri] for uri, weight in item.concepts.items() if uri in reach.values}
    belongs = sum(shares.values()) > BELONGING * math.hypot(*item.concepts.values())
    return max(shares, key=shares.__getitem__) if belongs else None
