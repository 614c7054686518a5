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
from graphrec.evaluation.bench import Bench
from graphrec.evaluation.feedback import Record, user_names
from graphrec.evaluation.methods import Method, Methods, chosen
from graphrec.evaluation.results import Run
from graphrec.graph import Graph, Source
from graphrec.model import Item, Skip
from graphrec.profiles.crowd.factors import MIDDLE
from graphrec.profiles.crowd.upkeep import current_crowd
from graphrec.runtime.progress import progress
from graphrec.sources.records import Hints, read_ratings
from graphrec.store.items import ids_in_use
from graphrec.store.snapshot import Snapshot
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
    bench = Bench(graph)
    compared = chosen(bench.ranker, methods, METHODS, published)
    if ratings is None:
        record = Record.stored(bench.database)
    else:
        skipped: list[Skip] = []
        hints = Hints(in_use=partial(ids_in_use, bench.database))
        record = Record.given(bench.database, read_ratings(ratings, skipped, scale, hints), skipped)
    if record.skipped and not record.acts:
        raise InputError(f"No rating can be used. On {record.skipped[0].place}, {record.skipped[0].reason}.")

    found: dict[str, list[Dataset]] = defaultdict(list)
    for name, user, rated in _ratings(bench, record, user_names(users), per_section):
        if len(rated) >= (ratings_per_user or folds):
            found[user].append(Dataset(name, user, _dealt(rated, ratings_per_user, folds, Random(f"{seed} {name}"))))
        elif users is not None or max_users is None:
            record.skipped.append(Skip(f"user {name}", f"has {len(rated)} of {ratings_per_user or folds} ratings"))
    if not found:
        raise InputError(
            f"No user has {ratings_per_user or folds} ratings of known items{' in one section' * per_section}. "
            "Rate more items, give a file of ratings, or ask for fewer ratings or folds."
        )
    drawn = Random(seed).sample(sorted(found), min(max_users or len(found), len(found)))
    datasets = [dataset for user in sorted(drawn) for dataset in found[user]]

    options = {"folds": folds, "ratings_per_user": ratings_per_user, "per_section": per_section}
    splits = {dataset.name: [[rated.item[0] for rated in fold] for fold in dataset.folds] for dataset in datasets}
    scores = _run(bench, record, compared, datasets, folds)
    return Run("Cross-validation", "user", seed, options, bench.settings, compared, scores, splits, record.skipped)


def _check_count(count: int | None, what: str, low: int, high: int = 1_000_000_000) -> None:
    if count is not None and not (isinstance(count, int) and low <= count <= high):
        raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {count!r}.")


def _ratings(
    bench: Bench, record: Record, users: set[str] | None, per_section: bool
) -> Iterator[tuple[str, str, list[Feedback]]]:
    """Each data set's name, user and ratings."""
    acts = [act for act in record.acts if act.verb == "rated"]
    raters, standing = {act.user for act in acts}, Snapshot(bench.database, acts)
    if unknown := set(users or ()) - raters:
        raise NotFoundError(f"{min(unknown)!r} has rated no known item. Check the user's name.")
    for user in sorted(raters if users is None else users):
        rated = standing.history(user, History()).rated
        if not per_section:
            yield user, user, rated
            continue
        items = bench.collection(as_published=False).features(one.item for one in rated)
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
    bench: Bench, record: Record, methods: list[Method], datasets: list[Dataset], folds: int
) -> dict[str, dict[str, measures.Values]]:
    outcomes: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    with progress("Cross-validating", folds * len(datasets)) as advance:
        for fold in range(folds):
            bench.start(_without_fold(record, datasets, fold))
            for as_published in {method.as_published for method in methods if "community" in method.use}:
                current_crowd(bench.collection(as_published))  # it is everyone's, so no one user's learning time
            for dataset in datasets:
                history, now = _training_history(bench, record, dataset, fold)
                for method in methods:
                    if fold == 0:  # a rehearsal fills the caches, for which the first method would otherwise pay
                        _try(bench, method, dataset, history, now, fold)
                    outcomes[method.label, dataset.name].append(_try(bench, method, dataset, history, now, fold))
                advance(1)
    return {
        method.label: {dataset.name: _measured(outcomes[method.label, dataset.name]) for dataset in datasets}
        for method in methods
    }


def _without_fold(record: Record, datasets: list[Dataset], fold: int) -> Snapshot:
    """Nothing remains of what a user did with an item that is held out, or was not drawn: not even opening it."""
    tried = {dataset.user for dataset in datasets}
    withheld = {(act.user, act.item) for act in record.acts if act.verb == "rated" and act.user in tried}
    withheld -= {(dataset.user, item) for dataset in datasets for item in dataset.training(fold)}
    return Snapshot(
        record.database, (act for act in record.acts if (act.user, act.item) not in withheld), record.follows
    )


def _training_history(bench: Bench, record: Record, dataset: Dataset, fold: int) -> tuple[History, float]:
    """The history outside a fold, in no session, and the time of the data set's last rating."""
    now, training = max(rated.time for part in dataset.folds for rated in part), dataset.training(fold)
    history = bench.snapshot.history(dataset.user, record.stated(dataset.user, now))
    rated = [one for one in history.rated if one.saved or one.item[0] in training]
    return replace(history, rated=rated, context_cleared=float("inf")), now


def _try(bench: Bench, method: Method, dataset: Dataset, history: History, now: float, fold: int) -> Outcome:
    held_out = dataset.folds[fold]
    bench.forget_rules()
    started = time.process_time()
    reader = bench.reader(dataset.user, history, now, method.as_published)
    bench.score(method, reader, now, [history.rated[0].item])  # a signal learns when it is first asked
    learnt = time.process_time()
    scored = bench.score(method, reader, now, [rated.item for rated in held_out])
    classified = time.process_time()
    hits = scored.hits(range(len(held_out)), {item.id: Item(item.id) for item in scored.batch})
    return Outcome(
        [rated.rating > MIDDLE for rated in held_out],
        [hit.like_probability >= 0.5 for hit in hits],
        [hit.score for hit in hits],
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
