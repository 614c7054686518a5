"""Adds the signals' opinions up to one score. The same numbers are the reasons. Nothing here reads or writes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphrec.errors import InputError
from graphrec.models.batch import Scores
from graphrec.models.features import Features
from graphrec.signals import Batch, Opinion, Request, Signal

# The log-odds of a like are the personal score times the slope. With nothing for it, an item is just short of likely.
LIKE_SLOPE = 4.0  # 3.7 fits a shade better, but this gives Bayes alone its own posterior
LIKE_BASE = -1e-9


class Contribution(NamedTuple):
    """An opinion, already weighted, and the signal that gave it."""

    signal: str
    opinion: Opinion


@dataclass(frozen=True)
class Scored:
    items: list[Features]
    scores: Scores
    contributions: list[Contribution]
    personal: Scores  # the part of the scores that says whether the reader will like each item
    freshness: Scores  # the share of that part which each item keeps
    scoring: list[Signal]  # those that gave any item a score
    on_top: frozenset[int] = frozenset()  # the rows that a reader's rule puts before all others
    lowered: frozenset[int] = frozenset()  # and those that a rule asks for less of

    def order(self) -> list[int]:
        return best_first(self.items, self.scores)

    def like_probability(self, row: int) -> float:
        log_odds = min(max(LIKE_SLOPE * float(self.personal[row]) + LIKE_BASE, -30), 30)
        return 1 / (1 + math.exp(-log_odds))


def score(request: Request, batch: Batch, relevance: Sequence[Contribution] = ()) -> Scored:
    """`relevance` is how well the items answer a query, which says nothing of whether the reader will like them."""
    answers = {signal: opinions for signal in request.signals if batch and (opinions := _ask(signal, request, batch))}

    def weighted(discounts: bool, fit: Scores | float = 0.0) -> list[Contribution]:
        return [
            Contribution(signal.name, Opinion(weight_of(signal, request, fit) * scores, explain))
            for signal, opinions in answers.items()
            if signal.discounts == discounts
            for scores, explain in opinions
        ]

    personal = weighted(discounts=False)
    fit = _total((one.opinion for one in personal), batch)
    contributions = [one for one in (*relevance, *personal, *weighted(True, fit)) if one.opinion.scores.any()]
    shares = (one for signal in answers if signal.discounts and request.weights[signal.name] for one in answers[signal])
    return Scored(
        items=batch.items,
        scores=_total((one.opinion for one in contributions), batch),
        contributions=contributions,
        personal=fit / redundancy(answers, request.weights),
        freshness=1 + _total(shares, batch),
        scoring=[signal for signal, opinions in answers.items() if _total(opinions, batch).any()],
    )


def weight_of(signal: Signal, request: Request, fit: Scores | float) -> Scores | float:
    """`fit` is what the other signals give. One that discounts takes its whole share of that at its usual weight."""
    weight = request.weights[signal.name]
    return weight + np.maximum(fit, 0) * np.clip(weight / signal.weight, 0, 1) if signal.discounts else weight


def best_first(items: Sequence[Features], scores: Scores) -> list[int]:
    """Rows. Among equals the newer comes first."""
    keys = (np.array([item.id for item in items]), np.array([-item.time for item in items]), -scores.round(9))
    rows: list[int] = np.lexsort(keys).tolist()
    return rows


def redundancy(signals: Iterable[Signal], weights: Mapping[str, float]) -> float:
    """How many times over these signals count the odds of a like."""
    return max(1.0, sum(weights[signal.name] for signal in signals if signal.predicts_like))


def _ask(signal: Signal, request: Request, batch: Batch) -> list[Opinion]:
    opinions = [Opinion(np.asarray(scores, dtype=float), explain) for scores, explain in signal.score(request, batch)]
    if any(scores.shape != (len(batch),) or not np.isfinite(scores).all() for scores, _ in opinions):
        raise InputError(f"The signal {signal.name!r} must give one finite score for each of the {len(batch)} items.")
    return opinions


def _total(opinions: Iterable[Opinion], batch: Batch) -> Scores:
    return sum((opinion.scores for opinion in opinions), np.zeros(len(batch)))
