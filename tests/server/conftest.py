import copy
import html
import re
from dataclasses import replace

import pytest
from flask.testing import FlaskClient
from loopback import Loopback

from graphrec.server import create_app


class Visitor(FlaskClient):
    """A browser without scripts."""

    password = "a long password"

    def send(self, path, headers=None, **fields):
        """Submit a form, with its CSRF token."""
        token = re.search(r'name="csrf_token" value="([^"]+)', self.get("/login").text)[1]
        return self.post(path, data={"csrf_token": token, **fields}, headers=headers)

    def log_in(self, name, password=password, **more):
        return self.send("/login", name=name, password=password, **more)

    def notice(self):
        with self.session_transaction() as session:
            return session["notice"]

    def undo(self):
        return self.send(self.notice()["undo"])

    def pages(self, path):
        """The headlines of each page of a list."""
        while path:
            yield self.headlines(path)
            more = re.search(r'rel="next" href="([^"]+)', self.last.text)
            path = more and html.unescape(more[1])

    def headlines(self, path):
        self.last = self.get(path)
        assert self.last.status_code == 200
        found = re.findall(r'<h2 dir="auto"><button>(.*?)</button>', self.last.text)
        return [re.sub("</?mark>", "", title) for title in found]


@pytest.fixture
def app_with(graph):
    """Makes an app on the shared graph, with other settings."""

    def make(**settings):
        view = copy.copy(graph)
        view.settings = replace(graph.settings, **settings)
        app = create_app(view)
        app.testing, app.test_client_class = True, Visitor
        return app

    return make


@pytest.fixture
def app(app_with):
    return app_with()


@pytest.fixture
def join(app):
    """Makes an account, and a visitor who is logged in to it."""

    def make(name, admin=False):
        site, visitor = app.extensions["graphrec"], app.test_client()
        account = site.accounts.create(name, Visitor.password, admin)
        with visitor.session_transaction() as session:
            session.update(name=account.name, secret=site.sessions.begin(account))
        return visitor

    return make


@pytest.fixture
def client(join):
    return join("reader", admin=True)


@pytest.fixture
def publisher():
    with Loopback() as site:
        yield site


@pytest.fixture
def feed(publisher):
    return publisher.serve(
        "/gazette.xml",
        """<rss version="2.0"><channel><title>Harbour Gazette</title>
        <item><title>Lighthouse keeper retires</title><description>The lamp is automatic now.</description></item>
        </channel></rss>""",
    )


@pytest.fixture
def stories(graph):
    titles = {"storm": "Hurricane nears Florida", "golf": "Florida golf course opens in Florida", "tea": "Tea is dear"}
    graph.import_items({"id": id, "title": title, "section": id.title()} for id, title in titles.items())
    return titles
