"""The first account, and logging in and out."""

import secrets

from flask import Blueprint, Response, abort, render_template, request

from graphrec.errors import InputError
from graphrec.server.auth import begin_session, end_session, verified, without_login
from graphrec.server.responses import go_to, local, see_other
from graphrec.server.state import graph, state

pages = Blueprint("login", __name__)


@pages.route("/setup/<token>", methods=["GET", "POST"])
@without_login
def setup(token: str) -> str | Response:
    if not secrets.compare_digest(token.encode(), state().setup_token.encode()):
        abort(403, "This link is not right. Use the one that graphrec printed when it started.")
    with graph().lock("setup"):
        if not state().needs_setup():
            abort(403, "This link has been used. Log in instead.")
        if request.method != "POST":
            return render_template("setup.html")
        begin_session(state().accounts.create(request.form["name"], new_password(), admin=True))
    return go_to("welcome.show")


@pages.get("/login")
@without_login
def form() -> str:
    return render_template("login.html", needs_setup=state().needs_setup())


@pages.post("/login")
@without_login
def log_in() -> Response:
    begin_session(verified(request.form["name"], request.form["password"], "Wrong name or password. Try again."))
    return see_other(local(request.form.get("then")))


@pages.post("/logout")
def log_out() -> Response:
    end_session()
    return go_to("login.form")


def new_password() -> str:
    if request.form["password"] != request.form["again"]:
        raise InputError("The two passwords differ. Type them again.")
    return request.form["password"]
