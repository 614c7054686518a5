"""What a mute, an interest or a rule would do to the front page, and what an alert would match, before it is saved."""

from functools import partial
from typing import cast

from flask import Blueprint, Response, render_template, request

from graphrec.errors import InputError, NotFoundError
from graphrec.public.steering import Action, PagePreview
from graphrec.server.paging import PAGE
from graphrec.server.responses import go_to, in_place
from graphrec.server.state import user

pages = Blueprint("previews", __name__, url_prefix="/preview")

IN_FORM = 3  # stories


@pages.post("")
def submit() -> Response:
    """For a form's button, without scripts. `field` names its input."""
    field, form = request.args["field"], request.form
    return go_to(".show", field=field, q=form.get("uri") or form[field], effect=form.get("effect"))


@pages.get("")
def show() -> str:
    text, field, effect = request.args.get("q", ""), request.args.get("field", ""), request.args.get("effect", "more")
    template, limit = ("fragments/matches.html", IN_FORM) if in_place() else ("preview.html", PAGE)
    render = partial(render_template, template, text=text, field=field, effect=effect)
    try:
        if action := {"mute": "mute", "interest": "follow", "datalog": effect}.get(field):
            preview = front_page_with(cast(Action, action), text)
            return render(preview=preview, found=preview.matches, hiding=action in ("mute", "hide"))
        return render(found=(user().alerts if field == "alert" else user()).preview(text, limit))
    except (InputError, NotFoundError) as error:
        return render(problem=str(error))


def front_page_with(action: Action, target: str, weight: float = 1.0) -> PagePreview:
    user().visit()  # as the front page will: a new visit sinks what the last one showed
    return user().steering.preview(action, target, weight, limit=PAGE)
