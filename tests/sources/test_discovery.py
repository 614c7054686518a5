import json

import pytest

from graphrec.errors import InputError
from graphrec.sources.discovery import find_feed
from graphrec.sources.documents import Document
from graphrec.sources.fetch import StatusError

SITE = "https://example.org"
RSS = '<rss version="2.0"><channel><title>Knots</title></channel></rss>'
JSON_FEED = json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": []})


def found(path, page, served, missing=404):
    def get(url):
        if (body := served.get(url.removeprefix(SITE))) is None:
            raise StatusError(url, missing)
        return Document(url, body.encode())

    return find_feed(SITE + path, Document(SITE + path, f"<html>{page}".encode()), get, 2000)[0].removeprefix(SITE)


def test_a_link_of_a_vague_type_is_followed_if_it_leads_to_a_feed():
    link = '<link rel="alternate" type="{}" href="{}">'.format
    served = {"/api": '{"items": []}', "/all": JSON_FEED, "/old": RSS, "/rss": RSS}
    assert found("/", link("application/json", "api") + link("application/json", "all"), served) == "/all"
    assert found("/", link("text/xml", "old"), served) == "/old"
    assert found("/", link("application/json", "api"), served) == "/rss"


@pytest.mark.parametrize(
    ("path", "page", "feed"),
    [
        (
            "/sea/knots/",
            '<a rel="alternate" type="application/atom+xml" href="/by?tag=knots">Feed</a>',
            "/by?tag=knots",
        ),
        ("/sea/knots/", '<a href="/feed">All</a> <a href="latest.rss">These</a>', "/sea/knots/latest.rss"),
        ("/sea/knots/", "", "/sea/knots/rss.xml"),
        ("/sea/knots", "", "/sea/knots/rss.xml"),
        ("/sea/knots/bowline.html", "", "/sea/knots/rss.xml"),
        ("/sea/knots/hitch/", "", "/sea/knots/rss.xml"),
        ("/land/", '<a href="/sea/knots/rss.xml">Knots</a> <a href="https://example.net/feed">A friend</a>', "/feed"),
    ],
)
def test_the_feed_nearest_to_the_page_is_found(path, page, feed):
    assert (
        found(path, page, dict.fromkeys(("/feed", "/sea/knots/rss.xml", "https://example.net/feed", feed), RSS)) == feed
    )


def test_guessing_ends_when_the_site_asks_for_that():
    with pytest.raises(StatusError, match="429"):
        found("/", "", {"/rss": RSS}, missing=429)
    with pytest.raises(InputError, match="names no feed"):
        found("/", "", {})
