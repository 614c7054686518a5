"""Times the import of items through Python, the command line and HTTP, beside spaCy and sentence-transformers.

MINILM_PYTHON names an interpreter that has sentence-transformers, if this one has not.
"""

import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

import graphrec
from benchmarks.stage import command, served
from benchmarks.timing import faster, heading, timed, within
from graphrec.accounts import Accounts
from graphrec.graph import Graph
from graphrec.runtime.models import language_model
from graphrec.store import items
from graphrec.store.database import Database

type Rows = list[dict[str, str]]

MINILM = """
import json, sys, time
from sentence_transformers import SentenceTransformer
model, texts = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu"), json.load(sys.stdin)
model.encode(texts[:32])
start = time.perf_counter()
model.encode(texts)
print(1000 * (time.perf_counter() - start))
"""
ANNOTATIONS = """
UNWIND $ids AS id
MATCH (:Item {id: id})-[:ABOUT]->(concept)
RETURN collect([id, concept.uri])
"""


def main(graph: Graph, data: Path, quick: bool = False) -> None:
    """Each way gets other items of AG's 7,600. The first, small import loads the models."""
    with (data / "ag-news/items.csv").open(newline="", encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    count, unused = 1000 if quick else 3000, iter(rows)

    def take(number: int) -> Rows:
        return list(islice(unused, number))

    heading("Importing items")
    graph.import_items(take(90))
    timed("Python, 1 item", lambda row: graph.import_items([row]), take(10))
    tenth = timed(f"Python, {count // 10} items", graph.import_items, [take(count // 10)]).median
    outlined, whole = time_python(graph, compared := take(count))
    texts = [f"{row['title']}. {row['summary']}" for row in compared]
    spacy = time_spacy(texts)
    faster("Importing until items rank by concept, beside spaCy", outlined, spacy, 2)
    if minilm := time_minilm(texts):
        faster("The whole import, beside spaCy and then MiniLM", whole, spacy + minilm, 2)
    within("Ten times the items, imported in full", whole, tenth, 12)
    if quick:
        return
    with TemporaryDirectory() as folder:
        time_command(graph, "Command line, 300 items", take(300), Path(folder))
        time_streaming(graph, rows, Path(folder))
    time_http(graph, take(600))
    with TemporaryDirectory() as home, graphrec.open(home) as new:
        new.import_items(rows[:100])
        bundled = timed(f"Python, {count:,} more, with only the bundled ontologies", new.import_items, [take(count)])
        if minilm:
            faster("That import, beside spaCy and then MiniLM", bundled.median, spacy + minilm, 2)


def time_python(graph: Graph, rows: Rows) -> tuple[float, float]:
    """The milliseconds until the last item's first concepts are stored, and until all is done."""
    preannotate, first, stored = items.preannotate, set[tuple[str, str]](), []

    def noting(database: Database, batch: Sequence[items.Preannotated], ontology: str) -> None:
        preannotate(database, batch, ontology)
        stored.append(time.perf_counter())
        first.update((one.id, uri) for one in batch for uri, _ in one.concepts)

    with patch.object(items, "preannotate", noting):
        start = time.perf_counter()
        whole = timed(f"Python, {len(rows):,} items, embedded, annotated and folded", graph.import_items, [rows])
    _row("Python, those items until they rank by concept", outlined := 1000 * (stored[-1] - start))
    last = set(map(tuple, graph.engine.database.run(ANNOTATIONS, {"ids": [row["id"] for row in rows]})[0][0]))
    kept = len(first & last)
    print(f"| *The first pass's concepts* | {kept / len(first):.0%} are kept | {kept / len(last):.0%} of the last | |")
    return outlined, whole.median


def time_spacy(texts: Sequence[str]) -> float:
    """spaCy's whole pipeline on all cores, storing nothing."""
    import spacy

    nlp = spacy.load(language_model())

    def pipeline(texts: Sequence[str]) -> int:
        return sum(len(doc.ents) for doc in nlp.pipe(texts, n_process=os.cpu_count() or 1))

    return timed("Peer: spaCy's pipeline on those", pipeline, [texts]).median


def time_minilm(texts: Sequence[str]) -> float | None:
    python = os.environ.get("MINILM_PYTHON", sys.executable)
    peer = subprocess.run([python, "-c", MINILM], input=json.dumps(texts), capture_output=True, text=True, check=False)
    if peer.returncode:
        print(f"| Peer: sentence-transformers | not run: {peer.stderr.strip().splitlines()[-1]} | | |")
        return None
    _row("Peer: MiniLM on those, by sentence-transformers", milliseconds := float(peer.stdout.split()[-1]))
    return milliseconds


def time_command(
    graph: Graph, name: str, rows: Iterable[dict[str, str]], folder: Path, *options: str
) -> tuple[float, float]:
    """The milliseconds that the command takes, and its most resident megabytes."""
    with (path := folder / "items.jsonl").open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    start, peak = time.perf_counter(), 0
    arguments, log = command(graph, "import", "items", str(path), *options), folder / "log"
    with log.open("w") as output, psutil.Popen(arguments, stdout=output, stderr=output) as child:
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss // 2**20)
            time.sleep(0.02)
    if child.returncode:
        raise RuntimeError(f"The import failed: {log.read_text()}")
    _row(f"{name} ({peak} MB at most)", milliseconds := 1000 * (time.perf_counter() - start))
    return milliseconds, peak


def time_streaming(graph: Graph, rows: Rows, folder: Path) -> None:
    """A dry run reads, checks and writes every batch, and then undoes it, so the graph is left as it was."""

    def dry_run(count: int) -> tuple[float, float]:
        copies = (row | {"id": f"copy{number}"} for number, row in enumerate(islice(cycle(rows), count)))
        return time_command(graph, f"Command line, a dry run of {count:,} items", copies, folder, "--dry-run")

    (short, small), (long, large) = dry_run(5000), dry_run(50_000)
    within("Ten times the items, read and written", long, short, 12)
    verdict = "met" if large <= 1.2 * small else "**missed**"
    print(f"| *Ten times the items, in memory* | {large / small:.2f}× the memory | target: within 1.2× | {verdict} |")


def time_http(graph: Graph, rows: Rows) -> None:
    Accounts(graph.engine).create("importer", "importer" * 10, admin=True)
    words = iter(dict.fromkeys(word for row in rows for word in row["title"].split() if word.isalpha()))

    def while_annotating() -> Iterator[str]:
        while graph.cypher("MATCH (item:Changed) RETURN item.id LIMIT 1"):
            yield next(words)
            time.sleep(0.3)

    with served(graph, "importer") as client:

        def search(word: str) -> None:
            client.get("/search", params={"q": word})

        for word in islice(words, 20):
            search(word)
        timed("HTTP, a results page, with nothing to annotate", search, islice(words, 30))
        start = time.perf_counter()
        client.post("/api/v1/imports/items", json={"rows": rows})
        _row(f"HTTP, {len(rows):,} items, until searchable", 1000 * (time.perf_counter() - start))
        timed("HTTP, a results page, while they are annotated", search, while_annotating())
        _row("HTTP, those items until annotated", 1000 * (time.perf_counter() - start))


def _row(name: str, milliseconds: float) -> None:
    print(f"| {name} | {milliseconds:,.1f} | | 1 |", flush=True)
