"""A reader's long-term interests as vectors over concepts, before and after spreading."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from graphrec.model import Interest
from graphrec.models.activation import Activation
from graphrec.models.cache import UserLoader
from graphrec.models.learned import LEARNED
from graphrec.models.user import Component, read_idf
from graphrec.store import lucene
from graphrec.store.retrieval import View

CUE_SHARE = 0.5  # following `wicket` is some interest in cricket
MAX_MATCHES = 1000  # of a phrase


@dataclass(frozen=True, eq=False)
class Profile:
    """Likes and dislikes both have positive weights, since the two spread separately."""

    likes: Activation
    dislikes: Activation

    def __bool__(self) -> bool:
        return bool(self.likes or self.dislikes)

    @cached_property
    def weights(self) -> dict[str, float]:
        return self.likes.minus(self.dislikes)


@dataclass(frozen=True, eq=False)
class Interests(Profile):
    sources: dict[str, Interest]  # the interest behind each concept
    stated: set[str]  # the concepts that the reader gave a weight to
    phrases: list[Interest]  # those that are more than the name of one concept

    @classmethod
    def of(cls, concepts: Mapping[Interest, Mapping[str, float]]) -> Interests:
        """From each interest's shares of the concepts that it names."""
        weights, sources, stated, phrases = {}, {}, set[str](), []
        # The later interest has the last word on a concept: a concept over a phrase, and stated over learned.
        for interest in sorted(concepts, key=lambda one: (not one.learned, one.uri is not None, abs(one.weight))):
            shares = concepts[interest]
            if list(shares.values()) != [1.0]:
                phrases.append(interest)
            elif not interest.learned:
                stated.update(shares)
            for uri, share in shares.items():
                weights[uri], sources[uri] = interest.weight * share, interest
        likes = Activation.unspread({uri: weight for uri, weight in weights.items() if weight > 0})
        dislikes = Activation.unspread({uri: -weight for uri, weight in weights.items() if weight < 0})
        return cls(likes, dislikes, sources, stated, phrases)


def named_concepts(user: UserLoader, text: str) -> dict[str, float]:
    """The concepts that a phrase or a query names, each with its share in a vector of length 1."""
    parts = user.corpus.parse(text, user.name)
    return {
        part.concept.uri: (CUE_SHARE if part.cue else 1.0) / math.sqrt(len(parts)) for part in parts if part.concept
    }


def _concepts(user: UserLoader, _: object) -> dict[Interest, dict[str, float]]:
    held = (*user.history.interests, *user[LEARNED])
    return {one: {one.uri: 1.0} if one.uri else named_concepts(user, one.label) for one in held}


def _spread(user: UserLoader, plain: Activation) -> Activation:
    interests, seeds = user[INTERESTS], plain.values
    learned = {uri for uri in seeds if interests.sources[uri].learned}
    spreads = user.corpus.spreads(seeds.keys() - learned) | user.corpus.spreads(learned, "near")
    expanded = Activation.combined(seeds, spreads)
    # A concept with a stated weight keeps it.
    for uri in interests.stated & expanded.values.keys():
        expanded.values[uri], expanded.paths[uri] = seeds.get(uri, 0.0), (uri,)
    return expanded


def _expanded(user: UserLoader, _: object) -> Profile:
    return Profile(_spread(user, user[INTERESTS].likes), _spread(user, user[INTERESTS].dislikes))


def _gain(user: UserLoader, _: object) -> Profile:
    plain, expanded = user[INTERESTS], user[EXPANDED]
    return Profile(expanded.likes.beyond(plain.likes), expanded.dislikes.beyond(plain.dislikes))


def _phrase_matches(user: UserLoader, _: object) -> dict[Interest, dict[str, float]]:
    """For each phrase, the items that have all of its words, each with its share of the best full-text score."""
    view, found = View(user.corpus.database, user.name), {}
    for phrase in user[INTERESTS].phrases:
        scores = view.search(lucene.text_query(*lucene.terms(phrase.label)), MAX_MATCHES)
        best, weighted = max(scores.values(), default=1.0), user.corpus.stats.weighted
        found[phrase] = {item: score / best if weighted else 1.0 for (item, _), score in scores.items()}
    return found


_CONCEPTS = Component(_concepts)
INTERESTS = Component[Interests](
    lambda user, _: Interests.of(user[_CONCEPTS]),
    lambda user: (user[_CONCEPTS], user.corpus.revisions.ontology),
    read_idf,
)
EXPANDED = Component(_expanded, inputs=lambda user: user[INTERESTS])
EXPANSION_GAIN = Component(_gain, inputs=lambda user: user[INTERESTS], prepare=read_idf)
PHRASE_MATCHES = Component(_phrase_matches)
