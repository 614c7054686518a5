"""Fetches the articles of which a feed gives excerpts, for the subscribers who want them."""

from dataclasses import replace
from threading import Event

from graphrec.errors import FetchError, InputError
from graphrec.feeds.politeness import HostPausedError, HostPauses, politely
from graphrec.feeds.subscribing import Feeds
from graphrec.model import Item
from graphrec.sources.articles import read_article
from graphrec.sources.documents import Document
from graphrec.sources.entries import first_player, with_media
from graphrec.sources.fetch import is_temporary
from graphrec.store import feeds as store
from graphrec.store import items

ARTICLES = 30  # of one feed in one round
ATTEMPTS = 3


def fetch_articles(feeds: Feeds, url: str, stopping: Event | None = None) -> None:
    """Links come from the publisher, so a private host that an administrator typed is closed to them."""
    database = feeds.database
    login, pauses = store.login(database, url), HostPauses(database)
    excerpts = items.by_id(database, store.excerpts(database, url, ARTICLES, ATTEMPTS)).values()
    tasks = ((item.url or "", item) for item in excerpts)

    def get(item: Item) -> Document:
        return feeds.get(item.url or "", login, on_redirect=pauses.check)

    asked, again, whole = [], [], []
    for item, page in politely(get, tasks, pauses, stopping):
        if isinstance(page.exception(), HostPausedError):
            continue
        asked.append(item.id)
        try:
            if found := with_article(item, page.result()):
                whole.append(found)
        except (FetchError, InputError) as error:
            if is_temporary(error):
                again.append(item.id)
    if asked:
        store.save_articles(database, url, asked, again, whole)


def with_article(item: Item, page: Document) -> Item | None:
    """The item with its page's article, if that is longer than what it has."""
    text, html = read_article(page)
    if len(text) <= len(item.content or item.summary):
        return None
    return with_media(replace(item, content=text, html=html), first_player(item.html), "")
