"""The interests that a reader never stated: learned from past sessions, ratings and the reader's own tags."""

import heapq
from collections.abc import Iterator

import numpy as np

from graphrec.model import Interest
from graphrec.models.batch import Scores
from graphrec.models.cache import UserLoader
from graphrec.models.examples import EXAMPLES, Example, baseline
from graphrec.models.user import Component

MAX_INTERESTS = 20
MAX_WEIGHT = 0.4  # below a stated interest, however much was read
MIN_WEIGHT = 0.04
MIN_ITEMS = 2  # one click is a whim
HALF_EVIDENCE = 2.0  # the evidence that earns half of the greatest weight


def _learned(user: UserLoader, _: object) -> list[Interest]:
    """Strongest first, but for those that the reader has stated."""
    if user.settings.as_published:
        return []
    by_uri = {one.uri: one for one in sorted([*user[_FROM_FEEDBACK], *_from_tags(user)], key=lambda one: one.weight)}
    stated = {interest.uri for interest in user.history.interests}
    return [interest for interest in reversed(by_uri.values()) if interest.uri not in stated]


def _past_examples(user: UserLoader, _: object) -> list[Example]:
    """What is opened in a session counts once the session is over."""
    session = user.session
    return [one for one in user[EXAMPLES] if one.explicit or session is None or one.time < session.start]


def _from_feedback(user: UserLoader, _: object) -> list[Interest]:
    corpus, examples = user.corpus, user[_PAST]
    items = corpus.read_idf(corpus.stats.batch(corpus.rows([example.item for example in examples])))

    def by_concept(of_example: Scores, of_entry: Scores | float = 1.0) -> Scores:
        return np.bincount(items.columns, of_example[items.rows] * of_entry).astype(float)

    preferences = np.array([example.preference for example in examples])
    weights = np.array([example.weight(user.today, user.settings) for example in examples])
    evidence = by_concept(weights * (preferences - baseline(examples)), items.weights)
    # Skips temper a liking, but only a rating can tell of a dislike.
    counted, liked = np.array([example.verb != "skipped" for example in examples], float), preferences > 0
    support = np.where(evidence > 0, by_concept(counted * liked), by_concept(counted * ~liked))
    found = MAX_WEIGHT * (evidence / (by_concept(weights, items.weights) + HALF_EVIDENCE)).clip(-1, 1)
    firm = np.flatnonzero((support >= MIN_ITEMS) & (abs(found) >= MIN_WEIGHT))
    learned = dict(sorted(zip((items.distinct[column] for column in firm), found[firm].tolist(), strict=True)))
    strongest = heapq.nlargest(MAX_INTERESTS, learned, key=lambda uri: abs(learned[uri]))
    usage = corpus.usage(strongest)
    return [Interest(usage[uri].label, round(learned[uri], 2), uri, learned=True) for uri in strongest]


def _from_tags(user: UserLoader) -> Iterator[Interest]:
    """A tag that names a concept is an interest in it. Others, such as `later`, are only filing."""
    for tag, tagged in sorted(user.history.tags.items()):
        total = sum(Example(one.item, one.time, 1.0, 1.0, "tagged").weight(user.today, user.settings) for one in tagged)
        weight = round(MAX_WEIGHT * total / (total + HALF_EVIDENCE), 2)
        parts = user.corpus.parse(tag, user.name)
        if weight >= MIN_WEIGHT and len(parts) == 1 and (concept := parts[0].concept):
            yield Interest(concept.label, weight, concept.uri, learned=True)


_PAST = Component(_past_examples)
_FROM_FEEDBACK = Component(_from_feedback, inputs=lambda user: (user[_PAST], user.today))
LEARNED = Component(_learned)
