"""Top-N evaluation: each user's best items of the whole catalogue, against the likes that were held out."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from graphrec.annotation.embeddings import unpack
from graphrec.errors import InputError, NotFoundError
from graphrec.evaluation import measures
from graphrec.evaluation.experiment import Experiment, best
from graphrec.evaluation.feedback import FeedbackLog, check_count, user_names
from graphrec.evaluation.files import read_run, unspaced
from graphrec.evaluation.methods import Methods, chosen
from graphrec.evaluation.results import Run
from graphrec.evaluation.splits import Split, split_feedback
from graphrec.graph import Graph, Source
from graphrec.model import Skip
from graphrec.models.features import Features
from graphrec.models.memory import MemoryFeedback
from graphrec.ranking.filters import Moment
from graphrec.runtime.progress import progress
from graphrec.store.retrieval import Ref, View

METHODS = ("profile+expansion", "bayes", "similar", "community", "all")

type Lists = dict[str, list[str]]  # items by user


@dataclass(kw_only=True)
class TopNRun(Run):
    """Its `splits` has each user's held-out likes."""

    lists: Mapping[str, Lists]  # by method's label
    split: Split = field(repr=False)
    catalogue: list[str] = field(repr=False)


def top_n(
    graph: Graph,
    methods: Methods = None,
    *,
    ratings: Source | None = None,
    events: Source | None = None,
    scale: tuple[float, float] | None = None,
    like: float | None = None,
    split: str = "time",
    holdout: float | None = None,
    cut: Moment = None,
    n: int = 10,
    users: Iterable[str] | None = None,
    max_users: int | None = None,
    runs: Mapping[str, Source] | None = None,
    seed: int = 0,
    published: bool = True,
    baselines: bool = True,
) -> TopNRun:
    """nDCG, recall, precision, MRR, diversity and coverage at `n`. `runs` are other programs' lists, by name."""
    check_count(n, "The length of a list", 1, 1000)
    check_count(max_users, "The number of users", 1)
    experiment = Experiment(graph, seed)
    given = {name: read_run(source) for name, source in (runs or {}).items()}
    compared = chosen(experiment.ranker, methods, METHODS, published, baselines, runs=given)
    log = FeedbackLog.read(experiment.database, ratings, events, scale, like)
    divided = split_feedback(log.interactions, split, holdout, cut, seed)
    experiment.start(divided.train, log.follows)
    wanted = _held_out_likes(experiment, log, divided, user_names(users))
    tested = sorted(Random(seed).sample(sorted(wanted), min(max_users or len(wanted), len(wanted))))
    catalogue = _Catalogue(experiment, log)

    lists: dict[str, Lists] = {method.label: {} for method in compared}
    with progress("Recommending", len(tested)) as advance:
        for user in tested:
            experiment.feedback.stated[user] = log.stated(user, divided.now[user])
            unmet = sorted(catalogue.of(user).items() - catalogue.refs(experiment.feedback.met(user)))
            Random(f"{seed} {user} ties").shuffle(unmet)
            readers = [experiment.user(user, divided.now[user], as_published=way) for way in (False, True)]
            for method in compared:
                if method.origin == "file":
                    ids = {unspaced(item): item for item, _ in unmet}
                    top = [ids[item] for item in given[method.name].get(unspaced(user), ()) if item in ids][:n]
                else:
                    top = best(unmet, experiment.scores(method, readers[method.as_published], unmet), n)
                lists[method.label][user] = top
            advance(1)
    for name in given:
        _check_run(name, lists[name], n, log.skipped)

    return TopNRun(
        "Top-N",
        "user",
        seed,
        {**divided.options, **log.options, "catalogue": len(catalogue.items)},
        experiment.settings,
        compared,
        scores={
            label: {user: _measured(catalogue.features(top), wanted[user], n) for user, top in by_user.items()}
            for label, by_user in lists.items()
        },
        splits={user: wanted[user] for user in tested},
        skipped=log.skipped,
        totals={
            label: {f"coverage@{n}": measures.ratio(len(set().union(*by_user.values())), len(catalogue.items))}
            for label, by_user in lists.items()
        },
        lists=lists,
        split=divided,
        catalogue=sorted(catalogue.items),
    )


class _Catalogue:
    """The items that users may see, but for those that came out after the feedback ends, which nobody could like."""

    def __init__(self, experiment: Experiment, log: FeedbackLog) -> None:
        self._experiment, self._accounts = experiment, log.follows
        self._corpus = experiment.user(None, 0).corpus
        met = self._corpus.features({one.feedback.item for one in log.interactions}).values()
        end = max(one.feedback.time for one in log.interactions) or math.inf  # if it has no times
        self._end = max([end, *(item.published or 0 for item in met)])
        self.items: dict[str, str | None] = {}  # those of all users so far, with their revisions
        self._public = self._visible(None)

    def of(self, user: str) -> dict[str, str | None]:
        return self._visible(user) if user in self._accounts else self._public

    def refs(self, ids: Iterable[str]) -> list[Ref]:
        return [(item, self.items[item]) for item in ids if item in self.items]

    def features(self, ids: Iterable[str]) -> list[Features]:
        return self._corpus.rows(self.refs(ids))

    def _visible(self, user: str | None) -> dict[str, str | None]:
        refs = dict(self._experiment.everything(View(self._corpus.database, user, include_read=True)))
        items = self._corpus.features(refs.items()).values()
        found = {item.id: refs[item.id] for item in items if (item.published or 0) <= self._end}
        self.items |= found
        return found


def _held_out_likes(experiment: Experiment, log: FeedbackLog, split: Split, names: set[str] | None) -> Lists:
    """Those of each user who can be tested."""
    if unknown := (names or set()) - {one.user for one in log.interactions}:
        raise NotFoundError(f"{min(unknown)!r} has no feedback on a known item. Check the user's name.")
    test = MemoryFeedback(experiment.revisions, split.test)
    likes = {user: liked for user in sorted(names or split.now) if (liked := test.liked(user))}
    known = {user: liked for user, liked in likes.items() if experiment.feedback.met(user) or log.follows.get(user)}
    if not known:
        raise InputError(
            f"No user{' of these' * bool(names)} has both feedback to learn from and a like that is held out. "
            "Choose another split, or give more feedback."
        )
    log.skipped += [
        Skip(f"user {user}", "has no like that is held out") for user in sorted((names or set()) - {*likes})
    ]
    log.skipped += [Skip(f"user {user}", "has no feedback to learn from") for user in likes if user not in known]
    return known


def _check_run(name: str, lists: Lists, n: int, skipped: list[Skip]) -> None:
    if not any(lists.values()):
        raise InputError(f"The run {name!r} has no new item for any tested user. Check its ids, and the split.")
    if short := sum(len(top) < n for top in lists.values()):
        skipped.insert(0, Skip(f"part of the run {name}", f"it has under {n} new items for {short} of the users"))


def _measured(top: list[Features], wanted: list[str], n: int) -> measures.Values:
    found = [item.id in wanted for item in top]
    return {
        f"nDCG@{n}": measures.ndcg(found, n, missing=len(wanted) - sum(found)),
        f"recall@{n}": sum(found) / len(wanted),
        f"precision@{n}": measures.precision_at(found, n),
        f"MRR@{n}": measures.reciprocal_rank(found),
        f"diversity@{n}": measures.diversity(unpack([item.embedding for item in top])),
    }
