import copy
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from xml.sax.saxutils import escape

import feedparser
import pytest
from loopback import Loopback

from graphrec.accounts import Accounts, Tokens
from graphrec.server import create_app


class Member:
    """An account with a token of each scope, and a client for each API."""

    def __init__(self, app, graph, name, admin):
        self.client, self.user = app.test_client(), graph.user(name)
        self.account = Accounts(graph.engine).create(name, "a long password", admin)
        self.secrets = {scope: Tokens(graph.engine).create(name, scope, scope)[1] for scope in ("api", "app", "feeds")}

    def api(self, method, path, **fields):
        where = "query_string" if method in ("GET", "DELETE") else "json"
        headers = {"Authorization": f"Bearer {self.secrets['api']}"}
        return self.client.open(f"/api/v1{path}", method=method, headers=headers, **{where: fields})

    def atom(self, path, headers=None, **query):
        return self.client.get(f"/atom{path}", query_string={"token": self.secrets["feeds"], **query}, headers=headers)

    def entries(self, path, **query):
        feed = feedparser.parse(self.atom(path, **query).data)
        assert (feed.version, feed.bozo) == ("atom10", False)
        return feed.entries

    def app(self, method, path, **fields):
        headers = {"Authorization": f"GoogleLogin auth={self.secrets['app']}"}
        where = "query_string" if method == "GET" else "data"
        path = path if path.startswith("/reader/") else f"/reader/api/0{path}"
        return self.client.open(path, method=method, headers=headers, **{where: fields})


@pytest.fixture
def app_with(graph):
    def make(**settings):
        view = copy.copy(graph)
        view.settings = replace(graph.settings, **settings)
        return create_app(view)

    return make


@pytest.fixture
def app(app_with):
    return app_with()


@pytest.fixture
def join(app, graph):
    return lambda name, admin=False, app=app: Member(app, graph, name, admin)


@pytest.fixture
def member(join):
    return join("reader")


@pytest.fixture
def publish():
    """Serves a feed of these headlines on loopback, and returns its address."""
    with Loopback() as site:

        def serve(name, *titles, hours_ago=48, path=None):
            date = format_datetime(datetime.now(UTC) - timedelta(hours=hours_ago))
            items = "".join(
                f"<item><guid>{name}{place}</guid><title>{escape(title)}</title><pubDate>{date}</pubDate></item>"
                for place, title in enumerate(titles)
            )
            channel = f"<title>{name}</title><link>{site.url()}</link>{items}"
            return site.serve(path or f"/{name}", f"<rss version='2.0'><channel>{channel}</channel></rss>")

        serve.site = site
        yield serve
