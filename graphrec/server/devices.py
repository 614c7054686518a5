"""Tells apart those who try passwords: by a cookie if the browser has logged in before, or else by address.

A known browser has an allowance of its own, so nobody else's guesses lock it out. The cookie lets nobody in.
"""

import secrets
from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from flask import after_this_request, current_app, request
from werkzeug import Response

from graphrec.accounts import Account
from graphrec.server.site import site

COOKIE = "graphrec-device"
LIFETIME = timedelta(days=365)
MAX_ACCOUNTS = 10  # that one browser is known to


def address() -> str:
    """One machine may use a whole /64 of IPv6."""
    with suppress(ValueError):
        client = IPv6Address(request.remote_addr)
        return str(client.ipv4_mapped or IPv6Network((int(client), 64), strict=False))
    return request.remote_addr or ""


def known_to(holder: Account) -> str | None:
    """This browser's mark, if it has logged in to the account since its password was set."""
    for mark in _marks():
        if secrets.compare_digest(mark.encode(), _mark(holder, mark.partition("-")[0]).encode()):
            return mark
    return None


def remember(holder: Account) -> None:
    mark = known_to(holder) or _mark(holder, secrets.token_hex(8))
    marks = [mark, *(other for other in _marks() if other != mark)][:MAX_ACCOUNTS]

    @after_this_request
    def set_cookie(response: Response) -> Response:
        path, secure = current_app.config["SESSION_COOKIE_PATH"], current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(COOKIE, ".".join(marks), LIFETIME, path=path, secure=secure, httponly=True, samesite="Lax")
        return response


def _marks() -> list[str]:
    return request.cookies[COOKIE].split(".")[:MAX_ACCOUNTS] if COOKIE in request.cookies else []


def _mark(holder: Account, device: str) -> str:
    return f"{device}-{site().signature('device', holder.stamp, device)}"
