"""Listing, adding and changing feeds."""

from typing import Any

from flask import Response, abort, g, request

from graphrec.accounts.sync_state import SyncFeed
from graphrec.errors import FetchError, InputError, NotFoundError
from graphrec.public.text import web_link
from graphrec.server.greader.labels import category, remember_folder
from graphrec.server.greader.protocol import calls, parameter, parameters, sync_state, text
from graphrec.server.greader.streams import LABEL, TOP_STORIES, TOP_TITLE, address, feed_id, label, stream, streams
from graphrec.server.parameters import feed_address
from graphrec.server.responses import download, external_url
from graphrec.server.state import account, user

NO_FOLDER = "read_you_app_default_group"  # Read You sends this as a label.


@calls.get("/subscription/list")
def subscriptions() -> dict[str, Any]:
    home = external_url("/")
    listed: list[dict[str, Any]] = [
        {"id": TOP_STORIES, "title": TOP_TITLE, "categories": [], "url": home, "htmlUrl": home}
    ]
    listed += [
        {
            "id": feed_id(feed),
            "title": feed.title,
            "categories": [category(feed.folder)] if feed.folder else [],
            "url": address(feed),
            "htmlUrl": web_link(feed.site) or "",
        }
        for feed in sync_state().feeds.values()
    ]
    return {"subscriptions": [{**feed, "iconUrl": ""} for feed in listed]}


@calls.get("/subscription/export")
def export() -> Response:
    return download(user().feeds.export_opml(), "graphrec.opml", "application/xml")


@calls.post("/subscription/import")
def add_list() -> Response:
    """The body is an OPML file. An app would not wait for all its feeds, so they are read in the background."""
    user().feeds.enqueue(request.get_data())
    return text()


@calls.post("/subscription/quickadd")
def quick_add() -> dict[str, Any]:
    try:
        feed = _subscribe(parameter("quickadd"))
    except (FetchError, InputError) as error:
        return {"numResults": 0, "error": str(error)}
    return {"numResults": 1, "query": address(feed), "streamId": feed_id(feed), "streamName": feed.title}


@calls.post("/subscription/edit")
def edit() -> Response:
    action, feeds, titles = parameter("ac"), user().feeds, iter(parameters("t"))
    if action not in ("subscribe", "unsubscribe", "edit"):
        abort(400, f"The action is subscribe, unsubscribe or edit, not {action[:60]!r}.")
    folder = label(added) if (added := parameter("a", "")) else None
    for name in parameters("s"):
        feed = _subscribe(name) if action == "subscribe" else _subscribed(name)
        remember_folder(feed.folder)
        if action == "unsubscribe":
            feeds.remove(feed.url)
            continue
        # Apps send the title with every edit. Unless it differs, it goes on following the publisher's.
        if (title := next(titles, "")) and title != feed.title:
            feeds.rename(feed.url, title)
        if folder is not None or f"{LABEL}{feed.folder}" in streams("r"):
            feeds.move(feed.url, None if folder == NO_FOLDER else folder)
    return text()


def _subscribe(given: str) -> SyncFeed:
    url = feed_address(given.removeprefix("feed/"))
    user().subscribe(url, trusted=account().admin)
    g.pop("sync_state", None)
    return _subscribed(f"feed/{url}")


def _subscribed(name: str) -> SyncFeed:
    """The subscription that has this id or address."""
    name = stream(name)
    found = next((feed for feed in sync_state().feeds.values() if feed_id(feed) == name), None)
    if found and found.subscribed:
        return found
    if found or name == TOP_STORIES:
        raise InputError("This feed is not one of your subscriptions, so an app cannot change or remove it.")
    raise NotFoundError("You have no such subscription. Sync again.")
