"""An administrator adds and removes users."""

from flask import Blueprint, Response, render_template, request

from graphrec.server.auth import require_administrator
from graphrec.server.responses import back
from graphrec.server.state import state

pages = Blueprint("users", __name__, url_prefix="/users")
pages.before_request(require_administrator)


@pages.get("")
def show() -> str:
    return render_template("users.html", accounts=state().accounts.list())


@pages.post("")
def add() -> Response:
    added = state().accounts.create(request.form["name"], request.form["password"], "admin" in request.form)
    return back(f"{added.name} can now log in.")


@pages.post("/remove")
def remove() -> Response:
    name = request.form["user"]
    state().accounts.remove(name)
    return back(f"Removed {name} and all their data.")
