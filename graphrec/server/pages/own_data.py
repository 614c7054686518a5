"""A user exports, imports and erases their own profile."""

import gzip

from flask import Blueprint, current_app, request
from werkzeug import Response

from graphrec.backup import delete_profile, export_profile, import_profile
from graphrec.errors import InputError
from graphrec.server.guards import confirm_password
from graphrec.server.replies import back, notify
from graphrec.server.site import account, site

pages = Blueprint("own_data", __name__, url_prefix="/account")

FORM_BYTES = 10_000  # what a browser sends beside a file


@pages.get("/export")
def export() -> Response:
    """A profile that would be too large to send back is compressed."""
    body, name, kind = export_profile(site().graph.engine, account().name).encode(), "graphrec-profile.json", "json"
    if len(body) + FORM_BYTES > current_app.config["MAX_CONTENT_LENGTH"]:
        body, name, kind = gzip.compress(body), f"{name}.gz", "gzip"
    return Response(
        body, mimetype=f"application/{kind}", headers={"Content-Disposition": f"attachment; filename={name}"}
    )


@pages.post("/import")
def add() -> Response:
    if not (upload := request.files.get("profile")):
        raise InputError("No file was sent. Choose a profile that graphrec exported.")
    report = import_profile(site().graph.engine, account().name, upload.read())  # A text would be taken for a path.
    skipped = f" Left out {len(report.skipped):,}: {report.skipped[0].reason}" if report.skipped else ""
    notify(f"Imported: {report.added:,} added, {report.updated:,} updated, {report.unchanged:,} unchanged.{skipped}")
    return back()


@pages.post("/erase")
def erase() -> Response:
    confirm_password()
    delete_profile(site().graph.engine, account().name)
    notify("Your profile is erased. Your account and its tokens remain.")
    return back()
