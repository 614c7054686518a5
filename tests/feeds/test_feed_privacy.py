import logging
from base64 import b64decode

import pytest

from graphrec.backup import export_profile
from graphrec.errors import FetchError, GraphrecError, NotFoundError
from graphrec.feeds.subscribing import Feeds

PAGE = '<html><link rel="alternate" type="application/rss+xml" href="{}"></html>'


def by_name(url):
    """The same server under a name that the settings do not allow."""
    return url.replace("127.0.0.1", "localhost")


def test_only_subscribers_see_a_feeds_items(graph, reader, site, rss, titles):
    stories = [
        "After the storm, chief executive Marta Quenby said that the rescue had cost millions.",
        "Farmers met Marta Quenby on Tuesday, and she promised them cheaper seed.",
        "A new library was opened by Marta Quenby, who grew up two streets away.",
        "Critics say Marta Quenby has ignored the railway's debts for years.",
    ]
    reader.subscribe(site.serve("/feed", rss(*map("<description>{}</description>".format, stories))), "Secrets")
    graph.import_items([{"id": "open", "title": "Storm closes the harbour"}])
    other, private = graph.user("other"), reader.search("rescue")[0].item.id
    assert [hit.item.id for hit in other.search("storm")] == [hit.item.id for hit in other.recommend()] == ["open"]
    assert titles(other) == titles(graph) == ["Storm closes the harbour"]
    assert (reader.sections(), other.sections()) == (["Secrets"], [])
    found = [[concept.label for concept in viewer.find_concepts("Marta Quenby")] for viewer in (reader, other, graph)]
    assert ["Marta Quenby" in labels for labels in found] == [True, False, False]
    for use in (other.item, lambda item: other.rank([item]), lambda item: other.record(item, "click")):
        with pytest.raises(NotFoundError):
            use(private)
    reader.unsubscribe(site.url("/feed"))
    assert [hit.item.id for hit in reader.search("storm")] == ["open"]
    graph.import_feed(site.url("/feed"))
    assert other.item(private).id == private


def test_private_items_do_not_crowd_out_public_matches(graph, reader):
    graph.import_items([{"id": "open", "title": "Harbour report", "summary": "Boats stay in as a squall passes."}])
    graph.engine.database.run(
        """MATCH (graph:Graphrec) SET graph.items = randomUUID()
        CREATE (:User {name: 'other'})-[:SUBSCRIBES]->(feed:Feed {url: 'urn:crowd'})
        WITH feed UNWIND range(1, 3000) AS n
        CREATE (:Item:Private {id: toString(n), _title: 'squall', _time: datetime()})-[:FROM]->(feed)""",
        {},
    )
    assert [hit.item.id for hit in reader.search("squall")] == [hit.item.id for hit in reader.recommend()] == ["open"]


@pytest.fixture
def members(site, rss):
    """A feed that greets each login by name. Gives its address for a name."""

    def answer(request):
        name, _, password = b64decode(request.headers.get("Authorization", "")[6:]).decode().partition(":")
        if not name:
            return rss("For anyone")
        return rss(f"For {name}") if password == "s3cr@t" else ("", 401, {})

    return lambda name: site.serve("/feed", answer).replace("//", f"//{name}:s3cr%40t@")


def test_logins_at_one_address_never_share_entries(graph, site, members, titles):
    ann, bob, eve = map(graph.user, ("ann", "bob", "eve"))
    ann.subscribe(members("ann"))
    bob.subscribe(members("bob"))
    eve.subscribe(ann.feeds.list()[0].url)
    assert graph.refresh().skipped == []
    assert [titles(user) for user in (ann, bob, eve)] == [["For ann"], ["For bob"], ["For anyone"]]


def test_a_password_is_never_stored_shown_or_logged(graph, reader, site, members, home, caplog):
    caplog.set_level(logging.DEBUG)
    reader.subscribe(url := members("ann"))
    site.serve("/feed", status=500)
    shown = [graph.refresh(), reader.feeds.list(), reader.feeds.export_opml()]
    shown.append(graph.cypher("MATCH (feed:Feed)-[edge]-(node) RETURN [each IN [feed, edge, node] | properties(each)]"))
    reader.feeds.remove(url)
    for call in (reader.subscribe, reader.feeds.remove):
        for address in (url, url.removeprefix("http://")):
            with pytest.raises(GraphrecError) as raised:
                call(address)
            shown.append(raised.value)
    assert "s3cr" not in f"{shown}{caplog.text}"
    assert (home / "feeds.key").stat().st_mode & 0o777 == 0o600
    assert graph.cypher("MATCH (feed:Feed) RETURN feed._login AS login") == [{"login": None}]


def test_with_another_key_the_login_is_asked_for_again(graph, reader, members, titles, monkeypatch, tmp_path):
    reader.subscribe(members("ann"))
    monkeypatch.setattr(graph.engine, "feeds", Feeds(graph.engine.database, graph.settings, tmp_path))
    assert "subscribe with the login again" in graph.refresh().skipped[0].reason
    reader.subscribe(members("ann"))
    assert (graph.refresh().skipped, titles(reader)) == ([], ["For ann"])


def test_a_login_does_not_follow_a_feed_to_another_host(graph, reader, site, rss, members, configure):
    configure(allowed_hosts="127.0.0.1 localhost")
    reader.subscribe(members("ann"))
    site.serve("/feed", status=301, headers={"Location": by_name(site.serve("/moved", rss()))})
    graph.refresh()
    graph.refresh()
    assert [request.headers["Authorization"] for request in site.requests if request.path == "/moved"] == [None, None]


def test_an_administrators_address_opens_nothing_to_others(graph, reader, site, rss, titles, configure):
    configure(allowed_hosts="")
    admin, url = graph.user("admin"), site.serve("/feed", rss("<title>Memo</title><link>/memo</link>"))
    admin.subscribe(url)
    site.requests.clear()
    for address in (url, site.url("/other")):
        with pytest.raises(FetchError, match="private"):
            reader.subscribe(address, trusted=False)
    admin.feeds.set_full_text(url)
    assert (site.requests, titles(reader)) == ([], [])
    assert graph.refresh().skipped == []
    assert [request.path for request in site.requests] == ["/feed"]


@pytest.mark.parametrize("order", ["before", "after"])
def test_a_listed_feed_does_not_open_an_administrators(graph, reader, site, rss, titles, configure, order):
    configure(allowed_hosts="")
    admin, url = graph.user("admin"), site.serve("/feed", rss("Memo"))
    steps = [
        lambda: reader.feeds.import_opml(f'<opml><outline xmlUrl="{url}"/>'.encode()),
        lambda: admin.subscribe(url),
    ]
    for step in steps if order == "before" else reversed(steps):
        step()
    reader.feeds.rename(url, None)
    for answer in ((rss("Memo", "Minutes"), 200), ("", 500)):
        site.serve("/feed", *answer)
        graph.refresh()
        (feed,) = reader.feeds.list()
        assert (titles(reader), feed.title, feed.items, feed.latest, "private" in feed.error) == (
            [],
            url,
            0,
            None,
            True,
        )
    assert titles(admin) == ["Memo", "Minutes"]
    assert [(feed.title, feed.unread) for feed in reader.inbox.feeds()] == [(url, 0)]
    reader.mute(url)
    reader.unsubscribe(url)
    assert "Bulletin" not in f"{reader.mutes.list()}{export_profile(graph.engine, 'reader')}"


def test_pages_and_redirects_cannot_lead_to_another_private_host(graph, site, rss):
    inner = by_name(site.serve("/inner", rss("Memo")))
    graph.import_feed(site.serve("/feed", rss()))
    site.serve("/feed", status=301, headers={"Location": inner})
    assert "private" in graph.refresh().skipped[0].reason
    with pytest.raises(FetchError, match="private"):
        graph.import_feed(site.serve("/", PAGE.format(inner)))
    assert "/inner" not in [request.path for request in site.requests]


def test_only_an_administrator_subscribes_to_a_file(reader, rss, tmp_path):
    (path := tmp_path / "feed.xml").write_text(rss("Memo"))
    for source in (path, path.as_uri()):
        with pytest.raises(FetchError, match="not a web address"):
            reader.subscribe(source, trusted=False)
    assert reader.subscribe(path).added == 1


def test_saved_and_tagged_stories_outlast_the_subscription(graph, reader, site, rss, titles):
    reader.subscribe(url := site.serve("/feed", rss("Saved", "Tagged", "Neither")))
    ids = {item.title: item.id for item in reader.items()}
    reader.inbox.save(ids["Saved"])
    reader.inbox.tag(ids["Tagged"], "later")
    reader.unsubscribe(url)
    assert [hit.item.title for hit in reader.inbox.saved().hits] == ["Saved"]
    assert (titles(reader), titles(graph.user("other"))) == (["Saved", "Tagged"], [])


@pytest.mark.parametrize("by_refresh", [True, False])
def test_a_redirect_hands_private_items_to_nobody(graph, reader, site, rss, titles, by_refresh):
    reader.subscribe(old := site.serve("/feed?token=secret", rss("Private")))
    site.serve("/feed?token=secret", status=301, headers={"Location": (new := site.serve("/feed", rss("Open")))})
    graph.refresh() if by_refresh else reader.subscribe(old)
    graph.user("other").subscribe(new)
    site.serve("/feed?token=secret", status=404)
    site.serve("/feed", rss("Later"))
    assert graph.refresh().skipped == []
    assert (titles(reader), titles(graph.user("other"))) == (["Later", "Open", "Private"], ["Later", "Open"])
    assert reader.subscribe(new).added == 0
    reader.unsubscribe(new)
    assert reader.feeds.list() == []


def test_a_scheme_in_capitals_is_refreshed(graph, reader, site, rss):
    reader.subscribe(site.serve("/feed", rss("Storm")).replace("http", "Http"))
    site.serve("/feed", rss("Flood"))
    assert graph.refresh().added == 1


def test_a_feed_with_and_without_a_login_are_told_apart(reader, site, members):
    with_login, plain = members("ann"), site.url("/feed")
    reader.subscribe(with_login)
    reader.subscribe(plain)
    reader.feeds.rename(plain, "Plain")
    reader.feeds.rename(with_login, "Mine")
    assert [(feed.title, feed.has_login) for feed in reader.feeds.list()] == [("Mine", True), ("Plain", False)]
    assert [hit.item.title for hit in reader.inbox.items(plain).hits] == ["For anyone"]
    reader.unsubscribe(plain)
    assert [feed.title for feed in reader.feeds.list()] == ["Mine"]


def test_a_listed_title_stays_with_its_user(graph, reader, site):
    url, other = site.serve("/feed", status=503), graph.user("other")
    reader.feeds.import_opml(f'<opml><outline text="My doctor" xmlUrl="{url}"/></opml>'.encode())
    other.feeds.import_opml(f'<opml><outline xmlUrl="{url}"/></opml>'.encode())
    assert [user.feeds.list()[0].title for user in (reader, other)] == ["My doctor", url]


def test_the_report_does_not_tell_of_other_subscribers(graph, reader, site, rss):
    url = site.serve("/feed", rss("Storm", "Flood"))
    assert reader.subscribe(url) == graph.user("other").subscribe(url)


def test_a_password_that_looks_like_a_port_is_refused_and_not_shown(reader, site, rss):
    broken = site.serve("/s3cr@example.org/feed", rss("Storm"))
    for call in (reader.subscribe, reader.mute, reader.inbox.items):
        with pytest.raises(GraphrecError) as raised:
            call(broken)
        assert "s3cr" not in str(raised.value)
    assert site.requests == []
    assert reader.subscribe(site.serve("/@name.rss", rss("Storm"))).added == 1
