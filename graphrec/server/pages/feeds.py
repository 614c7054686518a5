"""The user's subscriptions."""

from flask import Blueprint, Response, render_template, request

from graphrec.errors import NotFoundError
from graphrec.public.feeds import FeedStatus
from graphrec.server.formatting import counted, left_out
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.parameters import feed_address, flag, upload
from graphrec.server.responses import back, download, go_to
from graphrec.server.state import account, user

pages = Blueprint("feeds", __name__, url_prefix="/feeds")


@pages.get("")
def show() -> str:
    return render_template("feeds.html", feeds=user().feeds.list(), failures=user().feeds.progress().failures)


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
    folders = sorted({feed.section for feed in feeds if feed.section})
    return render_template("feed.html", feed=_chosen(feeds), folders=folders)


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


def _chosen(feeds: list[FeedStatus]) -> FeedStatus:
    for feed in feeds:
        if feed.url == request.values["feed"]:
            return feed
    raise NotFoundError("You have no subscription at that address. The feeds page lists yours.")
