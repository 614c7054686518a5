"""Predicts ratings from biases and latent factors.

The factors come from singular value decompositions: of who met which items, of what the items are about, and of the
ratings that those leave unexplained. Each reader is a ridge regression on the items' factors, and each item one on
the readers'. A reader's regression is solved at ranking time, so new ratings count at once.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from graphrec.models.collaborative.algebra import (
    Floats,
    Indices,
    Names,
    axes,
    directions,
    entries,
    places,
    ridge,
    ridges,
    shared,
    sparse,
    unit_weights,
)
from graphrec.store.community import FEW, ItemContent, Member

MIDDLE = 5.5  # a like is a rating above this
DEGREE = 0.2  # what a point of rating counts for, beside the 2 between a like and a dislike
LOG_ODDS = 2.2  # of a like, for each unit of a predicted verdict
SWEEPS = 3

# How large each kind of effect is expected to be, beside the noise in one rating.
READER_BIAS = 0.7
ITEM_BIAS = 0.3
AUDIENCE = 0.4
LABELS = 0.5
CONCEPTS = 0.15
POPULARITY = 0.13
AGREEMENT = 0.2
APPEAL = 0.3

# A reader's latest rating counts this much more than a very old one; the excess halves with every so many ratings.
RECENT_EXCESS = 2.0
RECENT_RATINGS = 30
OLD_WEIGHT = 0.5


class Prediction(NamedTuple):
    """The parts of the log-odds that one reader likes each item."""

    tendency: float
    bias: Floats
    affinity: Floats


class Factors(NamedTuple):
    """Arrays by item have one more row, of zeros, for any item that too few have rated."""

    items: Names
    raters: Floats
    bias: Floats
    traits: Floats  # what a reader can have an affinity for
    appeal: Floats  # to which kinds of reader
    kinds: Floats  # what meeting the item says of a reader's kind
    usual_kind: Floats
    usual_ratings: Floats  # of a dislike and of a like
    usual_verdict: Floats

    def predict(self, reader: Member) -> Prediction:
        """Fold in a reader, whose ratings come oldest first."""
        rows, ratings = places(self.items, reader.ratings), np.array(list(reader.ratings.values()))
        kind = directions(self.kinds[places(self.items, reader.items)].sum(axis=0))
        appeal = self.appeal @ (APPEAL * (kind - self.usual_kind) * kind.any())
        surprise = _verdicts(ratings, self.usual_ratings) - self.usual_verdict - self.bias[rows] - appeal[rows]
        recency = OLD_WEIGHT * (1 + RECENT_EXCESS * 0.5 ** (np.arange(len(rows))[::-1] / RECENT_RATINGS))
        own = ridge(_after(READER_BIAS, self.traits[rows]), surprise, recency)
        # The reader knows their own rating, so it hides nobody else's.
        told = self.raters - np.bincount(rows, minlength=len(self.raters)) >= FEW
        tendency = float(self.usual_verdict + READER_BIAS * own[0]) if reader.ratings and told.any() else 0.0
        affinity = appeal + self.traits @ own[1:]
        return Prediction(LOG_ODDS * tendency, LOG_ODDS * self.bias * told, LOG_ODDS * affinity * told)


def fit_factors(members: Sequence[Member], contents: Mapping[str, ItemContent], rank: int) -> Factors:
    items = shared(member.ratings for member in members)
    if not len(items):
        zero, empty = np.zeros(1), np.zeros((1, 0))
        return Factors(items, zero, zero, empty, empty, empty, np.zeros(0), np.full(2, MIDDLE), np.zeros(()))
    user, item, ratings = entries([member.ratings for member in members], items)
    liked = (ratings > MIDDLE).astype(np.intp)
    usual_ratings = (np.bincount(liked, ratings, 2) + MIDDLE) / (np.bincount(liked, minlength=2) + 1)
    verdicts = _verdicts(ratings, usual_ratings)
    usual_verdict = verdicts.sum() / (len(verdicts) + 1)
    verdicts -= usual_verdict

    raters = np.bincount(item).astype(float)
    audience, kinds, readers = _audience(members, items, rank)
    described = [contents.get(one, ItemContent({}, [])) for one in items]
    labels = _content([dict.fromkeys(content.labels, 1.0) for content in described], rank)
    concepts = _content([content.concepts for content in described], rank)
    traits = np.column_stack([AUDIENCE * audience, LABELS * labels, CONCEPTS * concepts, POPULARITY * np.log(raters)])
    traits -= np.average(traits, axis=0, weights=raters)
    usual_kind = readers[user].mean(axis=0)

    # What everyone makes of the traits is the starting point of each item's bias.
    common = traits @ ridge(traits, np.bincount(item, verdicts) / raters, raters)
    of_items, of_readers = _after(READER_BIAS, traits), _after(ITEM_BIAS, APPEAL * (readers - usual_kind))
    targets, by_item = verdicts - common[item], np.zeros(len(item))
    for _ in range(SWEEPS):
        affinities = ridges(of_items, item, targets - by_item, user, len(members))
        by_reader = _products(affinities, user, of_items, item)
        appeal = ridges(of_readers, user, targets - by_reader, item, len(items))
        by_item = _products(appeal, item, of_readers, user)

    agreement = _agreement(user, item, targets - by_reader - by_item, rank // 4)
    traits = np.column_stack([traits, AGREEMENT * agreement])
    arrays = map(_padded, (raters, common + ITEM_BIAS * appeal[:, 0], traits, appeal[:, 1:], kinds))
    return Factors._make([items, *arrays, usual_kind, usual_ratings, usual_verdict])


def _verdicts(ratings: Floats, usual_ratings: Floats) -> Floats:
    """1 for the usual like and -1 for the usual dislike, so that 0 is even odds on any scale of ratings."""
    liked = (ratings > MIDDLE).astype(np.intp)
    return 2.0 * liked - 1 + DEGREE * (ratings - usual_ratings[liked])


def _audience(members: Sequence[Member], items: Names, rank: int) -> tuple[Floats, Floats, Floats]:
    """From who rated or opened what: each item's factors, its part in a reader's, and each reader's."""
    met = sparse([dict.fromkeys(member.items, 1.0) for member in members], items)
    rarity = met.sum(axis=0) ** -0.5
    balanced = (met * rarity * np.maximum(met.sum(axis=1), 1)[:, None] ** -0.5).tocsr()
    leading = axes(balanced, rank)
    readers = balanced @ leading
    return directions(leading * np.linalg.norm(readers, axis=0)), leading * rarity[:, None], directions(readers)


def _content(terms: Sequence[Mapping[str, float]], rank: int) -> Floats:
    described = sparse([unit_weights(weights) for weights in terms], shared(terms))
    factors: Floats = described @ axes(described, rank)
    return factors


def _agreement(user: Indices, item: Indices, residuals: Floats, rank: int) -> Floats:
    """Factors that tell apart items which the same readers meet, but disagree about."""
    from scipy.sparse import csr_array

    balanced = csr_array((residuals / np.sqrt(np.bincount(item)[item]), (item, user)))
    factors: Floats = balanced @ axes(balanced, rank)
    return factors


def _products(left: Floats, left_rows: Indices, right: Floats, right_rows: Indices) -> Floats:
    """The dot products of pairs of rows, a column at a time to spare memory."""
    columns = (one[left_rows] * other[right_rows] for one, other in zip(left.T, right.T, strict=True))
    return sum(columns, np.zeros(len(left_rows)))


def _after(constant: float, features: Floats) -> Floats:
    return np.column_stack([np.full(len(features), constant), features])


def _padded(rows: Floats) -> Floats:
    return np.concatenate([rows, np.zeros((1, *rows.shape[1:]))])
