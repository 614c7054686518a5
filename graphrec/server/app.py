"""Puts the two Flask apps together: the pages, and the APIs for other programs (JSON, Atom and Google Reader).

The second knows tokens and no cookies. So a page's session opens no API, and they need no defence against forms on
other sites.
"""

from datetime import timedelta
from importlib.resources import files

from apiflask import APIFlask
from flask import Flask
from flask_wtf import CSRFProtect

from graphrec.accounts.sessions import IDLE_SECONDS
from graphrec.graph import Graph
from graphrec.server import api, atom, auth, errors, greader, pages, security, templating
from graphrec.server.proxy import BehindProxy
from graphrec.server.state import AppState

MAX_UPLOAD = 5_000_000  # bytes
API_PATHS = ("/api/v1/", "/atom/", *greader.PATHS)


def create_app(graph: Graph) -> Flask:
    app = Flask("graphrec", root_path=str(files("graphrec.web")))
    apis, pages_app = create_api_app(app.root_path), app.wsgi_app
    proxy = BehindProxy(
        lambda environ, start: (apis if environ["PATH_INFO"].startswith(API_PATHS) else pages_app)(environ, start),
        graph.settings,
    )
    app.wsgi_app = proxy  # type: ignore[method-assign]
    shared = AppState(graph, hosts={"localhost", proxy.base.hostname or "localhost"})
    app.extensions["graphrec"] = apis.extensions["graphrec"] = shared
    app.config.update(
        SECRET_KEY=shared.key,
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
    apis.config.update(APPLICATION_ROOT=proxy.prefix or "/", MAX_CONTENT_LENGTH=MAX_UPLOAD)
    security.install(app)
    app.before_request(auth.require_login)
    CSRFProtect(app)
    errors.answer_with_pages(app)
    templating.install(app)
    pages.install(app)
    return app


def create_api_app(root_path: str) -> APIFlask:
    # No viewer of the OpenAPI document is served, since each that APIFlask offers comes from a CDN.
    app = APIFlask("graphrec", "graphrec", "1", "/api/v1/openapi.json", docs_path=None, root_path=root_path)
    errors.answer_with_json(app)
    for part in (security, templating, api, greader):
        part.install(app)
    app.register_blueprint(atom.feeds)
    return app
