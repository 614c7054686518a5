"""An administrator adds and removes users."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from graphrec.server.guards import require_administrator
from graphrec.server.replies import back, notify
from graphrec.server.site import site

pages = Blueprint("people", __name__, url_prefix="/users")
pages.before_request(require_administrator)


@pages.get("")
def show() -> str:
    return render_template("people.html", accounts=site().accounts.list())


@pages.post("")
def add() -> Response:
    added = site().accounts.create(request.form["name"], request.form["password"], "admin" in request.form)
    notify(f"{added.name} can now log in.")
    return back()


@pages.post("/remove")
def remove() -> Response:
    name = request.form["user"]
    site().accounts.remove(name)
    notify(f"Removed {name} and all their data.")
    return back()
