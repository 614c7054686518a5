"""The user's subscriptions."""

import re
from collections.abc import Callable

from flask import Blueprint, Response, render_template, request, session

from graphrec import folders
from graphrec.errors import NotFoundError
from graphrec.public.feeds import FeedStatus
from graphrec.server.formatting import counted, left_out
from graphrec.server.pages.undo import offer, offer_at, offered, undoable
from graphrec.server.parameters import feed_address, flag, upload
from graphrec.server.responses import back, download, go_to
from graphrec.server.state import account, user

pages = Blueprint("feeds", __name__, url_prefix="/feeds")


@pages.get("")
def show() -> str:
    """An address that a phone shares with graphrec is filled in. Android sends it amid a text."""
    shared = re.search(r"https?://\S+", " ".join(request.args.get(name, "") for name in ("url", "text")))
    feeds, failures = user().feeds.list(), user().feeds.progress().failures
    return render_template(
        "feeds.html", feeds=feeds, failures=failures, folders=_folders(feeds), address=shared[0] if shared else ""
    )


@pages.post("/refresh")
def refresh() -> Response:
    user().feeds.refresh(request.values.get("feed") or None, request.values.get("folder") or None)
    session["refreshing"] = True  # Pages show its progress until it is over.
    return back()


@pages.post("")
def add() -> Response:
    section = request.values.get("section", "").strip() or None
    report = user().subscribe(feed_address(request.values["url"]), section, trusted=account().admin)
    return back(f"Subscribed: {counted(report.added + report.updated + report.unchanged, 'story', 'stories')}.")


@pages.post("/opml")
def add_list() -> Response:
    sent = upload("opml", "the OPML file that your old reader exported")
    user().feeds.enqueue(sent.read(), sent.filename or "")
    return back()


@pages.get("/opml")
def export() -> Response:
    return download(user().feeds.export_opml(), "graphrec.opml", "text/x-opml")


@pages.post("/starred")
def add_starred() -> Response:
    report = user().feeds.import_starred(upload("starred", "the JSON file that your old reader exported").read())
    saved = counted(report.added + report.updated + report.unchanged, "starred story", "starred stories")
    return back(f"Saved {saved}.{left_out(report)}")


@pages.get("/settings")
def edit() -> str:
    feeds = user().feeds.list()
    return render_template("feed.html", feed=_chosen(feeds), folders=_folders(feeds))


@pages.post("/settings")
def change() -> Response:
    feeds, form = user().feeds, request.form
    feed = _chosen(feeds.list())
    if (title := form["title"].strip()) != feed.title:  # Otherwise the name goes on following the publisher's.
        feeds.rename(feed.url, title)
    if (section := form["section"].strip()) != (feed.section or ""):
        feeds.move(feed.url, section)
    feeds.prioritise(feed.url, form.get("priority", feed.priority, type=int))
    (feeds.pause if flag("paused") else feeds.resume)(feed.url)
    if flag("full_text") != feed.full_text:
        feeds.set_full_text(feed.url, flag("full_text"))
    return back("Your changes are saved.")


@pages.post("/address")
def change_address() -> Response:
    feeds = user().feeds
    url = feeds.set_address(_chosen(feeds.list()).url, feed_address(request.values["address"]), trusted=account().admin)
    return go_to(".edit", "The feed was read from its new address.", feed=url)


@pages.post("/remove")
@undoable
def remove() -> Response:
    feed = _chosen(user().feeds.list())
    return go_to(".show", f"Unsubscribed from {feed.title}.", offer(user().feeds.remove(feed.url)))


@pages.get("/folder")
def edit_folder() -> str:
    feeds, folder = user().feeds.list(), request.args["folder"]
    if not (inside := [feed for feed in feeds if folder in folders.lineage(feed.section)]):
        raise NotFoundError("You have no such folder. The inbox lists yours.")
    return render_template("folder.html", folder=folder, feeds=inside)


@pages.post("/folder")
def rename_folder() -> Response:
    name = request.form["name"]
    undo = _refiled(lambda folder: user().feeds.rename_folder(folder, name))
    return go_to("inbox.show", "The folder has its new name.", undo, folder=folders.checked(name))


@pages.post("/folder/remove")
def remove_folder() -> Response:
    return go_to("inbox.show", "The folder is gone, and its feeds stay.", _refiled(user().feeds.remove_folder))


@pages.post("/folder/undo")
def restore_folders() -> Response:
    before = offered()
    for feed in user().feeds.list():
        if feed.url in before:
            user().feeds.move(feed.url, before[feed.url])
    return go_to("inbox.show", "Undone.")


def _refiled(change: Callable[[str], None]) -> str:
    """Make a change to the requested folder, and return the address that undoes it."""
    folder = request.values["folder"]
    before = {feed.url: feed.section for feed in user().feeds.list() if folder in folders.lineage(feed.section)}
    change(folder)
    return offer_at(".restore_folders", before)


def _folders(feeds: list[FeedStatus]) -> list[str]:
    return sorted({path for feed in feeds for path in folders.lineage(feed.section)}, key=folders.order)


def _chosen(feeds: list[FeedStatus]) -> FeedStatus:
    for feed in feeds:
        if feed.url == request.values["feed"]:
            return feed
    raise NotFoundError("You have no subscription at that address. The feeds page lists yours.")
