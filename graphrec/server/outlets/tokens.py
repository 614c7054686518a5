"""The page where a user makes and revokes tokens, and finds what to give another program."""

import secrets
from typing import cast

from flask import Blueprint, redirect, render_template, request, session, url_for
from werkzeug import Response

from graphrec.accounts import Scope
from graphrec.accounts.tokens import secret_of
from graphrec.server.outlets.access import KINDS, address, tokens
from graphrec.server.replies import back, notify
from graphrec.server.site import account, site, user
from graphrec.store.rows import digest

pages = Blueprint("tokens", __name__, url_prefix="/tokens")


@pages.get("")
def show() -> str:
    """A token that has just been made is shown with its secret, once."""
    listed, (made, form) = tokens().list(account().name), session.pop("new_token", (None, ""))
    new = next((token for token in listed if token.id == made), None)
    secret = secret_of(new, _seed(form)) if new else ""
    return render_template(
        "outlets/tokens.html",
        tokens=listed,
        kinds=KINDS,
        new=new,
        secret=secret,
        nonce=secrets.token_hex(8),
        address=address,
        feeds=_feeds(secret if new and new.scope == "feeds" else "TOKEN"),
    )


@pages.post("")
def create() -> Response:
    """A form that is sent twice makes one token. The next page derives the secret again, so it is kept nowhere."""
    form = digest(sorted(request.form.items()))
    token = tokens().create_once(account(), request.form["name"], cast(Scope, request.form["scope"]), _seed(form))
    session["new_token"] = token.id, form
    return redirect(url_for(".show"), 303)


@pages.post("/revoke")
def revoke() -> Response:
    tokens().revoke(account().name, request.form["token"])
    notify("Revoked. Whatever used that token can no longer connect.")
    return back()


def _seed(form: str) -> str:
    return site().signature("token", session["secret"], form)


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
        *((title, address(f"/atom/{path}", token=secret)) for title, path in fixed.items()),
        *((title, address(f"/atom/{path}", name=name, token=secret)) for title, path, name in named),
    ]
