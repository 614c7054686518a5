"""Times refreshing feeds through Python, the command line and HTTP, beside the `reader` package.

python -m benchmarks.feeds DATA
"""

import csv
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from reader import Reader, make_reader

import graphrec
from benchmarks.publishers import HOSTS, Publishers, serving
from benchmarks.stage import command, run, served
from benchmarks.timing import faster, heading, timed
from graphrec.accounts import Accounts
from graphrec.graph import Graph
from graphrec.jobs import refresh
from graphrec.sources.opml import Subscription

TARGET = 2
FEEDS = 300
CHANGED = FEEDS // 10
NEW_ENTRIES = 2  # in a feed that changed
WORKERS = 10  # as in reader's guide


def update(peer: Reader) -> None:
    peer.update_feeds(scheduled=False, workers=WORKERS)


def compare(title: str, graph: Graph, peer: Reader, feeds: tuple[Publishers, Publishers], rounds: int) -> None:
    """Each side has its own copy of the feeds, on one server, and the copies change alike."""
    heading(title)
    change_ours, change_theirs = (partial(copy.change, CHANGED, NEW_ENTRIES) for copy in feeds)
    ours = timed("Python, annotation aside", refresh, [graph.engine] * rounds, change_ours)
    theirs = timed("Peer: reader", update, [peer] * rounds, change_theirs)
    if (stored := graph.counts()["items"]) != peer.get_entry_counts().total:
        raise SystemExit(f"graphrec stored {stored:,} entries, and reader {peer.get_entry_counts().total:,}.")
    faster("Python beside reader", ours.median, theirs.median, TARGET)


def time_interfaces(graph: Graph, feeds: Publishers) -> None:
    heading("Refreshing by other ways, without validators")
    # Only new entries are to be annotated. A newly learned name would bring back the old ones that use it.
    graph.engine.database.run("MATCH (item:Item:Changed) REMOVE item:Changed", {})
    allowed = partial(run, GRAPHREC_ALLOWED_HOSTS=graph.settings.allowed_hosts, GRAPHREC_POPULATION_ITEMS="0")
    timed("Command line, nothing changed", allowed, [command(graph, "refresh")] * 3)
    feeds.change(CHANGED, NEW_ENTRIES)
    timed("Command line, a tenth changed, annotation included", allowed, [command(graph, "refresh")])
    Accounts(graph.engine).create("importer", "importer" * 10, admin=True)
    with served(graph, "importer") as client:
        changed = feeds.change(CHANGED, NEW_ENTRIES)
        timed("HTTP, one changed feed", lambda url: client.post("/api/v1/imports/feed", json={"url": url}), changed)


def read_first(graph: Graph, peer: Reader, feeds: tuple[Publishers, Publishers]) -> None:
    heading(f"Reading {FEEDS} feeds for the first time")
    listed = [Subscription(url, "", None) for url in feeds[0].urls]
    ours = timed("Python, annotation aside", partial(graph.engine.feeds.add_list, user=None), [listed])
    for url in feeds[1].urls:
        peer.add_feed(url)
    theirs = timed("Peer: reader", update, [peer])
    faster("Python beside reader", ours.median, theirs.median, TARGET)


def time_indexing(peer: Reader) -> None:
    """graphrec's items can be searched as soon as they are stored. reader's take this step more."""
    peer.enable_search()
    timed("Peer: reader, indexing them for search afterwards", Reader.update_search, [peer])
    peer.disable_search()


def main(data: Path, quick: bool = False) -> None:
    with (data / "ag-news/items.csv").open(newline="", encoding="utf-8") as table:
        news = list(csv.DictReader(table))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sites = stack.enter_context(serving(folder))
        ours, theirs = (Publishers(folder, name, sites, news, FEEDS) for name in ("a", "b"))
        graph = stack.enter_context(graphrec.open(folder / "home", allowed_hosts=" ".join(HOSTS)))
        peer = stack.enter_context(make_reader(str(folder / "reader.sqlite")))

        read_first(graph, peer, (ours, theirs))
        if not quick:
            time_indexing(peer)
        compare(f"Refreshing {FEEDS} feeds, a tenth changed", graph, peer, (ours, theirs), rounds=3 if quick else 9)
        if not quick:
            ours.stop_validating()
            compare("The same, from a server that sends no validators", graph, peer, (ours, theirs), rounds=2)
            time_interfaces(graph, ours)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
