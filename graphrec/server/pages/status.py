"""Whether graphrec is well, and what it is busy with."""

from collections import Counter

from flask import Blueprint, render_template

from graphrec.server.auth import without_login
from graphrec.server.formatting import job_name
from graphrec.server.state import account, graph, user

pages = Blueprint("status", __name__)


@pages.get("/healthz")
@without_login
def health() -> tuple[str, dict[str, str]]:
    """No request gets this far unless Neo4j answers."""
    return "ok\n", {"Content-Type": "text/plain; charset=utf-8"}


@pages.get("/pulse")
def poll() -> str:
    """The parts of every page that change by themselves."""
    return render_template("fragments/poll.html")


@pages.get("/status")
def show() -> str:
    return render_template(
        "status.html",
        feeds=user().feeds.list(),
        unread=sum(feed.unread for feed in user().inbox.feeds()),
        counts=graph().counts() if account().admin else {},
        fit=graph().weights.last_fit() if account().admin else None,
        tuned=graph().weights.in_use(),
        jobs=Counter(sorted(map(job_name, graph().jobs.pending()))),
    )
