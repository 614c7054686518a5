"""Keeps a reader's naive Bayes model up with their feedback, and lists the words that it finds telling."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from graphrec.models.bayes.counts import Counts, Observation
from graphrec.models.bayes.model import FAINT, NaiveBayes, published, smoothed
from graphrec.models.cache import UserLoader
from graphrec.models.examples import EXAMPLES
from graphrec.models.terms import SLOTS
from graphrec.models.user import Component, read_ancestors

SHOWN = 10  # for each slot, and each way


class TellingWord(NamedTuple):
    """A word or a name, and the log-odds of a like that it stands for."""

    word: str
    weight: float


def _fit(user: UserLoader, last: NaiveBayes | None) -> NaiveBayes | None:
    """None for a reader with nothing to learn from."""
    corpus, settings, vocabulary = user.corpus, user.settings, user.corpus.stats.vocabulary
    if not (examples := [one for one in user[EXAMPLES] if one.explicit or not settings.as_published]):
        return None
    items = corpus.rows([example.item for example in examples])
    corpus.read_ancestors(items, vocabulary)
    observations = {
        one.item[0]: Observation(
            bag,
            (one.preference + 1) / 2,
            1 if settings.as_published else one.weight(user.today, settings),
            one.explicit,
        )
        for one, bag in zip(examples, vocabulary.each(items), strict=True)
    }
    counts = last.counts if last and last.counts.vocabulary is vocabulary else Counts(vocabulary)
    counts = counts.updated(observations)
    return published(counts) if settings.as_published else smoothed(counts, corpus.frequencies(), settings)


NAIVE_BAYES = Component(_fit, lambda user: (user[EXAMPLES], user.today, user.corpus.stats), read_ancestors)


def telling_words(user: UserLoader) -> dict[str, tuple[TellingWord, ...]]:
    """By slot, from the most liked to the most disliked. A stem is shown as the reader last met it."""
    if (model := user[NAIVE_BAYES]) is None:
        return {}
    counts, items = model.counts, user.corpus.rows([example.item for example in user[EXAMPLES]])
    shown = chain.from_iterable(map(counts.vocabulary.labels, items))
    labels = dict(zip(counts.vocabulary.bags(items).tokens.tolist(), shown, strict=True))
    order, slots = np.argsort(-model.weights, kind="stable"), counts.vocabulary.slots(counts.tokens)
    found: dict[str, tuple[TellingWord, ...]] = {}
    for number, slot in enumerate(SLOTS):
        ranked = order[slots[order] == number]
        weights = model.weights[ranked]
        if telling := [*ranked[weights > FAINT][:SHOWN], *ranked[weights < -FAINT][-SHOWN:]]:
            found[slot] = tuple(TellingWord(labels[counts.tokens[n]], float(model.weights[n])) for n in telling)
    return found
