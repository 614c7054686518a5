"""The experiment of Esposito et al.: cross-validation of each user's ratings."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

from graphrec.errors import InputError, NotFoundError
from graphrec.evaluation import measures
from graphrec.evaluation.experiment import Experiment
from graphrec.evaluation.feedback import FeedbackLog, user_names
from graphrec.evaluation.memory import MemoryFeedback
from graphrec.evaluation.methods import Method, Methods, chosen
from graphrec.evaluation.results import Run
from graphrec.graph import Graph, Source
from graphrec.model import Skip
from graphrec.models.collaborative.factors import MIDDLE
from graphrec.runtime.progress import progress
from graphrec.sources.records import Hints, read_ratings
from graphrec.store.community import Interaction
from graphrec.store.items import ids_in_use
from graphrec.store.users import Feedback, History

METHODS = ("bayes", "rules", "cascade")
MAX_FOLDS = 1000


@dataclass(frozen=True)
class Dataset:
    """One user's ratings, overall or in one section, dealt into folds."""

    name: str
    user: str
    folds: list[list[Feedback]]

    def training(self, fold: int) -> set[str]:
        return {rated.item[0] for number, part in enumerate(self.folds) if number != fold for rated in part}


class Outcome(NamedTuple):
    """One method on one fold."""

    liked: list[bool]
    predicted: list[bool]
    scores: list[float]
    learning: float
    classifying: float


def cross_validate(
    graph: Graph,
    methods: Methods = None,
    *,
    ratings: Source | None = None,
    scale: tuple[float, float] | None = None,
    users: Iterable[str] | None = None,
    max_users: int | None = None,
    ratings_per_user: int | None = None,
    per_section: bool = False,
    folds: int = 10,
    seed: int = 0,
    published: bool = True,
) -> Run:
    """Precision, recall, accuracy and times for each user, on the graph's ratings or on the given ones."""
    _check_count(folds, "The number of folds", 2, MAX_FOLDS)
    _check_count(ratings_per_user, "The number of ratings for each user", folds)
    _check_count(max_users, "The number of users", 1)
    experiment = Experiment(graph)
    compared = chosen(experiment.ranker, methods, METHODS, published)
    if ratings is None:
        log = FeedbackLog.stored(experiment.database)
    else:
        skipped: list[Skip] = []
        hints = Hints(in_use=partial(ids_in_use, experiment.database))
        log = FeedbackLog.given(experiment.database, read_ratings(ratings, skipped, scale, hints), skipped)
    if log.skipped and not log.interactions:
        raise InputError(f"No rating can be used. On {log.skipped[0].place}, {log.skipped[0].reason}.")

    found: dict[str, list[Dataset]] = defaultdict(list)
    for name, user, rated in _ratings(experiment, log, user_names(users), per_section):
        if len(rated) >= (ratings_per_user or folds):
            found[user].append(Dataset(name, user, _dealt(rated, ratings_per_user, folds, Random(f"{seed} {name}"))))
        elif users is not None or max_users is None:
            log.skipped.append(Skip(f"user {name}", f"has {len(rated)} of {ratings_per_user or folds} ratings"))
    if not found:
        raise InputError(
            f"No user has {ratings_per_user or folds} ratings of known items{' in one section' * per_section}. "
            "Rate more items, give a file of ratings, or ask for fewer ratings or folds."
        )
    drawn = Random(seed).sample(sorted(found), min(max_users or len(found), len(found)))
    datasets = [dataset for user in sorted(drawn) for dataset in found[user]]

    options = {"folds": folds, "ratings_per_user": ratings_per_user, "per_section": per_section}
    splits = {dataset.name: [[rated.item[0] for rated in fold] for fold in dataset.folds] for dataset in datasets}
    scores = _run(experiment, log, compared, datasets, folds)
    return Run("Cross-validation", "user", seed, options, experiment.settings, compared, scores, splits, log.skipped)


def _check_count(count: int | None, what: str, low: int, high: int = 1_000_000_000) -> None:
    if count is not None and not (isinstance(count, int) and low <= count <= high):
        raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {count!r}.")


def _ratings(
    experiment: Experiment, log: FeedbackLog, users: set[str] | None, per_section: bool
) -> Iterator[tuple[str, str, list[Feedback]]]:
    """Each data set's name, user and ratings."""
    interactions = [one for one in log.interactions if one.verb == "rated"]
    raters, standing = {one.user for one in interactions}, MemoryFeedback(experiment.revisions, interactions)
    if unknown := set(users or ()) - raters:
        raise NotFoundError(f"{min(unknown)!r} has rated no known item. Check the user's name.")
    for user in sorted(raters if users is None else users):
        rated = standing.history(user).rated
        if not per_section:
            yield user, user, rated
            continue
        items = experiment.user(None, 0).corpus.features(one.item for one in rated)
        sections = defaultdict(list)
        for one in rated:
            sections[items[one.item[0]].section or "no section"].append(one)
        yield from ((f"{user} ({section})", user, sections[section]) for section in sorted(sections))


def _dealt(rated: list[Feedback], size: int | None, folds: int, random: Random) -> list[list[Feedback]]:
    """Each fold gets its share of likes. With the same seed, a smaller sample is part of a larger one."""
    drawn = random.sample(sorted(rated), len(rated))[:size]
    drawn.sort(key=lambda one: one.rating > MIDDLE)
    return [drawn[fold::folds] for fold in range(folds)]


def _run(
    experiment: Experiment, log: FeedbackLog, methods: list[Method], datasets: list[Dataset], folds: int
) -> dict[str, dict[str, measures.Values]]:
    outcomes: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    with progress("Cross-validating", folds * len(datasets)) as advance:
        for fold in range(folds):
            experiment.start(_without_fold(log, datasets, fold), log.follows)
            for method in methods:
                # What all readers share, such as the collaborative model, counts in no one user's learning time.
                experiment.score(method, experiment.user(None, 0, as_published=method.as_published), [])
            for dataset in datasets:
                history, now = _training_history(experiment, log, dataset, fold)
                for method in methods:
                    if fold == 0:  # a first try fills the caches, for which the first method would otherwise pay
                        _try(experiment, method, dataset, history, now, fold)
                    outcomes[method.label, dataset.name].append(_try(experiment, method, dataset, history, now, fold))
                advance(1)
    return {
        method.label: {dataset.name: _measured(outcomes[method.label, dataset.name]) for dataset in datasets}
        for method in methods
    }


def _without_fold(log: FeedbackLog, datasets: list[Dataset], fold: int) -> list[Interaction]:
    """Nothing remains of what a user did with an item that is held out, or was not drawn: not even opening it."""
    tried = {dataset.user for dataset in datasets}
    withheld = {(one.user, one.item) for one in log.interactions if one.verb == "rated" and one.user in tried}
    withheld -= {(dataset.user, item) for dataset in datasets for item in dataset.training(fold)}
    return [one for one in log.interactions if (one.user, one.item) not in withheld]


def _training_history(experiment: Experiment, log: FeedbackLog, dataset: Dataset, fold: int) -> tuple[History, float]:
    """The history outside a fold, in no session, and the time of the data set's last rating."""
    now, training = max(rated.time for part in dataset.folds for rated in part), dataset.training(fold)
    experiment.feedback.stated[dataset.user] = log.stated(dataset.user, now)
    history = experiment.feedback.history(dataset.user)
    rated = [one for one in history.rated if one.saved or one.item[0] in training]
    return replace(history, rated=rated, context_cleared=float("inf")), now


def _try(experiment: Experiment, method: Method, dataset: Dataset, history: History, now: float, fold: int) -> Outcome:
    held_out = dataset.folds[fold]
    experiment.forget_rules()
    started = time.process_time()
    user = experiment.user(dataset.user, now, as_published=method.as_published).assuming(history)
    experiment.score(method, user, [history.rated[0].item])  # a user's own signal may learn when it is first asked
    learnt = time.process_time()
    scored = experiment.score(method, user, [rated.item for rated in held_out])
    classified = time.process_time()
    return Outcome(
        [rated.rating > MIDDLE for rated in held_out],
        [scored.like_probability(row) >= 0.5 for row in range(len(held_out))],
        scored.scores.tolist(),
        learnt - started,
        classified - learnt,
    )


def _measured(outcomes: list[Outcome]) -> measures.Values:
    """Counts are pooled, since a fold of four items often has no precision of its own."""
    return {
        **measures.classification(
            [liked for outcome in outcomes for liked in outcome.liked],
            [predicted for outcome in outcomes for predicted in outcome.predicted],
        ),
        "AUC": measures.auc((outcome.liked, outcome.scores) for outcome in outcomes),
        "learning_ms": measures.mean(1000 * outcome.learning for outcome in outcomes),
        "classifying_ms": measures.mean(1000 * outcome.classifying for outcome in outcomes),
    }
