"""Lists of feeds: who gets them, and what becomes of those that cannot be read."""

import pytest

from graphrec.errors import FetchError, InputError
from graphrec.sources.documents import Document
from graphrec.sources.opml import read_opml


def opml(*urls):
    outlines = "".join(f'<outline text="Feed {number}" xmlUrl="{url}"/>' for number, url in enumerate(urls))
    return f'<opml><outline text="R&D">{outlines}</outline></opml>'.encode()


def sections(outlines):
    return [feed.section for feed in read_opml(Document("file:///list.opml", f"<opml>{outlines}</opml>".encode()))]


def test_folders_that_share_a_name_stay_apart():
    def folder(name, inside='<outline xmlUrl="https://example.org/feed"/>'):
        return f'<outline text="{name}">{inside}</outline>'

    listed = folder("Work", folder("News") + folder("Law")) + folder("Home", folder("News")) + folder("News")
    assert sections(listed) == ["Work / News", "Work / Law", "Home / News", "News"]


def test_a_category_is_the_section_of_a_feed_in_no_folder():
    feed = '<outline xmlUrl="https://example.org/feed" category="{}"/>'.format
    listed = "".join(map(feed, ["Tides", "/Sea/Boats,/Other", "/Lake/Boats", " ,/Nets", "/"]))
    listed += f'<outline text="Port">{feed("Tides")}</outline>'
    assert sections(listed) == ["Tides", "Sea / Boats", "Lake / Boats", "Nets", None, "Port"]


def test_every_feed_that_cannot_be_read_is_kept_with_its_error(graph, reader, site, rss, titles):
    failing = [site.serve(f"/{status}", status=status) for status in (503, 404, 403, 410)]
    failing.append(site.serve("/parked", "For sale"))
    hopeless = ["file:///feed.xml", site.url("/s3cr@example.org/feed")]
    report = reader.feeds.import_opml(opml(*failing, *hopeless))
    assert (report.added, len(report.skipped), "s3cr" in str(report)) == (5, 2, False)
    kept = reader.feeds.list()
    assert [(feed.url, feed.section) for feed in kept] == [(url, "R&D") for url in failing]
    assert all(
        cause in feed.error for feed, cause in zip(kept, ("503", "404", "403", "410", "not a feed"), strict=True)
    )
    site.serve("/404", rss("Storm"))
    graph.refresh()
    assert titles(reader) == ["Storm"]
    assert [(feed.title, feed.failures) for feed in reader.feeds.list()[:2]] == [("Feed 0", 2), ("Feed 1", 0)]


def test_a_list_is_stored_in_batches_and_may_repeat_a_feed(reader, site, rss, titles, monkeypatch):
    monkeypatch.setattr("graphrec.feeds.subscribing.BATCH", 2)
    monkeypatch.setattr("graphrec.feeds.entries.BATCH_CHARACTERS", 200)
    urls = [site.serve(f"/{name}", rss(name)) for name in ("Fog", "Hail", "Storm")]
    reader.subscribe(urls[0], section="Weather")
    site.serve("/Fog", rss("Mist", "Fog"))
    report = reader.feeds.import_opml(opml(*urls, f"{urls[1]}#again", site.serve("/parked", "For sale")))
    assert (report.added, report.updated, report.unchanged) == (3, 1, 1)
    assert titles(reader) == ["Fog", "Hail", "Mist", "Storm"]


def test_importing_an_export_again_does_not_double_a_feed_with_a_login(reader, site, rss):
    url = site.serve("/feed", lambda request: rss() if request.headers["Authorization"] else ("", 401, {}))
    reader.subscribe(url.replace("//", "//ann:word@"))
    assert reader.feeds.import_opml(reader.feeds.export_opml().encode()).unchanged == 1
    assert [(feed.has_login, feed.error) for feed in reader.feeds.list()] == [(True, None)]


def test_the_address_of_a_kept_feed_can_be_corrected(reader, site, rss, titles):
    reader.feeds.import_opml(opml(old := site.url("/typo")))
    with pytest.raises(FetchError, match="404"):
        reader.feeds.set_address(old, site.url("/another-typo"))
    new = site.serve("/feed", rss("Storm"))
    assert reader.feeds.set_address(old, new) == new
    assert [(feed.url, feed.title, feed.section, feed.error) for feed in reader.feeds.list()] == [
        (new, "Feed 0", "R&D", None)
    ]
    assert titles(reader) == ["Storm"]
    reader.subscribe(second := site.serve("/second", rss()))
    with pytest.raises(InputError, match="already"):
        reader.feeds.set_address(second, new)


@pytest.mark.parametrize("shared", [False, True])
def test_a_new_address_keeps_the_items_and_changes_nothing_for_others(graph, reader, site, rss, titles, shared):
    other, old = graph.user("other"), site.serve("/old", rss("Fog", "Storm"))
    for user in (reader, other)[: 1 + shared]:
        user.subscribe(old, "Weather")
    reader.inbox.save(next(item.id for item in reader.items() if item.title == "Storm"))
    edited = "<guid>Storm</guid><title>Storm passes</title>"
    reader.feeds.set_address(old, new := site.serve("/new", rss(edited, "Flood")))
    assert titles(reader) == ["Flood", "Fog", "Storm passes"]
    assert [hit.item.title for hit in reader.inbox.saved().hits] == ["Storm passes"]
    assert [(feed.url.partition("#")[0], feed.section, feed.items) for feed in reader.feeds.list()] == [
        (new, "Weather", 3)
    ]
    assert titles(other) == ["Fog", "Storm"] * shared


def test_a_list_is_public_only_if_that_is_said_and_its_secrets_never(graph, site, rss, titles, tmp_path):
    secret = site.serve("/mine", rss("Payslip")) + "?token=1234"
    (path := tmp_path / "feeds.opml").write_bytes(opml(site.serve("/open", rss("Storm")), secret))
    with pytest.raises(InputError, match="who is to see"):
        graph.import_opml(path)
    assert site.requests == []
    report = graph.import_opml(path, public=True)
    assert (report.added, len(report.skipped), titles(graph)) == (1, 1, ["Storm"])


def test_an_address_with_a_secret_is_public_only_if_that_is_said(graph, site, rss, titles):
    url = site.serve("/feed", rss("Payslip"))
    paths = ["/feed?api_key=1", "/feed?a=1&auth=2", "/private/feed", "/feeds/9f86d081884c7d659a2feaa0c55ad015.xml"]
    for address in (url.replace("//", "//ann:word@"), *map(site.url, paths)):
        with pytest.raises(InputError, match="secret"):
            graph.import_feed(address)
    assert titles(graph) == []
    assert graph.import_feed(url + "?api_key=1", public=True).added == 1
    assert graph.import_feed(url + "?author=ann&keywords=tax&channel_id=UC0aB1cD2eF3gH4iJ5kL6mN7").added == 1
