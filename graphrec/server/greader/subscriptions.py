"""Feeds and folders."""

from typing import Any

from flask import Response, abort, request

from graphrec.errors import FetchError, InputError, NotFoundError
from graphrec.public.inbox import InboxFeed
from graphrec.public.text import web_link, without_credentials
from graphrec.server.greader import protocol
from graphrec.server.greader.protocol import LABEL, STARRED, TOP_STORIES, TOP_TITLE, calls, feed_id, folder, text
from graphrec.server.parameters import feed_address
from graphrec.server.responses import external_url
from graphrec.server.state import account, user


@calls.get("/tag/list")
def tags() -> dict[str, Any]:
    return {"tags": [{"id": STARRED}, *(_category(one.name) for one in user().inbox.folders() if one.name)]}


@calls.get("/subscription/list")
def subscriptions() -> dict[str, Any]:
    sites = {feed.url: web_link(feed.site) for feed in user().feeds.list()}
    top = {
        "id": TOP_STORIES,
        "title": TOP_TITLE,
        "categories": [],
        "url": external_url("/"),
        "htmlUrl": external_url("/"),
    }
    listed: list[dict[str, Any]] = [top]
    listed += [
        {
            "id": feed_id(feed),
            "title": feed.title,
            "categories": [_category(feed.folder)] if feed.folder else [],
            "url": feed.url,
            "htmlUrl": sites.get(feed.url) or "",
        }
        for feed in user().inbox.feeds()
    ]
    return {"subscriptions": [{**feed, "iconUrl": ""} for feed in listed]}


@calls.post("/subscription/quickadd")
def quick_add() -> dict[str, Any]:
    try:
        feed = _subscribe(request.values["quickadd"])
    except (FetchError, InputError) as error:
        return {"numResults": 0, "error": str(error)}
    return {"numResults": 1, "query": feed.url, "streamId": feed_id(feed), "streamName": feed.title}


@calls.post("/subscription/edit")
def edit() -> Response:
    action, feeds, titles = request.values["ac"], user().feeds, iter(request.values.getlist("t"))
    if action not in ("subscribe", "unsubscribe", "edit"):
        abort(400, f"The action is subscribe, unsubscribe or edit, not {action[:60]!r}.")
    for name in request.values.getlist("s"):
        feed = _subscribe(name) if action == "subscribe" else _subscribed(name)
        if action == "unsubscribe":
            feeds.remove(feed.url)
            continue
        if title := next(titles, None):
            feeds.rename(feed.url, title)
        if added := request.values.get("a"):
            feeds.move(feed.url, folder(added))
        elif feed.folder and LABEL + feed.folder in protocol.streams("r"):
            feeds.move(feed.url, None)
    return text()


@calls.post("/rename-tag")
def rename_folder() -> Response:
    if not (name := folder(request.values["dest"])):
        abort(400, "A folder needs a name.")
    return _refile([request.values["s"]], name)


@calls.post("/disable-tag")
def remove_folders() -> Response:
    return _refile(request.values.getlist("s"), None)


def _category(name: str) -> dict[str, str]:
    return {"id": LABEL + name, "label": name, "type": "folder"}


def _subscribe(given: str) -> InboxFeed:
    url = feed_address(given.removeprefix("feed/"))
    user().subscribe(url, trusted=account().admin)
    return _subscribed(f"feed/{url}")


def _subscribed(name: str) -> InboxFeed:
    """The subscription that has this id or address."""
    url = user().inbox.feed_url(without_credentials(name.removeprefix("feed/")))
    found = next((feed for feed in user().inbox.feeds() if feed_id(feed) == name or feed.url == url), None)
    if found and found.subscribed:
        return found
    if found or name == TOP_STORIES:
        raise InputError("This feed is not one of your subscriptions, so an app cannot change or remove it.")
    raise NotFoundError("You have no such subscription. Sync again.")


def _refile(labels: list[str], section: str | None) -> Response:
    """An app may have made a folder that has no feed yet, so one that is unknown here is no error."""
    feeds, names = user().feeds, {folder(label) for label in labels}
    for feed in feeds.list():
        if feed.section in names:
            feeds.move(feed.url, section)
    return text()
