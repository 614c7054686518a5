"""Who is asking. A page needs a login unless it says otherwise, and an API needs a token.

Wrong passwords are counted by address. A browser that has logged in before has a device cookie and an allowance of its
own, so nobody else's guesses lock it out. That cookie lets nobody in.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from flask import Response, abort, after_this_request, current_app, g, request, session

from graphrec.accounts import Account, Scope
from graphrec.errors import InputError
from graphrec.server.responses import external_url, go_to, here
from graphrec.server.state import account, state

SCOPES = {"feeds": "private feeds", "app": "a reading app", "api": "the JSON API"}
DEVICE_COOKIE = "graphrec-device"
DEVICE_LIFETIME = timedelta(days=365)
MAX_ACCOUNTS = 10  # that one browser is known to


def without_login[View: Callable[..., object]](view: View) -> View:
    vars(view)["without_login"] = True
    return view


def require_login() -> Response | None:
    view = current_app.view_functions.get(request.endpoint or "")
    if request.endpoint == "static" or hasattr(view, "without_login"):
        return None
    g.account = state().sessions.verify(session["name"], session["secret"]) if "secret" in session else None
    return None if g.account else go_to("login.form", next=here())


def require_token(secret: str | None, scope: Scope) -> None:
    g.account = state().tokens.verify(secret or "", scope)
    if not g.account:
        abort(401, f"This needs a token for {SCOPES[scope]}. Make one at {external_url('/tokens')}.")


def require_administrator() -> None:
    if not account().admin:
        abort(403, "Only an administrator can do this.")


def verified(name: str, password: str, complaint: str) -> Account:
    claimed = state().accounts.get(name)
    device = claimed and _known_device(claimed)
    # The stamp is the same however the name is typed, and a new password starts the count again.
    attempt = (device, device) if device else (client_address(), claimed.stamp if claimed else name.lower())
    state().throttle.admit(*attempt)
    if not (holder := state().accounts.verify(name, password)):
        raise InputError(complaint)
    state().throttle.reset(*attempt)
    return holder


def confirm_password() -> None:
    verified(account().name, request.form["current"], "That is not your current password. Try again.")


def begin_session(holder: Account) -> None:
    end_session()
    session.permanent = True
    session.update(name=holder.name, secret=state().sessions.begin(holder))
    _remember_device(holder)


def end_session() -> None:
    if "secret" in session:
        state().sessions.end(session["secret"])
    session.clear()


def client_address() -> str:
    """One machine may use a whole /64 of IPv6."""
    with suppress(ValueError):
        client = IPv6Address(request.remote_addr)
        return str(client.ipv4_mapped or IPv6Network((int(client), 64), strict=False))
    return request.remote_addr or ""


def _known_device(holder: Account) -> str | None:
    """This browser's device id, if it has logged in to the account since its password was set."""
    for device in _devices():
        if secrets.compare_digest(device.encode(), _device_id(holder, device.partition("-")[0]).encode()):
            return device
    return None


def _remember_device(holder: Account) -> None:
    device = _known_device(holder) or _device_id(holder, secrets.token_hex(8))
    devices = [device, *(other for other in _devices() if other != device)][:MAX_ACCOUNTS]

    @after_this_request
    def set_cookie(response: Response) -> Response:
        like_session = current_app.config.get_namespace("SESSION_COOKIE_")
        del like_session["name"]
        response.set_cookie(DEVICE_COOKIE, ".".join(devices), DEVICE_LIFETIME, **like_session)
        return response


def _devices() -> list[str]:
    return request.cookies[DEVICE_COOKIE].split(".")[:MAX_ACCOUNTS] if DEVICE_COOKIE in request.cookies else []


def _device_id(holder: Account, nonce: str) -> str:
    return f"{nonce}-{state().signature('device', holder.stamp, nonce)}"
