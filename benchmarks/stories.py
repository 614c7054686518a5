"""Measure the folding of stories: pairwise precision and recall on AG's news, its cost, and that films stay apart.

    python benchmarks/stories.py DATA

DATA holds ag-news/items.csv and movies/items.jsonl. Each labelled pair stands for `weight` pairs of its stratum.
Two reports count as one event if they cover the same development, so talks and the deal that follows are two.
"""

import argparse
import csv
import time
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import graphrec
from graphrec.ingest.stories import cluster_next

LABELS = Path(__file__).with_name("stories.csv")
STORIES = "MATCH (item:Item)-[:REPORTS]->(story) RETURN story.id AS id, collect(item.id) AS items"

type Pairs = set[frozenset[str]]


def folded(source: Path) -> Pairs:
    """Import the items into a new graph, and return the pairs that share a story."""
    seconds = []

    def timed(*arguments: Any) -> int:
        start, done = time.perf_counter(), cluster_next(*arguments)
        seconds.append(time.perf_counter() - start)
        return done

    with (
        TemporaryDirectory() as home,
        graphrec.open(home) as graph,
        patch("graphrec.ingest.annotating.cluster_next", timed),
    ):
        start = time.perf_counter()
        added = graph.import_items(source).added
        share = sum(seconds) / (time.perf_counter() - start)
        stories = [row["items"] for row in graph.cypher(STORIES)]
    pairs = {frozenset(pair) for items in stories for pair in combinations(items, 2)}
    print(f"{source.parent.name}: {added:,} items, {len(stories)} stories, {len(pairs)} pairs, {share:.1%} of the time")
    return pairs


def score(pairs: Pairs, sample: str) -> None:
    with LABELS.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["sample"] == sample]
    found = [row for row in rows if frozenset((row["one"], row["other"])) in pairs]
    same = [row for row in rows if row["same"] == "1"]
    right = [row for row in found if row in same]
    print(
        f"{sample}: precision {weight(right) / weight(found):.3f} ({len(right)} of {len(found)} folded pairs), "
        f"recall {weight(right) / weight(same):.3f}, from {len(rows)} labelled pairs"
    )


def weight(rows: list[dict[str, str]]) -> float:
    return sum(float(row["weight"]) for row in rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    news = folded(data / "ag-news" / "items.csv")
    for sample in ("first", "second", "test"):
        score(news, sample)
    folded(data / "movies" / "items.jsonl")
