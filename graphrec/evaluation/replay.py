"""Replays a click log in time order: each list is ranked knowing only what came before it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from random import Random

from graphrec.errors import InputError
from graphrec.evaluation import logs
from graphrec.evaluation.experiment import Experiment, best
from graphrec.evaluation.feedback import FeedbackLog, user_names
from graphrec.evaluation.logs import Timeline
from graphrec.evaluation.measures import Values, auc, mean, ndcg, reciprocal_rank
from graphrec.evaluation.methods import Method, Methods, chosen
from graphrec.evaluation.results import Run
from graphrec.graph import Graph, Source
from graphrec.model import Skip
from graphrec.models.batch import Scores
from graphrec.runtime.progress import progress
from graphrec.sources.records import read_events
from graphrec.store.retrieval import Ref

METHODS = ("none", "profile+expansion", "bayes", "similar", "trending", "all")


def replay(
    graph: Graph,
    methods: Methods = None,
    *,
    impressions: Source | None = None,
    events: Source | None = None,
    users: Iterable[str] | None = None,
    seed: int = 0,
    published: bool = True,
    baselines: bool = True,
) -> Run:
    """AUC, MRR and nDCG for each user, on the graph's clicks and skips or on the given impressions or events."""
    experiment, names = Experiment(graph, seed), user_names(users)
    compared = chosen(experiment.ranker, methods, METHODS, published, baselines)
    log, timeline = _timeline(experiment, impressions, events)
    lists = sorted(
        (one for one in timeline.lists if one.is_mixed and (names is None or one.user in names)),
        key=lambda one: (one.time, one.user),
    )
    if not timeline.lists and log.skipped:
        raise InputError(f"Nothing in the log can be used. On {log.skipped[0].place}, {log.skipped[0].reason}.")
    if not lists:
        raise InputError(
            f"No list{' of these users' * bool(names)} has both a clicked and a skipped item that the graph knows. "
            "Read for a while, or give a log and its items."
        )
    log.skipped += [
        Skip(f"user {name}", "has no list with both a click and a skip")
        for name in sorted(set(names or ()) - {one.user for one in lists})
    ]
    measured: dict[str, dict[str, list[Values]]] = {method.label: defaultdict(list) for method in compared}
    splits = defaultdict(list)
    for shown in lists:
        splits[shown.user].append(datetime.fromtimestamp(shown.time, UTC).isoformat())
    for method, user, values in _play(experiment, log, timeline._replace(lists=lists), compared, Random(seed)):
        measured[method.label][user].append(values)
    scores = {
        method: {user: {name: mean(one[name] for one in own) for name in own[0]} for user, own in sorted(by.items())}
        for method, by in measured.items()
    }
    options = {"lists": len(lists), "lists_not_scored": len(timeline.lists) - len(lists)}
    return Run("Click log", "user", seed, options, experiment.settings, compared, scores, dict(splits), log.skipped)


def _timeline(
    experiment: Experiment, impressions: Source | None, events: Source | None
) -> tuple[FeedbackLog, Timeline]:
    if impressions is not None and events is not None:
        raise InputError("A log is either impressions or events. Give one of them.")
    if impressions is not None:
        log = FeedbackLog(experiment.database)
        return log, logs.of_impressions(log, impressions)
    if events is None:
        log = FeedbackLog.stored(experiment.database)
    else:
        skipped: list[Skip] = []
        rows = list(read_events(events, skipped))
        skipped += [Skip(place, "it has no time") for place, event in rows if not event.time]
        log = FeedbackLog.given(experiment.database, [(place, event) for place, event in rows if event.time], skipped)
    return log, logs.of_events(log)


def _play(
    experiment: Experiment, log: FeedbackLog, timeline: Timeline, methods: list[Method], random: Random
) -> Iterator[tuple[Method, str, Values]]:
    experiment.start(follows=log.follows)
    coming = deque(sorted(timeline.interactions, key=lambda known: known[0]))
    with progress("Replaying", len(timeline.lists)) as advance:
        for shown in timeline.lists:
            user, now = shown.user, shown.time
            while coming and coming[0][0] < now:
                experiment.feedback.add(coming.popleft()[1])
            experiment.feedback.stated[user] = log.stated(user, now)
            readers = [experiment.user(user, now, as_published=as_published) for as_published in (False, True)]
            items = random.sample(sorted(shown.wanted), len(shown.wanted))  # so that ties fall by chance
            clicked = {item for (item, _), opened in shown.wanted.items() if opened}
            for method in methods:
                scores = experiment.scores(method, readers[method.as_published], items)
                yield method, user, _measured(items, clicked, scores)
            advance(1)


def _measured(items: list[Ref], clicked: set[str], scores: Scores) -> Values:
    ranked = [item in clicked for item in best(items, scores)]
    return {
        "AUC": auc([([item in clicked for item, _ in items], scores.tolist())]),
        "MRR": reciprocal_rank(ranked),
        "nDCG@5": ndcg(ranked, 5),
        "nDCG@10": ndcg(ranked, 10),
    }
