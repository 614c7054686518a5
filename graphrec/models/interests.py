"""A reader's long-term interests as vectors over concepts, before and after spreading."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from graphrec.model import Interest
from graphrec.models.activation import Activation
from graphrec.models.cache import UserLoader
from graphrec.models.learned import LEARNED
from graphrec.models.selector import Selector, cache_key
from graphrec.models.user import Component, read_idf
from graphrec.query.syntax import as_words, parse_or_words
from graphrec.query.tree import Expression, bare_words, terms
from graphrec.store import lucene
from graphrec.store.node_sets import NodeSet
from graphrec.store.retrieval import View
from graphrec.store.spreading import IndirectPath

CUE_SHARE = 0.5  # following `wicket` is some interest in cricket
WHOLE = 0.7  # of the square of a phrase's length, in its concepts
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
    shares: dict[str, float]  # of each concept in its interest

    def is_met(self, seed: str, paths: Iterable[tuple[str, ...]]) -> bool:
        """Whether an item that these paths lead to is on all of a seed's interest, which may name several concepts."""
        seeds = {path[0] for path in paths if not isinstance(path, IndirectPath)}
        return sum(self.shares[one] ** 2 for one in seeds if self.sources.get(one) is self.sources[seed]) >= WHOLE

    @classmethod
    def of(cls, concepts: Mapping[Interest, Mapping[str, float]]) -> Interests:
        """From each interest's shares of the concepts that it names."""
        sources, shares, stated, phrases = dict[str, Interest](), dict[str, float](), set[str](), []
        # The later interest has the last word on a concept: a concept over a phrase, and stated over learned.
        for interest in sorted(concepts, key=lambda one: (not one.learned, one.uri is not None, abs(one.weight))):
            own = concepts[interest]
            if list(own.values()) != [1.0]:
                phrases.append(interest)
            elif not interest.learned:
                stated.update(own)
            shares |= own
            sources |= dict.fromkeys(own, interest)
        weights = {uri: sources[uri].weight * share for uri, share in shares.items()}
        likes = Activation.unspread({uri: weight for uri, weight in weights.items() if weight > 0})
        dislikes = Activation.unspread({uri: -weight for uri, weight in weights.items() if weight < 0})
        return cls(likes, dislikes, sources, stated, phrases, shares)


def named_concepts(user: UserLoader, text: str) -> dict[str, float]:
    """The concepts that a phrase or a query names, each with its share in a vector of length 1."""
    parts = user.corpus.parse(text, user.name)
    return {
        part.concept.uri: (CUE_SHARE if part.cue else 1.0) / math.sqrt(len(parts)) for part in parts if part.concept
    }


def _concepts(user: UserLoader, _: object) -> dict[Interest, dict[str, float]]:
    held = (one for one in (*user.history.interests, *user[LEARNED]) if not one.is_filter)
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
        expression, languages = parse_or_words(as_words(phrase.label)), user.corpus.revisions.languages
        query = lucene.ranking([term for term in terms(expression) if term.tokens], languages, every=True)
        within = view if bare_words(expression) else view.among(Selector(user).nodes(expression))
        scores = within.search(query, MAX_MATCHES) if query else {}
        best, weighted = max(scores.values(), default=1.0), user.corpus.stats.weighted
        found[phrase] = {item: score / best if weighted else 1.0 for (item, _), score in scores.items()}
    return found


def _filters(user: UserLoader) -> dict[Interest, Expression]:
    return {one: parse_or_words(one.label) for one in user.history.interests if one.is_filter}


def _selections(user: UserLoader, _: object) -> dict[Interest, NodeSet]:
    selector = Selector(user)
    return {interest: selector.nodes(expression) for interest, expression in _filters(user).items()}


_CONCEPTS = Component(_concepts)
INTERESTS = Component[Interests](
    lambda user, _: Interests.of(user[_CONCEPTS]),
    lambda user: (user[_CONCEPTS], user.corpus.revisions.ontology),
    read_idf,
)
EXPANDED = Component(_expanded, inputs=lambda user: user[INTERESTS])
EXPANSION_GAIN = Component(_gain, inputs=lambda user: user[INTERESTS], prepare=read_idf)
PHRASE_MATCHES = Component(_phrase_matches)
# What each followed expression selects.
SELECTIONS = Component(_selections, lambda user: (list(_filters(user)), cache_key(user, _filters(user).values())))
