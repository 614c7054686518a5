"""Each test goes on from where the one before left the deployment."""

import gzip
import html
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import httpx2
import pytest
from loopback import Loopback

from graphrec.accounts import Accounts
from graphrec.accounts.throttle import PER_CLIENT
from graphrec.backup import restore
from graphrec.errors import SetupError
from graphrec.jobs.queue import JobQueue
from graphrec.knowledge.bundled import NAME, read_bundled, source_digest
from graphrec.store import rules
from graphrec.store.leases import Leases

RATINGS = "MATCH ()-[rated:RATED]->() RETURN rated.rating AS rating"
PASSWORD = "a long password"


class Browser(httpx2.Client):
    """Cookies ignore ports, so it has one session with all web workers."""

    def __init__(self):
        super().__init__(trust_env=False, timeout=120, follow_redirects=True)

    def submit(self, worker, path, files=None, **fields):
        token = re.search(r'name="csrf_token" value="([^"]+)', self.get(f"{worker}/login").text)[1]
        return self.post(worker + path, data={"csrf_token": token, **fields}, files=files)

    def add_feeds(self, worker, addresses):
        outlines = "".join(f'<outline xmlUrl="{address}"/>' for address in addresses)
        return self.submit(worker, "/feeds/opml", files={"opml": f"<opml><body>{outlines}</body></opml>".encode()})


def feed(name, *titles):
    entries = "".join(f"<item><guid>{name}{n}</guid><title>{title}</title></item>" for n, title in enumerate(titles))
    return f'<rss version="2.0"><channel><title>{name}</title>{entries}</channel></rss>'


@pytest.fixture(scope="module")
def processes(deployment):
    """Two web workers, started at once on an empty database."""
    return [
        deployment.start("graphrec", "serve", "--no-jobs", "--port", "0"),
        deployment.start("waitress", "--listen=127.0.0.1:0", "graphrec.server.wsgi:application"),
    ]


@pytest.fixture(scope="module")
def web(processes):
    return [process.said(r"http://127\.0\.0\.1:\d+") for process in processes]


@pytest.fixture(scope="module")
def graph(deployment, web):
    return deployment.open()


@pytest.fixture(scope="module")
def browser(processes, web):
    with Browser() as browser:
        link = processes[0].said(r"/setup/\w+")
        assert browser.submit(web[1], link, name="reader", password=PASSWORD, again=PASSWORD).url.path == "/welcome"
        yield browser


@pytest.fixture(scope="module")
def publisher():
    with Loopback() as site:
        yield site


@pytest.fixture(scope="module")
def workers(deployment):
    """They are started only when a test first needs them."""
    return cache(lambda: [deployment.start("graphrec", "worker") for _ in range(2)])


def test_workers_that_start_at_once_set_the_graph_up_once(graph):
    bundled = read_bundled()
    assert graph.counts()["concepts"] == len(bundled.concepts)
    assert graph.cypher("MATCH (a)-[r:BROADER]->(b) WITH a, b, count(r) AS n WHERE n > 1 RETURN n") == []


def test_one_login_serves_on_every_worker_and_each_sees_the_others_writes(graph, web, browser):
    graph.import_items({"id": f"s{n}", "title": f"Hurricane report {n} from port {n}"} for n in range(3))
    for rating, (one, other) in enumerate([web, web[::-1]], 7):
        assert browser.submit(one, "/item/rate", id="s1", rating=rating).status_code == 200
        withdrawn = browser.submit(other, "/item/rate", id="s1", rating="").text
        assert graph.cypher(RATINGS) == []
        browser.submit(one, re.search(r"/undo\?token=[\w-]+", withdrawn)[0])
        assert graph.cypher(RATINGS) == [{"rating": rating}]
        graph.user("reader").unrate("s1")


def test_a_request_takes_the_bookmark_of_anothers_write(deployment, graph):
    other = deployment.open().engine.database
    bookmarks = other.driver.execute_query_bookmark_manager
    before = set(bookmarks.get_bookmarks())
    graph.user("writer").follow("tennis")
    assert set(bookmarks.get_bookmarks()) == before
    other.synchronise()
    assert set(bookmarks.get_bookmarks()).isdisjoint(before)


def test_guesses_at_a_password_are_counted_across_workers(graph, web):
    Accounts(graph.engine).create("other", PASSWORD)
    with Browser() as stranger:
        for attempt in range(PER_CLIENT):
            assert "Wrong name" in stranger.submit(web[attempt % 2], "/login", name="other", password="wrong").text
        assert "Too many" in stranger.submit(web[0], "/login", name="other", password=PASSWORD).text


def test_a_worker_with_other_keys_says_so_and_does_not_start(deployment, web):
    stray = deployment.start("graphrec", "worker", keys=False)
    assert stray.wait() == 1
    assert re.fullmatch(r".*other keys\. Copy session\.key and feeds\.key.*\n", stray.log.read_text())


def test_a_lease_is_held_by_one_home_at_a_time_for_as_long_as_it_is_needed(deployment, graph, eventually):
    ours, theirs = deployment.open(lease_seconds=5).engine.leases, graph.engine.leases
    until = "MATCH (lease:_Lease {name: 'task'}) RETURN lease.until AS until"
    with ours.hold("task"):
        first = graph.cypher(until)[0]["until"]
        eventually(lambda: graph.cypher(until)[0]["until"] > first)
        with theirs.hold_if_free("task") as held:
            assert not held
    with theirs.hold_if_free("task") as held:
        assert held


def test_homes_that_compete_for_a_lease_never_hold_it_together(graph, tmp_path):
    holders = []

    def compete(home):
        (tmp_path / home).mkdir()
        leases = Leases(graph.engine.database, tmp_path / home, 60)
        for _ in range(5):
            with leases.hold("contested"):
                holders.append(home)
                graph.engine.database.synchronise()
                assert holders == [home]
                holders.clear()

    with ThreadPoolExecutor() as threads:
        list(threads.map(compete, "abcd"))


def test_a_job_that_two_workers_see_is_done_by_one(deployment, graph, monkeypatch):
    done, name = [], "fetching articles of a feed"  # as every version names it
    monkeypatch.setattr("graphrec.jobs.handlers.fetch_articles", lambda feeds, url: done.append(url))
    graph.engine.leases.ask(name)
    engines, seen = [deployment.open().engine for _ in range(2)], []
    for engine in engines:
        monkeypatch.setattr(engine.background, "submit", lambda job, work, _: job.lease == name and seen.append(work))
        JobQueue(engine, working=True).poll()
    for work in seen:
        work()
    assert (len(seen), done) == (2, ["a feed"])


def test_what_a_web_worker_queues_is_done_by_the_background_workers_once(
    graph, web, browser, publisher, workers, eventually
):
    sports = ["Tennis champion wins at Wimbledon", "Tennis star reaches the final", "Young tennis player turns pro"]
    money = ["Inflation rises again", "Central bank fights inflation", "Inflation hits food prices"]
    addresses = [publisher.serve(f"/{n}.xml", feed(f"feed{n}", title)) for n, title in enumerate(sports + money)]
    browser.add_feeds(web[0], addresses)
    eventually(lambda: "Adding feeds: 0 of 6" in browser.get(f"{web[1]}/pulse").text)
    assert publisher.requests == []

    workers()
    eventually(
        lambda: len(graph.user("reader").feeds.list()) == 6 and not graph.engine.leases.unfinished().keys() - {"keys"}
    )
    assert sorted(request.path for request in publisher.requests) == [f"/{n}.xml" for n in range(6)]
    items = {item.title: item.id for item in graph.user("reader").items() if item.title in sports + money}
    assert {item.title for item in graph.user("reader").items(about="tennis")} == set(sports)

    for title, id in items.items():
        browser.submit(web[0], "/item/rate", id=id, rating=9 if title in sports else 1, next="/account")
    browser.get(web[1]).raise_for_status()
    eventually(lambda: rules.stored(graph.engine.database, "reader").examples == 6)


def test_the_model_of_all_readers_is_fitted_by_a_background_worker_and_used_by_a_web_worker(
    graph, web, browser, eventually
):
    graph.import_items({"id": f"film{n}", "title": f"Review of film {n}"} for n in range(50))
    graph.import_ratings(
        {"user": f"critic{critic}", "item": f"film{n}", "rating": 9 if n % 2 else 2}
        for critic in range(5)
        for n in range(50)
    )
    eventually(lambda: "Readers tend to like this" in browser.get(f"{web[1]}/search?q=film").text)


def test_each_home_keeps_its_sketches_up_with_the_others_writes(deployment, graph):
    def found():
        return {hit.item.id for hit in elsewhere.search("natural disasters")} & {"wave", "lava"}

    elsewhere = deployment.open().user("newcomer")
    graph.import_items([{"id": "wave", "title": "Tsunami hits the coast"}])
    assert found() == {"wave"}
    graph.import_items([{"id": "wave", "title": "Opera house reopens"}, {"id": "lava", "title": "Volcano erupts"}])
    assert found() == {"lava"}


def test_what_one_web_worker_did_another_undoes(web, browser):
    marked = browser.submit(web[0], "/inbox/read").text
    undo = html.unescape(re.search(r"/undo\?token=[\w-]+", marked)[0])
    assert "Undone." in browser.submit(web[1], undo).text


def test_the_job_of_a_killed_worker_passes_to_another(deployment, graph, web, browser, publisher, workers, eventually):
    asked, answering = threading.Event(), threading.Event()

    def slowly(_):
        asked.set()
        answering.wait()
        return feed("slow", "Earthquake shakes Chile")

    for worker in workers():
        worker.said("is working")
        worker.terminate()
        assert worker.wait() == 0
    doomed = deployment.start("graphrec", "worker", GRAPHREC_LEASE_SECONDS="3")
    browser.add_feeds(web[0], [publisher.serve("/slow.xml", slowly)])
    eventually(asked.is_set)
    doomed.kill()
    workers().append(deployment.start("graphrec", "serve", "--port", "0"))
    answering.set()
    eventually(lambda: list(graph.user("reader").items(about="earthquakes")))
    assert len(graph.user("reader").feeds.list()) == 7


def test_all_stop_cleanly(processes, workers):
    for process in (processes[0], workers()[-1]):
        process.terminate()
        assert process.wait() == 0
    for process in (*processes, *workers()):
        assert "Traceback" not in process.log.read_text()


def test_a_restore_is_refused_until_the_last_worker_has_stopped(graph, processes, tmp_path):
    lines = [
        {"format": "graphrec backup", "version": 1, "id": "1", "created": "", "schema": 1, "ontology": ""},
        [["a", ["Ontology"]], {"name": NAME, "origin": "bundled", "digest": source_digest()}],
        [["b", ["User"]], {"name": "restored"}],
        {"entities": 2},
    ]
    file = tmp_path / "graph.backup"
    file.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode()))
    with pytest.raises(SetupError, match=r"in use by .*\(process \d+\) on "):
        restore(graph.engine, file, replace=True)
    assert graph.user("reader").feeds.list()

    processes[1].kill()
    processes[1].wait()
    graph.engine.database.run("MATCH (lease:_Lease) SET lease.until = datetime()", {})  # in place of waiting
    restore(graph.engine, file, replace=True)
    assert graph.cypher("MATCH (user:User) RETURN user.name AS name") == [{"name": "restored"}]
