"""The communities that a user falls into, and the groups that they choose."""

from functools import partial

from flask import Blueprint, Response, render_template, request

from graphrec.server import paging
from graphrec.server.responses import back
from graphrec.server.state import user

pages = Blueprint("groups", __name__, url_prefix="/groups")

STRATEGIES = {"average": "Best on average", "least_misery": "Nobody minds", "borda": "By vote"}


@pages.get("")
def show() -> str:
    return render_template("profile/groups.html", groups=user().groups.list(), communities=user().communities())


@pages.get("/read")
def read() -> str:
    groups, strategy = user().groups, request.args.get("strategy", "average")
    group = groups.get(request.args["group"])
    page = paging.remembered(lambda: paging.ranked(partial(groups.open(group.id).recommend, strategy=strategy)))
    return render_template("group.html", group=group, page=page, strategy=strategy, strategies=STRATEGIES)


@pages.post("")
def create() -> Response:
    """The form has a nonce, so a double click makes one group."""
    group = user().groups.create(request.form["name"], request.form.get("nonce"))
    return back(f"Started {group.name}. Invite someone to it.")


@pages.post("/invite")
def invite() -> Response:
    user().groups.invite(request.values["group"], request.form["guest"])
    return back("Invited. Their interests count once they accept.")


@pages.post("/accept")
def accept() -> Response:
    user().groups.accept(request.values["group"])
    return back("You have joined.")


@pages.post("/leave")
def leave() -> Response:
    user().groups.leave(request.values["group"])
    return back("Your interests do not count in that group.")
