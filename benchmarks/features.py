"""Times stories, the briefing, expressions, alerts and pictures through each interface that has them."""

import os
import threading
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from benchmarks.stage import Stage, command, run, served
from benchmarks.timing import heading, timed
from graphrec.graph import Graph
from graphrec.public.pictures import Pictures
from graphrec.server import create_app
from graphrec.user import User

EXPRESSIONS = ["{} OR {}", "{} -{}", "title:{} OR {} after:7d", "about:sport -{} -{}"]
PICTURES = {"20 kB": 20_000, "2 MB": 2_000_000}
NEW_ITEMS = 10  # that an alert finds
STORIES = """
MATCH (story:Story)<-[:REPORTS]-(item)
WITH story, collect(item.id) AS ids
RETURN ids[0] AS id ORDER BY size(ids) DESC LIMIT 12
"""


def main(graph: Graph, stage: Stage) -> None:
    heading(f"Features, with {(size := graph.counts()['items']):,} items")
    reader = stage.seasoned(graph, f"features{size}")
    stories = [row["id"] for row in graph.cypher(STORIES)]
    expressions = [form.format(*stage.queries(2)) for form in EXPRESSIONS * 3]
    with receiver() as site, served(graph, reader.name, GRAPHREC_ALLOWED_HOSTS="127.0.0.1") as client:

        def each_way(name: str, inputs: list[str], call: Callable[[str], object], words: list[str], path: str) -> None:
            timed(f"{name}: Python", call, inputs)
            commands = [command(graph, *words, *filter(None, [one]), "--user", reader.name) for one in inputs[:3]]
            timed(f"{name}: command line", run, commands)
            timed(f"{name}: HTTP", client.get, [path + quote(one) for one in inputs])

        each_way("A story", stories, reader.stories.get, ["story", "show"], "/story?id=")
        each_way("The briefing", [""] * 6, lambda _: reader.briefing(), ["briefing"], "/briefing")
        each_way("An expression", expressions, reader.search, ["search"], "/search?q=")
        previews = [f"/preview?field=alert&q={quote(one)}" for one in expressions]
        timed("An alert's preview: Python", reader.alerts.preview, expressions)
        timed("An alert's preview: HTTP", client.get, previews)
        time_pictures(graph, site, client.get)
    with receiver() as site:
        time_alerts(graph, stage, reader, site)


def time_pictures(graph: Graph, site: str, get: Callable[[str], object]) -> None:
    pictures = Pictures(graph.home, replace(graph.settings, allowed_hosts="127.0.0.1"))
    sign = partial(create_app(graph).extensions["graphrec"].signature, "picture")
    for name, size in PICTURES.items():
        urls = [f"http://{site}/{size}/{number}" for number in range(20)]
        encoded = [urlsafe_b64encode(url.encode()).decode().rstrip("=") for url in urls[10:]]
        for when in ("fetched", "cached"):
            timed(f"A picture of {name}, {when}: Python", pictures.get, urls[:10])
            timed(f"A picture of {name}, {when}: HTTP", get, [f"/picture/{sign(one)}/{one}" for one in encoded])


def time_alerts(graph: Graph, stage: Stage, reader: User, site: str) -> None:
    reader.alerts.add_target("hook", f"json://{site}/")
    reader.alerts.add(word := stage.queries(1)[0])

    def publish() -> None:
        titles = (" ".join([word, *stage.rng.sample(stage.words, 6)]) for _ in range(NEW_ITEMS))
        graph.import_items({"id": title, "title": title, "published": datetime.now(UTC)} for title in titles)

    sending = command(graph, "alert", "send", "--user", reader.name)
    timed(f"Sending an alert for {NEW_ITEMS} new items: Python", lambda _: reader.alerts.send(), range(2), publish)
    timed("The same: command line", run, [sending], publish)
    timed("With nothing new: Python", lambda _: reader.alerts.send(), range(5))
    reader.alerts.remove_target("hook")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self._answer(b"\xff\xd8\xff\xe0" + os.urandom(int(self.path.split("/")[1])))

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self._answer(b"")

    def _answer(self, body: bytes) -> None:
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def receiver() -> Iterator[str]:
    """The host and port of a server that takes any alert, and gives a picture of the size that a path starts with."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
