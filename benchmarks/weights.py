"""Fits the default weights on half of the public interests, users and days, and reports on the other half too.

python -m benchmarks.weights DATA [--cache FOLDER]
"""

import argparse
import pickle
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_expit

import graphrec
from benchmarks.tasks import COLUMNS, TASKS, Case
from graphrec.ranking.scoring import LIKE_BASE, LIKE_SLOPE, redundancy
from graphrec.signals.builtin import SIGNALS

type Cases = Mapping[str, Sequence[Case]]
type Weights = Mapping[str, float]

# The profile and the context keep the paper's weights, and Bayes the profile's: no task sets stated interests against
# ratings. Age cannot be fitted either, since none of the public items has a date.
FITTED = ("rules", "similar", "community", "trending")
WEIGHTS = {signal.name: signal.weight for signal in SIGNALS}
GRID = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0)
ORDER = ("profile", "expansion", "context", "similar", "bayes", "rules", "community", "trending")


def average_precision(scores: np.ndarray, wanted: np.ndarray) -> float:
    shuffled = np.random.default_rng(0).permutation(len(scores))  # so that ties fall at random
    places = np.flatnonzero(wanted[shuffled][np.argsort(-scores[shuffled], kind="stable")]) + 1
    return float(np.mean(np.arange(1, len(places) + 1) / places))


def auc(scores: np.ndarray, wanted: np.ndarray) -> float:
    return float(np.mean(np.sign(scores[wanted, None] - scores[~wanted])) + 1) / 2


def accuracy(scores: np.ndarray, wanted: np.ndarray) -> float:
    return float(np.mean((LIKE_SLOPE * scores + LIKE_BASE >= 0) == wanted))


# Each task's measure, and how much of it is one step of quality: mean precision moves more than the others.
MEASURES: dict[str, tuple[Callable[[np.ndarray, np.ndarray], float], float]] = {
    "follow": (average_precision, 0.04),
    "focus": (average_precision, 0.04),
    "learn": (accuracy, 0.01),
    "ratings": (auc, 0.01),
    "clicks": (auc, 0.01),
}


def vector(weights: Weights) -> np.ndarray:
    def weight(column: str) -> float:
        spread = weights.get("expansion", 0) if column.startswith("spread") else 1
        return spread * weights.get(column.removeprefix("spread "), 0)

    return np.array(list(map(weight, COLUMNS)))


def quality(cases: Cases, weights: Weights, held_out: bool) -> dict[str, float]:
    by = vector(weights)
    return {
        task: float(
            np.mean([MEASURES[task][0](one.scores @ by, one.wanted) for one in found if one.held_out == held_out])
        )
        for task, found in cases.items()
    }


def fit(cases: Cases) -> dict[str, float]:
    """Coordinate ascent. A weight moves only for a gain of a twentieth of a step, which noise seldom gives."""

    def merit(weights: Weights) -> float:
        # Most readers have no other readers beside them, so what the personal signals do alone counts as much.
        both = (quality(cases, chosen, False) for chosen in (weights, weights | {"community": 0, "trending": 0}))
        return sum(value / MEASURES[task][1] for figures in both for task, value in figures.items())

    weights = dict.fromkeys(FITTED, 0.5) | {"profile": 0.5, "bayes": 0.5, "expansion": 1.0, "context": 1.0}
    while True:
        before = dict(weights)
        for name in FITTED:
            merits = {value: merit(weights | {name: value}) for value in GRID}
            if merits[best := max(merits, key=merits.__getitem__)] > merits[weights[name]] + 0.05:
                weights[name] = best
        if weights == before:
            return weights


def calibration(cases: Cases, weights: Weights) -> None:
    """Print the slope that fits the rated tasks, and how far the present one is off on their held-out halves."""

    def pooled(task: str, held_out: bool) -> tuple[np.ndarray, np.ndarray]:
        found = [one for one in cases[task] if one.held_out == held_out]
        scores = np.vstack([one.scores for one in found])
        scoring = {name for name, column in zip(COLUMNS, scores.T, strict=True) if column.any()}
        times = redundancy((signal for signal in SIGNALS if signal.name in scoring), weights)
        return scores @ vector(weights) / times, np.hstack([one.wanted for one in found])

    tasks = [task for task in ("learn", "ratings") if task in cases]
    halves = [pooled(task, False) for task in tasks]
    best = minimize_scalar(
        lambda slope: -sum(log_expit((slope * s + LIKE_BASE) * (2 * liked - 1)).mean() for s, liked in halves), (1, 8)
    )
    print(f"\nLIKE_SLOPE: fitted {best.x:.1f}, in use {LIKE_SLOPE}")
    for task in tasks:
        scores, liked = pooled(task, True)
        chances = expit(LIKE_SLOPE * scores + LIKE_BASE)
        error = sum(abs((chances - liked)[(chances * 10).astype(int) == tenth].sum()) for tenth in range(11))
        print(f"Expected calibration error on {task}: {error / len(liked):.3f}")


def collect(data: Path, cache: Path) -> Cases:
    for name, task in TASKS.items():
        if not (path := cache / f"{name}.pickle").exists():
            with tempfile.TemporaryDirectory() as home, graphrec.open(home) as graph:
                path.write_bytes(pickle.dumps(list(task(graph, data))))
    return {name: pickle.loads((cache / f"{name}.pickle").read_bytes()) for name in TASKS}


def report(cases: Cases) -> None:
    fitted = fit(cases)
    print("Fitted:", fitted, "\nIn use:", {name: WEIGHTS[name] for name in fitted})
    print(f"\n| Signals in use (fitted half / held-out half) | {' | '.join(cases)} |\n|{'---|' * (len(cases) + 1)}")
    for count, name in enumerate(ORDER, 1):
        weights = {signal: WEIGHTS[signal] for signal in ORDER[:count]}
        first, second = quality(cases, weights, False), quality(cases, weights, True)
        print(f"| + `{name}` | {' | '.join(f'{first[task]:.3f} / {second[task]:.3f}' for task in cases)} |")
    calibration(cases, WEIGHTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the signals' scores between runs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        report(collect(arguments.data, arguments.cache or Path(scratch)))
