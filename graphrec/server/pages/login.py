"""The first account, logging in and out, and changing one's password."""

import secrets

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from graphrec.errors import InputError
from graphrec.server.guards import begin_session, confirm_password, end_session, verified, without_login
from graphrec.server.replies import back, local, notify
from graphrec.server.site import account, site

pages = Blueprint("login", __name__)


@pages.route("/setup/<token>", methods=["GET", "POST"])
@without_login
def setup(token: str) -> str | Response:
    if not secrets.compare_digest(token.encode(), site().setup_token.encode()):
        abort(403, "This link is not right. Use the one that graphrec printed when it started.")
    with site().graph.engine.leases.hold("setup"):
        if not site().needs_setup():
            abort(403, "This link has been used. Log in instead.")
        if request.method != "POST":
            return render_template("setup.html")
        begin_session(site().accounts.create(request.form["name"], _new_password(), admin=True))
    return redirect(url_for("welcome.show"), 303)


@pages.get("/login")
@without_login
def form() -> str:
    return render_template("login.html", needs_setup=site().needs_setup())


@pages.post("/login")
@without_login
def enter() -> Response:
    begin_session(verified(request.form["name"], request.form["password"], "Wrong name or password. Try again."))
    return redirect(local(request.form.get("then")), 303)


@pages.post("/logout")
def leave() -> Response:
    end_session()
    return redirect(url_for("login.form"), 303)


@pages.get("/account")
def own_account() -> str:
    return render_template("account.html")


@pages.post("/account/password")
def change_password() -> Response:
    confirm_password()
    begin_session(site().accounts.set_password(account().name, _new_password()))
    notify("Your password is changed. Other browsers are logged out, and your apps and feeds need new tokens.")
    return back()


def _new_password() -> str:
    if request.form["password"] != request.form["again"]:
        raise InputError("The two passwords differ. Type them again.")
    return request.form["password"]
