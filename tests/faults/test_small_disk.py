"""One home on a small disk, from its first start on. A start takes seconds, so the tests share what the first makes."""

import gzip
import json
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.server import HTTPServer
from socketserver import BaseRequestHandler

import neo4j
import psutil
import pytest
from faults.browsing import serve_command, visiting
from faults.disks import Disk
from faults.mishaps import GRAPHREC, ROUNDS, dice, has_ended, is_one_line, jvm, processes, wait_until

from graphrec.backup import archive

MEGABYTES = 100
ITEMS = [{"id": str(number), "title": f"Hurricane nears Florida on day {number}"} for number in range(20)]


class Home:
    def __init__(self, disk):
        self.disk, self.path = disk, disk.path / "home"
        self.server = disk.seen(self.path / "neo4j")

    def start(self, *arguments, **options):
        return self.disk.start(*GRAPHREC, *arguments, "--home", self.path, **options)

    def run(self, *arguments):
        return self.disk.run(*GRAPHREC, *arguments, "--home", self.path)

    def ask(self, query):
        address = f"bolt://127.0.0.1:{(self.server / 'port').read_text()}"
        with neo4j.GraphDatabase.driver(address, auth=("neo4j", (self.server / "password").read_text())) as driver:
            return [tuple(row) for row in driver.execute_query(query).records]

    def kill_supervisor(self):
        """With the shell that would clear up after it."""
        supervisor = jvm(self.path).parent()
        supervisor.parent().kill()
        supervisor.kill()


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    with Disk(tmp_path_factory.mktemp("faults") / "disk", MEGABYTES) as disk:
        home = Home(disk)
        yield home
        assert home.run("stop")[0] == 0
        wait_until(lambda: not processes(home.path))


@pytest.fixture(scope="module")
def browser(small, tmp_path_factory):
    """A client of `serve` in that home, which holds the ITEMS."""
    log = tmp_path_factory.mktemp("serve") / "log"
    with log.open("w") as file, visiting(small.disk.start(*serve_command(small.path), stderr=file), log) as client:
        small.start("user", "add", "me", "--admin", stdin=subprocess.PIPE).communicate("a long password\n")
        token = json.loads(small.start("token", "add", "faults", "--user", "me", "--json").communicate()[0])["secret"]
        client.headers["Authorization"] = f"Bearer {token}"
        assert client.post("/api/v1/imports/items", json={"rows": ITEMS}).is_success
        yield client


def is_refused(outcome, cause):
    status, said = outcome
    return status == 1 and is_one_line(said) and cause in said


def rate(browser, item, rating):
    return browser.put("/api/v1/ratings", json={"item_id": item, "rating": rating})


def answers(browser):
    return [browser.get(path) for path in ("/healthz", "/login", "/api/v1/me")]


def await_recovery(browser):
    wait_until(lambda: all(answer.status_code == 200 for answer in answers(browser)))


def test_a_new_home_gets_over_a_full_disk_and_kills_and_serves_two_commands_at_once(small):
    small.disk.fill()
    assert is_refused(small.run("cypher", "RETURN 1"), "Free some space")
    small.disk.free()

    die, data = dice("first start"), small.server / "data"
    stages = [lambda: jvm(small.path), lambda: (data / "databases" / die.choice(["system", "neo4j"])).exists()]
    for stage in stages * ROUNDS:  # The password is being set; the store is being made.
        command = small.start("cypher", "RETURN 1")
        wait_until(lambda: jvm(small.path) and not (data / "databases").exists())
        wait_until(stage)
        time.sleep(die.uniform(0, 0.3))
        victim = wait_until(lambda: jvm(small.path))
        with suppress(psutil.NoSuchProcess):  # The first JVM is short-lived.
            die.choice([command, victim, victim.parent()]).kill()
        said = command.communicate()[1]
        assert not said or is_one_line(said), said
        wait_until(lambda: not processes(small.path))
        if not (data / "first-start").exists():
            break

    lingering = os.environ | {"GRAPHREC_LINGER_SECONDS": "600"}
    commands = [small.start("variety", "--diversity", "0.5", "--user", "me", env=lingering) for _ in range(2)]
    assert [(command.communicate()[1], command.returncode) for command in commands] == [("", 0)] * 2
    once = "RETURN COUNT { (:User) }, COUNT { (:Graphrec) }, COUNT { (:Concept {label: 'Florida'}) }"
    assert small.ask(once) == [(1, 1, 1)]


def test_serve_says_that_neo4j_is_gone_and_carries_on_with_every_acknowledged_rating(small, browser):
    die = dice("outage")
    for turn in range(ROUNDS):
        rating, acknowledged, enough = 1 + turn % 10, [], threading.Semaphore(0)
        port = int((small.server / "port").read_text())

        def rate_all(rating=rating, acknowledged=acknowledged, enough=enough):
            for item in ITEMS:
                if (answer := rate(browser, item["id"], rating)).is_success:
                    acknowledged.append(item["id"])
                else:
                    assert answer.status_code == 503
                enough.release()

        with ThreadPoolExecutor(1) as thread, ExitStack() as meanwhile:
            rater, doomed = thread.submit(rate_all), jvm(small.path)
            for _ in range(die.randrange(1, len(ITEMS) // 2)):
                enough.acquire()
            small.ask(f"CREATE (:Item:Changed {{id: 'waits {turn}', title: 'Earthquake shakes Chile'}})")
            doomed.kill() if turn % 2 else small.kill_supervisor()
            wait_until(lambda doomed=doomed: has_ended(doomed))
            if not turn % 2:  # Another program takes the port.
                squatter = meanwhile.enter_context(HTTPServer(("127.0.0.1", port), BaseRequestHandler))
                threading.Thread(target=squatter.serve_forever, args=[0.01]).start()
                meanwhile.callback(squatter.shutdown)
            for answer in answers(browser):
                assert (answer.status_code, "Neo4j is not answering" in answer.text) == (503, True)
                assert answer.headers["Retry-After"]

            # No request is needed to bring back the server, or the jobs.
            rater.result()
            wait_until(lambda: has_caught_up(small))
        await_recovery(browser)
        stored = dict(small.ask("MATCH (:User)-[rated:RATED]->(item) RETURN item.id, rated.rating"))
        assert {stored[item] for item in acknowledged} == {rating}
        assert small.ask(f"MATCH (:Item {{id: 'waits {turn}'}})-[:ABOUT]->({{label: 'Chile'}}) RETURN 1") == [(1,)]


def has_caught_up(home):
    with suppress(neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError):
        return (home.server / "ready").exists() and not home.ask("MATCH (waiting:Changed) RETURN 1")
    return False


def test_a_full_disk_is_named_loses_nothing_and_is_got_over_when_there_is_room(small, browser, tmp_path):
    assert rate(browser, "0", 9).is_success
    small.disk.fill()
    wordy = [{"id": "wordy", "title": "A long read", "content": "More and more words. " * 5000}]
    refused = browser.post("/api/v1/imports/items", json={"rows": wordy})
    assert (refused.status_code, "disk is full" in refused.text) == (503, True)
    assert {(answer.status_code, "disk is full" in answer.text) for answer in answers(browser)} == {(503, True)}
    wait_until(lambda: not processes(small.path))
    assert is_refused(small.run("rate", "1", "9", "--user", "me"), "is full. Free some space")

    small.disk.free()
    await_recovery(browser)
    assert small.ask("MATCH (:User)-[rated:RATED]->(:Item {id: '0'}) RETURN rated.rating") == [(9,)]
    assert rate(browser, "1", 9).is_success


def test_a_backup_to_a_full_disk_keeps_the_earlier_one(small, browser, tmp_path):
    shelf = tmp_path / "shelf"
    shelf.mkdir()
    assert small.disk.run("mount", "-t", "tmpfs", "-o", "size=64k", "shelf", shelf) == (0, "")
    earlier = small.disk.seen(shelf / "graph.backup")
    earlier.write_bytes(content := gzip.compress(archive.SIGNATURE))
    assert is_refused(small.run("backup", shelf / "graph.backup"), "No space left on device. Free some space")
    assert (list(earlier.parent.iterdir()), earlier.read_bytes()) == ([earlier], content)
    assert rate(browser, "2", 9).is_success


def test_a_read_only_home_a_taken_port_and_a_wrong_password_are_one_line_each(small, browser, tmp_path):
    small.disk.show_read_only(small.path, frozen := tmp_path / "frozen")
    outcome = small.disk.run(*GRAPHREC, "cypher", "RETURN 1", "--home", frozen)
    assert is_refused(outcome, "Read-only file system. Choose a home")

    assert is_refused(small.run("serve", "--port", browser.base_url.port), "Choose another --port")

    password = (file := small.server / "password").read_text()
    try:
        file.write_text("wrong")
        assert is_refused(small.run("cypher", "RETURN 1"), f"refuses the password in {small.path}")
    finally:
        file.write_text(password)
    await_recovery(browser)
