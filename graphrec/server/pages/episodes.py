"""The player tells how far it has got, so that an episode resumes on any device."""

from flask import Blueprint, Response, request

from graphrec.server.parameters import number
from graphrec.server.state import user

pages = Blueprint("episodes", __name__)


@pages.post("/item/position")
def set_position() -> Response:
    user().episodes.set_position(request.values["id"], number("seconds"))
    return Response(status=204)
