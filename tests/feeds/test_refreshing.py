import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import repeat

import pytest

from graphrec.errors import DatabaseError
from graphrec.feeds import schedule
from graphrec.feeds.politeness import PER_HOST, HostPauses, politely
from graphrec.jobs import scheduled
from graphrec.model import Report
from graphrec.sources.fetch import Limits, StatusError, fetch

NOW = datetime(2024, 4, 3, tzinfo=UTC)
HALF_HOUR = timedelta(minutes=30)
MONDAY, TUESDAY = "Mon, 01 Apr 2024 00:00:00 GMT", "Tue, 02 Apr 2024 00:00:00 GMT"


def validators(site):
    return site.requests[-1].headers["If-None-Match"], site.requests[-1].headers["If-Modified-Since"]


def test_validators_are_sent_back_as_they_came(graph, site, rss):
    graph.import_feed(site.serve("/feed", rss("Storm"), headers={"ETag": 'W/"1"', "Last-Modified": MONDAY}))
    for etag, modified in [('"2"', MONDAY), ('"2"', TUESDAY)]:
        site.serve("/feed", rss("Storm"), headers={"ETag": etag, "Last-Modified": modified})
        graph.refresh()
        site.serve("/feed", status=304)
        assert graph.refresh() == graph.refresh() == Report()
        assert validators(site) == (etag, modified)


def test_validators_wait_until_the_items_are_stored(graph, site, rss, monkeypatch):
    def refuse(*_):
        raise DatabaseError("The disk is full.")

    graph.import_feed(site.serve("/feed", rss("Storm"), headers={"ETag": '"1"'}))
    site.serve("/feed", rss("Storm", "Flood"), headers={"ETag": '"2"'})
    with monkeypatch.context() as patch:
        patch.setattr("graphrec.store.items.save_rows", refuse)
        assert len(graph.refresh().skipped) == 1
    assert graph.refresh().added == 1
    assert validators(site) == ('"1"', None)


def test_a_failing_feed_shows_its_error_and_the_others_update(graph, reader, site, rss, monkeypatch):
    def dripping(_):
        return (time.sleep(0.05) or byte for byte in repeat(b" "))

    for name in ("broken", "endless", "fine", "gone", "huge"):
        reader.subscribe(site.serve(f"/{name}", rss(title=name)))
    monkeypatch.setattr("graphrec.feeds.subscribing.fetch", partial(fetch, limits=Limits(seconds=2, megabytes=0.01)))
    site.serve("/broken", status=500)
    site.serve("/endless", dripping)
    site.serve("/fine", rss("Storm", title="fine"))
    site.serve("/gone", status=410)
    site.serve("/huge", " " * 20_000)
    report = graph.refresh()
    assert (report.added, len(report.skipped)) == (1, 4)
    broken, endless, fine, gone, huge = reader.feeds.list()
    assert ("500" in broken.error, "finish" in endless.error, "larger" in huge.error) == (True, True, True)
    assert (fine.error, gone.gone, broken.failures) == (None, True, 1)

    for name in ("broken", "endless", "gone", "huge"):
        site.serve(f"/{name}", rss(title=name))
    site.requests.clear()
    assert graph.refresh() == Report()
    assert sorted(request.path for request in site.requests) == ["/broken", "/endless", "/fine", "/huge"]
    reader.subscribe(site.url("/gone"))
    assert [feed.title for feed in reader.feeds.list() if feed.error or feed.gone] == []


def test_each_failure_doubles_the_wait_up_to_a_day():
    waits = [schedule.failed(StatusError("", 500), count, HALF_HOUR, NOW)["due"] - NOW for count in (0, 1, 2, 10_000)]
    assert waits == [HALF_HOUR, 2 * HALF_HOUR, 4 * HALF_HOUR, timedelta(days=1)]


@pytest.mark.parametrize(
    ("header", "hours"),
    [("7200", 2), ("Wed, 03 Apr 2024 05:00:00 GMT", 5), ("9" * 30, 168), ("later", 0.5), ("²", 0.5)],
)
def test_retry_after(header, hours):
    assert schedule.failed(StatusError("", 503, header), 0, HALF_HOUR, NOW)["due"] == NOW + timedelta(hours=hours)


@pytest.mark.parametrize(("gap", "wait"), [(0.1, 0.5), (6, 3), (500, 24)])
def test_the_wait_follows_the_pace_of_the_feed(gap, wait):
    recent = [int(NOW.timestamp() - 3600 * gap * n) for n in range(1, 11)]
    assert schedule.interval(recent, HALF_HOUR, NOW) == timedelta(hours=wait)


def test_a_quiet_feed_is_due_later_than_a_busy_one(graph, reader, site, rss):
    reader.subscribe(site.serve("/busy", rss("Storm", title="busy")))
    reader.subscribe(site.serve("/quiet", rss(f"<title>Fog</title><pubDate>{MONDAY}</pubDate>", title="quiet")))
    busy, quiet = reader.feeds.list()
    assert quiet.due - busy.due > timedelta(hours=23)
    assert quiet.latest == datetime(2024, 4, 1, tzinfo=UTC)
    graph.refresh(due=True)
    assert len(site.requests) == 2


def test_hosts_are_asked_together_but_none_too_much_at_once(graph):
    together, lock, active, most = threading.Barrier(2 * PER_HOST, timeout=30), threading.Lock(), [], []

    def get(host):
        with lock:
            active.append(host)
            most.append(active.count(host))
        together.wait()
        with lock:
            active.remove(host)

    tasks = [(f"https://{host}.example/{n}", host) for host in "ab" for n in range(3 * PER_HOST)]
    outcomes = politely(get, tasks, HostPauses(graph.engine.database))
    assert [outcome.exception() for _, outcome in outcomes] == [None] * len(tasks)
    assert max(most) == PER_HOST


def test_rounds_at_the_same_time_read_each_feed_once(graph, site, rss, make_due):
    for number in range(3):
        graph.import_feed(site.serve(f"/{number}", rss()))
    make_due()
    site.requests.clear()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: graph.refresh(due=True), range(4)))
    assert sorted(request.path for request in site.requests) == ["/0", "/1", "/2"]


def test_a_round_that_was_killed_does_not_hold_up_the_next(graph, site, rss, home):
    graph.import_feed(site.serve("/feed", rss()))
    script = "import sys, graphrec; graphrec.open(sys.argv[1]).refresh()"
    site.serve("/feed", lambda _: process.kill() or "")
    with subprocess.Popen([sys.executable, "-c", script, home]) as process:
        assert process.wait() != 0
    site.serve("/feed", rss("Storm"))
    assert graph.refresh().added == 1


def test_serving_reads_what_is_due(graph, site, rss, titles, make_due):
    graph.import_feed(site.serve("/feed", rss()))
    site.serve("/feed", rss("Storm"))
    make_due()
    with scheduled(graph.engine):
        for _ in range(600):
            if titles(graph):
                break
            time.sleep(0.1)
    assert titles(graph) == ["Storm"]
