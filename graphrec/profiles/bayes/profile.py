"""A reader's model, kept up with their feedback, and the words that it finds telling."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from graphrec.profiles.bayes.bags import Vocabulary
from graphrec.profiles.bayes.counts import Counts, Vote
from graphrec.profiles.bayes.model import Frequencies, Model, published, tempered
from graphrec.profiles.bayes.slots import SLOTS
from graphrec.profiles.collection import Sample
from graphrec.profiles.lessons import faded
from graphrec.profiles.reader import Reader

SHOWN = 10  # for each slot, and each way
FAINT = 0.01


class TellingWord(NamedTuple):
    """A word or a name, and the log-odds of a like that it stands for."""

    word: str
    weight: float


def model_of(reader: Reader) -> Model | None:
    """None for a reader with nothing to learn from."""
    if not reader.lessons:
        return None
    vocabulary = Vocabulary.of(reader.collection, as_published=reader.settings.as_published)
    basis = (reader.lessons, reader.today, vocabulary, reader.collection.era)
    return reader.keep("bayes", basis, lambda: _learn(reader, vocabulary))


def telling_words(reader: Reader) -> dict[str, tuple[TellingWord, ...]]:
    """By slot, from the most liked to the most disliked. A stem is shown as the reader last met it."""
    if (model := model_of(reader)) is None:
        return {}
    counts, items = model.counts, reader.taught.items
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


def liked_concepts(model: Model) -> dict[str, float]:
    tokens, vocabulary = model.counts.tokens, model.counts.vocabulary
    liked = (vocabulary.slots(tokens) == SLOTS.index("concepts")) & (model.weights > FAINT)
    uris = (vocabulary.terms[token] for token in tokens[liked].tolist())
    return dict(zip(uris, model.weights[liked].tolist(), strict=True))


def _learn(reader: Reader, vocabulary: Vocabulary) -> Model | None:
    settings, today = reader.settings, reader.today
    votes = {
        lesson.feedback.item[0]: Vote(
            bag,
            (lesson.verdict + 1) / 2,
            1 if settings.as_published else faded(lesson, today, settings),
            lesson.explicit,
        )
        for lesson, bag in zip(reader.lessons, vocabulary.each(reader.taught.items), strict=True)
        if lesson.explicit or not settings.as_published
    }
    if not votes:
        return None
    counts: Counts | None = reader.lasting.get("counts")
    if counts is None or counts.vocabulary is not vocabulary:
        counts = Counts(vocabulary)
    counts = reader.lasting["counts"] = counts.updated(votes)
    if settings.as_published:
        return published(counts)
    return tempered(counts, _frequencies(reader.collection.sample, vocabulary), settings)


def _frequencies(sample: Sample, vocabulary: Vocabulary) -> Frequencies:
    kept: tuple[Vocabulary, Frequencies] | None = sample.derived.get("bayes")
    if kept is None or kept[0] is not vocabulary:
        kept = sample.derived["bayes"] = (vocabulary, Frequencies.of(vocabulary, sample.items))
    return kept[1]
