"""What an expression matches, before it is saved as a mute, an interest, a rule or an alert."""

from functools import partial

from flask import Blueprint, Response, render_template, request

from graphrec.errors import InputError, NotFoundError
from graphrec.server.responses import go_to, in_place
from graphrec.server.state import user

pages = Blueprint("previews", __name__, url_prefix="/preview")

IN_FORM, ON_PAGE = 3, 20  # stories


@pages.post("")
def submit() -> Response:
    """For a form's button, without scripts. `field` names its input."""
    field = request.args["field"]
    return go_to(".show", field=field, q=request.form.get("uri") or request.form[field])


@pages.get("")
def show() -> str:
    text, field = request.args.get("q", ""), request.args.get("field")
    previews = {
        "mute": user().mutes.preview,
        "interest": user().concepts.matches,
        "datalog": user().rules.preview,
        "alert": user().alerts.preview,
    }
    preview = previews.get(field or "", user().preview)
    template, limit = ("fragments/matches.html", IN_FORM) if in_place() else ("preview.html", ON_PAGE)
    render = partial(render_template, template, text=text, field=field)
    try:
        return render(found=preview(text, limit))
    except (InputError, NotFoundError) as error:
        return render(problem=str(error))
