"""Puts the Flask app together."""

from datetime import timedelta
from importlib.resources import files

from flask import Flask
from flask_wtf import CSRFProtect

from graphrec.accounts.sessions import IDLE_SECONDS
from graphrec.graph import Graph
from graphrec.runtime.keys import key_in
from graphrec.server import failures, guards, outlets, templating
from graphrec.server.outlets import tokens
from graphrec.server.pages import BLUEPRINTS
from graphrec.server.proxy import BehindProxy
from graphrec.server.site import Site

MAX_UPLOAD = 5_000_000  # bytes


def create_app(graph: Graph) -> Flask:
    app = Flask("graphrec", root_path=str(files("graphrec.web")))
    outlet = outlets.create_app(app.root_path)
    proxy = BehindProxy(outlets.beside(outlet, app.wsgi_app), graph.settings)
    app.wsgi_app = proxy  # type: ignore[method-assign]
    app.url_map.merge_slashes = False
    key = key_in(graph.engine.home / "session.key")
    graph.engine.passwords.seal_all()  # This home keeps the keys from now on, if it did not when the graph was opened.
    app.config.update(
        SECRET_KEY=key,
        SESSION_COOKIE_NAME="graphrec",
        SESSION_COOKIE_PATH=proxy.prefix or "/",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=proxy.base.scheme == "https",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=IDLE_SECONDS,
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),  # A file's address changes when it does.
        MAX_CONTENT_LENGTH=MAX_UPLOAD,
        WTF_CSRF_TIME_LIMIT=None,  # A tab left open overnight still works.
        WTF_CSRF_SSL_STRICT=False,  # It compares the referrer with a Host header that proxies rewrite.
    )
    outlet.config.update(APPLICATION_ROOT=proxy.prefix or "/", MAX_CONTENT_LENGTH=MAX_UPLOAD)
    site = Site(graph, hosts={"localhost", proxy.base.hostname or "localhost"}, key=key)
    app.extensions["graphrec"] = outlet.extensions["graphrec"] = site
    guards.install(app)
    CSRFProtect(app)
    failures.install(app)
    templating.install(app)
    for blueprint in (*BLUEPRINTS, tokens.pages):
        app.register_blueprint(blueprint)
    return app
