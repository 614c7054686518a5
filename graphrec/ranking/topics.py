"""Which of a reader's interests each item belongs to, so that a page can be shared between them."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

from graphrec.annotation.embeddings import Vector
from graphrec.model import Interest
from graphrec.models.activation import Activation
from graphrec.models.cache import UserLoader
from graphrec.models.context import session_reach
from graphrec.models.features import Features
from graphrec.models.followed_stories import FOLLOWED_STORIES
from graphrec.models.interest_embeddings import CLOSE, interest_embeddings
from graphrec.models.interests import EXPANDED, INTERESTS, PHRASE_MATCHES, SELECTIONS, Interests
from graphrec.models.rules.effects import COVERAGE, in_effect
from graphrec.models.stats import CorpusStats
from graphrec.models.user import Component
from graphrec.ranking.requester import Requester
from graphrec.store.node_sets import NodeSet
from graphrec.store.spreading import IndirectPath

BELONGING = 0.2  # the least cosine with what lies under an interest at which an item is on that topic
# Besides each stated interest, followed story and rule that asks for more, the topics are all learned interests
# together, the session's subject, and all that is left.
LEARNED, SESSION, OUTSIDE = "learned", "session", "outside"
RULE = "rule "  # and its id


class Topics:
    """Only firm evidence puts an item in a topic. What is merely near an interest does not take up its share."""

    def __init__(self, user: UserLoader, use: frozenset[str]) -> None:
        expanded = "expansion" in use
        self.titles: dict[str, str] = {}  # by topic, with those that matter most to the reader first
        self._likes, self._session = Activation(), Activation()
        self._interests = Interests.of({})
        self._by_item: dict[str, str] = {}
        self._selections: dict[str, NodeSet] = {}
        self._rules: dict[str, NodeSet] = {}
        self._by_meaning: tuple[list[str], Vector, CorpusStats] | None = None
        self._known: dict[Features, str] = {}
        if "context" in use:
            self._session = session_reach(user, personal="profile" in use, expanded=expanded)
        for rule, nodes, _ in in_effect(user[COVERAGE]) if "rules" in use else ():
            if rule.effect != "less":
                self.titles[RULE + rule.id], self._rules[RULE + rule.id] = f"Your rule: {rule.sentence}", nodes
        if "profile" not in use:
            return
        stated = sorted((one for one in user.history.interests if one.weight > 0), key=lambda one: -one.weight)
        self.titles |= {f"story {story.id}": story.title for story in user[FOLLOWED_STORIES].values()}
        self.titles |= {_key(one): one.label for one in stated} | {LEARNED: "From your reading"}
        self._likes = (user[EXPANDED] if expanded else user[INTERESTS]).likes
        self._interests = user[INTERESTS]
        phrases = user[PHRASE_MATCHES].items()
        self._by_item = {item: _key(phrase) for phrase, items in phrases if phrase.weight > 0 for item in items}
        self._by_item |= {item: f"story {story.id}" for item, story in user[FOLLOWED_STORIES].items()}
        self._selections = {_key(one): nodes for one, nodes in user[SELECTIONS].items() if one.weight > 0}
        if "similar" in use and stated:
            rows = [user.history.interests.index(one) for one in stated]
            self._by_meaning = [*map(_key, stated)], user[interest_embeddings(expanded)][rows], user.corpus.stats

    def of(self, items: Sequence[Features]) -> list[str]:
        if missing := [item for item in items if item not in self._known]:
            nearest = self._nearest(missing)
            self._known.update({item: self._topic(item, nearest) for item in missing})
        return [self._known[item] for item in items]

    def _topic(self, item: Features, nearest: Mapping[Features, str]) -> str:
        if item.id in self._by_item:
            return self._by_item[item.id]
        for topic, nodes in self._selections.items():
            if nodes >> item.node & 1:
                return topic
        if concept := _strongest(item, self._likes):
            seed, paths = self._likes.paths[concept][0], filter(None, map(self._likes.paths.get, item.concepts))
            if self._interests.is_met(seed, paths):
                return _key(self._interests.sources[seed])
        # A rule's share of the page is limited, so it takes no item from an interest.
        rule = next((topic for topic, nodes in self._rules.items() if nodes >> item.node & 1), None)
        return nearest.get(item) or rule or (SESSION if _strongest(item, self._session) else OUTSIDE)

    def _nearest(self, items: Sequence[Features]) -> dict[Features, str]:
        """The interest that each item is close to in meaning, if there is one."""
        if self._by_meaning is None:
            return {}
        topics, embeddings, stats = self._by_meaning
        cosines = stats.batch(items).embeddings @ embeddings.T
        best = zip(items, cosines.argmax(axis=1).tolist(), cosines.max(axis=1).tolist(), strict=True)
        return {item: topics[column] for item, column, cosine in best if cosine >= CLOSE}


def topics_of(requester: Requester) -> Topics:
    return requester.user[_topics(requester.use & {"profile", "context", "expansion", "similar", "rules"})]


@cache
def _topics(use: frozenset[str]) -> Component[Topics]:
    return Component(lambda user, _: Topics(user, use))


def _key(interest: Interest) -> str:
    return LEARNED if interest.learned else interest.uri or f"words {interest.label}"


def _strongest(item: Features, reach: Activation) -> str | None:
    """The item's concept that counts most in this reach, if the item belongs there."""
    if reach.values.keys().isdisjoint(item.concepts):
        return None
    shares = {
        uri: weight * reach.values[uri] / (reach.values.get(path[0]) or 1)
        for uri, weight in item.concepts.items()
        if reach.values.get(uri) and not isinstance(path := reach.paths[uri], IndirectPath)
    }
    belongs = sum(shares.values()) > BELONGING * math.hypot(*item.concepts.values())
    return max(shares, key=lambda uri: item.concepts[uri] * reach.values[uri]) if belongs else None
