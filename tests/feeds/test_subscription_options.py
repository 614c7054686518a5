import json

import pytest

from graphrec.errors import InputError, NotFoundError
from graphrec.model import Report

ARTICLE = "".join(f"<p>The harbour master counted {n} trawlers sheltering behind the breakwater.</p>" for n in range(9))
BODY = "<p>A hurricane is nearing Florida.</p><script>alert(1)</script>"
LINK = "https://a.example/storm"
GOOGLE = {
    "title": "Storm",
    "published": 1357000000,
    "categories": ["user/1/state/com.google/starred"],
    "alternate": [{"href": LINK}],
    "summary": {"content": BODY},
    "origin": {"title": "Herald"},
}
FEEDLY = {**GOOGLE, "categories": [{"label": "News"}], "published": 1357000000000, "actionTimestamp": 1357000090000}
MINIFLUX = {
    "title": "Storm",
    "url": LINK,
    "published_at": "2013-01-01T00:26:40Z",
    "content": BODY,
    "starred": True,
    "feed": {"title": "Herald"},
}


def test_a_sites_address_finds_its_feed(reader, site, rss):
    link = "<LINK type='application/rss+xml' rel=alternate href='{}'>".format
    site.serve("/blog/posts", rss("Storm"))
    reader.subscribe(site.serve("/blog/", f"<!doctype html>{link('/comments')}{link('posts?a=1&amp;b=2')}"))
    with pytest.raises(InputError, match="names no feed"):
        reader.subscribe(site.serve("/", "<html><p>Welcome</p></html>"))
    site.serve("/atom.xml", rss("Flood"))
    reader.subscribe(site.url("/"))
    assert [feed.url for feed in reader.feeds.list()] == [site.url("/atom.xml"), site.url("/blog/posts?a=1&b=2")]


def test_options_are_each_users_own(graph, reader, site, rss):
    other, url = graph.user("other"), site.serve("/feed", rss("Storm"))
    reader.subscribe(url, "News")
    with pytest.raises(NotFoundError):
        other.feeds.pause(url)
    other.subscribe(url)
    reader.feeds.rename(url, "Mine")
    reader.feeds.move(url, "Weather")
    reader.feeds.prioritise(url, 1)
    options = [(feed.title, feed.section, feed.priority) for user in (reader, other) for feed in user.feeds.list()]
    assert options == [("Mine", "Weather", 1), ("Bulletin", None, 0)]
    assert len(reader.recommend(section="Weather")) == 1
    reader.feeds.rename(url, None)
    assert reader.subscriptions()[0].title == "Bulletin"
    with pytest.raises(InputError, match="-1, 0 or 1"):
        reader.feeds.prioritise(url, 2)


def test_a_paused_feed_is_not_fetched(graph, reader, site, rss):
    reader.subscribe(url := site.serve("/feed", rss()))
    site.serve("/feed", rss("Storm"))
    reader.feeds.pause(url)
    assert graph.refresh().added == 0
    reader.feeds.resume(url)
    assert graph.refresh().added == 1


def test_full_text_is_fetched_once_and_outlasts_refreshes(graph, reader, site, rss):
    entry = "<title>Storm {0}</title><link>/{0}</link><description>Read more…</description>".format
    page = f"<html><body><nav>Home</nav><article>{ARTICLE}<script>alert(1)</script></article></body></html>"
    site.serve("/one", page)
    site.serve("/two", status=503)
    reader.subscribe(url := site.serve("/feed", rss(entry("one"))))
    reader.feeds.set_full_text(url)
    (hit,) = reader.search("breakwater")
    assert "<p>The harbour" in hit.item.html and "alert" not in hit.item.html
    site.serve("/feed", rss(entry("one"), entry("two"), entry("missing")))
    assert graph.refresh() == Report(added=2, unchanged=1)
    site.serve("/two", page)
    graph.refresh()
    assert sorted(item.title for item in reader.items(query="breakwater")) == ["Storm one", "Storm two"]
    pages = sorted(request.path for request in site.requests if request.path != "/feed")
    assert pages == ["/missing", "/one", "/two", "/two"]


def test_opml_goes_out_and_in_again(graph, reader, site, rss, tmp_path):
    reader.subscribe(first := site.serve("/a", rss("Storm")) + "?x=1&y=2", 'R&D <"new">')
    reader.subscribe(site.serve("/b", rss("Flood")))
    reader.feeds.rename(first, "Café & co")
    (path := tmp_path / "feeds.opml").write_text(reader.feeds.export_opml(), encoding="utf-8")
    assert graph.import_opml(path, "other") == Report(added=2)
    assert graph.import_opml(path, "other") == Report(unchanged=2)
    assert graph.user("other").subscriptions() == reader.subscriptions()
    assert graph.import_opml(path, public=True) == Report(added=2)


@pytest.mark.parametrize(
    "export",
    [
        [FEEDLY],
        {"items": [GOOGLE, {"title": "Not starred", "categories": []}]},
        {"total": 2, "entries": [MINIFLUX, {"title": "Not starred", "starred": False}]},
    ],
    ids=["feedly", "google", "miniflux"],
)
def test_stars_arrive_saved_liked_and_private(graph, reader, titles, export):
    assert reader.feeds.import_starred(json.dumps(export).encode()) == Report(added=1)
    (item,) = reader.items()
    assert (item.url, item.source, item.published.year) == (LINK, "Herald", 2013)
    assert item.html == "<p>A hurricane is nearing Florida.</p>"
    marks = "MATCH (:User)-[rated:RATED]->(item)<-[:SAVED]-() RETURN rated.rating AS rating"
    assert graph.cypher(marks) == [{"rating": 10}]
    assert titles(graph.user("other")) == []
    reader.rate(item.id, 4)
    assert reader.feeds.import_starred(json.dumps(export).encode()) == Report(unchanged=1)
    assert graph.cypher(marks) == [{"rating": 4}]


def test_old_stars_train_the_profile(graph, reader):
    graph.import_items([{"id": "a", "title": "Bank raises interest rates"}, {"id": "b", "title": "Hurricane season"}])
    stars = [{"title": title, "published": 1357000000} for title in ("Hurricane hits", "Hurricane warning lifted")]
    assert len(reader.feeds.import_starred(json.dumps([*stars, 7]).encode()).skipped) == 1
    first, second = reader.rank(["a", "b"], use={"profile"})
    assert first.item.id == "b" and first.score > second.score


@pytest.mark.parametrize("body", [b"<opml/>", b"{}", b"[]", b'{"entries": [{"title": "A", "starred": false}]}'])
def test_a_file_without_stars_is_refused(reader, body):
    with pytest.raises(InputError, match="starred items"):
        reader.feeds.import_starred(body)
