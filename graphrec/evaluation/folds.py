"""The experiment of Esposito et al.: cross-validation of each user's ratings."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from graphrec.errors import InputError, NotFoundError
from graphrec.evaluation import measures
from graphrec.evaluation.experiment import Experiment
from graphrec.evaluation.feedback import FeedbackLog, check_count, user_names
from graphrec.evaluation.methods import Method, Methods, chosen
from graphrec.evaluation.results import TIMES, Run
from graphrec.evaluation.splits import Split, split_feedback
from graphrec.graph import Graph, Source
from graphrec.model import Skip
from graphrec.models.collaborative.factors import MIDDLE
from graphrec.models.memory import MemoryFeedback
from graphrec.ranking.filters import Moment
from graphrec.runtime.progress import progress
from graphrec.store.community import Interaction
from graphrec.store.users import Feedback, History

METHODS = ("bayes", "rules", "cascade")
MAX_FOLDS = 1000

type Ratings = Iterable[tuple[str, str, list[Feedback]]]  # each data set's name, user and ratings


@dataclass(frozen=True)
class Dataset:
    """One user's ratings, overall or in one section, dealt into folds."""

    name: str
    user: str
    folds: list[list[Feedback]]
    now: float

    def training(self, fold: int) -> set[str]:
        return {rated.item[0] for number, part in enumerate(self.folds) if number != fold for rated in part}


class Outcome(NamedTuple):
    """One method on one fold."""

    liked: list[bool]
    scores: list[float]
    predicted: Sequence[bool] = ()
    learning: float = 0.0
    classifying: float = 0.0


def cross_validate(
    graph: Graph,
    methods: Methods = None,
    *,
    ratings: Source | None = None,
    scale: tuple[float, float] | None = None,
    like: float | None = None,
    users: Iterable[str] | None = None,
    max_users: int | None = None,
    ratings_per_user: int | None = None,
    per_section: bool = False,
    folds: int = 10,
    split: str | None = None,
    holdout: float | None = None,
    cut: Moment = None,
    seed: int = 0,
    published: bool = True,
    baselines: bool = True,
) -> Run:
    """Precision, recall, accuracy and times for each user, on the graph's ratings or on the given ones.

    With a `split`, one part of the ratings is held out, in place of each fold in turn.
    """
    check_count(folds, "The number of folds", 2, MAX_FOLDS)
    check_count(ratings_per_user, "The number of ratings for each user", folds)
    check_count(max_users, "The number of users", 1)
    if split and ratings_per_user:
        raise InputError("A number of ratings for each user goes with folds, and not with a split. Leave one out.")
    if not split and (holdout, cut) != (None, None):
        raise InputError("A holdout or a cut needs a split. Choose one, such as time.")
    experiment = Experiment(graph, seed)
    compared = chosen(experiment.ranker, methods, METHODS, published, baselines)
    log = FeedbackLog.read(experiment.database, ratings, None, scale, like)
    everyones = _ratings(experiment, log, user_names(users), per_section)
    left_out = log.skipped if users is not None or max_users is None else []

    if split:
        divided = split_feedback(log.interactions, split, holdout, cut, seed)
        datasets = _drawn(_in_two(everyones, divided, left_out), max_users, seed)
        rounds: Iterable[list[Interaction]] = [divided.train]
        options, need = divided.options, "ratings of known items on both sides of the split"
    else:
        datasets = _drawn(_in_folds(everyones, ratings_per_user, folds, seed, left_out), max_users, seed)
        rounds = (_without_fold(log, datasets, fold) for fold in range(folds))
        options = {"folds": folds, "ratings_per_user": ratings_per_user}
        need = f"{ratings_per_user or folds} ratings of known items"
    if not datasets:
        raise InputError(
            f"No user has {need}{' in one section' * per_section}. "
            "Rate more items, give a file of ratings, or divide them in another way."
        )

    with progress("Predicting ratings", len(datasets) * (1 if split else folds)) as advance:
        scores = _run(experiment, log, compared, datasets, rounds, advance)
    options = {**options, **log.options, "per_section": per_section}
    splits = {dataset.name: [[rated.item[0] for rated in fold] for fold in dataset.folds] for dataset in datasets}
    title = "Held-out ratings" if split else "Cross-validation"
    return Run(title, "user", seed, options, experiment.settings, compared, scores, splits, log.skipped)


def _ratings(experiment: Experiment, log: FeedbackLog, users: set[str] | None, per_section: bool) -> Ratings:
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


def _in_folds(everyones: Ratings, size: int | None, folds: int, seed: int, left_out: list[Skip]) -> Iterator[Dataset]:
    """Each fold gets its share of likes. With the same seed, a smaller sample is part of a larger one."""
    for name, user, rated in everyones:
        if len(rated) < (size or folds):
            left_out.append(Skip(f"user {name}", f"has {len(rated)} of {size or folds} ratings"))
            continue
        drawn = Random(f"{seed} {name}").sample(sorted(rated), len(rated))[:size]
        drawn.sort(key=lambda one: one.rating > MIDDLE)
        yield Dataset(name, user, [drawn[fold::folds] for fold in range(folds)], max(one.time for one in drawn))


def _in_two(everyones: Ratings, split: Split, left_out: list[Skip]) -> Iterator[Dataset]:
    """The first fold is the one that is held out."""
    sides = [{(one.user, one.item) for one in side if one.verb == "rated"} for side in (split.test, split.train)]
    for name, user, rated in everyones:
        if all(folds := [[one for one in rated if (user, one.item[0]) in side] for side in sides]):
            yield Dataset(name, user, folds, split.now[user])
        else:
            left_out.append(Skip(f"user {name}", "has ratings on only one side of the split"))


def _drawn(datasets: Iterable[Dataset], max_users: int | None, seed: int) -> list[Dataset]:
    listed = list(datasets)
    users = sorted({dataset.user for dataset in listed})
    drawn = set(Random(seed).sample(users, min(max_users or len(users), len(users))))
    return [dataset for dataset in listed if dataset.user in drawn]


def _run(
    experiment: Experiment,
    log: FeedbackLog,
    methods: list[Method],
    datasets: list[Dataset],
    rounds: Iterable[list[Interaction]],
    advance: Callable[[int], None],
) -> dict[str, dict[str, measures.Values]]:
    """`rounds` has what is known while each fold is held out."""
    outcomes: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for fold, known in enumerate(rounds):
        experiment.start(known, log.follows)
        for method in methods:
            # What all readers share, such as the collaborative model, counts in no one user's learning time.
            experiment.scores(method, experiment.user(None, 0, as_published=method.as_published), [])
        for dataset in datasets:
            history = _training_history(experiment, log, dataset, fold)
            for method in methods:
                if fold == 0:  # a first try fills the caches, for which the first method would otherwise pay
                    _try(experiment, method, dataset, history, fold)
                outcomes[method.label, dataset.name].append(_try(experiment, method, dataset, history, fold))
            advance(1)
    return {
        method.label: {dataset.name: _measured(method, outcomes[method.label, dataset.name]) for dataset in datasets}
        for method in methods
    }


def _without_fold(log: FeedbackLog, datasets: list[Dataset], fold: int) -> list[Interaction]:
    """Nothing remains of what a user did with an item that is held out, or was not drawn: not even opening it."""
    tried = {dataset.user for dataset in datasets}
    withheld = {(one.user, one.item) for one in log.interactions if one.verb == "rated" and one.user in tried}
    withheld -= {(dataset.user, item) for dataset in datasets for item in dataset.training(fold)}
    return [one for one in log.interactions if (one.user, one.item) not in withheld]


def _training_history(experiment: Experiment, log: FeedbackLog, dataset: Dataset, fold: int) -> History:
    """The history outside a fold, in no session."""
    training = dataset.training(fold)
    experiment.feedback.stated[dataset.user] = log.stated(dataset.user, dataset.now)
    history = experiment.feedback.history(dataset.user)
    rated = [one for one in history.rated if one.saved or one.item[0] in training]
    return replace(history, rated=rated, context_cleared=float("inf"))


def _try(experiment: Experiment, method: Method, dataset: Dataset, history: History, fold: int) -> Outcome:
    held_out = [rated.item for rated in dataset.folds[fold]]
    liked = [rated.rating > MIDDLE for rated in dataset.folds[fold]]
    experiment.forget_rules()
    started = time.process_time()
    user = experiment.user(dataset.user, dataset.now, as_published=method.as_published).assuming(history)
    if method.origin == "baseline":
        return Outcome(liked, experiment.scores(method, user, held_out, dislikes=True).tolist())
    experiment.score(method, user, [history.rated[0].item])  # a user's own signal may learn when it is first asked
    learnt = time.process_time()
    scored = experiment.score(method, user, held_out)
    classified = time.process_time()
    predicted = [scored.like_probability(row) >= 0.5 for row in range(len(held_out))]
    return Outcome(liked, scored.scores.tolist(), predicted, learnt - started, classified - learnt)


def _measured(method: Method, outcomes: list[Outcome]) -> measures.Values:
    """Counts are pooled, since a fold of four items often has no precision of its own. A baseline only ranks."""
    auc = measures.auc((outcome.liked, outcome.scores) for outcome in outcomes)
    if method.origin == "baseline":
        return {"precision": None, "recall": None, "accuracy": None, "AUC": auc, **dict.fromkeys(TIMES)}
    return {
        **measures.classification(
            [liked for outcome in outcomes for liked in outcome.liked],
            [predicted for outcome in outcomes for predicted in outcome.predicted],
        ),
        "AUC": auc,
        "learning_ms": measures.mean(1000 * outcome.learning for outcome in outcomes),
        "classifying_ms": measures.mean(1000 * outcome.classifying for outcome in outcomes),
    }
