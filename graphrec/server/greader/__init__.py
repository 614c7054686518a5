"""The Google Reader API, as FreshRSS and Miniflux serve it."""

from flask import Flask

from graphrec.server.greader import entries, labels, subscriptions
from graphrec.server.greader.protocol import api

__all__ = ["PATHS", "entries", "install", "labels", "subscriptions"]  # Importing the modules adds their routes.

FRESHRSS = "/api/greader.php"  # Apps add it to the address of a FreshRSS account.
PATHS = ("/accounts/ClientLogin", "/reader/", FRESHRSS)


def install(app: Flask) -> None:
    app.register_blueprint(api)
    app.register_blueprint(api, name="freshrss", url_prefix=FRESHRSS)
