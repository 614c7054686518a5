"""Backups and restores among kills and writers, and a home that is moved. A tiny graph makes them quick."""

import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from faults.mishaps import ROUNDS, dice, kill_graphrec, kill_neo4j, moments_of, processes, run, wait_until

from graphrec.accounts import Accounts
from graphrec.backup import backup, restore
from graphrec.errors import GraphrecError
from graphrec.model import Rating
from graphrec.store import restore as store
from graphrec.store import users

EVERYTHING = """
MATCH (node) WHERE NOT node:Graphrec|_Staged|_Transient
WITH node, coalesce(node.id, node.name, node.uri, node.text) AS key ORDER BY key
RETURN key, size(labels(node)), COUNT { (node)--() }
"""
ITEMS = """
MATCH (user:User {name: $user}) UNWIND range(1, 30) AS number
CREATE (user)-[:RATED {rating: 8.0, at: datetime()}]->(:Item {id: $user + number, title: 'Zorbing', _time: datetime()})
"""
REANNOTATE = """
MATCH (graph:Graphrec {id: 1}) SET graph.items = randomUUID()
WITH graph MATCH (item:Item), (concept:Concept)
FOREACH (old IN [(item)-[old:ABOUT]->() | old] | DELETE old)
CREATE (item)-[:ABOUT {weight: $turn}]->(concept) SET item.turn = $turn
"""
CONSISTENCY = """
RETURN COUNT { (:User {name: 'idle'})-[:RATED {rating: 8.0}]->(:Item) } AS untouched,
  COUNT { MATCH (item:Item) WHERE [(item)-[about:ABOUT]->() | about.weight] = [item.turn] } AS annotated,
  COUNT { MATCH (item:Item) RETURN DISTINCT item.turn } AS moments,
  COUNT { (user)-[:RATED]->()<-[:RATED]-(user) } AS doubled,
  COUNT { ()-[rated:RATED WHERE rated.rating IS NULL OR rated.at IS NULL]->() } AS torn,
  COUNT { MATCH (node) WHERE keys(node) = [] OR labels(node) = [] OR node:_Busy|_Staged } AS strays
"""


@pytest.fixture
def unlocked(tiny):
    """Lets other processes restore, while this one keeps the graph open to look at it."""
    tiny.engine.home_lock.release()
    yield
    tiny.engine.home_lock.acquire()


def everything(graph):
    return [tuple(row) for row in graph.engine.database.run(EVERYTHING, {})]


def empty(graph):
    graph.engine.database.run("MATCH (node) WHERE NOT node:Graphrec|Concept|Ontology|_Transient DETACH DELETE node", {})


def populate(graph, user):
    empty(graph)
    graph.user(user).set_variety(0, 0)
    graph.engine.database.run(ITEMS, {"user": user})
    return everything(graph)


def test_after_a_kill_the_graph_is_the_old_or_the_new_and_the_same_command_ends_the_restore(tiny, unlocked, tmp_path):
    home, file, die = tiny.engine.home, tmp_path / "graph.backup", dice("restore")
    new = populate(tiny, "new")
    backup(tiny.engine, file)
    moments = moments_of("restore", file, "--replace", "--home", home)
    halves = [(0, moments // 2), (moments // 2, moments - 4)]  # Later, it has ended but for saying so.
    for _ in range(ROUNDS):
        for kill, half in [*((kill_graphrec, half) for half in halves), (kill_neo4j, die.choice(halves))]:
            options = die.choice([["--replace"], []])
            old = populate(tiny, "old") if options else empty(tiny) or everything(tiny)
            kill(home, die.randrange(*half), "restore", file, *options)
            assert run("cypher", "RETURN 1", "--home", home) == (0, "")
            assert everything(tiny) in (old, new)
            status, said = run("restore", file, *options, "--home", home)
            assert status == 0 or (kill is kill_neo4j and "already holds data" in said)  # It may have got over it.
            assert everything(tiny) == new
            assert tiny.cypher("MATCH (staged:_Staged) RETURN staged") == []


def test_a_killed_backup_leaves_nothing_once_it_is_run_again(tiny, tmp_path):
    script = "import os, sys, graphrec.backup.files as f\nwith f.private_file(sys.argv[1]): os.kill(os.getpid(), 9)"
    file = tmp_path / "graph.backup"
    assert subprocess.run([sys.executable, "-c", script, file]).returncode == -9
    assert not file.exists()
    assert list(tmp_path.iterdir())
    backup(tiny.engine, file)
    assert list(tmp_path.iterdir()) == [file]


def test_the_next_command_finishes_a_restore_that_was_cut_short(tiny, tmp_path, monkeypatch):
    whole = populate(tiny, "me")
    backup(tiny.engine, file := tmp_path / "graph.backup")

    def interrupted(database):
        database.write("restore/promote", limit=10)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store, "_promote", interrupted)
        restore(tiny.engine, file, replace=True)
    assert everything(tiny) != whole
    assert run("cypher", "RETURN 1", "--home", tiny.engine.home) == (0, "")
    assert everything(tiny) == whole


def test_a_backup_taken_among_writers_restores_to_a_consistent_graph(tiny, tmp_path):
    populate(tiny, "idle")
    database, enough, turns = tiny.engine.database, threading.Event(), Counter()

    def change_ones_mind(user, turn):
        for item in (f"idle{number}" for number in range(1, 6)):
            users.unrate(database, user, item)
            users.rate(database, user, [Rating(user, item, 1 + turn % 10, None)])

    def come_and_go(user, _):
        tiny.user(user).set_variety(0, 0)
        Accounts(tiny.engine).remove(user)

    def reannotate(_, turn):
        """As graphrec does: under the graph's lock, with an item and its annotations changing together."""
        database.run(REANNOTATE, {"turn": turn})

    def keep_on(write):
        while not enough.is_set():
            write(write.__name__, turns[write])
            turns[write] += 1

    writers, files = [change_ones_mind, come_and_go, reannotate], []
    with ThreadPoolExecutor(len(writers)) as threads:
        writing = [threads.submit(keep_on, write) for write in writers]
        try:
            wait_until(lambda: len(turns) == len(writers) or any(each.done() for each in writing))
            for number in range(3 * ROUNDS):
                backup(tiny.engine, file := tmp_path / f"{number}.backup")
                files.append(file)
        finally:
            enough.set()
    assert [each.result() for each in writing] == [None] * len(writers)
    for file in files:
        restore(tiny.engine, file, replace=True)
        assert tuple(database.run(CONSISTENCY, {})[0]) == (30, 30, 1, 0, 0, 0)


def test_a_home_that_is_moved_away_is_named_is_not_made_anew_and_can_be_put_back(tiny):
    home = tiny.engine.home
    tiny.user("me").set_variety(0.5)
    away = home.rename(home.with_name("away"))
    wait_until(lambda: not processes(home))
    for work in (tiny.counts, lambda: tiny.user("me").set_variety(0), tiny.refresh):
        with pytest.raises(GraphrecError, match="was moved or deleted"):
            work()
    assert not home.exists()

    away.rename(home)
    wait_until(tiny.engine.server.address)
    assert tiny.cypher("MATCH (user:User) RETURN user.diversity AS diversity") == [{"diversity": 0.5}]
