from dataclasses import replace

import pytest
from loopback import Loopback

from graphrec.feeds.subscribing import Feeds


@pytest.fixture
def site():
    with Loopback() as server:
        yield server


@pytest.fixture
def rss():
    """Makes a feed of entries, each a title or the XML inside an item."""

    def make(*entries, title="Bulletin"):
        inner = (each if "<" in each else f"<guid>{each}</guid><title>{each}</title>" for each in entries)
        items = "".join(f"<item>{each}</item>" for each in inner)
        return f'<rss version="2.0"><channel><title>{title}</title>{items}</channel></rss>'

    return make


@pytest.fixture
def titles():
    return lambda viewer: sorted(item.title for item in viewer.items())


@pytest.fixture
def configure(graph, monkeypatch):
    """Changes the graph's settings for one test."""

    def change(**settings):
        engine = graph.engine
        monkeypatch.setattr(engine, "settings", replace(engine.settings, **settings))
        monkeypatch.setattr(engine, "feeds", Feeds(engine.database, engine.settings, engine.home))

    return change


@pytest.fixture
def make_due(graph):
    return lambda: graph.engine.database.run("MATCH (feed:Feed) SET feed.due = datetime() - duration('PT1S')", {})
