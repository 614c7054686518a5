"""A user changes their password and the pages' appearance, and exports, imports or erases their profile."""

import gzip

from flask import Blueprint, Response, current_app, render_template, request, session

from graphrec.backup import delete_profile, export_profile, import_profile
from graphrec.server.auth import begin_session, confirm_password
from graphrec.server.formatting import left_out
from graphrec.server.pages.login import new_password
from graphrec.server.parameters import upload
from graphrec.server.responses import back, download
from graphrec.server.state import account, graph, state

pages = Blueprint("account", __name__, url_prefix="/account")

# Each is a `data-` attribute of the page, which base.css reads. The first choice is the usual one.
APPEARANCE = {
    "theme": {"system": "As the system", "light": "Light", "dark": "Dark"},
    "typeface": {"serif": "Serif", "sans": "Sans-serif"},
    "size": {"normal": "Normal", "large": "Large", "larger": "Larger"},
}
FORM_BYTES = 10_000  # what a browser sends beside a file


@pages.get("")
def show() -> str:
    return render_template("account.html", appearance=APPEARANCE)


@pages.post("/appearance")
def set_appearance() -> Response:
    chosen = {name: request.form.get(name) for name in APPEARANCE}
    session["appearance"] = {f"data-{name}": value for name, value in chosen.items() if value in APPEARANCE[name]}
    return back("This browser’s appearance is saved.")


@pages.post("/password")
def change_password() -> Response:
    confirm_password()
    begin_session(state().accounts.set_password(account().name, new_password()))
    return back("Your password is changed. Other browsers are logged out, and your apps and feeds need new tokens.")


@pages.get("/export")
def export() -> Response:
    """A profile that would be too large to send back is compressed."""
    body, name, kind = export_profile(graph().engine, account().name).encode(), "graphrec-profile.json", "json"
    if len(body) + FORM_BYTES > current_app.config["MAX_CONTENT_LENGTH"]:
        body, name, kind = gzip.compress(body), f"{name}.gz", "gzip"
    return download(body, name, f"application/{kind}")


@pages.post("/import")
def add() -> Response:
    sent = upload("profile", "a profile that graphrec exported").read()  # A text would be taken for a path.
    report = import_profile(graph().engine, account().name, sent)
    counts = f"{report.added:,} added, {report.updated:,} updated, {report.unchanged:,} unchanged"
    return back(f"Imported: {counts}.{left_out(report)}")


@pages.post("/erase")
def erase() -> Response:
    confirm_password()
    delete_profile(graph().engine, account().name)
    return back("Your profile is erased. Your account and its tokens remain.")
