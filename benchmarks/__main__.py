"""Times every feature through Python, the command line and HTTP, beside its peers.

make bench ARGS="DATA [--quick] [--parts ranking load] [--sizes 10000 100000]"
"""

import argparse
import csv
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import graphrec
from benchmarks import features, ranking, spreading
from benchmarks.growth import grow
from benchmarks.stage import Stage

ALONE = ["ontologies", "feeds", "memory", "load", "languages"]  # Each has a graph of its own.
PARTS = [*ALONE, "importing", "spreading", "ranking", "features"]
QUICK_PARTS = ["feeds", "importing", "ranking", "features"]
SIZES, QUICK_SIZES = [10_000, 100_000, 1_000_000], [10_000]
QUICK_NEWS = 1500  # real items
ONTOLOGIES = ["wordnet-nouns.nt.gz", "wikidata-sample.nt.gz"]

failed: list[str] = []


@contextmanager
def part(name: str) -> Iterator[None]:
    """A part that fails leaves the others to run."""
    started = time.monotonic()
    try:
        yield
    except Exception:
        traceback.print_exc()
        failed.append(name)
    print(f"\n({name}: {time.monotonic() - started:.0f} s)", flush=True)


def main(data: Path, quick: bool, parts: list[str] | None, sizes: list[int] | None) -> None:
    parts = parts or (QUICK_PARTS if quick else PARTS)
    for name in (name for name in ALONE if name in parts):
        with part(name):  # It is imported only now, since some need their peers installed.
            import_module(f"benchmarks.{name}").main(data, quick)
    if set(parts).difference(ALONE):
        with tempfile.TemporaryDirectory() as home:
            on_one_graph(Path(home), data, quick, parts, sizes or (QUICK_SIZES if quick else SIZES))
    sys.exit(f"These parts failed: {', '.join(failed)}" if failed else 0)


def on_one_graph(home: Path, data: Path, quick: bool, parts: list[str], sizes: list[int]) -> None:
    with (data / "ag-news/items.csv").open(newline="", encoding="utf-8") as table:
        news = list(csv.DictReader(table))[: QUICK_NEWS if quick else None]
    with graphrec.open(home) as graph:
        for file in () if quick else ONTOLOGIES:
            graph.import_ontology(data / "ontologies" / file)
        if "importing" in parts:
            with part("importing"):
                import_module("benchmarks.importing").main(graph, data, quick)
        graph.import_items(news)
        stage = Stage.of(graph, news, quick)
        if "spreading" in parts:
            with part("spreading"):
                spreading.main(graph, stage)
    graphrec.stop(home)  # A command has asked it to linger.
    smallest = None
    for size in sizes if {"ranking", "features"}.intersection(parts) else ():
        with graphrec.open(home) as graph:
            grow(graph, stage.real, size)
        # The server sizes its memory as it starts, and no cache should be warm from the growing.
        with graphrec.open(home) as graph:
            if "ranking" in parts:
                with part(f"ranking {size:,} items"):
                    front_page = ranking.main(graph, stage, smallest)
                    smallest = smallest or front_page
            if "features" in parts:
                with part(f"features with {size:,} items"):
                    features.main(graph, stage)
        graphrec.stop(home)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of the public data")
    parser.add_argument("--quick", action="store_true", help="fewer parts, items and runs: about ten minutes")
    parser.add_argument("--parts", nargs="+", choices=PARTS)
    parser.add_argument("--sizes", type=int, nargs="+", help="of items, rising")
    main(**vars(parser.parse_args()))
