from datetime import timedelta

import pytest
from loopback import Loopback


@pytest.fixture
def end_pauses(graph):
    ended = "MATCH (node:_Host|Feed) SET node.until = datetime(), node.retry_after = null"
    return lambda: graph.engine.database.run(ended, {})


@pytest.mark.parametrize(("status", "headers"), [(429, {}), (503, {"Retry-After": "7200"})])
def test_a_pause_holds_for_the_whole_host(graph, reader, site, rss, status, headers):
    for name in ("busy", "other"):
        reader.subscribe(site.serve(f"/{name}", rss(title=name)))
    site.serve("/busy", status=status, headers=headers)
    graph.refresh()
    site.requests.clear()
    assert len(graph.refresh().skipped) == 2
    assert reader.feeds.import_opml(f'<opml><outline xmlUrl="{site.url("/third")}"/>'.encode()).added == 1
    assert site.requests == []
    assert [feed.failures for feed in reader.feeds.list() if feed.title in ("busy", "other")] == [1, 0]


def test_after_a_redirect_the_host_that_answered_is_paused(graph, reader, site, rss, titles):
    with Loopback() as busy:
        reader.subscribe(site.serve("/moved", status=302, headers={"Location": busy.serve("/feed", rss())}))
        reader.subscribe(site.serve("/other", rss()))
        busy.serve("/feed", status=429)
        graph.refresh()
        busy.requests.clear()
        site.serve("/other", rss("Storm"))
        assert len(graph.refresh().skipped) == 1
        assert (busy.requests, titles(reader)) == ([], ["Storm"])


def test_the_feeds_of_a_host_with_a_limit_take_turns(graph, reader, site, rss, titles, end_pauses):
    granted = []

    def limited(request):
        granted.append(request.path)
        return rss(request.path) if granted.index(request.path) < 2 else ("", 429, {"Retry-After": "60"})

    paths = [f"/{number}" for number in range(6)]
    for path in paths:
        reader.subscribe(site.serve(path, rss()))
        site.serve(path, limited)
    site.serve("/0", status=429)  # One that is always refused must not keep the others back.
    for _ in range(7):
        granted.clear()
        graph.refresh()
        end_pauses()
    assert titles(reader) == paths[1:]
    assert len(granted) <= 3


@pytest.mark.parametrize(
    ("headers", "hours"),
    [
        ({"Cache-Control": "public, max-age=21600"}, 6),
        ({"Cache-Control": "max-age=21600", "Age": "7200"}, 4),
        ({"Cache-Control": "max-age=" + "9" * 30}, 24),
        ({"Cache-Control": "max-age=21600, no-cache"}, 0.5),
        ({"Cache-Control": "s-maxage=21600, max-age=5"}, 0.5),
    ],
)
def test_a_feed_is_not_due_while_its_answer_is_fresh(graph, reader, site, rss, headers, hours):
    reader.subscribe(site.serve("/feed", rss("Storm"), headers=headers))
    first = reader.feeds.list()
    site.serve("/feed", status=304, headers={"Age": headers.get("Age", "0")})
    graph.refresh()
    for feed in first + reader.feeds.list():
        assert round((feed.due - feed.checked) / timedelta(hours=1), 1) == hours
