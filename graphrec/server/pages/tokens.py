"""The page where a user makes and revokes tokens, and finds what to give another program."""

from typing import cast

from flask import Blueprint, Response, render_template, request, session

from graphrec.accounts import Scope
from graphrec.accounts.tokens import secret_of
from graphrec.server.auth import SCOPES
from graphrec.server.responses import back, external_url, go_to
from graphrec.server.state import account, state, user

pages = Blueprint("tokens", __name__, url_prefix="/tokens")


@pages.get("")
def show() -> str:
    """A token that has just been made is shown with its secret, once."""
    listed, (made, form) = state().tokens.list(account().name), session.pop("new_token", (None, ""))
    new = next((token for token in listed if token.id == made), None)
    secret = secret_of(new, _seed(form)) if new else ""
    feeds = _feeds(secret if new and new.scope == "feeds" else "TOKEN")
    return render_template("tokens.html", tokens=listed, kinds=SCOPES, new=new, secret=secret, feeds=feeds)


@pages.post("")
def create() -> Response:
    """A form that is sent twice makes one token. The next page derives the secret again, so it is kept nowhere."""
    form = state().signature("form", ascii(sorted(request.form.items())))
    token = state().tokens.create_once(account(), request.form["name"], cast(Scope, request.form["scope"]), _seed(form))
    session["new_token"] = token.id, form
    return go_to(".show")


@pages.post("/revoke")
def revoke() -> Response:
    state().tokens.revoke(account().name, request.form["token"])
    return back("Revoked. Whatever used that token can no longer connect.")


def _seed(form: str) -> str:
    return state().signature("token", session["secret"], form)


def _feeds(secret: str) -> list[tuple[str, str]]:
    reader = user()
    followed = [one for one in reader.interests() if one.weight > 0]
    fixed = {"For you": "for-you", "The day’s best": "digest/day", "The week’s best": "digest/week"}
    named = [
        *((f"Section: {name}", "section", name) for name in reader.sections()),
        *((f"Concept: {one.label}", "concept", one.uri) for one in followed if one.uri),
        *((f"Saved search: {saved.name}", "search", saved.name) for saved in reader.inbox.searches.list()),
    ]
    return [
        *((title, external_url(f"/atom/{path}", token=secret)) for title, path in fixed.items()),
        *((title, external_url(f"/atom/{path}", name=name, token=secret)) for title, path, name in named),
    ]
