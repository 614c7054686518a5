"""What is kept of a publisher's HTML, and what of it is shown."""

import re

import pytest

from graphrec.model import Item
from graphrec.public.articles import article_html
from graphrec.sources.articles import read_article
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed
from graphrec.sources.markup import tags
from graphrec.sources.sanitiser import sanitised

SITE = "https://example.org"
FILM = "abcdefghijk"


def found(html, name, attribute="src"):
    return [tag.attributes.get(attribute) for tag in tags(html) if tag.name == name and not tag.closing]


def entry(inner):
    xml = f'<rss xmlns:media="http://search.yahoo.com/mrss/"><channel><item>{inner}</item></channel></rss>'
    return read_feed(Document("https://feeds.example.net/all", xml.encode())).entries[0]


def shown(html="", **fields):
    return str(article_html(Item("1", html=html, **fields), lambda url: "/proxy/" + url.rpartition("/")[2], "one-"))


@pytest.mark.parametrize(
    ("html", "sources"),
    [
        ('<img src="a.png?x=1&copy=2&amp;y=3">', ["a.png?x=1&copy=2&y=3"]),
        ('<img src="data:image/gif;base64,R0lGODlhAQABAAAAACw=" data-lazy-src="a.png">', ["a.png"]),
        ('<img src="grey.gif" data-srcset="a.png 1x, b.png 2x">', ["a.png"]),
        ('<img data-src="a.png"><noscript><img src="a.png"></noscript><img src="b.png">', ["a.png", "b.png"]),
        ('<img class="lazy"><noscript><img src="a.png"></noscript>', ["a.png"]),
        ('<picture><source srcset="a.webp"><img alt="Quay"></picture>', ["a.webp"]),
        ('<img src="a.png" data-lazy="true">', ["a.png"]),
        ('<img src="/blank.gif" srcset="a.png 800w">', ["a.png"]),
        ('<img src="p.gif" width="1" height="1" data-src="a.png">', ["a.png"]),
        ('<img src="a.png" width="0" height="0" style="width: 100%; height: auto">', ["a.png"]),
        ('<img hidden src="a.png">', []),
        ('<img src="star.png"><img src="star.png">', ["star.png", "star.png"]),
        ('<img src="a.gif" height="1"><img src="b.gif" style="display: none"><img src="/x/pixel.gif?id=7">', []),
        ('<a href="/ad"><img src="http://feeds.feedburner.com/~ff/x?i=1"></a><img src="javascript:go()">', []),
    ],
)
def test_pictures_are_found_and_trackers_dropped(html, sources):
    kept = sanitised(html, f"{SITE}/")
    assert found(kept, "img") == [f"{SITE}/{source}" for source in sources]
    assert sources or kept == ""
    assert sanitised(kept, "") == kept


def test_stored_html_runs_nothing():
    kept = sanitised(
        '<p onclick="go()" style="color: red" id="main">Hi<script>go()</script><a href="javascript:go()">a</a>'
        '<a href="data:text/html,go()">b</a><img class="wp-smiley" alt="🙂" src="e.png"><form action="/go()"></form>'
        '<iframe src="https://player.vimeo.com@example.net/" srcdoc="go()"></iframe>'
        '<video autoplay src="v.mp4" onplay="go()" poster="javascript:go()"></video>'
        '<math><mtext><iframe src="//www.youtube.com/embed/abc?autoplay=1&si=7"><img src=x onerror=go()>',
        f"{SITE}/",
    )
    assert not re.search(r"go\(\)|style|autoplay|main|si=7", kept)
    assert "🙂" in kept and "Embedded content (example.net)" in kept
    assert found(kept, "iframe") == ["https://www.youtube-nocookie.com/embed/abc"]
    assert (found(kept, "video"), found(kept, "video", "preload")) == ([f"{SITE}/v.mp4"], ["none"])


def test_shown_html_loads_only_from_the_proxy():
    stored = sanitised(
        '<p>See<a href="#n1">1</a></p><img src="a.png" class="alignleft" srcset="w_1,h_2/b.png 400w,c.png 900w">'
        '<p id="n1">Note</p>'
        f'<video src="v.mp4" poster="p.png"></video><iframe title="a > b" src="//youtube.com/embed/{FILM}"></iframe>',
        f"{SITE}/",
    )
    html = shown(stored, image=f"{SITE}/lead.jpg")
    assert found(html, "img") == ["/proxy/lead.jpg", "/proxy/a.png", "/proxy/hqdefault.jpg"]
    assert found(html, "img", "srcset")[1] == "/proxy/b.png 400w, /proxy/c.png 900w"
    assert found(html, "img", "align") == [None, "left", None]
    assert (found(html, "video", "poster"), found(html, "iframe")) == (["/proxy/p.png"], [])
    assert found(html, "a", "href") == ["#one-n1", f"https://www.youtube.com/watch?v={FILM}"]
    assert (found(html, "a", "target"), found(html, "p", "id")[1]) == ([None, "_blank"], "one-n1")
    assert len(found(shown(stored, image=f"{SITE}/a-300x200.png"), "img")) == 2
    assert not re.search("img|poster", article_html(Item("1", html=stored), None))


def test_a_comic_has_its_picture_and_its_hover_text():
    comic = entry(f'<link>{SITE}/7/</link><description>&lt;img src="a.png" title="1 &amp;lt; 2"&gt;</description>')
    assert (comic.image, found(comic.html, "img")) == (f"{SITE}/7/a.png", [f"{SITE}/7/a.png"])
    assert shown(comic.html, image=comic.image).endswith('loading="lazy"><p><small>1 &lt; 2</small></p>')


def test_attachments_join_the_article():
    text = f"<description>See {SITE}/a?b=1&amp;c=2.</description>"
    film = entry(f'{text}<media:content url="https://www.youtube.com/v/{FILM}?version=3" type="x-shockwave-flash"/>')
    assert found(film.html, "iframe") == [f"https://www.youtube-nocookie.com/embed/{FILM}"]
    assert found(film.html, "a", "href") == [f"{SITE}/a?b=1&c=2"]
    assert found(entry(f'{text}<enclosure url="{SITE}/v.mp4"/>').html, "video") == [f"{SITE}/v.mp4"]
    photo = '<media:content url="{}/{}"><media:description>Loaf</media:description></media:content>'.format
    assert found(entry(text + photo(SITE, "1.jpg") + photo(SITE, "2.jpg")).html, "img", "alt") == ["Loaf", "Loaf"]
    assert found(entry(text + photo(SITE, "1.jpg?w=140") + photo(SITE, "1.jpg?w=460")).html, "img") == []
    assert len(found(entry(text + photo(SITE, "1/large.jpg") + photo(SITE, "2/large.jpg")).html, "img")) == 2
    assert entry(f'{text}<media:thumbnail url="{SITE}/t.gif?u=1" width="1" height="1"/>').image is None


def test_full_text_keeps_code_tables_and_pictures():
    page = f"""<html><body><nav><a href="/">Home</a><img src="/logo.png"></nav><article><h1>Tides</h1>
    <p>The harbour office prints a table every year, and I wanted to call <code>predict()</code>, which is quicker.</p>
    <div><pre><code>fn main() {{\n    predict();\n}}</code></pre><button>Copy</button></div>
    <figure><img src="grey.gif" data-src="/chart"><figcaption>Heights over a month</figcaption></figure>
    <table><tr><th colspan="2">Day</th></tr><tr><td>Monday</td><td>4.1</td></tr></table>
    <div><iframe src="https://www.youtube.com/embed/{FILM}"></iframe></div>
    <p>Spring tides come twice a month, shortly after the new and the full moon, and neap tides come between them.</p>
    <div class="share"><a href="/t"><img src="bird.png">Share this</a></div></article>
    <aside><a href="/other"><img src="other.jpg">Another post</a></aside></body></html>"""
    text, html = read_article(Document(f"{SITE}/tides", page.encode()))
    assert text.startswith("The harbour") and "to call predict(), which" in text
    assert "call <code>predict()</code>, which" in html and "<pre><code>fn main() {\n    predict();" in html
    assert '<th colspan="2">Day</th>' in html and "<figcaption>Heights" in html
    assert (found(html, "img"), len(found(html, "iframe"))) == ([f"{SITE}/chart"], 1)
    assert not re.search("Home|Copy|Share|Another", html)


def test_full_text_keeps_figures_that_stand_beside_the_text():
    page = """<html><body><article><figure class="shareable"><img src="/lead.jpg"></figure><div>
    <p>The harbour office prints a table every year, and hands it to each skipper who asks for one.</p>
    <div><figure><img src="/chart.jpg"></figure><div class="share"><img src="bird.png"></div></div>
    <p>Spring tides come twice a month, shortly after the new and the full moon, and neap tides come between them.</p>
    </div></article></body></html>"""
    _, html = read_article(Document(f"{SITE}/tides", page.encode()))
    assert found(html, "img") == [f"{SITE}/lead.jpg", f"{SITE}/chart.jpg"]


def test_an_entry_links_to_its_comments():
    assert entry(f"<title>Tides</title><comments>{SITE}/talk</comments>").properties == {"comments": f"{SITE}/talk"}
    assert entry("<title>Tides</title><comments>12</comments>").properties == {}
