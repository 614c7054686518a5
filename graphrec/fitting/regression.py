"""Pairwise logistic regression of the signals' weights, with the default weights as its prior."""

from collections.abc import Mapping, Sequence

import numpy as np

from graphrec.fitting.intervals import margin
from graphrec.fitting.replay import REPLAYED, Outcome
from graphrec.models.batch import Scores

FITTED = {signal.name: signal.weight for signal in REPLAYED if signal.fitted}
SPREAD = 0.7  # of the prior: the standard deviation of a weight's logarithm
MAX_FACTOR = 4.0  # by which a weight may grow or shrink, so that no signal is lost or takes over
CONFIDENCE = 0.8  # of an interval, so 90% on the one side that is tested


def total(outcome: Outcome, weights: Mapping[str, float]) -> Scores:
    """The items' scores, if these weights took the place of the default ones."""
    factors = {name: weights.get(name, weight) / weight for name, weight in FITTED.items()}
    scores: Scores = np.sum([factors.get(name, 1) * part for name, part in outcome.scores.items()], axis=0)
    return scores


def aucs(outcomes: Sequence[Outcome], weights: Mapping[str, float]) -> Scores:
    return np.array([one.auc(total(one, weights)) for one in outcomes])


def fit(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """The likeliest weights. Each list counts as one observation, since its pairs are far from independent."""
    from scipy.optimize import minimize

    usual = [one.margins(total(one, {})) for one in outcomes]
    shares = np.concatenate([np.full(len(margins), 1 / len(margins)) for margins in usual])
    parts = np.array([np.concatenate([one.margins(one.scores[name]) for one in outcomes]) for name in FITTED])
    rest = np.concatenate(usual) - parts.sum(axis=0)

    def loss(logarithms: Scores) -> float:
        """The first parameter turns a margin into log-odds, and has no prior."""
        slope, *factors = np.exp(logarithms)
        misfit = shares @ np.logaddexp(0, -slope * (rest + np.array(factors) @ parts))
        return float(misfit + np.square(logarithms[1:] / SPREAD).sum() / 2)

    bounds = [(-5, 5), *[(-np.log(MAX_FACTOR), np.log(MAX_FACTOR))] * len(FITTED)]
    factors = np.exp(minimize(loss, np.zeros(len(bounds)), bounds=bounds).x[1:])
    return {
        name: round(float(weight * factor), 3) for (name, weight), factor in zip(FITTED.items(), factors, strict=True)
    }


def wins(outcomes: Sequence[Outcome], weights: Mapping[str, float]) -> bool:
    """Whether they rank these lists better than the default weights do, beyond chance."""
    gains = aucs(outcomes, weights) - aucs(outcomes, {})
    return bool(gains.mean() > (margin(gains, CONFIDENCE) or 0))
