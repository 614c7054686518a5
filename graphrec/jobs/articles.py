"""Fetches the articles of which a feed gives excerpts, for the subscribers who want them."""

from dataclasses import replace
from threading import Event

from graphrec.engine import Engine
from graphrec.errors import FetchError, InputError
from graphrec.feeds.politeness import HeldError, Holds, politely
from graphrec.sources.articles import read_article
from graphrec.sources.fetch import is_temporary
from graphrec.store import feeds, items

ARTICLES = 30  # of one feed in one round
ATTEMPTS = 3


def fetch_articles(engine: Engine, url: str, login: str | None, stopping: Event | None = None) -> None:
    """Links come from the publisher, so a private host that an administrator typed is closed to them."""
    database = engine.database
    excerpts = items.cards(database, feeds.truncated(database, url, ARTICLES, ATTEMPTS)).values()
    tasks = ((item.url or "", item) for item in excerpts)
    asked, again, whole = [], [], []
    for item, page in politely(lambda item: engine.feeds.get(item.url or "", login), tasks, Holds(database), stopping):
        if isinstance(page.exception(), HeldError):
            continue
        asked.append(item.id)
        try:
            text, html = read_article(page.result())
            if len(text) > len(item.content or item.summary):
                whole.append(replace(item, content=text, html=html))
        except (FetchError, InputError) as error:
            if is_temporary(error):
                again.append(item.id)
    if asked:
        feeds.completed(database, url, asked, again, whole)
