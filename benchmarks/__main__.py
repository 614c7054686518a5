"""Times every feature through Python, the command line and HTTP, beside its peers.

make bench ARGS="DATA [--parts ranking load] [--sizes 10000 100000]"
"""

import argparse
import csv
import tempfile
from importlib import import_module
from pathlib import Path

import graphrec
from benchmarks import ranking, spreading
from benchmarks.growth import grow
from benchmarks.stage import Stage

PARTS = ["ontologies", "feeds", "load", "importing", "spreading", "ranking"]
ONTOLOGIES = ["wordnet-nouns.nt.gz", "wikidata-sample.nt.gz"]


def main(data: Path, parts: list[str], sizes: list[int]) -> None:
    with (data / "ag-news/items.csv").open(newline="", encoding="utf-8") as table:
        news = list(csv.DictReader(table))
    # A part is imported only if it is run, since some need their peers installed.
    for part in ("ontologies", "feeds"):
        if part in parts:
            import_module(f"benchmarks.{part}").main(data)
    if "load" in parts:
        with tempfile.TemporaryDirectory() as home, graphrec.open(home) as graph:
            import_module("benchmarks.load").main(graph, news)
    if {"importing", "spreading", "ranking"}.intersection(parts):
        with tempfile.TemporaryDirectory() as home:
            on_one_graph(Path(home), data, news, parts, sizes)


def on_one_graph(home: Path, data: Path, news: list[dict[str, str]], parts: list[str], sizes: list[int]) -> None:
    with graphrec.open(home) as graph:
        for file in ONTOLOGIES:
            graph.import_ontology(data / "ontologies" / file)
        if "importing" in parts:
            import_module("benchmarks.importing").main(graph, data)
        graph.import_items(news)
        stage = Stage.of(graph, news)
        if "spreading" in parts:
            spreading.main(graph, stage)
    smallest = None
    for size in sizes if "ranking" in parts else ():
        with graphrec.open(home) as graph:
            grow(graph, stage.real, size)
        # The server sizes its memory as it starts, and no cache should be warm from the growing.
        with graphrec.open(home) as graph:
            front_page = ranking.main(graph, stage, smallest)
        smallest = smallest or front_page


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of the public data")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000], help="of items, rising")
    main(**vars(parser.parse_args()))
