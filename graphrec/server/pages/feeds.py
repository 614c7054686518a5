"""The user's subscriptions."""

from urllib.parse import quote

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from graphrec.errors import InputError, NotFoundError
from graphrec.server.replies import back, flag, notify
from graphrec.server.site import account, site, user
from graphrec.server.undo import offer, undoable
from graphrec.server.wording import counted
from graphrec.sources.addresses import web_link
from graphrec.sources.documents import Document
from graphrec.sources.opml import read_opml
from graphrec.store.feeds import FeedStatus

pages = Blueprint("feeds", __name__, url_prefix="/feeds")


@pages.get("")
def show() -> str:
    failures = site().subscription_queue.of(account().name).failures
    return render_template("feeds.html", feeds=user().feeds.list(), failures=failures)


@pages.post("")
def add() -> Response:
    section = request.values.get("section", "").strip() or None
    report = user().subscribe(_web_address("url"), section, trusted=account().admin)
    notify(f"Subscribed: {counted(report.added + report.updated + report.unchanged, 'story', 'stories')}.")
    return back()


@pages.post("/opml")
def add_list() -> Response:
    site().subscription_queue.add(account().name, read_opml(_upload("opml", "OPML")))
    return back()


@pages.get("/opml")
def export() -> Response:
    headers = {"Content-Disposition": "attachment; filename=graphrec.opml"}
    return Response(user().feeds.export_opml(), mimetype="text/x-opml", headers=headers)


@pages.post("/starred")
def add_starred() -> Response:
    report = user().feeds.import_starred(_upload("starred", "JSON").body)
    saved = counted(report.added + report.updated + report.unchanged, "starred story", "starred stories")
    skipped = f" Left out {len(report.skipped):,}: {report.skipped[0].reason}" if report.skipped else ""
    notify(f"Saved {saved}.{skipped}")
    return back()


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
    notify("Your changes are saved.")
    return back()


@pages.post("/address")
def change_address() -> Response:
    feeds = user().feeds
    url = feeds.set_address(_chosen(feeds.list()).url, _web_address("address"), trusted=account().admin)
    notify("The feed was read from its new address.")
    return redirect(url_for(".edit", feed=url), 303)


@pages.post("/remove")
@undoable
def remove() -> Response:
    feed = _chosen(user().feeds.list())
    notify(f"Unsubscribed from {feed.title}.", undo=offer([*user().feeds.remove(feed.url)]))
    return redirect(url_for(".show"), 303)


def _chosen(feeds: list[FeedStatus]) -> FeedStatus:
    for feed in feeds:
        if feed.url == request.values["feed"]:
            return feed
    raise NotFoundError("You have no subscription at that address. The feeds page lists yours.")


def _web_address(field: str) -> str:
    """A trusted source may be a file, so anything but a web address stops here."""
    if not (url := web_link(request.values[field])):
        raise InputError("A feed's address starts with https:// or http://. Copy it from the publisher's site.")
    return url


def _upload(field: str, kind: str) -> Document:
    if not (upload := request.files.get(field)):
        raise InputError(f"No file was sent. Choose the {kind} file that your old reader exported.")
    return Document(f"file:///{quote(upload.filename or '')}", upload.read())
