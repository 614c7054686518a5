import json
from datetime import UTC, datetime

import pytest
from loopback import Loopback

from graphrec.errors import InputError
from graphrec.sources.documents import Document, load
from graphrec.sources.feeds import read_feed

URL = "https://example.org/news/feed.xml"


def rss(item, declaration=""):
    channel = f"<title>Daily</title><link>https://example.org/</link><language>en_GB</language><item>{item}</item>"
    return f'{declaration}<rss version="2.0"><channel>{channel}</channel></rss>'


def atom(entry, attributes=""):
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {attributes}><title>Daily</title>{entry}</feed>'


def only_entry(body, url=URL, headers=None):
    [entry] = read_feed(Document(url, body if isinstance(body, bytes) else body.encode(), headers or {})).entries
    return entry


def test_an_rss_entry():
    entry = only_entry(
        rss("""<guid>42</guid><title>Storm &amp;amp; flood</title><link>a.html</link><category>Weather</category>
        <description><![CDATA[<p>Rain <img src="/t.gif" width="1"><img src="/b.jpg">fell</p>]]></description>
        <author>ann@example.org (Ann Lee)</author><pubDate>Thu, 14 Mar 2024 10:00:00 EST</pubDate>
        <enclosure url="a.mp3" type="audio/mpeg"/>""")
    )
    assert (entry.id, entry.title, entry.summary) == ("42", "Storm & flood", "Rain fell")
    assert (entry.html, entry.image) == ("<p>Rain fell</p>", "https://example.org/b.jpg")
    assert (entry.url, entry.audio) == ("https://example.org/news/a.html", "https://example.org/news/a.mp3")
    assert (entry.source, entry.language, entry.authors, entry.tags) == ("Daily", "en-gb", ("Ann Lee",), ("Weather",))
    assert entry.published == datetime(2024, 3, 14, 15, tzinfo=UTC)


def test_a_json_feed_entry_with_fields_of_the_wrong_type():
    item = {"id": 7, "title": "The <p> tag", "url": "javascript:go()", "content_text": "a < b", "tags": "x", "image": 3}
    feed = {"title": "Daily", "author": {"name": "Ann"}, "items": [item | {"attachments": [1]}, None]}
    entry = only_entry(json.dumps(feed))
    assert (entry.id, entry.title, entry.url, entry.html) == ("7", "The <p> tag", None, "<p>a &lt; b</p>")
    assert (entry.authors, entry.tags) == (("Ann",), ("x",))


def test_atom_text_is_not_markup():
    assert only_entry(atom("<entry><title>The &lt;div&gt; tag</title></entry>")).title == "The <div> tag"


@pytest.mark.parametrize("url", [URL, "file:///feed.xml"])
def test_a_guid_that_is_no_address_is_kept_and_gives_no_link(url):
    entry = only_entry(rss("<guid>story-42</guid><title>A</title>"), url)
    assert (entry.id, entry.url) == ("story-42", None)


def test_a_permalink_guid_is_the_link():
    link = "https://example.org/news/?a=1&b=2"
    entry = only_entry(rss(f"<guid>{link.replace('&', '&amp;')}</guid><title>A</title>"))
    assert entry.id == entry.url == link


def test_text_stands_in_for_a_missing_title_and_a_long_description_is_content():
    entry = only_entry(rss(f"<description>{'word ' * 200}</description>"))
    assert (entry.title, entry.published) == ("word " * 19 + "word…", None)
    assert len(entry.summary) <= 600 < len(entry.content)


@pytest.mark.parametrize(
    "date",
    ["soon", "Mon, 01 Jan 0300 10:00:00 GMT", "0300-01-01", "2999-01-01T00:00:00Z", "1970-01-01", "03/04/2024", "0"],
)
def test_a_date_that_cannot_be_right_is_none(date):
    assert only_entry(rss(f"<title>A</title><pubDate>{date}</pubDate>")).published is None


@pytest.mark.parametrize("date", ["mer, 16 nov 2022 01:00:00 +0100", "2022-11-16", "Nov 16, 2022 2:00 AM GMT+2"])
def test_odd_dates_are_read(date):
    assert only_entry(rss(f"<pubDate>{date}</pubDate>")).published == datetime(2022, 11, 16, tzinfo=UTC)


@pytest.mark.parametrize(
    ("encoding", "declaration", "media_type"),
    [
        ("utf-8", "", "text/xml"),
        ("utf-8-sig", "", "text/html"),
        ("utf-16", '<?xml version="1.0" encoding="UTF-16"?>', ""),
        ("cp1251", '\n\n<?xml version="1.0" encoding="windows-1251"?>', "text/xml"),
        ("cp1251", "", "application/rss+xml; charset=windows-1251"),
    ],
)
def test_encodings(encoding, declaration, media_type):
    body = rss("<title>Новости</title>", declaration).encode(encoding)
    assert only_entry(body, headers={"content-type": media_type}).title == "Новости"


def test_broken_xml_and_impossible_characters_cost_no_entry():
    assert only_entry(rss("<title>Q & A&#xD83D;&#99999999999; &#128512;</title>")).title == "Q & A 😀"


def test_links_are_resolved_against_nested_bases_and_the_final_address():
    entry = '<entry xml:base="b/"><link href="c"/><content type="html">&lt;a href="d"&gt;d&lt;/a&gt;</content></entry>'
    with Loopback() as site:
        final = site.serve("/new/feed", atom(entry, 'xml:base="a/"'))
        feed = read_feed(load(site.serve("/old", status=301, headers={"Location": final})))
    assert (feed.url, feed.entries[0].url) == (final, site.url("/new/a/b/c"))
    assert site.url("/new/a/b/d") in feed.entries[0].html


def test_a_saved_feed_resolves_links_against_its_own_address():
    body = atom(f'<link rel="self" href="{URL}"/><entry><link href="/a"/></entry>')
    assert only_entry(body, "file:///feed.xml").url == "https://example.org/a"


def test_a_feed_may_be_empty():
    assert read_feed(Document(URL, atom("").encode())).entries == ()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"<!DOCTYPE html><html><title>News</title></html>", "a web page"),
        (b"<opml><body/></opml>", "OPML"),
        (b'{"error": "no"}', "not a feed"),
        (b'{"items": [', "not valid JSON"),
        (b"", "not a feed"),
    ],
)
def test_what_is_no_feed_is_named(body, message):
    with pytest.raises(InputError, match=message):
        read_feed(Document(URL, body))


def test_a_body_that_spells_a_path_is_not_opened(tmp_path):
    (path := tmp_path / "feed.xml").write_text(rss("<title>Private</title>"))
    with pytest.raises(InputError, match="not a feed"):
        read_feed(Document(URL, bytes(path)))
