"""Many readers at once on a real `graphrec serve`, while it refreshes feeds that keep changing.

python -m benchmarks.load DATA [--minutes 4]

RELEASED names a copy of the released graphrec with its own .venv, whose load test is run afterwards as the peer.
"""

import argparse
import csv
import os
import random
import re
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import numpy as np
import psutil
from werkzeug.security import generate_password_hash

import graphrec
from benchmarks.publishers import Publishers, serving
from benchmarks.stage import command
from benchmarks.timing import faster, heading
from benchmarks.visitors import Record, Visitor
from graphrec.graph import Graph
from graphrec.server import create_app
from graphrec.store import accounts

READERS, USERS, ITEMS, MINUTES = 50, 1000, 3000, 4
PUBLIC_FEEDS, PRIVATE_FEEDS, SUBSCRIBERS = 20, 10, 3
CHANGE_SECONDS, CHANGED_FEEDS, NEW_ENTRIES = 10, 5, 3

type News = list[dict[str, str]]

TOPICS = "MATCH (topic:Concept {kind: 'topic'}) WHERE COUNT { (topic)<-[:ABOUT]-() } > 3 RETURN topic.uri AS uri"
ALL_DUE = "MATCH (feed:Feed) WHERE feed.url IN $urls REMOVE feed.due"
RATINGS = """MATCH (user:User)-[rated:RATED]->(item) WHERE user.name IN $users
RETURN user.name AS user, item.id AS item, rated.rating AS rating"""
CLICKS = "MATCH (user:User)-[:OPENED]->(item) WHERE user.name IN $users RETURN user.name AS user, item.id AS item"


def main(data: Path, quick: bool = False, minutes: float = MINUTES, pause: float = 0) -> None:
    minutes = 1 if quick else minutes
    with (data / "ag-news/items.csv").open(newline="", encoding="utf-8") as table:
        news = list(csv.DictReader(table))
    with tempfile.TemporaryDirectory() as home, graphrec.open(home) as graph:
        ours = rate_of(graph, news, minutes, pause)
    if released := os.environ.get("RELEASED"):
        arguments = ["-m", "benchmarks.load", data.absolute(), f"--minutes={minutes}", f"--pause={pause}"]
        peer = subprocess.check_output([Path(released, ".venv/bin/python").absolute(), *arguments], cwd=released)
        print(f"\nThe released graphrec: {(theirs := float(re.findall(rb'([\d.]+) a second', peer)[-1]))} a second")
        faster("Requests, beside the released graphrec", 1 / ours, 1 / theirs, 3)


def rate_of(graph: Graph, news: News, minutes: float, pause: float) -> float:
    """Requests a second. The graph is on a private server, and is given some of the `news` if it has few items."""
    rng, started = random.Random(0), time.monotonic()
    words = [word.lower() for row in rng.sample(news, 900) for word in re.findall(r"[A-Za-z]{5,}", row["title"])]
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as sites:
        publishers = Publishers(Path(folder), "load", sites, news, PUBLIC_FEEDS + PRIVATE_FEEDS)
        cookies = prepare(graph, news, publishers.urls, rng)
        names, record, before = list(cookies), Record(), graph.counts()["items"]
        with started_server(graph, log := Path(folder, "log")) as (address, server):
            print(f"\nLoad: {before:,} items, set up in {time.monotonic() - started:.0f} s")
            # Each reader takes turns at being a twentieth of the users, so a user's last rating of an item is known.
            visitors = [
                Visitor(address, {name: cookies[name] for name in names[n::READERS]}, words, record, pause, seed=n)
                for n in range(READERS)
            ]
            seconds = run(graph, visitors, publishers, server, record, minutes)
        report(graph, names, record, seconds, log.read_text().splitlines()[1:])
        print(f"Entries that arrived meanwhile: {graph.counts()['items'] - before:,}")
    return len(record.timings) / seconds


def prepare(graph: Graph, news: News, feeds: list[str], rng: random.Random) -> dict[str, str]:
    """Users with three interests and ten ratings, and their sessions' cookies. Logging in would only time scrypt."""
    if graph.counts()["items"] < ITEMS:
        graph.import_items(news[:ITEMS])
    items = [row["id"] for row in graph.cypher("MATCH (item:Item&!Private) RETURN item.id AS id LIMIT $n", n=ITEMS)]
    topics = sorted(row["uri"] for row in graph.cypher(TOPICS))
    app, password, cookies = create_app(graph), generate_password_hash("never typed"), {}
    signer = app.session_interface.get_signing_serializer(app)  # type: ignore[attr-defined]
    for name in (f"load-{number}" for number in range(USERS)):
        account = accounts.create(graph.engine.database, name, password, name == "load-0")
        assert account, "The graph has had a load test already"
        cookies[name] = signer.dumps({"name": name, "secret": app.extensions["graphrec"].sessions.begin(account)})
        for topic in rng.sample(topics, 3):
            graph.user(name).follow(topic)
    graph.import_ratings(
        {"user": name, "item": item, "rating": rng.randint(1, 10)} for name in cookies for item in rng.sample(items, 10)
    )
    for url in feeds[:PUBLIC_FEEDS]:
        graph.engine.feeds.publish(url)
    for url in feeds[PUBLIC_FEEDS:]:
        for name in rng.sample(list(cookies), SUBSCRIBERS):
            graph.engine.feeds.subscribe(name, url, None, trusted=True)
    graph.engine.annotate_changes()
    return cookies


@contextmanager
def started_server(graph: Graph, log: Path) -> Iterator[tuple[str, psutil.Process]]:
    with log.open("w") as output, subprocess.Popen(command(graph, "serve", "--port", "0"), stderr=output) as server:
        try:
            while not (address := re.search(r"http://[\d.:]+(?=/)", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield address[0], psutil.Process(server.pid)
        finally:
            server.terminate()


def run(
    graph: Graph, visitors: list[Visitor], feeds: Publishers, server: psutil.Process, record: Record, minutes: float
) -> float:
    """Print each minute's figures as it ends. Returns the seconds taken."""
    home = f"--home-dir={graph.engine.home}"
    java = next(
        process
        for process in psutil.process_iter(["name", "cmdline"])
        if process.info["name"] == "java" and any(part.startswith(home + "/") for part in process.info["cmdline"])
    )
    print(
        "\n| Minute | Requests a second | Errors | Python, MB | JVM, MB | Waiting for annotation |\n|--:"
        + "|--:" * 5
        + "|"
    )
    stopping, started, requests = Event(), time.monotonic(), 0
    with ThreadPoolExecutor(len(visitors)) as threads:
        try:
            visits = [threads.submit(visitor.read, stopping) for visitor in visitors]
            for second in range(CHANGE_SECONDS, round(60 * minutes) + 1, CHANGE_SECONDS):
                feeds.change(CHANGED_FEEDS, NEW_ENTRIES)
                graph.engine.database.run(ALL_DUE, {"urls": feeds.urls})
                time.sleep(max(started + second - time.monotonic(), 0))
                if second % 60 == 0:
                    before, requests = requests, len(record.timings)
                    memory = " | ".join(f"{process.memory_info().rss / 2**20:,.0f}" for process in (server, java))
                    waiting = graph.cypher("RETURN COUNT { (:Changed) } AS n")[0]["n"]
                    rate = (requests - before) / 60
                    print(f"| {second // 60} | {rate:.1f} | {len(record.errors)} | {memory} | {waiting} |", flush=True)
        finally:
            stopping.set()
    for visit in visits:
        visit.result()
    return time.monotonic() - started


def report(graph: Graph, users: list[str], record: Record, seconds: float, logged: list[str]) -> None:
    heading(f"{READERS} readers among {USERS:,} users")
    for kind in dict.fromkeys(kind for kind, _ in record.timings):
        times = [1000 * taken for name, taken in record.timings if name == kind]
        print(f"| {kind} | {np.median(times):,.0f} | {np.percentile(times, 95):,.0f} | {len(times)} |")
    print(f"\nRequests: {len(record.timings):,}, or {len(record.timings) / seconds:.1f} a second")
    print(f"Errors: {len(record.errors)} in answers, and {len(logged)} lines in the server's log")
    for line, times_seen in Counter([*record.errors, *logged]).most_common(40):
        print(f"    {times_seen} × {line}")
    database = graph.engine.database
    ratings = {(user, item): rating for user, item, rating in database.run(RATINGS, {"users": users})}
    clicks = {(user, item) for user, item in database.run(CLICKS, {"users": users})}
    print(f"Ratings: {len(record.ratings):,} acknowledged, {len(record.ratings.items() & ratings.items()):,} stored")
    print(f"Clicks: {len(record.clicks):,} acknowledged, {len(record.clicks & clicks):,} stored")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data")
    parser.add_argument("--minutes", type=float, default=MINUTES)
    parser.add_argument("--pause", type=float, default=0, help="a reader's mean seconds between two requests")
    main(**vars(parser.parse_args()))
