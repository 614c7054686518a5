"""What every template can use."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, current_app, g, request, session
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from graphrec.background import Job, JobKind
from graphrec.server import marks, pictures, wording
from graphrec.server.choices import search_url
from graphrec.server.replies import here, this_page
from graphrec.server.site import account, site, user
from graphrec.sources.addresses import web_link

FILTERS = (
    web_link,
    wording.age,
    wording.anchor,
    wording.article,
    wording.counted,
    wording.day,
    wording.excerpt,
    wording.headline,
    wording.highlighted,
    wording.signed,
    wording.signal,
    wording.top_reason,
    wording.wait,
)
REMEMBERED_ADDRESSES = 20_000
AWAITED = (Job(JobKind.ANNOTATE), Job(JobKind.WARM_UP))  # Other jobs are nobody's wait.


def install(app: Flask) -> None:
    app.url_defaults(_version_files)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.tests["telling"] = wording.telling
    app.jinja_env.filters.update({function.__name__: function for function in FILTERS})
    functions = (
        here,
        this_page,
        user,
        activity,
        form_fields,
        typed,
        search_url,
        pictures.pictures_on,
        marks.preload,
        marks.state,
    )
    app.jinja_env.globals.update({function.__name__: function for function in functions})
    app.jinja_env.globals["url_for"] = _remembering_addresses(app)
    pictures.install(app)


def _remembering_addresses(app: Flask) -> Callable[..., str]:
    """A list of stories has nearly a thousand addresses, and most have been built before."""

    @lru_cache(maxsize=REMEMBERED_ADDRESSES, typed=True)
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
    """What the user is waiting for, if anything."""
    feeds = site().subscription_queue.of(account().name)
    if feeds.done < feeds.total:
        return f"Adding feeds: {feeds.done} of {feeds.total}"
    return next((wording.job_name(job) for job in AWAITED if job in site().graph.engine.background.busy()), None)


def typed(field: str) -> str:
    """What was in a field of the form that has just been refused."""
    if "typed" not in g:
        g.typed = session.pop("typed", {})
    return str(g.typed.get(field, ""))
