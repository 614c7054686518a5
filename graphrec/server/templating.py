"""What every template can use."""

import secrets
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from inspect import getmembers, isfunction
from pathlib import Path
from typing import Any, cast

from flask import Flask, current_app, g, request, session
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from graphrec.folders import lineage
from graphrec.public import text
from graphrec.public.inbox import State
from graphrec.public.jobs import JobKind
from graphrec.server import articles, formatting
from graphrec.server.options import search_url
from graphrec.server.paging import from_list
from graphrec.server.responses import external_url, here, notify, this_page
from graphrec.server.state import graph, user

CACHED_ADDRESSES = 20_000
AWAITED = (JobKind.ANNOTATE, JobKind.WARM_UP)  # Nobody waits for other jobs.
UNTOUCHED = State(read=False, opened=False, saved=False, rating=None, tags=(), concepts=(), from_feed=False)


def install(app: Flask) -> None:
    app.url_defaults(_version_files)
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.tests["significant"] = formatting.significant
    jinja.filters.update(each for module in (text, formatting, articles) for each in getmembers(module, isfunction))
    jinja.filters["lineage"] = lineage
    functions = (activity, external_url, form_fields, here, item_state, preload, search_url, this_page, typed, user)
    jinja.globals.update({function.__name__: function for function in functions})
    jinja.globals.update(from_list=from_list, url_for=_cached_url_for(app), nonce=partial(secrets.token_hex, 8))


def _cached_url_for(app: Flask) -> Callable[..., str]:
    """A list of stories has nearly a thousand addresses, and most have been built before."""

    @lru_cache(maxsize=CACHED_ADDRESSES, typed=True)
    def built(root: str, blueprint: str | None, endpoint: str, /, **values: Any) -> str:
        return app.url_for(endpoint, **values)

    def url_for(endpoint: str, /, **values: Any) -> str:
        return built(request.root_path, request.blueprint if endpoint.startswith(".") else None, endpoint, **values)

    return url_for


def _version_files(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["v"] = int(Path(current_app.root_path, "static", values["filename"]).stat().st_mtime)


def form_fields() -> Markup:
    """What every form sends: its proof that it is ours, and the way back."""
    if "form_fields" not in g:
        hidden = Markup('<input type="hidden" name="{}" value="{}">')
        g.form_fields = hidden.format("csrf_token", generate_csrf()) + hidden.format("next", here())
    return Markup(g.form_fields)


def activity() -> str | None:
    """What the user is waiting for, if anything. When their refresh is over, a notice says how it went."""
    refresh = user().feeds.refresh_progress() if "refreshing" in session else None
    if refresh and refresh.running:
        return f"Refreshing feeds: {refresh.done} of {refresh.total}" if refresh.total else "Refreshing feeds"
    feeds = user().feeds.progress()
    if feeds.done < feeds.total:
        return f"Adding feeds: {feeds.done} of {feeds.total}"
    job = next((formatting.job_name(kind) for kind in AWAITED if kind in graph().jobs.pending()), None)
    if refresh and not job:
        g.refreshed = session.pop("refreshing")
        notify(formatting.refreshed(refresh), error=len(refresh.failures) == refresh.total > 0)
    return job


def typed(field: str) -> str:
    """What was in a field of the form that has just been refused."""
    if "typed" not in g:
        g.typed = session.pop("typed", {})
    return str(g.typed.get(field, ""))


def preload(ids: Iterable[str]) -> str:
    """Read the state of a whole list's items at once. Returns no text, so that a template can call it."""
    g.setdefault("states", {}).update(user().inbox.states(list(ids)))
    return ""


def item_state(item_id: str) -> State:
    if item_id not in g.get("states", ()):
        preload([item_id])
    return cast(State, g.states.get(item_id, UNTOUCHED))
