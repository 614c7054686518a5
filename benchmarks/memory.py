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
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from threading import Event
from typing import NamedTuple

import httpx2
import numpy as np

import graphrec
from benchmarks.growth import grow
from benchmarks.limits import limited, pss, pss_when_idle
from benchmarks.publishers import HOSTS, Publishers, serving
from benchmarks.timing import heading
from benchmarks.visitors import Record, Visitor
from graphrec.accounts import Accounts
from graphrec.errors import DatabaseError
from graphrec.graph import Graph
from graphrec.sources.opml import Subscription

IDLE_TARGET, LIMIT = 600, 1024  # megabytes
NAME, PASSWORD = "reader", "a long password"
INTERESTS = ["natural disasters", "science", "football", "elections", "economy"]
OTHER_PAGES = ["/briefing", "/latest", "/history", "/concepts", "/profile", "/feeds", "/status"]
FIRST_ENTRIES, NEW_ENTRIES = 5, 2  # of a feed at first, and of one that has changed
SAMPLE_SECONDS = 0.25
WAITING = "MATCH (:Item&Changed) RETURN 1 LIMIT 1"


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
            through_a_day(graph, address, words, feeds, size.refreshes, is_limited=bool(group))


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


def through_a_day(
    graph: Graph, address: str, words: list[str], feeds: Publishers, refreshes: int, is_limited: bool
) -> None:
    """A day without its pauses: each refresh starts once the last one's items are annotated. A fault ends it."""
    home, before = graph.engine.home, graph.counts()["items"]

    def busy() -> bool:
        return graph.user(NAME).feeds.refresh_progress().running or bool(graph.cypher(WAITING))

    with (
        peak(home) as most,
        logged_in(address) as client,
        reading(client, words, pause=0.5) as record,
        suppress(DatabaseError),  # Neo4j was killed, which is a fault.
    ):
        for _ in takewhile(lambda _: not faults(home), range(refreshes)):
            feeds.change(len(feeds.urls) // 3, NEW_ENTRIES)
            client.post("/feeds/refresh", data=token(client.get("/feeds")))
            while not faults(home) and busy():
                time.sleep(1)
    failures = Counter([*faults(home), *record.errors])
    under = "under a limit" if is_limited else "with no limit"
    show(f"At most, {under}, with {len(feeds.urls)} feeds and {before:,} items", most, LIMIT, failed=bool(failures))
    heading("The reader meanwhile")
    for kind in dict(record.timings):
        times = [1000 * taken for name, taken in record.timings if name == kind]
        print(f"| {kind} | {np.median(times):,.0f} | {np.percentile(times, 95):,.0f} | {len(times)} |")
    print(f"\nFaults: {failures.total()}", *(f"    {count} × {line}" for line, count in failures.items()), sep="\n")


def faults(home: Path) -> list[str]:
    """What `serve` has complained of, and each start of Neo4j after the first."""
    starts = (home / "neo4j/console.log").read_text().count("Starting...")
    return home.with_name("log").read_text().splitlines()[1:] + ["Neo4j was started again"] * (starts - 1)


def show(name: str, sizes: Counter[str], target: int, failed: bool = False) -> None:
    parts = ", ".join(f"{kind} {size:,}" for kind, size in sizes.most_common())
    verdict = "met" if sizes.total() <= target and not failed else "**missed**"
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
