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
    assert entry.image == "https://example.org/b.jpg"
    assert entry.html == f'<p>Rain <img src="{entry.image}" alt="" loading="lazy">fell</p>'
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


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ("", "<p>Fish &amp; chips<br><p>caf&eacute;", ""),
        ("", "Fish & chips\0<br>café</b>", ""),
        ("<b>Warning</b>: x < 1\n", "<![CDATA[Fish &amp; chips<br>café]]>", "<br>Cached &"),
        ("", "<p class=a class=b 1=2>Fish & chips</p><o:p>café</o:p>", ""),
        ('<!DOCTYPE rss SYSTEM "rss-0.91.dtd">', "Fish &amp; chips&lt;br&gt;caf&eacute;", ""),
        ('<!DOCTYPE rss [<!ENTITY meal "Fish &amp; chips">]>', "&meal;&lt;br&gt;cafÃ©", ""),
    ],
)
def test_what_follows_a_flaw_in_the_xml_is_read(before, text, after):
    entry = only_entry(before + rss(f"<description>{text}</description><link>/?a=1&amp;copy=2</link>") + after)
    assert (entry.summary, entry.url) == ("Fish & chips\ncafé", "https://example.org/?a=1&copy=2")


def test_an_entry_without_an_end_tag_ends_at_the_next():
    feed = read_feed(Document(URL, rss("<description>Storm<item><description>Flood").encode()))
    assert [entry.summary for entry in feed.entries] == ["Storm", "Flood"]


def test_a_feed_that_is_cut_off_keeps_what_is_whole():
    entry = only_entry(rss("<title>Storm</title><link>/storm</link>").partition("orm</link>")[0])
    assert (entry.title, entry.url) == ("Storm", None)


def test_entities_read_no_file_and_do_not_multiply(tmp_path):
    (path := tmp_path / "secret.txt").write_text("Private")
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (f'<!ENTITY e9 SYSTEM "{path.as_uri()}">', f'<!ENTITY e0 "ha">{nested}'):
        assert only_entry(rss("<title>&e9;</title>", f"<!DOCTYPE rss [{entities}]>")).title == "&e9;"


def test_windows_punctuation_that_was_taken_for_latin_1():
    body = rss("<title>It’s &#147;here&#148;</title>", '<?xml version="1.0" encoding="ISO-8859-1"?>')
    assert only_entry(body.encode("cp1252")).title == "It’s “here”"


def test_an_rss_1_entry():
    entry = only_entry("""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
        xmlns:r="http://purl.org/rss/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/">
        <r:channel><r:title>Daily</r:title></r:channel><r:item rdf:about="urn:7"><r:title>Storm</r:title>
        <d:creator>Ann</d:creator><d:subject>Weather</d:subject><d:date>2024-03-14</d:date></r:item></rdf:RDF>""")
    assert (entry.id, entry.title, entry.source, entry.published.day) == ("urn:7", "Storm", "Daily", 14)
    assert (entry.authors, entry.tags) == (("Ann",), ("Weather",))


def test_an_atom_entry_in_xhtml_inherits_from_its_feed_and_not_from_its_source():
    xhtml = '<x:div xmlns:x="http://www.w3.org/1999/xhtml">1 &lt; 2<x:br/><x:b>Yes</x:b></x:div>'
    source = "<source><title>Other</title><author><name>Bob</name></author></source>"
    links = '<link rel="replies" href="/talk"/><link href="/a"/><link rel="enclosure" href="/a.mp3"/>'
    inner = f'{source}<title>Sums</title>{links}<content type="xhtml">{xhtml}</content>'
    entry = only_entry(atom(f"<author><name>Ann</name></author><entry>{inner}</entry>", 'xml:lang="de"'))
    assert (entry.title, entry.authors, entry.language) == ("Sums", ("Ann",), "de")
    assert (entry.url, entry.audio) == ("https://example.org/a", "https://example.org/a.mp3")
    assert entry.html == "1 &lt; 2<br><b>Yes</b>"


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


def extended(item, media="media"):
    spaces = f'xmlns:{media}="http://search.yahoo.com/mrss/" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"'
    return rss(item).replace("<rss", f'<rss {spaces} xmlns:dc="http://purl.org/dc/elements/1.1/"')


POST = '<description>&lt;p&gt;The &lt;a href="/ferry"&gt;ferry&lt;/a&gt; is back.&lt;/p&gt;</description>'
PHOTO = """<media:content url="/1.jpg" medium="image"><media:title>IMG 1</media:title>
    <media:description type="plain">A white boat at a stone quay, seen from above</media:description></media:content>"""


@pytest.mark.parametrize(
    "body",
    [
        *(extended(item) for item in (POST + PHOTO, PHOTO + POST, POST + PHOTO * 3, f"{POST}{PHOTO} & broken")),
        extended(POST + PHOTO.replace("media:", "m:"), media="m"),
        extended(POST + PHOTO).encode("utf-16"),
        extended(f"{POST}<itunes:summary>The ferry is back.</itunes:summary><dc:description>Boats</dc:description>"),
    ],
)
def test_what_describes_an_attachment_does_not_replace_the_entrys_own_text(body):
    entry = only_entry(body)
    assert (entry.title, entry.summary, entry.content) == ("The ferry is back.", "The ferry is back.", "")
    assert 'href="https://example.org/ferry"' in entry.html


def test_what_describes_an_attachment_serves_an_entry_without_text():
    entry = only_entry(extended(f"<media:group>{PHOTO}</media:group>"))
    assert (entry.title, entry.summary) == ("IMG 1", "A white boat at a stone quay, seen from above")
    assert (entry.html, entry.language) == (f"<p>{entry.summary}</p>", "en-gb")


def test_a_podcasts_fuller_notes_are_its_content():
    entry = only_entry(
        extended("<itunes:summary>Knots, and who tied them</itunes:summary><description>Knots</description>")
    )
    assert (entry.summary, entry.content) == ("Knots", "Knots, and who tied them")


@pytest.mark.parametrize(
    "body",
    [
        atom(
            '<entry><title type="html">Is &amp;lt;nav&amp;gt; or &amp;lt;b&amp;gt;&amp;lt;/b&amp;gt;?</title></entry>'
        ),
        atom("<entry><title>Is &lt;nav&gt; or &lt;b&gt;&lt;/b&gt;?</title></entry>"),
        rss("<title><![CDATA[Is &lt;nav&gt; or &lt;b&gt;&lt;/b&gt;<i>?</i>]]></title>"),
    ],
)
def test_an_escaped_tag_in_a_title_is_text(body):
    assert only_entry(body).title == "Is <nav> or <b></b>?"


@pytest.mark.parametrize(
    ("description", "html"),
    [
        ("Let $p&lt;q$.\nThen $q&gt;0$.", "<p>Let $p&lt;q$.</p><p>Then $q&gt;0$.</p>"),
        ("For n&lt;m it holds", "<p>For n&lt;m it holds</p>"),
        ("The &lt;dialog&gt; or &lt;table&gt; tag", "<p>The &lt;dialog&gt; or &lt;table&gt; tag</p>"),
        ("&amp;lt;b&amp;gt;Escaped&amp;lt;/b&amp;gt; twice", "<b>Escaped</b> twice"),
    ],
)
def test_a_description_that_is_not_quite_html_is_shown_whole(description, html):
    assert only_entry(rss(f"<description>{description}</description>")).html == html


@pytest.mark.parametrize(
    "tag",
    [
        '<img src="/grey.gif" data-lazy-src="/quay.jpg">',
        "<img data-original=/quay.jpg src='data:,'>",
        '<img src="/grey.gif" data-srcset="/quay.jpg 640w, /big.jpg 1280w">',
        '<img srcset="/quay.jpg, /big.jpg 2x" alt="1 > 0">',
        '<img src="data:,"><noscript><img src="/quay.jpg"></noscript>',
    ],
)
def test_a_picture_that_loads_late_is_found(tag):
    assert only_entry(rss(f"<description><![CDATA[{tag}Hi]]></description>")).image == "https://example.org/quay.jpg"


@pytest.mark.parametrize(
    ("name", "declared", "field"),
    [
        ("3.MP3?from=rss", 'type="binary/octet-stream"', "audio"),
        ("3.opus", "", "audio"),
        ("3", 'type="application/ogg"', "audio"),
        ("3", 'type="application/octet-stream"/><itunes:duration>60</itunes:duration><br', "audio"),
        ("3.png", 'type="application/octet-stream"', "image"),
        ("3.ogg", 'type="video/ogg"', None),
        ("3.pdf", 'type="application/octet-stream"', None),
    ],
)
def test_an_attachment_of_a_vague_type_is_told_by_its_name(name, declared, field):
    entry = only_entry(extended(f'<title>Three</title><enclosure url="/{name}" {declared}/>'))
    found = {field: link for field in ("audio", "image") if (link := getattr(entry, field))}
    assert found == ({field: f"https://example.org/{name}"} if field else {})


@pytest.mark.parametrize(
    "time", ["14:00 MESZ", "15:00 MSK", "21:00 KST", "20:00 HKT", "21:30 ACST", "17:30 IST", "08:00 ET", "12:00 QQT"]
)
def test_a_zones_abbreviation_never_costs_the_date(time):
    entry = only_entry(rss(f"<pubDate>Fri, 05 Jul 2024 {time}</pubDate>"))
    assert entry.published == datetime(2024, 7, 5, 12, tzinfo=UTC)
