"""An administrator adds and removes users, and resets their passwords."""

from flask import Blueprint, Response, render_template, request

from graphrec.errors import InputError
from graphrec.server.auth import require_administrator
from graphrec.server.pages.login import new_password
from graphrec.server.responses import back
from graphrec.server.state import account, state

pages = Blueprint("users", __name__, url_prefix="/users")
pages.before_request(require_administrator)


@pages.get("")
def show() -> str:
    return render_template("users.html", accounts=state().accounts.list())


@pages.post("")
def add() -> Response:
    added = state().accounts.create(request.form["name"], request.form["password"], "admin" in request.form)
    return back(f"{added.name} can now log in.")


@pages.post("/password")
def reset_password() -> Response:
    if (name := request.form["user"].strip()) == account().name:
        raise InputError("Change your own password on the Account page, which asks for the current one.")
    state().accounts.set_password(name, new_password())
    return back(f"{name} can now log in with the new password. Their apps and feeds need new tokens.")


@pages.post("/remove")
def remove() -> Response:
    name = request.form["user"]
    state().accounts.remove(name)
    return back(f"Removed {name} and all their data.")
