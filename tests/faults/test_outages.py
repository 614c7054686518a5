"""Neo4j is paused, or runs away with a query, under a running program."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pytest
from faults.mishaps import jvm, wait_until

from graphrec.accounts import Accounts, Tokens
from graphrec.errors import QueryError
from graphrec.public import health
from graphrec.runtime import probe
from graphrec.runtime.folder import ServerFolder
from graphrec.server import create_app
from graphrec.store.explorer import explore

PATIENCE = 60  # seconds, after which a request is taken to hang


@contextmanager
def paused(home):
    (server := jvm(home)).suspend()
    try:
        wait_until(lambda: server.status() == psutil.STATUS_STOPPED)
        yield
    finally:
        server.resume()


@contextmanager
def watched(home, monkeypatch):
    monkeypatch.setattr(probe, "PAUSE", 0.05)
    monkeypatch.setattr(probe, "HANG_LIMIT", 0.5)
    with probe.Probe(ServerFolder(home / "neo4j")) as watcher:
        assert watcher.health() is probe.Health.WELL
        watcher.watch()
        yield watcher


def test_while_neo4j_is_paused_requests_answer_503_and_change_nothing(graph, home, monkeypatch):
    Accounts(graph.engine).create("me", "a long password")
    headers = {"Authorization": f"Bearer {Tokens(graph.engine).create('me', 'faults')[1]}"}
    graph.import_items([{"id": "a", "title": "Hurricane nears Florida"}])
    app, begun, go_on = create_app(graph), threading.Event(), threading.Event()

    @app.get("/slow")
    def slow():
        begun.set()
        go_on.wait()
        return graph.counts()

    slow.without_login = True

    def ask(path, **options):
        return app.test_client().open(path, headers=headers, **options).status_code

    with ThreadPoolExecutor() as threads:
        under_way = threads.submit(ask, "/slow")
        assert begun.wait(PATIENCE)
        with paused(home), monkeypatch.context() as patch:
            patch.setattr(health, "ANSWER_SECONDS", 0.3)
            go_on.set()
            asked = [threads.submit(ask, path) for path in ("/healthz", "/login", "/api/v1/me")]
            asked.append(threads.submit(ask, "/api/v1/ratings", method="PUT", json={"item_id": "a", "rating": 9}))
            assert [answer.result(PATIENCE) for answer in (under_way, *asked)] == [503] * 5
    wait_until(lambda: ask("/healthz") == 200)
    assert graph.cypher("MATCH ()-[rated:RATED]->() RETURN rated") == []


def test_a_server_that_hangs_is_taken_for_failed(graph, home, monkeypatch):
    with watched(home, monkeypatch) as watcher:
        with paused(home):
            wait_until(watcher.has_failed)
        wait_until(lambda: not watcher.has_failed())


def test_so_is_one_that_goes_on_with_an_explorers_query_past_its_time(graph, home, monkeypatch):
    runaway = "WITH range(1, $n) AS all RETURN reduce(n = 0, a IN all | reduce(m = n, b IN all | m + b % a)) AS sum"
    assert graph.cypher(runaway, n=2) == [{"sum": 1}]  # Now it is planned.
    with watched(home, monkeypatch) as watcher:
        with pytest.raises(QueryError, match="cypher_seconds"):
            explore(graph.engine.database, replace(graph.settings, cypher_seconds=0.5), runaway, {"n": 8000})
        wait_until(watcher.has_failed)
    wait_until(lambda: not graph.engine.database.read("explorer/running"))
