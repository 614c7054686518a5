"""Print the first reason of each story on ten readers' front pages, to be judged as in reasons.csv.

    python -m benchmarks.reasons ITEMS TIME

ITEMS is a stream of dated news in JSON Lines. Only what was published before TIME is imported.
"""

import argparse
import csv
import json
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import graphrec
from graphrec.graph import Graph

READERS = [
    ("natural disasters", "self-hosting", "Linux", "Venezuela"),
    ("space exploration", "Spain", "laptops"),
    ("cricket", "India", "climate change", "books"),
    ("artificial intelligence", "Israel", "animals"),
    ("Google", "elections", "chemistry", "Canada"),
    ("programming", "European Union", "travel"),
    ("mental health", "Asia", "film"),
    ("video games", "Ukraine", "environment"),
    ("protests", "finance", "Japan"),
    ("energy", "Germany", "archaeology"),
]
WITH_FEEDBACK = 3  # the last readers also rate, and are in a session
RATED = 8  # of each kind


def first_reasons(graph: Graph, now: datetime) -> Iterator[tuple[object, ...]]:
    for number, interests in enumerate(READERS):
        reader = graph.user(f"reader{number}")
        for interest in interests:
            reader.follow(interest)
        if number >= len(READERS) - WITH_FEEDBACK:
            for query, rating in ((interests[0], 10), ("football", 1)):
                for hit in graph.user(None).search(query, RATED, until=now - timedelta(days=1)):
                    reader.rate(hit.item.id, rating, now - timedelta(days=1))
            reader.record(reader.recommend(at=now)[1].item.id, "click", now - timedelta(minutes=5))
        for hit in reader.recommend(at=now):
            yield number, hit.item.id, hit.reasons[0].text if hit.reasons else "", hit.item.title


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("items", type=Path)
    parser.add_argument("time", type=datetime.fromisoformat)
    asked = parser.parse_args()
    rows = map(json.loads, asked.items.read_text(encoding="utf-8").splitlines())
    with TemporaryDirectory() as home, graphrec.open(home) as fresh:
        fresh.import_items(row for row in rows if datetime.fromisoformat(row["published"]) < asked.time)
        csv.writer(sys.stdout).writerows(first_reasons(fresh, asked.time))
