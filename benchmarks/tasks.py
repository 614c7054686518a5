"""Five ranking tasks on public data. Each yields lists of items with every signal's score, and the right answers."""

import csv
import json
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from graphrec.graph import Graph
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.pipeline import score_candidates
from graphrec.store.retrieval import View

NOW = datetime(2026, 6, 1, tzinfo=UTC)
# Expansion is not weighted by itself: its two parts go with the profile's weight and the context's.
COLUMNS = (
    "profile",
    "spread profile",
    "context",
    "spread context",
    "bayes",
    "rules",
    "similar",
    "community",
    "trending",
)


class Case(NamedTuple):
    scores: np.ndarray  # a row for each item, with COLUMNS at weight 1
    wanted: np.ndarray
    held_out: bool


def case(
    graph: Graph,
    user: str,
    ids: Collection[str],
    wanted: Collection[str],
    at: datetime,
    held_out: bool,
    *,
    community: bool,
) -> Case:
    """Without `community` the readers are simulated from one set of labels, and would give each other the answers."""
    ranker, view = graph.engine.ranker, View(graph.engine.database, user)
    use = {name for name in COLUMNS[: None if community else -2] if name in ranker.signals} | {"expansion"}
    candidates = Candidates.of(ranker.user(user).corpus, view, view.named(sorted(ids)))

    def totals(use: set[str]) -> dict[str, np.ndarray]:
        requester = ranker.requester(user, use, dict.fromkeys(ranker.signals, 1.0), at)
        found = defaultdict(lambda: np.zeros(len(ids)))
        for signal, opinion in score_candidates(requester, candidates).contributions:
            found[signal] += opinion.scores
        return found

    columns, spread = totals(use), totals({"profile", "expansion"})["expansion"]
    columns["spread profile"], columns["spread context"] = spread, columns["expansion"] - spread
    scores = np.column_stack([columns[name] for name in COLUMNS])
    return Case(scores, np.array([item.id in wanted for item in candidates.items]), held_out)


def _reuters(graph: Graph, data: Path) -> tuple[set[str], dict[str, list[str]]]:
    graph.import_items(data / "reuters/items.jsonl")
    return {item.id for item in graph.items()}, json.loads((data / "reuters/interests.json").read_text())


def follow(graph: Graph, data: Path) -> Iterator[Case]:
    """One stated interest, and nothing read."""
    ids, interests = _reuters(graph, data)
    for number, (interest, stories) in enumerate(interests.items()):
        graph.user(f"follow {interest}").follow(interest)
        yield case(graph, f"follow {interest}", ids, set(stories), NOW, number % 2 == 1, community=False)


def focus(graph: Graph, data: Path) -> Iterator[Case]:
    """All the interests stated, and two stories of one just opened."""
    ids, interests = _reuters(graph, data)
    for number, (interest, stories) in enumerate(interests.items()):
        for trial in range(4):
            user = graph.user(f"focus {interest} {trial}")
            for stated in interests:
                user.follow(stated)
            opened = random.Random(f"{interest} {trial}").sample(stories, 2)
            for minutes, item in enumerate(opened, 1):
                user.record(item, "click", at=NOW - timedelta(minutes=2 * minutes))
            yield case(graph, str(user.name), ids - set(opened), set(stories), NOW, number % 2 == 1, community=False)


def learn(graph: Graph, data: Path) -> Iterator[Case]:
    """Up to 30 stories of one interest rated high and 50 others low; two in five of the unseen ones are wanted."""
    ids, interests = _reuters(graph, data)
    for number, (interest, stories) in enumerate(interests.items()):
        for trial in range(4):
            user, rng = f"learn {interest} {trial}", random.Random(f"{interest} {trial}")
            liked, others = rng.sample(stories, len(stories)), rng.sample(sorted(ids - set(stories)), 140)
            known = min(30, len(liked) // 2)
            ratings = {item: rng.randint(7, 10) for item in liked[:known]}
            ratings |= {item: rng.randint(1, 4) for item in others[:50]}
            graph.import_ratings(
                {"user": user, "item": item, "rating": rating, "time": NOW - timedelta(days=rng.uniform(1, 2))}
                for item, rating in ratings.items()
            )
            unseen = liked[known:][:60]
            shown = unseen + others[50:][: len(unseen) * 3 // 2]
            yield case(graph, user, shown, set(unseen), NOW, number % 2 == 1, community=False)


def ratings(graph: Graph, data: Path) -> Iterator[Case]:
    """Each MovieLens user's latest fifth of ratings, from the rest."""
    graph.import_items(data / "movies/items.jsonl")
    histories: dict[str, list[dict[str, str]]] = defaultdict(list)
    with (data / "movies/ratings.csv").open(newline="") as table:
        for row in sorted(csv.DictReader(table), key=lambda row: (int(row["timestamp"]), row["item_id"])):
            histories[row["user_id"]].append(row)
    cuts = {user: len(rows) if len(rows) < 40 else len(rows) * 4 // 5 for user, rows in histories.items()}
    graph.import_ratings([row for user, rows in histories.items() for row in rows[: cuts[user]]], scale=(1, 5))
    end = datetime.fromtimestamp(max(int(rows[-1]["timestamp"]) for rows in histories.values()), UTC)
    for user, rows in histories.items():
        verdicts = {row["item_id"]: int(row["rating"]) > 3 for row in rows[cuts[user] :]}
        if len(set(verdicts.values())) == 2:
            liked = {item for item in verdicts if verdicts[item]}
            yield case(graph, user, verdicts, liked, end, int(user) % 2 == 1, community=True)


def clicks(graph: Graph, data: Path) -> Iterator[Case]:
    """MIND's impressions in time order. The later half is held out."""
    log = _lines(data / "mind/impressions.jsonl")
    used = {item for row in log for item in row["history"] + row["shown"]}
    graph.import_items(item for item in _lines(data / "mind/items.jsonl") if item["id"] in used)
    # The histories have an order but no times.
    eve = datetime.fromisoformat(log[0]["time"]) - timedelta(days=1)
    graph.import_events(
        {"user": user, "item": item, "kind": "click", "time": eve - timedelta(hours=3 * back)}
        for user, history in {row["user"]: row["history"] for row in log}.items()
        for back, item in enumerate(reversed(history), 1)
    )
    for position, row in enumerate(log):
        at = datetime.fromisoformat(row["time"])
        yield case(graph, row["user"], set(row["shown"]), row["clicked"], at, 2 * position >= len(log), community=True)
        graph.import_events(
            {"user": row["user"], "item": item, "kind": "click" if item in row["clicked"] else "skip", "time": at}
            for item in row["shown"]
        )


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


TASKS: dict[str, Callable[[Graph, Path], Iterator[Case]]] = {
    task.__name__: task for task in (follow, focus, learn, ratings, clicks)
}
