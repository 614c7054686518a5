"""Replays a click log in time order: each list is ranked knowing only what came before it."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from datetime import UTC, datetime
from random import Random
from typing import Any

from graphrec.cache import Cache
from graphrec.errors import InputError
from graphrec.evaluation import logs
from graphrec.evaluation.bench import Bench
from graphrec.evaluation.feedback import Record, user_names
from graphrec.evaluation.logs import Timeline
from graphrec.evaluation.measures import Values, auc, mean, ndcg, reciprocal_rank
from graphrec.evaluation.methods import Method, Methods, chosen
from graphrec.evaluation.results import Run
from graphrec.graph import Graph, Source
from graphrec.model import Skip
from graphrec.runtime.progress import progress
from graphrec.sources.records import read_events
from graphrec.store.snapshot import Snapshot

METHODS = ("none", "profile+expansion", "bayes", "similar", "trending", "all")
KEPT_READERS = 400  # whose models are updated rather than rebuilt


def replay(
    graph: Graph,
    methods: Methods = None,
    *,
    impressions: Source | None = None,
    events: Source | None = None,
    users: Iterable[str] | None = None,
    seed: int = 0,
    published: bool = True,
) -> Run:
    """AUC, MRR and nDCG for each user, on the graph's clicks and skips or on the given impressions or events."""
    bench, names = Bench(graph), user_names(users)
    compared = chosen(bench.ranker, methods, METHODS, published)
    record, timeline = _timeline(bench, impressions, events)
    showings = sorted(
        (
            one
            for one in timeline.showings
            if len(set(one.clicked.values())) == 2 and (names is None or one.user in names)
        ),
        key=lambda one: (one.time, one.user),
    )
    if not timeline.showings and record.skipped:
        raise InputError(f"Nothing in the log can be used. On {record.skipped[0].place}, {record.skipped[0].reason}.")
    if not showings:
        raise InputError(
            f"No list{' of these users' * bool(names)} has both a clicked and a skipped item that the graph knows. "
            "Read for a while, or give a log and its items."
        )
    record.skipped += [
        Skip(f"user {name}", "has no list with both a click and a skip")
        for name in sorted(set(names or ()) - {one.user for one in showings})
    ]
    measured: dict[str, dict[str, list[Values]]] = {method.label: defaultdict(list) for method in compared}
    splits = defaultdict(list)
    for showing in showings:
        splits[showing.user].append(datetime.fromtimestamp(showing.time, UTC).isoformat())
    for method, user, values in _play(bench, record, timeline._replace(showings=showings), compared, Random(seed)):
        measured[method.label][user].append(values)
    scores = {
        method: {
            user: {name: mean(one[name] for one in lists) for name in lists[0]} for user, lists in sorted(by.items())
        }
        for method, by in measured.items()
    }
    options = {"lists": len(showings), "lists_not_scored": len(timeline.showings) - len(showings)}
    return Run("Click log", "user", seed, options, bench.settings, compared, scores, dict(splits), record.skipped)


def _timeline(bench: Bench, impressions: Source | None, events: Source | None) -> tuple[Record, Timeline]:
    if impressions is not None and events is not None:
        raise InputError("A log is either impressions or events. Give one of them.")
    if impressions is not None:
        record = Record(bench.database)
        return record, logs.of_impressions(record, impressions)
    if events is None:
        record = Record.stored(bench.database)
    else:
        skipped: list[Skip] = []
        rows = list(read_events(events, skipped))
        skipped += [Skip(place, "it has no time") for place, event in rows if not event.time]
        record = Record.given(bench.database, [(place, event) for place, event in rows if event.time], skipped)
    return record, logs.of_events(record)


def _play(
    bench: Bench, record: Record, timeline: Timeline, methods: list[Method], random: Random
) -> Iterator[tuple[Method, str, Values]]:
    bench.start(Snapshot(bench.database, follows=record.follows))
    coming = deque(sorted(timeline.acts, key=lambda known: known[0]))
    lasting: Cache[tuple[str, bool], dict[Hashable, Any]] = Cache(KEPT_READERS)
    with progress("Replaying", len(timeline.showings)) as advance:
        for showing in timeline.showings:
            user, now = showing.user, showing.time
            while coming and coming[0][0] < now:
                bench.snapshot.tell(coming.popleft()[1])
            history = bench.snapshot.history(user, record.stated(user, now))
            readers = {
                as_published: bench.reader(user, history, now, as_published, lasting.one((user, as_published), dict))
                for as_published in (False, True)
            }
            items = random.sample(sorted(showing.clicked), len(showing.clicked))  # so that ties fall by chance
            for method in methods:
                scores = bench.score(method, readers[method.as_published], now, items).scores.round(9).tolist()
                yield method, user, _measured([showing.clicked[item] for item in items], scores)
            advance(1)


def _measured(clicked: list[bool], scores: list[float]) -> Values:
    ranked = [clicked[row] for row in sorted(range(len(scores)), key=lambda row: -scores[row])]
    return {
        "AUC": auc([(clicked, scores)]),
        "MRR": reciprocal_rank(ranked),
        "nDCG@5": ndcg(ranked, 5),
        "nDCG@10": ndcg(ranked, 10),
    }
