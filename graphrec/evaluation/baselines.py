"""The simple rankings that a method has to beat. They learn from the same feedback as the signals, and from no more."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from itertools import chain
from random import Random

import numpy as np

from graphrec.annotation.embeddings import embed, pack
from graphrec.models.batch import Scores
from graphrec.models.cache import UserLoader
from graphrec.models.corpus import Corpus
from graphrec.models.examples import EXAMPLES
from graphrec.models.features import Features
from graphrec.store import retrieval
from graphrec.words import stems

BY_TEXT = ("TF-IDF", "embeddings")  # these can answer a query
BASELINES = ("random", "popular", "newest", *BY_TEXT, "item neighbours")
NEIGHBOURS = 20  # as LensKit has it
FEEDBACK_WEIGHT = 0.75  # beside a query's 1, as is usual in Rocchio's method
IDF_SAMPLE = 10_000

type Likers = Mapping[str, Set[int]]  # by item, a number for each user who liked or opened it


class Baselines:
    def __init__(self, corpus: Corpus, seed: int) -> None:
        self._corpus, self._random = corpus, Random(seed)
        self._vectors: dict[Features, dict[str, float]] = {}

    def score(
        self, name: str, user: UserLoader, likers: Likers, items: list[Features], query: str | None, dislikes: bool
    ) -> Scores:
        """With `dislikes`, closeness to what the user disliked counts against an item."""
        match name:
            case "random":
                return np.array([self._random.random() for _ in items])
            case "popular":
                return np.array([len(likers.get(item.id, ())) for item in items], dtype=float)
            case "newest":
                return np.array([item.published or 0 for item in items], dtype=float)
        liked = user.corpus.rows([one.item for one in user[EXAMPLES] if one.preference > 0])
        disliked = user.corpus.rows(
            [one.item for one in user[EXAMPLES] if dislikes and one.explicit and one.preference <= 0]
        )
        if name not in BY_TEXT:
            return _by_neighbours(items, liked, likers) - _by_neighbours(items, disliked, likers)
        profile = _rocchio(user, liked, disliked, query)
        return self._by_words(items, profile) if name == "TF-IDF" else self._by_meaning(items, profile)

    def _by_meaning(self, items: list[Features], profile: Mapping[Features, float]) -> Scores:
        self._corpus.read_sample()
        own, others = (self._corpus.stats.batch(some).embeddings for some in (profile, items))
        return np.asarray(others @ (np.array(list(profile.values())) @ own), dtype=float)

    def _by_words(self, items: list[Features], profile: Mapping[Features, float]) -> Scores:
        total: dict[str, float] = {}
        for example, weight in profile.items():
            for term, value in self._vector(example).items():
                total[term] = total.get(term, 0) + weight * value
        return np.array(
            [sum(value * total.get(term, 0) for term, value in self._vector(item).items()) for item in items], float
        )

    def _vector(self, item: Features) -> dict[str, float]:
        """Of length 1."""
        if item not in self._vectors:
            size, having = self._frequencies
            weights = {
                term: (1 + math.log(count)) * math.log((size + 2) / (having[term] + 1))
                for term, count in Counter(_terms(item)).items()
            }
            length = math.hypot(*weights.values())
            self._vectors[item] = {term: weight / length for term, weight in weights.items()}
        return self._vectors[item]

    @cached_property
    def _frequencies(self) -> tuple[int, Counter[str]]:
        """The size of a sample of the items, and how many of them have each term."""
        sample = self._corpus.features(retrieval.sample(self._corpus.database, IDF_SAMPLE)).values()
        return len(sample), Counter(term for item in sample for term in set(_terms(item)))


def _terms(item: Features) -> list[str]:
    return [*stems(" ".join([item.title, item.summary, *item.tags])), *item.authors]


def _rocchio(
    user: UserLoader, liked: list[Features], disliked: list[Features], query: str | None
) -> dict[Features, float]:
    """The texts whose weighted sum stands for what the user wants."""
    interests = {
        Features("", one.label, embedding=embedding): one.weight for one, embedding in user.history.embeddings.items()
    }
    groups = interests, dict.fromkeys(liked, 1.0), dict.fromkeys(disliked, -1.0)
    profile = {text: FEEDBACK_WEIGHT * weight / len(group) for group in groups for text, weight in group.items()}
    if query:
        profile[Features("", query, embedding=pack(embed(query, user.corpus.revisions.languages)))] = 1.0
    return profile


def _by_neighbours(items: list[Features], examples: list[Features], likers: Likers) -> Scores:
    """Each item's mean cosine with the nearest of the examples, by who liked them."""
    from scipy.sparse import csr_array

    if not examples:
        return np.zeros(len(items))
    rows: Sequence[Set[int]] = [likers.get(item.id, set()) for item in (*items, *examples)]
    sizes, users = np.array(list(map(len, rows))), np.fromiter(chain.from_iterable(rows), np.intp)
    shape = len(rows), users.max(initial=0) + 1
    vectors = csr_array((sizes.repeat(sizes) ** -0.5, users, np.append(0, sizes.cumsum())), shape)
    cosines = (vectors[: len(items)] @ vectors[len(items) :].T).toarray()
    scores: Scores = np.sort(cosines)[:, -NEIGHBOURS:].mean(axis=1)
    return scores
