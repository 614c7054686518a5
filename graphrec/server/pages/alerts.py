"""The user's alerts, and the targets that they go to."""

from flask import Blueprint, Response, render_template, request

from graphrec.errors import FetchError, NotFoundError
from graphrec.public.alerts import quoted, zones
from graphrec.server.formatting import counted
from graphrec.server.pages.undo import offer_at, offered, undoable
from graphrec.server.responses import back, go_to
from graphrec.server.state import account, user

pages = Blueprint("alerts", __name__, url_prefix="/profile/alerts")


@pages.get("")
def show() -> str:
    alerts = user().alerts
    shown = {"alerts": alerts.list(), "targets": alerts.targets(), "sent": alerts.sent(), "zone": alerts.zone()}
    return render_template("profile/alerts.html", text=_suggested(), zones=zones(), **shown)


@pages.post("")
def add() -> Response:
    hour = request.form.get("hour", type=int)
    zone = None if hour is None else request.form.get("zone")
    alert = user().alerts.add(request.form["alert"], request.form.get("target"), hour, zone)
    return go_to(".show", f"New stories on “{alert.text}” will go to {alert.target}.")


@pages.post("/remove")
@undoable
def remove() -> Response:
    if not (alert := next((one for one in user().alerts.list() if one.id == request.values["alert"]), None)):
        raise NotFoundError("You have no such alert. This page lists yours.")
    user().alerts.remove(alert.id)
    undo = offer_at(".restore", [alert.text, alert.target, alert.hour, alert.zone])
    return back(f"Removed the alert “{alert.text}”.", undo)


@pages.post("/restore")
def restore() -> Response:
    user().alerts.add(*offered())
    return back("Undone.")


@pages.post("/send")
def send() -> Response:
    count = user().alerts.send()
    for target in user().alerts.targets():
        if target.waiting:
            raise FetchError(f"{target.name}: {target.error}")
    return back(f"Sent {counted(count, 'story', 'stories')}.")


@pages.post("/targets")
def add_target() -> Response:
    target = user().alerts.add_target(request.values["target"], request.form["address"], trusted=account().admin)
    return back(f"Saved {target.name}. Send a test to see that it works.")


@pages.post("/targets/test")
def test_target() -> Response:
    user().alerts.test(name := request.values["target"])
    return back(f"Sent a test to {name}.")


@pages.post("/targets/remove")
def remove_target() -> Response:
    user().alerts.remove_target(name := request.values["target"])
    return back(f"Removed {name}, with its alerts.")


def _suggested() -> str:
    """What "Alert me" fills in: an interest, or a search with its filters."""
    given = request.args
    text = given.get("alert", "")
    filters = [f"{name}:{quoted(one)}" for name in ("about", "section", "source") for one in given.getlist(name)]
    return " ".join([f"({text})", *filters]) if filters else text
