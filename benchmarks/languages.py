"""Times importing and searching news in German, through Python, the command line and HTTP."""

import json
import random
import tempfile
from pathlib import Path

import graphrec
from benchmarks.stage import command, run, served
from benchmarks.timing import heading, timed, within
from graphrec.accounts import Accounts


def main(data: Path, quick: bool = False) -> None:
    rows = list(map(json.loads, (data / "german/items.jsonl").read_text("utf-8").splitlines()))
    few, rng = 10 if quick else 25, random.Random()
    queries = [" ".join(row["title"].split()[-3:]) for row in rng.sample(rows, 60)]
    heading("News in German")
    with tempfile.TemporaryDirectory() as home, graphrec.open(home) as graph:
        graph.import_items(rows[:20])  # These bring in the language's names and its model.
        small = timed(f"Python: importing {few} items", graph.import_items, [rows[20 : 20 + few]])
        large = timed(f"Python: importing {10 * few}", graph.import_items, [rows[20 + few : 20 + 11 * few]])
        within("Ten times the items", large.median, small.median, 12)
        Accounts(graph.engine).create("leser", "leser" * 10)
        timed("Python: search", graph.user("leser").search, queries[:25])
        with served(graph, "leser") as client:
            timed("HTTP: results page", lambda query: client.get("/search", params={"q": query}), queries[25:50])
        timed("Command line: search", run, [command(graph, "search", query) for query in queries[50:55]])
