"""The memory of a real `graphrec serve` and all its processes: idle with the sample, and through a day under a limit.

python -m benchmarks.memory DATA [--quick]
"""

import argparse
import csv
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import NamedTuple

import httpx2
import numpy as np

import graphrec
from benchmarks.growth import grow
from benchmarks.limits import limited, pss, pss_when_idle
from benchmarks.publishers import HOSTS, Publishers, serving
from benchmarks.visitors import Record, Visitor
from graphrec.accounts import Accounts
from graphrec.graph import Graph
from graphrec.sources.opml import Subscription

IDLE_TARGET, LIMIT = 600, 1024  # megabytes
NAME, PASSWORD = "reader", "a long password"
INTERESTS = ["natural disasters", "science", "football", "elections", "economy"]
OTHER_PAGES = ["/briefing", "/latest", "/history", "/concepts", "/profile", "/feeds", "/status"]
FIRST_ENTRIES, NEW_ENTRIES = 5, 2  # of a feed at first, and of one that has changed
SAMPLE_SECONDS = 0.25


class Size(NamedTuple):
    requests: int  # with the sample
    feeds: int
    items: int
    refreshes: int  # In each, a third of the feeds have changed.


FULL, QUICK = Size(250, 300, 50_000, 12), Size(10, 30, 5000, 1)


def main(data: Path, quick: bool = False) -> None:
    with (data / "ag-news/items.csv").open(newline="", encoding="utf-8") as table:
        news = list(csv.DictReader(table))
    size, words = QUICK if quick else FULL, re.findall(r"[a-z]{5,}", " ".join(row["title"].lower() for row in news))
    print("\n| Memory of all processes (PSS) | MB | Of which | |\n|---|--:|---|---|")
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as sites:
        home = Path(scratch, "home")
        feeds = Publishers(Path(scratch), "feed", sites, news, size.feeds, FIRST_ENTRIES)
        with started(home) as (graph, address):
            with_the_sample(graph, address, words, size.requests)
            graph.user(NAME).feeds.enqueue(Subscription(url, "", None) for url in feeds.urls)
            grow(graph, [row["id"] for row in graph.cypher("MATCH (item:Item) RETURN item.id AS id")], size.items)
        with limited(LIMIT) as group, started(home, group) as (graph, address):
            through_a_day(graph, address, words, feeds, size.refreshes)


def with_the_sample(graph: Graph, address: str, words: list[str], requests: int) -> None:
    graph.import_sample()
    Accounts(graph.engine).create(NAME, PASSWORD, admin=True)
    for interest in INTERESTS:
        graph.user(NAME).follow(interest)
    show("Idle with the sample", pss_when_idle(graph.engine.home), IDLE_TARGET)
    with logged_in(address) as client, reading(client, words, pause=0) as record:
        while len(record.timings) < requests:
            assert not record.errors, record.errors
            time.sleep(SAMPLE_SECONDS)
    show(f"Idle after {len(record.timings):,} requests", pss_when_idle(graph.engine.home), IDLE_TARGET)


def through_a_day(graph: Graph, address: str, words: list[str], feeds: Publishers, refreshes: int) -> None:
    """A day without its pauses: each refresh starts once the last one's items are annotated."""
    home, reader, before = graph.engine.home, graph.user(NAME), graph.counts()["items"]
    with peak(home) as most, logged_in(address) as client, reading(client, words, pause=0.5) as record:
        for _ in range(refreshes):
            feeds.change(len(feeds.urls) // 3, NEW_ENTRIES)
            client.post("/feeds/refresh", data=token(client.get("/feeds")))
            while reader.feeds.refresh_progress().running or graph.cypher("MATCH (:Item&Changed) RETURN 1 LIMIT 1"):
                time.sleep(1)
    arrived = graph.counts()["items"] - before
    show(f"At most, with {len(feeds.urls)} feeds, {before:,} items and {arrived:,} new ones", most, LIMIT)
    show("Idle after that", pss_when_idle(home), LIMIT)
    print("\n| The reader meanwhile | Median, ms | 95th percentile | Runs |\n|---|--:|--:|--:|")
    for kind in dict(record.timings):
        times = [1000 * taken for name, taken in record.timings if name == kind]
        print(f"| {kind} | {np.median(times):,.0f} | {np.percentile(times, 95):,.0f} | {len(times)} |")
    starts = (home / "neo4j/console.log").read_text().count("Started.")
    print(f"\nErrors: {len(record.errors)}. Restarts of Neo4j: {starts - 1}.")


def show(name: str, sizes: Counter[str], target: int) -> None:
    parts = ", ".join(f"{kind} {size:,}" for kind, size in sizes.most_common())
    verdict = "met" if sizes.total() <= target else "**missed**"
    print(f"| {name} | {sizes.total():,} | {parts} | target: {target:,}, {verdict} |", flush=True)


@contextmanager
def peak(home: Path) -> Iterator[Counter[str]]:
    """Filled in as the block ends."""
    most, stopping = Counter[str](), Event()

    def sample() -> Iterator[Counter[str]]:
        while not stopping.wait(SAMPLE_SECONDS):
            yield pss(home)

    with ThreadPoolExecutor(1) as thread:
        largest = thread.submit(max, sample(), key=Counter.total)
        try:
            yield most
        finally:
            stopping.set()
    most.update(largest.result())


@contextmanager
def started(home: Path, group: Path | None = None) -> Iterator[tuple[Graph, str]]:
    """`serve` starts Neo4j, so both are in the control group, which this process is not."""
    hosts, log = " ".join(HOSTS), home.with_name("log")
    with (
        log.open("w") as output,
        subprocess.Popen(
            [sys.executable, "-m", "graphrec", "--home", home, "serve", "--port", "0"],
            stderr=output,
            env=os.environ | {"GRAPHREC_ALLOWED_HOSTS": hosts, "GRAPHREC_LINGER_SECONDS": "0"},
        ) as server,
    ):
        try:
            if group:
                group.write_text(str(server.pid))
            while not (address := re.search(r"http://[\d.:]+(?=/)", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(SAMPLE_SECONDS)
            with graphrec.open(home, allowed_hosts=hosts) as graph:
                yield graph, address[0]
            assert server.poll() is None, "serve has ended"
        finally:
            server.terminate()
    print(*(line for line in log.read_text().splitlines() if address[0] not in line), sep="\n", end="")


@contextmanager
def logged_in(address: str) -> Iterator[httpx2.Client]:
    with httpx2.Client(base_url=address, timeout=600, trust_env=False) as client:
        client.post("/login", data=token(client.get("/login")) | {"name": NAME, "password": PASSWORD})
        for path in OTHER_PAGES:
            client.get(path).raise_for_status()
        yield client


def token(page: httpx2.Response) -> dict[str, str]:
    return {"csrf_token": re.findall(r'name="csrf_token" value="([^"]+)', page.text)[0]}


@contextmanager
def reading(client: httpx2.Client, words: list[str], pause: float) -> Iterator[Record]:
    """The reader opens the front page, searches, clicks and rates, until the block ends."""
    record, stopping = Record(), Event()
    visitor = Visitor(str(client.base_url), {NAME: client.cookies["graphrec"]}, words, record, pause, seed=0)
    with ThreadPoolExecutor(1) as thread:
        visits = thread.submit(visitor.read, stopping)
        try:
            yield record
        finally:
            stopping.set()
    visits.result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data")
    parser.add_argument("--quick", action="store_true", help="a tenth of the feeds and items, and one refresh")
    main(**vars(parser.parse_args()))
